"""These functions draw what the tools lay over the plane, such as the probe's card."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor

from slt_core.charts.probe import Reading
from slt_core.common.arrays import Floats
from slt_core.data.geometry import CoordinateSystem
from slt_core.edits.mixture_edits import blobs_of
from slt_core.learners.fixed.by_hand import ByHand
from slt_core.regions.pixels import Stroke
from slt_core.rules.marks import CIRCLE
from slt_core.scene import Scene
from slt_gui.canvas.blob_gesture import REACH, handles
from slt_gui.canvas.pointer import Pointer
from slt_gui.plots.panels import CardRow, InfoCard
from slt_gui.plots.pens import pen_of
from slt_gui.plots.plane.markers import MarkerPainter
from slt_gui.plots.plane.marks import draw_marks
from slt_gui.state.tool_state import ToolState
from slt_gui.style.markers import Marker, disc

_NARROWEST_WITH_REASONS = 330  # on a smaller plane, the probe's whole card would hide the points
# The four arms of the keyboard's cross, which leave its centre clear.
_CROSS = np.array(
    [np.multiply(arm, k) for arm in ((1, 0), (-1, 0), (0, 1), (0, -1)) for k in (1, 3, np.nan)]
)


def _draw_line(painter: MarkerPainter, xy: Floats, colour: QColor, width: float) -> None:
    painter.pool.curve(xy[:, 0], xy[:, 1], pen_of(Stroke(colour.rgba(), width), painter.theme))


def draw_blobs(painter: MarkerPainter, scene: Scene, tool_state: ToolState) -> None:
    theme, zoom = painter.theme, painter.theme.zoom
    for index, blob in enumerate(blobs_of(scene)):
        chosen, places = index == tool_state.blob, handles(blob)
        colour = theme.colour(blob.label).darker(125)
        _draw_line(painter, places[0] + REACH * CIRCLE @ blob.axes, colour, 3.0 if chosen else 1.6)
        edge = QColor(theme.risk if chosen else theme.ink).rgba()
        # The area of the centre handle shows the blob's weight.
        radius = min(max(7 * blob.weight**0.5, 4), 16)
        centre = disc(radius * zoom, colour.rgba(), edge, 2 * zoom)
        end = disc(4.5 * zoom, QColor(theme.paper).rgba(), edge, 2 * zoom)
        painter.pool.markers(places[:, 0], places[:, 1], (centre, end), np.array([0, 1, 1]))


def draw_line_handles(painter: MarkerPainter, rule: ByHand, frame: CoordinateSystem) -> None:
    """Draws the two handles of a line that is drawn by hand, and the segment between them."""
    if rule.shape == "line":
        theme, places = painter.theme, rule.handles(frame)
        colour = QColor(theme.risk)
        _draw_line(painter, places, colour, 3.0)
        handle = disc(8 * theme.zoom, QColor(theme.paper).rgba(), colour.rgba(), 3 * theme.zoom)
        painter.pool.markers(places[:, 0], places[:, 1], (handle,), np.zeros(2, np.int64))


def draw_reading(painter: MarkerPainter, reading: Reading, corner: int) -> QRectF:
    """Its card goes to the corner furthest from the probe, clear of the neighbours shown.

    Returns where the card lies. `corner` pixels of its heading are left free for a button.
    """
    plane, theme = painter.viewport.rect, painter.theme
    draw_marks(painter, reading.marks, reading.classes, emphasis=True)
    painter.draw(reading.place[None], (Marker("centre", reading.label),), radius=5 * theme.zoom)
    spot, room = painter.viewport.point(reading.place), plane.adjusted(6, 6, -6, -6)
    heading, *lines = reading.lines
    if plane.width() < theme.px(_NARROWEST_WITH_REASONS):
        lines = lines[: reading.first_reason - 1]
    size = 13 if plane.width() > theme.px(480) else 11
    card = InfoCard(
        heading, tuple(map(CardRow, lines)), room.size(), theme, size, theme.risk, corner
    )
    place = QRectF(QPointF(), card.size)
    place.moveTopRight(room.topRight())
    if spot.y() < plane.center().y():
        place.moveBottom(room.bottom())
    elif spot.x() > plane.center().x():
        place.moveLeft(room.left())
    painter.pool.panel(card, place.topLeft())
    return place


def draw_pointer(
    painter: MarkerPainter, pointer: Pointer, scene: Scene, tool_state: ToolState
) -> None:
    """Draws the selection, and the box, brush or keyboard cross of the current tool."""
    viewport, colour = painter.viewport, QColor(painter.theme.risk)
    painter.draw(scene.sample.training.xy[tool_state.selection], (Marker("selected"),))
    if pointer.gesture and pointer.gesture.band:
        (x0, y0), (x1, y1) = pointer.gesture.band
        corners = np.array([(x0, y0), (x1, y0), (x1, y1), (x0, y1), (x0, y0)])
        _draw_line(painter, corners, colour, 1.5)
    if pointer.position is None:
        return
    if radius := pointer.brush_pixels:
        circle = viewport.place(pointer.position) + radius * viewport.pixel * CIRCLE
        _draw_line(painter, circle, colour, 1.5)
    if pointer.by_keyboard:
        cross = viewport.place(pointer.position) + painter.theme.px(6) * viewport.pixel * _CROSS
        _draw_line(painter, cross, colour, 1.5)
