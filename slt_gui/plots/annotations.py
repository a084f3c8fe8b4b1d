"""What the tools lay over the plane: the probe's card, a mixture's handles, a tree's cell."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPen

from slt_core.backdrop import Stroke
from slt_core.marks import CIRCLE
from slt_core.mixture_edits import blobs_of
from slt_core.probe import Reading
from slt_gui.plots.marks import paint_marks, pen_of
from slt_gui.plots.stamps import Stamper
from slt_gui.state.blob_gesture import REACH, handles
from slt_gui.state.workspace import Workspace
from slt_gui.style.markers import Marker


def paint_blobs(stamper: Stamper, workspace: Workspace) -> None:
    painter, viewport, theme = stamper.painter, stamper.viewport, stamper.theme
    for index, blob in enumerate(blobs_of(workspace.scene)):
        chosen, places = index == workspace.blob, handles(blob)
        colour = theme.colour(blob.label).darker(125)
        painter.setPen(pen_of(Stroke(colour.rgba(), 3.0 if chosen else 1.6), theme))
        stamper.line(places[0] + REACH * CIRCLE @ blob.axes)
        painter.setPen(QPen(QColor(theme.risk if chosen else theme.ink), 2 * theme.zoom))
        # The area of the centre handle shows the blob's weight.
        centre = min(max(7 * blob.weight**0.5, 4), 16)
        for place, radius in zip(places, (centre, 4.5, 4.5), strict=True):
            painter.setBrush(colour if radius == centre else QColor(theme.paper))
            painter.drawEllipse(viewport.point(place), radius * theme.zoom, radius * theme.zoom)


def paint_reading(stamper: Stamper, reading: Reading) -> None:
    """Its card goes to the corner furthest from the probe, clear of the neighbours shown."""
    painter, plane, theme = stamper.painter, stamper.viewport.rect, stamper.theme
    paint_marks(stamper, reading.marks, reading.classes, emphasis=True)
    stamper.stamp(reading.place[None], [Marker("centre", reading.label)], radius=5 * theme.zoom)
    size = 13 if plane.width() > theme.px(480) else 11
    metrics, pad = QFontMetricsF(theme.font(size, bold=True)), theme.px(size / 2)
    widest = plane.width() - 4 * pad
    lines = [
        metrics.elidedText(line, Qt.TextElideMode.ElideRight, widest) for line in reading.lines
    ]
    card = QRectF(0, 0, max(map(metrics.horizontalAdvance, lines)), len(lines) * metrics.height())
    card.adjust(0, 0, 2 * pad, 2 * pad)
    spot, room = stamper.viewport.point(reading.place), plane.adjusted(6, 6, -6, -6)
    card.moveTopRight(room.topRight())
    if spot.y() < plane.center().y():
        card.moveBottom(room.bottom())
    elif spot.x() > plane.center().x():
        card.moveLeft(room.left())
    painter.setPen(QPen(QColor(theme.risk), 1))
    painter.setBrush(QColor(theme.paper))
    painter.drawRoundedRect(card, 6, 6)
    painter.setPen(QColor(theme.ink))
    for row, line in enumerate(lines):
        painter.setFont(theme.font(size, bold=row == 0))
        baseline = QPointF(pad, pad + metrics.ascent() + row * metrics.height())
        painter.drawText(card.topLeft() + baseline, line)
