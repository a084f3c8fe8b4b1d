"""Draws any chart description, and lets the mouse and the keyboard work its handles."""

import math

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QHideEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from slt_core.figure import Chart, Handles
from slt_gui.plots.chart_axes import Plot
from slt_gui.plots.chart_layers import Easel
from slt_gui.plots.chart_painting import paint_chart
from slt_gui.style.theme import STALE_OPACITY, Theme, theme

KEYS_HELP = (
    "Keyboard: Page Up and Page Down pick a handle, the arrows move it (further with Shift) "
    "and Space presses it. Where points can be added, Insert adds one and Delete removes one."
)

_REACH = 16
_KEY = Qt.Key
_ARROWS = {
    _KEY.Key_Left: (-1, 0),
    _KEY.Key_Right: (1, 0),
    _KEY.Key_Up: (0, 1),
    _KEY.Key_Down: (0, -1),
}
_CURSORS = {
    "xy": Qt.CursorShape.SizeAllCursor,
    "x": Qt.CursorShape.SizeHorCursor,
    "y": Qt.CursorShape.SizeVerCursor,
    "": Qt.CursorShape.PointingHandCursor,
}


class ChartView(QWidget):
    """Signals give places in the chart's own units, and handles by key and position."""

    clicked = Signal(float, float)
    grabbed = Signal()
    moved = Signal(str, int, float, float)
    dropped = Signal()
    pressed = Signal(str, int)
    added = Signal(str, float, float)
    removed = Signal(str, int)

    def __init__(self, look: Theme | None = None) -> None:
        super().__init__()
        self._theme = look or theme()
        self.chart: Chart | None = None
        self.stale = False
        self._plot: Plot | None = None
        self._handles: list[tuple[Handles, int]] = []
        self._current = 0
        self._held: tuple[str, int] | None = None
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMouseTracking(True)

    def sizeHint(self) -> QSize:
        return QSize(600, 480)

    def show_chart(self, chart: Chart) -> None:
        self.chart = chart
        layers = [layer for layer in chart.layers if isinstance(layer, Handles)]
        self._handles = [(layer, i) for layer in layers for i in range(len(layer.x))]
        self._current = max(min(self._current, len(self._handles) - 1), 0)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus if layers else Qt.FocusPolicy.NoFocus)
        self.update()

    def set_stale(self, stale: bool) -> None:
        if stale != self.stale:
            self.stale = stale
            self.update()

    @property
    def plot(self) -> Plot | None:
        """Where the present chart lies."""
        if self.chart and (not self._plot or self._plot.chart is not self.chart):
            self.grab()
        return self._plot

    def paintEvent(self, _event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paper = QColor(self._theme.paper)
            painter.fillRect(self.rect(), paper)
            if self.chart:
                easel = Easel(painter, self._theme)
                self._plot = paint_chart(self.chart, QRectF(self.rect()), easel)
                if self.stale:
                    paper.setAlphaF(1 - STALE_OPACITY)
                    painter.fillRect(self.rect(), paper)
                self._paint_handles(self._plot, easel)

    def _paint_handles(self, plot: Plot, easel: Easel) -> None:
        painter, look = easel.painter, self._theme
        for position, (layer, i) in enumerate(self._handles):
            focused = position == self._current and self.hasFocus()
            if layer.moves or focused:
                # A free handle is a halo, so that the point under it still shows.
                knob = layer.moves in ("x", "y")
                painter.setPen(easel.pen("risk", 2.5 if knob or focused else 1.2))
                solid = QColor(look.risk if focused else look.paper)
                painter.setBrush(solid if knob else easel.tint("risk", 0.1))
                radius = look.px(7 if knob else 12)
                painter.drawEllipse(plot.point(layer.x[i], layer.y[i]), radius, radius)

    def _handle_at(self, point: QPointF) -> int | None:
        if not (plot := self._plot):
            return None
        gaps = [plot.point(layer.x[i], layer.y[i]) - point for layer, i in self._handles]
        near = [(math.hypot(gap.x(), gap.y()), position) for position, gap in enumerate(gaps)]
        return min((n for n in near if n[0] <= self._theme.px(_REACH)), default=(0, None))[1]

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton or not (plot := self.plot):
            return
        if (position := self._handle_at(event.position())) is not None:
            self._current, (layer, i) = position, self._handles[position]
            self.update()
            if layer.moves:
                self._held = layer.key, i
                self.grabbed.emit()
            else:
                self.pressed.emit(layer.key, i)
        elif plot.rect.contains(event.position()):
            self.clicked.emit(*plot.values_at(event.position()))
            if plot.chart.adds:
                self._add(plot, event.position())

    def _add(self, plot: Plot, point: QPointF) -> None:
        self._current = len(self._handles)
        self.added.emit(plot.chart.adds, *plot.values_at(point))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._held and self._plot:
            self.moved.emit(*self._held, *self._plot.values_at(event.position()))
        elif (position := self._handle_at(event.position())) is None:
            self.unsetCursor()
        else:
            self.setCursor(_CURSORS[self._handles[position][0].moves])

    def mouseReleaseEvent(self, _event: QMouseEvent) -> None:
        self._let_go()

    def hideEvent(self, _event: QHideEvent) -> None:
        self._let_go()

    def _let_go(self) -> None:
        if self._held:
            self._held = None
            self.dropped.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, plot = event.key(), self.plot
        if plot and plot.chart.adds and key in (_KEY.Key_Insert, _KEY.Key_Return):
            self._add(plot, plot.rect.center())
            return
        if not plot or not self._handles:
            event.ignore()
            return
        layer, i = self._handles[min(self._current, len(self._handles) - 1)]
        if key in _ARROWS and layer.moves:
            far = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            self._nudge(plot, layer, i, *(way * (5 if far else 1) for way in _ARROWS[_KEY(key)]))
        elif key in (*_ARROWS, _KEY.Key_PageUp, _KEY.Key_PageDown):
            back = key in (_KEY.Key_PageUp, _KEY.Key_Left, _KEY.Key_Up)
            self._current = (self._current + (-1 if back else 1)) % len(self._handles)
            self.update()
        elif key == _KEY.Key_Space and not layer.moves:
            self.pressed.emit(layer.key, i)
        elif key in (_KEY.Key_Delete, _KEY.Key_Backspace) and plot.chart.adds == layer.key:
            self.removed.emit(layer.key, i)
        else:
            event.ignore()

    def _nudge(self, plot: Plot, layer: Handles, i: int, right: int, up: int) -> None:
        x, y = float(layer.x[i]), float(layer.y[i])
        if layer.moves != "xy":
            right, up = (right + up, 0) if layer.moves == "x" else (0, right + up)
        if layer.step:
            target = plot.point(x + right * layer.step, y + up * layer.step)
        else:
            shift = QPointF(right * plot.rect.width(), -up * plot.rect.height())
            target = plot.point(x, y) + shift / 50
        self.moved.emit(layer.key, i, *plot.values_at(target))
