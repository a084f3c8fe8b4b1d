"""This module makes a figure of the canvas, whose lines, markers and text are vectors."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSize

from slt_core.edits.pinning import caption, rival_scenes
from slt_core.pipeline import Pipeline, Result
from slt_core.regions.picture import Picture, PictureCache
from slt_core.regions.pixels import paint_regions
from slt_gui.plots.export import Figure, side_by_side
from slt_gui.plots.legend import Legend
from slt_gui.plots.plane.axes import draw_title, fit_viewport, place_plane
from slt_gui.plots.plane.frames import Frame, Request
from slt_gui.plots.plane.legend import class_entries, overlay_entries
from slt_gui.plots.plane.scene import draw_plane
from slt_gui.plots.plane.trial_overlays import NO_HIGHLIGHTS, HighlightSnapshot
from slt_gui.plots.recording import record
from slt_gui.style.theme import LIGHT, Theme

if TYPE_CHECKING:
    from slt_gui.plots.view import PlotView

_AREA = QRectF(0, 0, 600, 570)
_FIELD = 1200
_WIDEST_NAME = 320


def plane_figure(
    result: Result,
    highlights: HighlightSnapshot = NO_HIGHLIGHTS,
    area: QRectF = _AREA,
    theme: Theme = LIGHT,
) -> Figure:
    """The plane and its axes fit the `area`, and the legend is added to its right.

    The theme's zoom sets the size of text and markers. This takes time, so call it on a worker.
    """
    rivals = [Pipeline(costly=False).run(each) for each in rival_scenes(result.scene)]
    if not rivals or not result.scene.side_by_side:
        return _one_plane(result, rivals, highlights, area, theme)
    first = _one_plane(result, [], highlights, area, theme, titled=True)
    others = (_one_plane(rival, [], NO_HIGHLIGHTS, area, theme, titled=True) for rival in rivals)
    return side_by_side([first, *others], 2)


def _picture(result: Result) -> Picture:
    return PictureCache().picture(
        result, _FIELD // 2 if result.fit and result.fit.rule.costly else _FIELD
    )


def _one_plane(
    result: Result,
    rivals: list[Result],
    highlights: HighlightSnapshot,
    area: QRectF,
    theme: Theme,
    *,
    titled: bool = False,
) -> Figure:
    scene, picture, palette = result.scene, _picture(result), theme.palette
    room = area.adjusted(0, theme.px(20) if titled else 0, 0, 0)
    viewport = fit_viewport(room, scene.shown, scene.sample.frame, theme)
    rect, zoom = viewport.rect, picture.size / viewport.side
    regions = paint_regions(picture, palette, shaded="regions" in scene.overlays, zoom=zoom)
    request = Request(scene, False, int(viewport.side), zoom, theme)
    frame = Frame(request, result, picture=picture, pixels=np.ascontiguousarray(regions[::-1]))
    borders = [_picture(rival).resized("boundary", picture.size) for rival in rivals]
    strokes = [*zip(theme.rival_strokes, borders, strict=False)]
    strokes += [(stroke, picture.lines.get(overlay)) for overlay, stroke in palette.strokes.items()]
    lines = [(stroke, each) for stroke, each in strokes if each]
    entries = (
        *class_entries(scene, theme),
        *overlay_entries(result, picture, theme),
        *highlights.entries(result, theme),
    )
    legend = Legend(entries if "legend" in scene.overlays else (), theme, widest_text=_WIDEST_NAME)

    def draw(view: PlotView) -> None:
        (plot,) = view.plots(1, theme)
        place_plane(plot, viewport, scene.sample.frame, theme)
        with plot.contents as pool:
            draw_plane(pool, viewport, scene, frame, theme, highlights=highlights, lines=lines)
            if titled:
                draw_title(pool, viewport, caption(scene.learner), theme)
            if legend.entries:
                pool.panel(legend, QPointF(rect.right() + 12, rect.top()))

    width = rect.right() + 20 + (legend.size.width() if legend.entries else 10)
    return record(QSize(int(width), int(area.height())), draw)
