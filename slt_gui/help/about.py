"""This module holds the About box."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication, QPlainTextEdit, QWidget

from slt_core import __version__
from slt_gui.diagnostics import diagnostics
from slt_gui.style.theme import current_theme
from slt_gui.widgets.build import STRETCH, button, column, holder, label, row
from slt_gui.widgets.dialog import Dialog
from slt_resources import FOLDER

_NOTICES = FOLDER / "NOTICES.txt"
"""Only a packaged app has it: nothing else ships other people's code."""


def icon() -> QIcon:
    return QIcon(str(FOLDER / "icon.svg"))


class About(Dialog):
    """This dialog says which version of the app is running, and under what licence."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "About SLT Explorer")
        picture = label()
        picture.setPixmap(icon().pixmap(current_theme().px(72)))
        words = column(
            label(f"SLT Explorer {__version__}", "title"),
            label("Watch statistical learning theory happen."),
            label("Free software under the MIT licence. It uses Qt under the LGPL v3.", "muted"),
        )
        self.details = label(diagnostics(), "muted", wrap=True)
        self.details.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.copy = button("Copy diagnostics", "For a bug report.", self._copy)
        notices = button("Licences", "Of all that comes with the app.", self._show_notices)
        close = self.close_button()
        close.setDefault(True)
        self.setLayout(
            column(
                row(picture, words, STRETCH, spacing=14),
                holder(column(self.details, margins=(10, 8)), "panel"),
                row(self.copy, notices, STRETCH, close),
                spacing=14,
                margins=(18, 16),
            )
        )
        notices.setVisible(_NOTICES.exists())
        self.setMinimumWidth(current_theme().px(560))

    def _copy(self) -> None:
        QApplication.clipboard().setText(self.details.text())
        self.copy.setText("Copied")

    def _show_notices(self) -> None:
        dialog = Dialog(self, "Licences", (820, 640))
        text = QPlainTextEdit(_NOTICES.read_text(encoding="utf-8"), readOnly=True)
        text.setAccessibleName("Licences")
        dialog.setLayout(column(text, row(STRETCH, dialog.close_button()), margins=(12, 12)))
        dialog.show()
