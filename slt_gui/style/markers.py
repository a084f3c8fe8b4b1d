"""This module defines the shape of each class, and of each mark that is put on a point."""

import functools
import math
from dataclasses import dataclass
from typing import Literal

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QIcon,
    QPainter,
    QPainterPath,
    QPainterPathStroker,
    QPen,
    QPixmap,
    QPolygonF,
    QTransform,
)

from slt_gui.style.theme import Theme

Kind = Literal[
    "point", "holdout", "ring", "square", "error", "error_round_point", "centre", "selected"
]

# For classes 1 to 9: the radii of the corners in turn, and the angle of the first in degrees.
_POLYGONS = (
    ([1.3] * 3, -90),
    ([1.2] * 4, 45),
    ([1.25] * 4, 0),
    ([1.3] * 3, 90),
    ([1.45, 0.62] * 5, -90),
    ([1.12] * 5, -90),
    ([1.3] * 3, 180),
    ([1.5, 0.6] * 4, 45),
    ([1.3] * 3, 0),
)


def _shape(label: int, radius: float) -> QPainterPath:
    path = QPainterPath()
    if label == 0:
        path.addEllipse(QPointF(), radius, radius)
        return path
    radii, start = _POLYGONS[label - 1]
    angles = [math.radians(start + 360 * i / len(radii)) for i in range(len(radii))]
    corners = zip(radii, angles, strict=True)
    path.addPolygon(QPolygonF([QPointF(math.cos(a), math.sin(a)) * r * radius for r, a in corners]))
    path.closeSubpath()
    return path


@dataclass(frozen=True, eq=False)
class Symbol:
    """A symbol is a shape about the origin, in pixels, with its outline and its fill."""

    path: QPainterPath
    pen: QPen
    brush: QBrush

    @property
    def reach(self) -> float:
        """How far it extends from the origin along either axis."""
        box = self.path.boundingRect()
        return max(-box.left(), box.right(), -box.top(), box.bottom()) + self.pen.widthF() / 2

    def scaled(self, factor: float) -> "Symbol":
        pen = QPen(self.pen)
        pen.setWidthF(pen.widthF() * factor)
        return Symbol(QTransform.fromScale(factor, factor).map(self.path), pen, self.brush)

    def paint(self, painter: QPainter, centre: QPointF) -> None:
        painter.setPen(self.pen)
        painter.setBrush(self.brush)
        painter.drawPath(self.path.translated(centre))


@functools.lru_cache(maxsize=256)
def disc(radius: float, fill: int, edge: int = 0, edge_width: float = 0) -> Symbol:
    """Returns a round symbol. Its colours are 0xAARRGGBB."""
    pen = QPen(QColor.fromRgba(edge), edge_width) if edge_width else QPen(Qt.PenStyle.NoPen)
    return Symbol(_shape(0, radius), pen, QBrush(QColor.fromRgba(fill)))


@dataclass(frozen=True)
class Marker:
    """A marker says how a point is drawn, by its kind and its class, whatever the theme."""

    kind: Kind
    label: int = 0

    def colour(self, theme: Theme) -> QColor:
        roles = {"ring": theme.ink, "square": theme.ink}
        roles |= {"error": theme.error, "error_round_point": theme.error}
        if self.kind == "selected":
            return QColor(theme.risk)
        return QColor(roles[self.kind]) if self.kind in roles else theme.colour(self.label)

    def symbol(self, radius: float, theme: Theme) -> Symbol:
        """`radius` is that of a plain point."""
        return _symbol(self, radius, theme)

    def icon(self, theme: Theme) -> QIcon:
        pixmap = QPixmap(64, 64)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(32, 32)
            painter.scale(4, 4)
            self.symbol(5.4, theme).paint(painter, QPointF())
        return QIcon(pixmap)


@functools.lru_cache(maxsize=512)
def _symbol(marker: Marker, radius: float, theme: Theme) -> Symbol:
    colour, thin = marker.colour(theme), min(1.2 * theme.zoom, radius / 3.6)
    ink, filled, hollow = QColor(theme.ink), QBrush(colour), QBrush()
    match marker.kind:
        case "point":
            return Symbol(_shape(marker.label, radius), QPen(ink, 0.7 * thin), filled)
        case "holdout":
            pen = QPen(colour.darker(120), 1.2 * thin)
            return Symbol(_shape(marker.label, 0.85 * radius), pen, hollow)
        case "ring" | "selected":
            width = thin * (2 if marker.kind == "selected" else 1.15)
            return Symbol(_shape(0, 1.85 * radius), QPen(colour, width), hollow)
        case "square":
            square = QPainterPath()
            square.addRect(QRectF(-1.6 * radius, -1.6 * radius, 3.2 * radius, 3.2 * radius))
            return Symbol(square, QPen(colour, 0.8 * thin), hollow)
        case "error":
            cross = _cross(QPointF(0.8, 0.8) * radius, 2 * thin)
            return Symbol(cross, QPen(QColor(theme.paper), 0.6 * thin), filled)
        case "error_round_point":
            # Its middle is left open, so that the point's class can still be seen.
            cross = _cross(QPointF(1.05, 1.05) * radius, 2 * thin, gap=0.58)
            return Symbol(cross, QPen(QColor(theme.paper), 0.4 * thin), filled)
    cross = _cross(QPointF(1.5 * radius, 0), 0.82 * radius)
    return Symbol(cross, QPen(ink, 0.27 * radius), filled)


def _cross(arm: QPointF, width: float, gap: float = 0) -> QPainterPath:
    """Returns the outline of a cross with round ends, without the inner share `gap` of each arm."""
    lines, enlarged = QPainterPath(), 4  # Qt turns curves into lines of a fixed fineness
    for end in (arm * enlarged, QPointF(-arm.y(), arm.x()) * enlarged):
        for tip in (end, -end):
            lines.moveTo(tip * gap)
            lines.lineTo(tip)
    stroker = QPainterPathStroker()
    stroker.setWidth(width * enlarged)
    stroker.setCapStyle(Qt.PenCapStyle.RoundCap)
    outline = stroker.createStroke(lines).simplified()
    return QTransform.fromScale(1 / enlarged, 1 / enlarged).map(outline)
