"""A chart view lets the mouse and the keyboard question a chart and work its handles."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QMimeData, QPoint, QPointF, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QMenu, QToolTip

from slt_core.common.formatting import counted
from slt_core.figure import Chart
from slt_gui.plots.charts.axes import ChartAxes
from slt_gui.plots.charts.crosshair import stepped
from slt_gui.plots.charts.handles import Handle, draw_handles, handle_at, handles_of
from slt_gui.plots.charts.state import panned, zoomed
from slt_gui.plots.subjects import ChartSubject
from slt_gui.style.key_names import native_keys
from slt_gui.style.theme import Theme
from slt_gui.widgets.build import tooltip
from slt_gui.widgets.chart_buttons import enlarge_button
from slt_gui.widgets.chart_covers import ChartCovers
from slt_gui.widgets.chart_display import ChartDisplay
from slt_gui.widgets.chart_enlargement import Enlargement
from slt_gui.widgets.clipboard import copy_to_clipboard
from slt_gui.widgets.export_entry import add_export_entry

if TYPE_CHECKING:
    from slt_gui.plots.view import ItemPool

CHART_KEYS = {
    "Arrows": "Move the crosshair, which reads the values; hold Ctrl if the chart has handles",
    "Enter": "Click at the crosshair",
    "+, −, V": "Zoom in, out, or back to the whole chart",
    "1 … 9": "Hide or show the first to ninth curve; with Ctrl, show it alone",
    "A": "Show all the curves again",
    "F": "Enlarge the chart, or put it back; Esc puts it back too",
    "Ctrl+D": "Copy the chart's numbers as CSV",
    "Wheel, drag": "Zoom, and pan once zoomed in",
    "Right click, Menu": "Open the chart's menu",
}
_ENLARGED_ZOOM = 1.25
_HELP = (
    "Point at the chart, or use the arrow keys, to read its values. The wheel zooms, dragging "
    "pans, and V shows the whole chart again. Click a name to hide it, or double-click to show it "
    "alone. F enlarges the chart, and a right click offers to export it or copy its numbers."
)
_HANDLES_HELP = (
    "Ctrl with Page Up or Page Down picks a handle, the arrows move it (further with Shift) "
    "and Space presses it; Ctrl with the arrows reads values. Where points can be added, Enter "
    "adds one and Delete removes one."
)

_KEY, _MODIFIER, _CURSOR = Qt.Key, Qt.KeyboardModifier, Qt.CursorShape
_ARROWS: dict[int, tuple[int, int]] = {
    _KEY.Key_Left: (-1, 0),
    _KEY.Key_Right: (1, 0),
    _KEY.Key_Up: (0, 1),
    _KEY.Key_Down: (0, -1),
}
_ZOOMS: dict[int, float] = {_KEY.Key_Plus: 1.5, _KEY.Key_Equal: 1.5, _KEY.Key_Minus: 1 / 1.5}
_CURSORS = {
    "xy": _CURSOR.SizeAllCursor,
    "x": _CURSOR.SizeHorCursor,
    "y": _CURSOR.SizeVerCursor,
    "": _CURSOR.PointingHandCursor,
}


@dataclass
class _Press:
    """This is a press on no handle and no name. It is a click, unless it moves enough to pan."""

    start: QPointF
    axes: ChartAxes
    button: Qt.MouseButton
    panning: bool = False


class ChartView(ChartDisplay):
    """This is the widget for any chart.

    Its signals give places in the chart's own units, and handles by their key and position.
    """

    clicked = Signal(float, float)
    grabbed = Signal()
    moved = Signal(str, int, float, float)
    dropped = Signal()
    pressed = Signal(str, int)
    added = Signal(str, float, float)
    removed = Signal(str, int)

    def __init__(self, own_theme: Theme | None = None, original: ChartView | None = None) -> None:
        """A view with an `original` is the large copy in that one's enlargement."""
        super().__init__(own_theme)
        self._original = original
        self.enlargement: Enlargement | None = None
        self.enlarge_button = enlarge_button(self, self.toggle_enlarged, self.theme)
        self.enlarge_button.hide()
        self.covers = ChartCovers(self)
        self._handles: list[Handle] = []
        self._current = 0
        self._held: tuple[str, int] | None = None
        self._press: _Press | None = None
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.WheelFocus)
        self.setAccessibleDescription(_HELP)

    def show_chart(self, chart: Chart) -> None:
        """Shows as much of the chart as the window's curtain allows."""
        chart = self.covers.take(chart)
        had_handles, self._handles = bool(self._handles), handles_of(chart)
        self._current = self.picked_handle
        if had_handles != bool(self._handles):
            help = f"{_HELP} {native_keys(_HANDLES_HELP)}" if self._handles else _HELP
            self.setAccessibleDescription(help)
        self.enlarge_button.setVisible(self._original is None)
        super().show_chart(chart)
        self.covers.place_marks()

    @property
    def handle_count(self) -> int:
        return len(self._handles)

    @property
    def picked_handle(self) -> int:
        """A click picks the handle that it asks for, which may be refused or come only later."""
        return max(min(self._current, len(self._handles) - 1), 0)

    def pick_handle(self, position: int) -> None:
        """Gives this handle the keyboard, so that the arrows move it."""
        self._current = position
        self.setFocus()
        self.redraw()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.covers.place_marks()
        self.enlarge_button.move(self.width() - self.enlarge_button.width() - 3, 2)

    def toggle_enlarged(self) -> None:
        """Has the chart fill the window, or puts it back."""
        if self._original:
            self._original.toggle_enlarged()
        elif enlargement := self.enlargement:
            self.enlargement = None
            if self.isVisible():
                self.setFocus()
            enlargement.dismiss()
        elif self.chart:
            self.set_crosshair(None)
            theme = replace(self.theme, zoom=self.theme.zoom * _ENLARGED_ZOOM)
            self.enlargement = Enlargement(self, ChartView(theme, original=self))

    def copy_numbers(self) -> None:
        """Puts the numbers on the clipboard as CSV, unless they are out of date."""
        message = "The chart is out of date, so nothing was copied."
        if not self.stale:
            text, contents = self.csv(), QMimeData()
            contents.setText(text)
            contents.setData("text/csv", text.encode())
            copy_to_clipboard(contents)
            message = f"Copied {counted(len(text.splitlines()) - 1, 'row')} as CSV."
        self.show_notice(message)

    def _open_menu(self, position: QPoint) -> None:
        menu, state = QMenu(self), self.state
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for text, run, enabled in (
            ("Put back\tF" if self._original else "Enlarge\tF", self.toggle_enlarged, True),
            ("Reset view\tV", self.reset_view, state.ranges is not None),
            ("Show all curves\tA", self.show_all, bool(state.hidden)),
            ("Copy numbers as CSV\tCtrl+D", self.copy_numbers, not self.stale),
        ):
            menu.addAction(native_keys(text), run).setEnabled(enabled)
        chart = None if self.stale else self.chart
        subject = ChartSubject(chart, state, self.accessibleName()) if chart else None
        add_export_entry(menu, self, subject)
        menu.addActions(self.actions())
        self.covers.add_entries(menu)
        menu.popup(self.mapToGlobal(position))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        # The right button opens the menu when it is released, since dragging with it pans.
        if self.chart and event.reason() != QContextMenuEvent.Reason.Mouse:
            self._open_menu(event.pos())

    def draw_overlay(self, pool: ItemPool, axes: ChartAxes) -> None:
        focused = self._current_handle if self.hasFocus() else None
        draw_handles(pool, axes, focused, self.theme)
        super().draw_overlay(pool, axes)

    def zoom(self, factor: float, about: QPointF, *, pinching: bool = False) -> None:
        if pinching:
            self._press = None  # the first finger was not clicking after all
        if (axes := self.plot) and not self._held and not self._press:
            ranges = zoomed(axes.area, axes.whole, factor, axes.place_at(about))
            self.set_state(replace(self.state, ranges=ranges))

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.set_crosshair(None)  # as in a pan, since reading many curves would slow each frame
        super().wheelEvent(event)

    @property
    def _current_handle(self) -> Handle | None:
        return self._handles[self.picked_handle] if self._handles else None

    @property
    def _names(self) -> list[str]:
        return list(layout.names) if (layout := self.chart_layout) else []

    def _name_at(self, point: QPointF) -> str | None:
        cells = layout.names if (layout := self.chart_layout) else {}
        return next((name for name, cell in cells.items() if cell.contains(point)), None)

    def _click(self, axes: ChartAxes, point: QPointF) -> None:
        self.clicked.emit(*axes.values_at(point))
        if axes.chart.adds:
            self._current = len(self._handles)
            self.added.emit(axes.chart.adds, *axes.values_at(point))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        axes, point = self.plot, event.position()
        if not axes or self._held or self._press:
            return
        left = event.button() == Qt.MouseButton.LeftButton
        if left and (found := handle_at(self._handles, axes, point, self.theme)) is not None:
            self._current, handle = found, self._handles[found]
            self.set_crosshair(None)
            self.redraw()
            if handle.layer.moves:
                self._held = handle.layer.key, handle.index
                self.grabbed.emit()
            else:
                self.pressed.emit(handle.layer.key, handle.index)
        elif left and (name := self._name_at(point)):
            self.set_state(self.state.toggled(name))
        elif axes.rect.contains(point) or event.button() == Qt.MouseButton.RightButton:
            self._press = _Press(point, axes, event.button())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self.chart and (name := self._name_at(event.position())):
            before_the_first_click = self.state.toggled(name)
            self.set_state(before_the_first_click.isolated(name, self.chart))
        else:
            self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not (axes := self.plot):
            return
        if self._held:
            self.moved.emit(*self._held, *axes.values_at(event.position()))
        elif self._press:
            self._pan(self._press, event.position() - self._press.start)
        else:
            self._hover(axes, event.position())

    def _pan(self, press: _Press, shift: QPointF) -> None:
        if press.panning or shift.manhattanLength() >= QApplication.startDragDistance():
            press.panning = True
            if self._handles and not self.state.ranges:
                return  # all of it is in view, so this drag has only missed a handle
            self.setCursor(_CURSOR.ClosedHandCursor)
            self.set_crosshair(None)
            ranges = panned(press.axes.area, press.axes.whole, shift.x(), shift.y())
            self.set_state(replace(self.state, ranges=ranges))

    def _hover(self, axes: ChartAxes, point: QPointF) -> None:
        if (found := handle_at(self._handles, axes, point, self.theme)) is not None:
            self.setCursor(_CURSORS[self._handles[found].layer.moves])
        elif self._name_at(point):
            self.setCursor(_CURSOR.PointingHandCursor)
        else:
            self.unsetCursor()
        self.set_crosshair(point if axes.rect.adjusted(-1, -1, 1, 1).contains(point) else None)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        press = self._press
        if not (press or self._held):
            self._show_help_at(event.position().toPoint())
        self._let_go()
        if not press or press.panning:
            return
        if press.button == Qt.MouseButton.LeftButton:
            self._click(press.axes, press.start)
        elif press.button == Qt.MouseButton.RightButton:
            self._open_menu(press.start.toPoint())

    def _show_help_at(self, position: QPoint) -> None:
        """Help shows only at its mark, since anywhere else it would cover what is being read."""
        if self.help_mark.adjusted(-3, -3, 3, 3).contains(position):
            help = self.toolTip().removesuffix("</qt>") or "<qt>"
            usage = tooltip(self.accessibleDescription()).removeprefix("<qt>")
            QToolTip.showText(self.mapToGlobal(position), f"{help}<p>{usage}", self)

    def _let_go(self) -> None:
        if self._press:
            self._press = None
            self.unsetCursor()
        if self._held:
            self._held = None
            self.dropped.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        axes = self.plot
        if not (axes and (self._take_view_key(event, axes) or self._take_edit_key(event, axes))):
            event.ignore()

    def _claims(self, event: QKeyEvent) -> bool:
        """Tells whether the key is the chart's own, though the window has a shortcut for it."""
        key, modifiers = event.key(), event.modifiers()
        if 0 <= key - _KEY.Key_1 < min(len(self._names), 9):
            return True
        if key == _KEY.Key_Escape:
            return bool(self._original) or (self.crosshair is not None and not self.underMouse())
        if modifiers & _MODIFIER.ControlModifier:
            return key == _KEY.Key_D
        if modifiers & _MODIFIER.AltModifier:  # which opens the window's menus
            return key in _ZOOMS
        return key in (*_ZOOMS, _KEY.Key_V, _KEY.Key_A, _KEY.Key_F)

    def _take_view_key(self, event: QKeyEvent, axes: ChartAxes) -> bool:
        key, control = event.key(), bool(event.modifiers() & _MODIFIER.ControlModifier)
        spot = axes.rect.center() if self.crosshair is None else self.crosshair
        if key in _ARROWS and (control or not self._handles):
            self.set_crosshair(stepped(self.shown_layers, axes, spot, *_ARROWS[key]))
            if readout := self.readout:
                self.say(readout.sentence)
        elif not self._claims(event):
            return False
        elif key in _ZOOMS:
            self.zoom(_ZOOMS[key], spot)
        elif key == _KEY.Key_V:
            self.reset_view()
        elif key == _KEY.Key_A:
            self.show_all()
        elif key == _KEY.Key_D:
            self.copy_numbers()
        elif key == _KEY.Key_F or (key == _KEY.Key_Escape and self._original):
            self.toggle_enlarged()
        elif key == _KEY.Key_Escape:
            self.set_crosshair(None)
        else:
            name, state = self._names[key - _KEY.Key_1], self.state
            self.set_state(state.isolated(name, axes.chart) if control else state.toggled(name))
        return True

    def _take_edit_key(self, event: QKeyEvent, axes: ChartAxes) -> bool:
        key, handle, adds = event.key(), self._current_handle, axes.chart.adds
        enter = key in (_KEY.Key_Return, _KEY.Key_Enter)
        if (enter and self.crosshair is not None) or (adds and (enter or key == _KEY.Key_Insert)):
            self._click(axes, axes.rect.center() if self.crosshair is None else self.crosshair)
        elif not handle:
            return False
        elif key in _ARROWS and handle.layer.moves:
            stride = 5 if event.modifiers() & _MODIFIER.ShiftModifier else 1
            values = handle.nudged(axes, *(way * stride for way in _ARROWS[key]))
            self.moved.emit(handle.layer.key, handle.index, *values)
        elif key in _ARROWS:
            back = key in (_KEY.Key_Left, _KEY.Key_Up)
            self._current = (self.picked_handle + (-1 if back else 1)) % len(self._handles)
            self.redraw()
        elif key == _KEY.Key_Space and not handle.layer.moves:
            self.pressed.emit(handle.layer.key, handle.index)
        elif key in (_KEY.Key_Delete, _KEY.Key_Backspace) and adds == handle.layer.key:
            self.removed.emit(handle.layer.key, handle.index)
        else:
            return False
        return True

    def event(self, event: QEvent) -> bool:
        kind = event.type()
        if isinstance(event, QHelpEvent) and kind == QEvent.Type.ToolTip:
            self._show_help_at(event.pos())
            return True
        if kind == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            event.setAccepted(self._claims(event))
            return True
        if kind == QEvent.Type.Show:
            self.covers.find_curtain()
        if kind == QEvent.Type.Hide:
            self._let_go()
            if self.enlargement and not event.spontaneous():  # as it is when minimised
                self.toggle_enlarged()
        if kind in (QEvent.Type.Leave, QEvent.Type.FocusOut, QEvent.Type.Hide):
            self.set_crosshair(None)
        if kind in (QEvent.Type.FocusIn, QEvent.Type.FocusOut):
            self.redraw()
        return super().event(event)
