"""These functions ask the user which file is meant, and what to do about unsaved work."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from slt_core.common.errors import InputError
from slt_core.io.files import check_not_an_input
from slt_gui.preferences import last_folder, remember_folder_of
from slt_gui.widgets.dialog import dialog_parent

Button = QMessageBox.StandardButton


def ask(parent: QWidget, text: str, buttons: QMessageBox.StandardButton) -> Button:
    icon = QMessageBox.Icon.Warning if buttons == Button.Ok else QMessageBox.Icon.Question
    box = QMessageBox(icon, "SLT Explorer", text, buttons, dialog_parent(parent))
    box.setTextFormat(Qt.TextFormat.PlainText)
    if buttons & Button.No:  # a hasty Enter must not replace or remove anything
        box.setDefaultButton(Button.No)
    answer = Button(box.exec())
    box.deleteLater()
    return answer


def complain(parent: QWidget, text: str) -> None:
    """For a file that was not read or not written, which must not pass unnoticed."""
    ask(parent, f"{text[0].upper()}{text[1:]}" if text.startswith("cannot") else text, Button.Ok)


def file_to_open(parent: QWidget, kinds: str, title: str = "Open") -> Path | None:
    filters, short = f"{kinds};;All files (*)", QFileDialog.Option.HideNameFilterDetails
    name, _ = QFileDialog.getOpenFileName(
        dialog_parent(parent), title, str(last_folder()), filters, "", short
    )
    if not name:
        return None
    remember_folder_of(Path(name))
    return Path(name)


def file_to_write(
    parent: QWidget,
    title: str,
    suggested: Path,
    kinds: Mapping[str, str],
    inputs: Iterable[Path] = (),
) -> Path | None:
    """Ask where to write, and refuse any of the `inputs`: the files that the content came from.

    `kinds` maps each suffix to its name. The chosen kind's suffix is added if none is typed.
    """
    filters = {f"{name} (*{suffix})": suffix for suffix, name in kinds.items()}
    start = suggested if suggested.is_absolute() else last_folder() / suggested
    name, chosen = QFileDialog.getSaveFileName(
        dialog_parent(parent), title, str(start), ";;".join(filters)
    )
    if not name:
        return None
    added = "" if Path(name).suffix.lower() in kinds else filters.get(chosen, next(iter(kinds)))
    path = Path(name + added)
    remember_folder_of(path)
    try:
        check_not_an_input(path, inputs)
    except InputError as error:
        complain(parent, str(error))
        return None
    if added and os.path.lexists(path):  # the file dialog asked only about the name as typed
        question = f"{path.name} already exists. Replace it?"
        return path if ask(parent, question, Button.Yes | Button.No) == Button.Yes else None
    return path
