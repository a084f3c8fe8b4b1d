"""The few questions that files need answered."""

from collections.abc import Mapping
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from slt_gui.state.preferences import last_folder

Button = QMessageBox.StandardButton


def ask(parent: QWidget, text: str, buttons: QMessageBox.StandardButton) -> Button:
    icon = QMessageBox.Icon.Warning if buttons == Button.Ok else QMessageBox.Icon.Question
    box = QMessageBox(icon, "SLT Explorer", text, buttons, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    answer = Button(box.exec())
    box.deleteLater()
    return answer


def complain(parent: QWidget, text: str) -> None:
    """For a file that was not read or not written, which must not pass unnoticed."""
    ask(parent, f"{text[0].upper()}{text[1:]}" if text.startswith("cannot") else text, Button.Ok)


def file_to_open(parent: QWidget, kinds: str) -> Path | None:
    name, _ = QFileDialog.getOpenFileName(
        parent, "Open", str(last_folder()), f"{kinds};;All files (*)"
    )
    return Path(name) if name else None


def file_to_write(
    parent: QWidget, title: str, suggested: Path, kinds: Mapping[str, str]
) -> Path | None:
    """`kinds` maps each suffix to its name. The chosen kind's suffix is added if none is typed."""
    filters = {f"{name} (*{suffix})": suffix for suffix, name in kinds.items()}
    start = suggested if suggested.is_absolute() else last_folder() / suggested
    name, chosen = QFileDialog.getSaveFileName(parent, title, str(start), ";;".join(filters))
    if not name or Path(name).suffix.lower() in kinds:
        return Path(name) if name else None
    path = Path(name + filters.get(chosen, next(iter(kinds))))
    question = f"{path.name} already exists. Replace it?"
    if path.exists() and ask(parent, question, Button.Yes | Button.No) != Button.Yes:
        return None
    return path
