"""This module holds what the app's own dialogs share."""

from typing import Protocol, runtime_checkable

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QPushButton, QWidget

from slt_gui.style.theme import current_theme
from slt_gui.widgets.build import button
from slt_gui.widgets.keyboard import move_focus

_MOST_OF_SCREEN = 0.92


@runtime_checkable
class _DelegatesDialogs(Protocol):
    """This is a window whose dialogs sometimes belong to another window."""

    def dialog_host(self) -> QWidget: ...


def dialog_parent(asker: QWidget) -> QWidget:
    """Returns the parent for any dialog that a widget opens, which is in the window in use.

    A dialog raises its parent's window, and the main window must not come over the projection.
    """
    window = asker.window()
    host = window.dialog_host() if isinstance(window, _DelegatesDialogs) else window
    return asker if host is window else host


def hand_over_dialogs(old: QWidget, new: QWidget) -> None:
    """Moves the dialogs of a window that is about to be deleted, so that they outlive it."""
    for dialog in old.findChildren(QDialog, options=Qt.FindChildOption.FindDirectChildrenOnly):
        shown = dialog.isVisible()
        dialog.setParent(new, dialog.windowFlags())
        dialog.setVisible(shown)


class Dialog(QDialog):
    """This dialog fits the screen, and is deleted once it is closed."""

    def __init__(
        self, parent: QWidget | None, title: str, size: tuple[int, int] | None = None
    ) -> None:
        super().__init__(dialog_parent(parent) if parent else None)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAttribute(Qt.WidgetAttribute.WA_WindowPropagation)
        if size:
            room = (self.parentWidget() or self).screen().availableSize() * _MOST_OF_SCREEN
            self.resize((QSize(*size) * current_theme().zoom).boundedTo(room))

    def close_button(self, text: str = "Close") -> QPushButton:
        return button(text, "Close this window (Esc).", self.reject)

    def focusNextPrevChild(self, forwards: bool) -> bool:
        return move_focus(self, forwards)
