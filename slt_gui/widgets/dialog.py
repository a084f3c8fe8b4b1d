"""This module holds what the app's own dialogs share."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QPushButton, QWidget

from slt_gui.style.theme import current_theme
from slt_gui.widgets.build import button
from slt_gui.widgets.keyboard import move_focus

_MOST_OF_SCREEN = 0.92


class Dialog(QDialog):
    """This dialog fits the screen, and is deleted once it is closed."""

    def __init__(self, parent: QWidget, title: str, size: tuple[int, int] | None = None) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAttribute(Qt.WidgetAttribute.WA_WindowPropagation)
        if size:
            room = parent.screen().availableSize() * _MOST_OF_SCREEN
            self.resize((QSize(*size) * current_theme().zoom).boundedTo(room))

    def close_button(self, text: str = "Close") -> QPushButton:
        return button(text, "Close this window (Esc).", self.reject)

    def focusNextPrevChild(self, forwards: bool) -> bool:
        return move_focus(self, forwards)
