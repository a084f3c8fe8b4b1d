"""The shape of each class, and of each mark that is put on a point."""

import functools
import math
from dataclasses import dataclass
from typing import Literal

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPainterPath, QPen, QPixmap, QPolygonF

from slt_gui.style.theme import Theme

Kind = Literal["point", "holdout", "ring", "square", "error", "centre", "selected"]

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


@functools.cache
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


@dataclass(frozen=True)
class Marker:
    kind: Kind
    label: int = 0

    def colour(self, theme: Theme) -> QColor:
        roles = {"ring": theme.ink, "square": theme.ink, "error": theme.error}
        if self.kind == "selected":
            return QColor(theme.risk)
        return QColor(roles[self.kind]) if self.kind in roles else theme.colour(self.label)

    def paint(self, painter: QPainter, radius: float, theme: Theme) -> None:
        """Round the origin, within 2·radius + 2. `radius` is that of a plain point."""
        colour, thin = self.colour(theme), min(1.2 * theme.zoom, radius / 3.6)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        if self.kind == "point":
            painter.setPen(QPen(QColor(theme.ink), 0.7 * thin))
            painter.setBrush(colour)
            painter.drawPath(_shape(self.label, radius))
        elif self.kind == "holdout":
            painter.setPen(QPen(colour.darker(120), 1.2 * thin))
            painter.drawPath(_shape(self.label, 0.85 * radius))
        elif self.kind in ("ring", "selected"):
            painter.setPen(QPen(colour, thin * (2 if self.kind == "selected" else 1.15)))
            painter.drawEllipse(QPointF(), 1.85 * radius, 1.85 * radius)
        elif self.kind == "square":
            painter.setPen(QPen(colour, 0.8 * thin))
            painter.drawRect(QRectF(-1.6 * radius, -1.6 * radius, 3.2 * radius, 3.2 * radius))
        elif self.kind == "error":
            arm = 0.8 * radius
            _cross(
                painter,
                QPointF(arm, arm),
                [(QColor(theme.paper), 2.6 * thin), (colour, 1.4 * thin)],
            )
        else:
            pens = [(QColor(theme.ink), 1.1 * radius), (colour, 0.55 * radius)]
            _cross(painter, QPointF(1.5 * radius, 0), pens)

    def icon(self, theme: Theme) -> QIcon:
        pixmap = QPixmap(64, 64)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(32, 32)
            painter.scale(4, 4)
            self.paint(painter, 5.4, theme)
        return QIcon(pixmap)


def _cross(painter: QPainter, arm: QPointF, pens: list[tuple[QColor, float]]) -> None:
    other = QPointF(-arm.y(), arm.x())
    for colour, width in pens:
        painter.setPen(QPen(colour, width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap))
        painter.drawLine(-arm, arm)
        painter.drawLine(-other, other)
