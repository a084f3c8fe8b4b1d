"""The canvas for a slide or a page: lines, markers and text as vectors, on a light ground."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QPainter

from slt_core.backdrop import paint_regions
from slt_core.picture import Painter
from slt_core.pipeline import Result
from slt_gui.export.figures import Figure
from slt_gui.plots.axes import fit_viewport, paint_axes
from slt_gui.plots.legend import Legend, class_entries, overlay_entries
from slt_gui.plots.marks import draw_line, paint_fit, paint_points, pen_of, visible_points
from slt_gui.plots.plane import paint_box
from slt_gui.plots.stamps import Stamper, as_image
from slt_gui.style.theme import LIGHT

_AREA = QRectF(0, 0, 600, 570)
_FIELD = 1200


def plane_figure(result: Result) -> Figure:
    """Prepares everything that takes time, so it may be called on a worker."""
    scene, picture = result.scene, Painter().picture(result, _FIELD)
    viewport = fit_viewport(_AREA, scene.shown, scene.sample.frame, LIGHT)
    rect, step = viewport.rect, viewport.side / _FIELD
    regions = paint_regions(
        picture, LIGHT.palette, shaded="regions" in scene.overlays, zoom=1 / step
    )
    upright = np.ascontiguousarray(regions[::-1])
    entries = *class_entries(scene), *overlay_entries(result, picture, LIGHT)
    legend = Legend(entries if "legend" in scene.overlays else (), LIGHT)

    def paint(painter: QPainter) -> None:
        paint_axes(painter, viewport, scene.sample.frame, LIGHT)
        painter.drawImage(rect, as_image(upright))
        painter.save()
        painter.setClipRect(rect)
        for overlay, stroke in LIGHT.palette.strokes.items():
            painter.setPen(pen_of(stroke, LIGHT))
            for line in picture.lines.get(overlay, ()):
                columns, rows = (line.T + 0.5) * step
                draw_line(painter, rect.left() + columns, rect.bottom() - rows)
        paint_box(painter, viewport, scene, LIGHT)
        stamper = Stamper(painter, viewport, visible_points(scene), LIGHT, vector=True)
        paint_points(stamper, scene)
        paint_fit(stamper, result)
        painter.restore()
        if legend.entries:
            legend.paint(painter, QPointF(rect.right() + 12, rect.top()))

    width = rect.right() + 20 + (legend.size().width() if legend.entries else 10)
    return Figure(QSize(int(width), int(_AREA.height())), paint)
