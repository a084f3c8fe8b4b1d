"""Points, and what a fit marks among them."""

import math
from collections.abc import Iterable

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from slt_core import marks
from slt_core.arrays import Floats, Ints
from slt_core.backdrop import Stroke
from slt_core.limits import MAX_CLASSES
from slt_core.pipeline import Result
from slt_core.scene import Scene
from slt_gui.plots.batches import polygon
from slt_gui.plots.stamps import Stamper
from slt_gui.plots.viewport import Viewport
from slt_gui.style.markers import Marker
from slt_gui.style.theme import Theme

POINTS = tuple(Marker("point", label) for label in range(MAX_CLASSES))
_HOLD_OUT = tuple(Marker("holdout", label) for label in range(MAX_CLASSES))


def pen_of(stroke: Stroke, theme: Theme) -> QPen:
    pen = QPen(QColor.fromRgba(stroke.colour), stroke.width * theme.zoom)
    pen.setCapStyle(Qt.PenCapStyle.RoundCap)
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    if stroke.gap:
        pen.setDashPattern([stroke.dash / stroke.width, stroke.gap / stroke.width])
    return pen


def draw_line(painter: QPainter, xs: Floats, ys: Floats) -> None:
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawPolyline(polygon(xs, ys))


def marker_of(mark: marks.Mark, label: int) -> Marker | None:
    """None for the marks that are lines."""
    if isinstance(mark, marks.Centres):
        return Marker("centre", label)
    if isinstance(mark, marks.Rings | marks.Squares):
        return Marker("ring" if isinstance(mark, marks.Rings) else "square")
    return None


def paint_points(stamper: Stamper, scene: Scene) -> None:
    training, holdout = scene.sample.training, scene.sample.holdout
    if "holdout" in scene.overlays:
        stamper.stamp(holdout.xy, _HOLD_OUT, holdout.labels)
    stamper.stamp(training.xy, POINTS, training.labels)


def visible_points(scene: Scene) -> int:
    sample = scene.sample
    return len(sample.points if "holdout" in scene.overlays else sample.training)


def paint_fit(stamper: Stamper, result: Result) -> None:
    fit, overlays = result.fit, result.scene.overlays
    if fit and result.performance:
        if "errors" in overlays:
            wrong = result.scene.sample.training.xy.compress(result.performance.wrong, axis=0)
            stamper.stamp(wrong, [Marker("error")])
        paint_marks(stamper, (mark for mark in fit.marks if mark.overlay in overlays), fit.classes)


def paint_marks(
    stamper: Stamper, shown: Iterable[marks.Mark], classes: Ints, *, emphasis: bool = False
) -> None:
    painter, viewport, theme = stamper.painter, stamper.viewport, stamper.theme
    for mark in shown:
        label = None if mark.label is None else int(classes[mark.label])
        if marker := marker_of(mark, label or 0):
            marker = Marker("selected") if emphasis and marker.kind != "centre" else marker
            stamper.stamp(mark.xy, [marker], radius=5 * theme.zoom * (marker.kind == "centre"))
            continue
        colour = QColor(theme.risk) if label is None else theme.colour(label).darker(135)
        arrow = isinstance(mark, marks.Arrow)
        painter.setPen(pen_of(Stroke(colour.rgba(), 3.0 if arrow or emphasis else 2.0), theme))
        stamper.line(mark.xy)
        if arrow:
            _arrow_head(painter, viewport, mark.xy, colour, theme.px(11))


def _arrow_head(
    painter: QPainter, viewport: Viewport, xy: Floats, colour: QColor, size: float
) -> None:
    tip = viewport.point(xy[-1])
    back = viewport.point(xy[0]) - tip
    back *= size / (math.hypot(back.x(), back.y()) or 1)
    aside = QPointF(-back.y(), back.x()) * 0.4
    painter.setBrush(colour)
    painter.drawPolygon(QPolygonF([tip, tip + back + aside, tip + back - aside]))
