"""This module reads the mouse, a finger or a stylus while the pen or the pointer is in use."""

from PySide6.QtCore import QEvent, QObject, QPointF, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QCursor,
    QEventPoint,
    QGuiApplication,
    QKeyEvent,
    QPointerEvent,
    QPointingDevice,
    QSinglePointEvent,
)
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from slt_gui.ink.anchors import is_in_search, pane_at
from slt_gui.ink.layer import Spot
from slt_gui.ink.strokes import Ink

_TYPE = QEvent.Type
_PRESSES = _TYPE.MouseButtonPress, _TYPE.TabletPress, _TYPE.TouchBegin
_MOVES = _TYPE.MouseMove, _TYPE.TabletMove, _TYPE.TouchUpdate
_RELEASES = _TYPE.MouseButtonRelease, _TYPE.TabletRelease, _TYPE.TouchEnd


class InkInput(QObject):
    """This takes the presses on a window's panes, and leaves those on its controls alone.

    It filters the events of the window itself, before Qt hands them to a widget. No pane needs to
    know about ink, and a pane that appears later is covered too. It is deleted with its window.
    """

    escaped = Signal()

    def __init__(self, window: QWidget, ink: Ink | None) -> None:
        """With `ink` it is the pen, and with None it is the pointer."""
        super().__init__(window)
        self._window, self._ink = window, ink
        self._spot = None if ink else Spot(window)
        self._held_by: tuple[type, int] | None = None
        """The kind of event and the point, such as one finger, that is pressed on a pane."""
        self._erased_to: QPointF | None = None
        self._has_cursor = False
        window.winId()  # which gives a window that has not been shown yet its handle
        window.windowHandle().installEventFilter(self)

    def show_at_mouse(self) -> None:
        """Shows the cursor or the spot at once, without waiting for the mouse to move."""
        if self._window.underMouse():
            self._hover(QPointF(QCursor.pos()))

    def close(self) -> None:
        self._release()
        self._hover(None)
        if handle := self._window.windowHandle():
            handle.removeEventFilter(self)
        if self._spot:
            self._spot.deleteLater()
        self.deleteLater()

    def eventFilter(self, _handle: QObject, event: QEvent) -> bool:
        kind, taken = event.type(), False
        if kind in (_TYPE.Leave, _TYPE.Hide):
            self._hover(None)
        elif kind in (_TYPE.TouchCancel, _TYPE.FocusOut):
            self._release()
        elif QApplication.activePopupWidget():
            self._hover(None)
        elif kind in (*_PRESSES, *_MOVES, *_RELEASES) and isinstance(event, QPointerEvent):
            taken = self._follow_held(event) if self._held_by else self._follow_free(event)
        elif kind == _TYPE.MouseButtonDblClick or isinstance(event, QContextMenuEvent):
            taken = self._has_cursor
        elif kind == _TYPE.KeyPress and isinstance(event, QKeyEvent):
            searching = is_in_search(self._window.focusWidget())
            if taken := event.key() == Qt.Key.Key_Escape and not searching:
                self.escaped.emit()
        if taken:
            event.accept()  # or Qt would send a touch or a stylus again, as a mouse
        return taken

    def _follow_free(self, event: QPointerEvent) -> bool:
        """Handles an event while nothing is pressed on a pane, and says whether it was taken."""
        point = event.points()[0]
        if event.type() not in _PRESSES:
            hovering = isinstance(event, QSinglePointEvent) and not event.buttons()
            # Anything else belongs to a drag that began on a control, such as a slider.
            return hovering and event.type() in _MOVES and bool(self._hover(point.globalPosition()))
        if not (pane := self._hover(point.globalPosition())):
            return False
        self._held_by = type(event), point.id()
        if isinstance(self._window.focusWidget(), QLineEdit):
            pane.setFocus()  # or the key that wipes the ink would be typed into that box
        if self._ink and _erases(event):
            self._erased_to = point.globalPosition()
            self._move(point.globalPosition())
        elif self._ink:
            self._ink.begin(pane, point.globalPosition())
        return True

    def _follow_held(self, event: QPointerEvent) -> bool:
        """Follows the point that is pressed. Other fingers, such as a resting palm, do nothing."""
        for point in event.points():
            if (type(event), point.id()) == self._held_by:
                self._move(point.globalPosition())
                if point.state() == QEventPoint.State.Released or event.type() in _RELEASES:
                    self._release()
        return True

    def _move(self, place: QPointF) -> None:
        if self._spot:
            self._spot.show_at(self._window.mapFromGlobal(place))
        elif self._ink and self._erased_to is not None:
            self._ink.erase_along(self._erased_to, place)
            self._erased_to = place
        elif self._ink:
            self._ink.extend(place)

    def _release(self) -> None:
        self._held_by = self._erased_to = None
        if self._ink:
            self._ink.finish()

    def _hover(self, place: QPointF | None) -> QWidget | None:
        """Shows the pen's cursor or the spot if this place is on a pane, and returns that pane."""
        local = None if place is None else self._window.mapFromGlobal(place)
        pane = None if local is None else pane_at(self._window, local)
        if pane and not self._has_cursor:
            shape = Qt.CursorShape.BlankCursor if self._spot else Qt.CursorShape.CrossCursor
            QGuiApplication.setOverrideCursor(shape)
            QApplication.sendEvent(pane, QEvent(_TYPE.Leave))  # it drops its own crosshair
        elif self._has_cursor and not pane:
            QGuiApplication.restoreOverrideCursor()
        self._has_cursor = pane is not None
        if self._spot and pane and local is not None:
            self._spot.show_at(local)
        elif self._spot:
            self._spot.hide()
        return pane


def _erases(event: QPointerEvent) -> bool:
    """The eraser end of a stylus erases, and so does the right mouse button."""
    right = isinstance(event, QSinglePointEvent) and event.button() == Qt.MouseButton.RightButton
    return right or event.pointerType() == QPointingDevice.PointerType.Eraser
