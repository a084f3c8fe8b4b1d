"""A scene's points alone, with axes and a key to the classes."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from slt_core.scene import Scene
from slt_gui.plots.axes import fit_viewport, paint_axes
from slt_gui.plots.legend import Legend, class_entries
from slt_gui.plots.plane import paint_legend, paint_plane
from slt_gui.style.theme import theme


class Scatter(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.scene: Scene | None = None
        self.setAccessibleName("Scatter plot")
        self.setMinimumSize(theme().px(400), theme().px(270))

    def show_scene(self, scene: Scene | None) -> None:
        self.scene = scene
        self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        look, scene = theme(), self.scene
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(look.paper))
            if scene:
                legend = Legend(tuple(class_entries(scene)), look)
                area = QRectF(self.rect()).adjusted(0, 0, -legend.size().width(), 0)
                viewport = fit_viewport(area, scene.shown, scene.sample.frame, look)
                paint_axes(painter, viewport, scene.sample.frame, look)
                paint_legend(painter, viewport, legend, room=self.width())
                paint_plane(painter, viewport, scene, None, look)
