"""The Tab key goes through a window in reading order, and a ring shows where it has got to.

Qt's own order is that in which the widgets were made, and here they come and go with the scene.
"""

import functools
import itertools
from collections.abc import Iterator

from PySide6.QtCore import QEvent, QObject, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QApplication, QWidget

from slt_gui.style.theme import current_theme


def move_focus(window: QWidget, forwards: bool) -> bool:
    """For the `focusNextPrevChild` of each kind of window."""
    left = QApplication.focusWidget()
    if left and not (left.isVisible() and left.isEnabled()) and not _is_ringed(left):
        return QWidget.focusNextPrevChild(window, forwards)  # Qt's doing, and not a key's
    QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)  # the places must be final
    for first, second in itertools.pairwise(_stops(window)):
        QWidget.setTabOrder(first, second)
    moved = QWidget.focusNextPrevChild(window, forwards)
    reached = window.focusWidget()
    if reached and not _is_ringed(reached):
        FocusRing(reached)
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
