"""The canvas for a slide or a page: lines, markers and text as vectors, on a light ground."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QPainter

from slt_core.backdrop import paint_regions
from slt_core.comparison import caption, rival_scenes
from slt_core.picture import Painter, Picture
from slt_core.pipeline import Pipeline, Result
from slt_gui.export.figures import Figure, side_by_side
from slt_gui.plots.axes import fit_viewport, paint_axes, paint_title
from slt_gui.plots.legend import Legend, class_entries, overlay_entries
from slt_gui.plots.marks import draw_line, paint_fit, paint_points, pen_of, visible_points
from slt_gui.plots.plane import paint_box
from slt_gui.plots.spotlight import UNLIT, Spotlit
from slt_gui.plots.stamps import Stamper, as_image
from slt_gui.style.theme import LIGHT

_AREA = QRectF(0, 0, 600, 570)
_FIELD = 1200


def plane_figure(result: Result, spotlit: Spotlit = UNLIT, area: QRectF = _AREA) -> Figure:
    """Prepares everything that takes time, so it may be called on a worker."""
    rivals = [Pipeline(costly=False).run(each) for each in rival_scenes(result.scene)]
    if not rivals or not result.scene.side_by_side:
        return _one_plane(result, rivals, spotlit, area)
    others = (_one_plane(rival, [], UNLIT, area, titled=True) for rival in rivals)
    return side_by_side([_one_plane(result, [], spotlit, area, titled=True), *others], 2)


def _picture(result: Result) -> Picture:
    return Painter().picture(
        result, _FIELD // 2 if result.fit and result.fit.rule.costly else _FIELD
    )


def _one_plane(
    result: Result, rivals: list[Result], spotlit: Spotlit, area: QRectF, *, titled: bool = False
) -> Figure:
    scene, picture, palette = result.scene, _picture(result), LIGHT.palette
    viewport = fit_viewport(
        area.adjusted(0, 20 * titled, 0, 0), scene.shown, scene.sample.frame, LIGHT
    )
    rect, step = viewport.rect, viewport.side / picture.size
    regions = paint_regions(picture, palette, shaded="regions" in scene.overlays, zoom=1 / step)
    upright = np.ascontiguousarray(regions[::-1])
    borders = [_picture(rival).resized("boundary", picture.size) for rival in rivals]
    strokes = [*zip(LIGHT.rival_strokes, borders, strict=False)]
    strokes += [(stroke, picture.lines.get(overlay)) for overlay, stroke in palette.strokes.items()]
    entries = (
        *class_entries(scene),
        *overlay_entries(result, picture, LIGHT),
        *spotlit.entries(result, LIGHT),
    )
    legend = Legend(entries if "legend" in scene.overlays else (), LIGHT)

    def paint(painter: QPainter) -> None:
        paint_axes(painter, viewport, scene.sample.frame, LIGHT)
        if titled:
            paint_title(painter, viewport, caption(scene.learner), LIGHT)
        painter.drawImage(rect, as_image(upright))
        painter.save()
        painter.setClipRect(rect)
        for stroke, lines in strokes:
            painter.setPen(pen_of(stroke, LIGHT))
            for line in lines or ():
                columns, rows = (line.T + 0.5) * step
                draw_line(painter, rect.left() + columns, rect.bottom() - rows)
        paint_box(painter, viewport, scene, LIGHT)
        stamper = Stamper(painter, viewport, visible_points(scene), LIGHT, vector=True)
        spotlit.paint(stamper, result)
        paint_points(stamper, scene)
        paint_fit(stamper, result)
        painter.restore()
        if legend.entries:
            legend.paint(painter, QPointF(rect.right() + 12, rect.top()))

    width = rect.right() + 20 + (legend.size().width() if legend.entries else 10)
    return Figure(QSize(int(width), int(area.height())), paint)
