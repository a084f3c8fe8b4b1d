"""This widget shows a scene's points alone, with axes and a key to the classes."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QRectF

from slt_core.scene import Scene
from slt_gui.plots.legend import Legend
from slt_gui.plots.plane.axes import fit_viewport, place_plane
from slt_gui.plots.plane.legend import class_entries, place_beside
from slt_gui.plots.plane.scene import draw_plane
from slt_gui.style.theme import current_theme
from slt_gui.widgets.plot_widget import PlotWidget

if TYPE_CHECKING:
    from slt_gui.plots.view import PlotView


class Scatter(PlotWidget):
    """This widget shows a scene's points alone, as in the preview of an import."""

    def __init__(self) -> None:
        super().__init__()
        self.scene: Scene | None = None
        self.setAccessibleName("Scatter plot")
        self.setMinimumSize(current_theme().px(400), current_theme().px(270))

    def show_scene(self, scene: Scene | None) -> None:
        self.scene = scene
        self.redraw()

    def draw(self, view: PlotView) -> None:
        if not (scene := self.scene):
            view.plots(0, current_theme())
            return
        (plot,) = view.plots(1, current_theme())
        legend = Legend(tuple(class_entries(scene, current_theme())), current_theme())
        area = QRectF(self.rect()).adjusted(0, 0, -legend.size.width(), 0)
        viewport = fit_viewport(area, scene.shown, scene.sample.frame, current_theme())
        place_plane(plot, viewport, scene.sample.frame, current_theme())
        with plot.contents as pool:
            draw_plane(pool, viewport, scene, None, current_theme())
            if legend.entries:
                pool.panel(legend, place_beside(legend.size, viewport))
