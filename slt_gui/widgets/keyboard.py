"""The Tab key goes through a window in reading order, and a ring shows where it has got to.

Qt's own order is that in which the widgets were made, and here they come and go with the scene.
"""

import functools
import itertools
import weakref
from collections.abc import Iterator

from PySide6.QtCore import QEvent, QObject, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget
from shiboken6 import isValid

from slt_gui.style.theme import current_theme

_pictures: weakref.WeakSet[QWidget] = weakref.WeakSet()
_last_control: weakref.ref[QWidget] | None = None
"""The control that last gave the keyboard to a picture."""


def take_idle_keys(picture: QWidget) -> None:
    """Marks the picture as the place to which the keyboard goes when a control is done with it."""
    _pictures.add(picture)


def release_keys(control: QWidget, instead: QWidget | None = None) -> None:
    """Gives the keyboard to the window's picture, or without one to the widget `instead`.

    The next Tab goes on from the control.
    """
    global _last_control
    if _focus_picture(control.window()):
        _last_control = weakref.ref(control)
    elif instead:
        instead.setFocus()
    else:
        control.clearFocus()


def _focus_picture(window: QWidget) -> bool:
    for each in _pictures:
        if isValid(each) and each.isVisible() and window.isAncestorOf(each):
            each.setFocus()
            return True
    return False


def move_focus(window: QWidget, forwards: bool) -> bool:
    """For the `focusNextPrevChild` of each kind of window."""
    global _last_control
    left = QApplication.focusWidget()
    if left and not (left.isVisible() and left.isEnabled()) and not _is_ringed(left):
        return _replace_lost_focus(window)  # Qt's doing, and not a key's
    QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)  # the places must be final
    stops = list(_stops(window))
    for first, second in itertools.pairwise(stops):
        QWidget.setTabOrder(first, second)
    control, _last_control = _last_control and _last_control(), None
    if control and control in stops and left in _pictures:
        control.setFocus()
    moved = QWidget.focusNextPrevChild(window, forwards)
    reached = window.focusWidget()
    if reached and not _is_ringed(reached):
        FocusRing(reached)
    return moved


def _replace_lost_focus(window: QWidget) -> bool:
    """Moves on from a control that has gone, but never to a field that would swallow the keys."""
    if _focus_picture(window):
        return True
    moved = QWidget.focusNextPrevChild(window, True)
    if isinstance(reached := window.focusWidget(), QLineEdit):
        reached.clearFocus()
    return moved


def _is_ringed(widget: QWidget) -> bool:
    return any(isinstance(each, FocusRing) and not each.isHidden() for each in widget.children())


def _stops(widget: QWidget) -> Iterator[QWidget]:
    if widget.focusPolicy() != Qt.FocusPolicy.NoFocus and not widget.focusProxy():
        yield widget
    children = widget.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
    shown = [child for child in children if child.isVisible() and not child.isWindow()]
    for child in sorted(shown, key=functools.cmp_to_key(_compare_places)):
        yield from _stops(child)


def _compare_places(first: QWidget, second: QWidget) -> int:
    a, b = first.geometry(), second.geometry()
    on_one_line = a.top() <= b.bottom() and b.top() <= a.bottom()
    return a.left() - b.left() if on_one_line else a.top() - b.top()


class FocusRing(QWidget):
    """This ring lies over a widget of any kind, until the focus moves on."""

    def __init__(self, widget: QWidget) -> None:
        super().__init__(widget)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.resize(widget.size())
        widget.installEventFilter(self)
        self.show()

    def eventFilter(self, widget: QObject, event: QEvent) -> bool:
        assert isinstance(widget, QWidget)
        if event.type() == QEvent.Type.Resize:
            self.resize(widget.size())
        elif event.type() == QEvent.Type.FocusOut and widget.window().focusWidget() is not widget:
            self.hide()  # but it stays through a visit to another window
            self.deleteLater()
        return False

    def paintEvent(self, _event: QPaintEvent) -> None:
        width = current_theme().px(2)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(current_theme().ink), width))
            inset = width / 2
            painter.drawRoundedRect(
                QRectF(self.rect()).adjusted(inset, inset, -inset, -inset), 4, 4
            )
