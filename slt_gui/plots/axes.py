"""The frame round the plane, with ticks in the file's units."""

import functools
import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen

from slt_core.figure import round_step
from slt_core.geometry import Axis, Box, Frame
from slt_core.scene import Scene
from slt_gui.plots.viewport import Viewport
from slt_gui.style.theme import Theme

_FONT = 12


@functools.lru_cache(maxsize=16)
def ticks(axis: Axis, centre: float, half: float) -> tuple[tuple[float, str], ...]:
    """Each tick's share of the way along the axis, and its text."""
    low, span = axis.origin + axis.unit * (centre - half), 2 * half * axis.unit
    step = round_step(span / 6)
    first = math.ceil(low / step - 1e-9)
    values = [i * step for i in range(first, first + 8) if i * step <= low + span * (1 + 1e-9)]
    largest = max(abs(low), abs(low + span))
    digits = min(math.floor(math.log10(largest)) - math.floor(math.log10(step)) + 1, 15)
    style = f".{max(digits, 6)}g" if largest < 1e6 else f".{digits}g"
    return tuple(((value - low) / span, f"{value:{style}}".replace("-", "−")) for value in values)


def fit_viewport(area: QRectF, view: Box, frame: Frame, theme: Theme) -> Viewport:
    """The largest square that leaves room for the axes, on whole pixels."""
    metrics, box = QFontMetricsF(theme.font(_FONT)), frame.box
    # Measured on the whole box, so that panning does not resize the plane.
    texts = [text for _, text in ticks(frame.axes[1], box.y, box.half)]
    widest = max([theme.px(34), *(metrics.horizontalAdvance(text) for text in texts)])
    title = theme.px(16) if _titled(frame) else 0
    left, bottom, edge = widest + theme.px(10) + title, theme.px(22) + title, theme.px(10)
    side = max(int(min(area.width() - left - 2 * edge, area.height() - bottom - edge)), 32)
    x = area.left() + max(left, (area.width() - side) / 2)
    return Viewport(
        view, int(x), int(area.top() + edge + (area.height() - bottom - edge - side) / 2), side
    )


def pane_viewports(area: QRectF, scene: Scene, panes: int, theme: Theme) -> list[Viewport]:
    """One plane with its axes, or several with a title each."""
    if panes == 1:
        return [fit_viewport(area, scene.shown, scene.sample.frame, theme)]
    title, gap = theme.px(22), theme.px(8)

    def side_for(across: int) -> float:
        down = -(-panes // across)
        return min((area.width() - gap) / across - gap, (area.height() - gap) / down - title)

    across = max(range(1, panes + 1), key=side_for)
    side, down = max(int(side_for(across)), 32), -(-panes // across)
    left = int(area.center().x() - (across * (side + gap) - gap) / 2)
    top = int(area.center().y() - down * (side + title) / 2) + title
    return [
        Viewport(
            scene.shown, left + i % across * (side + gap), top + i // across * (side + title), side
        )
        for i in range(panes)
    ]


def paint_title(painter: QPainter, viewport: Viewport, title: str, theme: Theme) -> None:
    font = theme.font(13, bold=True)
    text = QFontMetricsF(font).elidedText(title, Qt.TextElideMode.ElideRight, viewport.side)
    painter.setFont(font)
    painter.setPen(QColor(theme.ink))
    painter.drawText(viewport.rect.topLeft() - QPointF(0, theme.px(5)), text)


def _titled(frame: Frame) -> bool:
    return frame.from_data or frame.axes != Frame().axes


def paint_axes(painter: QPainter, viewport: Viewport, frame: Frame, theme: Theme) -> None:
    rect, view, gap = viewport.rect, viewport.view, theme.px(4)
    metrics = QFontMetricsF(theme.font(_FONT))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(QPen(QColor(theme.line), 1))
    painter.drawRect(rect.adjusted(-0.5, -0.5, 0.5, 0.5))
    painter.setFont(theme.font(_FONT))
    painter.setPen(QPen(QColor(theme.muted), 1))
    clear_of, widest = -math.inf, 0.0
    for share, text in ticks(frame.axes[0], view.x, view.half):
        x, width = rect.left() + share * rect.width(), metrics.horizontalAdvance(text)
        painter.drawLine(QPointF(x, rect.bottom()), QPointF(x, rect.bottom() + gap))
        if x - width / 2 > clear_of:
            painter.drawText(QPointF(x - width / 2, rect.bottom() + gap + metrics.ascent()), text)
            clear_of = x + width / 2 + 2 * gap
    for share, text in ticks(frame.axes[1], view.y, view.half):
        y, width = rect.bottom() - share * rect.height(), metrics.horizontalAdvance(text)
        painter.drawLine(QPointF(rect.left() - gap, y), QPointF(rect.left(), y))
        painter.drawText(
            QPointF(rect.left() - 1.5 * gap - width, y + metrics.capHeight() / 2), text
        )
        widest = max(widest, width)
    if not _titled(frame):
        return
    across, up = (
        metrics.elidedText(axis.name, Qt.TextElideMode.ElideRight, rect.width())
        for axis in frame.axes
    )
    painter.setPen(QColor(theme.ink))
    baseline = rect.bottom() + gap + metrics.height() + metrics.ascent()
    painter.drawText(
        QPointF(rect.center().x() - metrics.horizontalAdvance(across) / 2, baseline), across
    )
    painter.save()
    painter.translate(rect.left() - widest - 3.5 * gap, rect.center().y())
    painter.rotate(-90)
    painter.drawText(QPointF(-metrics.horizontalAdvance(up) / 2, 0), up)
    painter.restore()
