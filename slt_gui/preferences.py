"""This module keeps what the app remembers between runs, in a plain INI file."""

import os
from pathlib import Path

from PySide6.QtCore import QSettings

from slt_core.common.paths import state_folder

_MOST_RECENT = 10


def preferences() -> QSettings:
    return QSettings(str(state_folder() / "preferences.ini"), QSettings.Format.IniFormat)


def recent_files() -> list[Path]:
    stored = preferences().value("recent", [])
    return [Path(str(name)) for name in (stored if isinstance(stored, list) else [stored]) if name]


def remember_file(path: Path) -> None:
    path = path.absolute()
    recent = [path, *(other for other in recent_files() if other != path)]
    preferences().setValue("recent", [str(each) for each in recent[:_MOST_RECENT]])
    remember_folder_of(path)


def remember_folder_of(path: Path) -> None:
    preferences().setValue("folder", str(path.absolute().parent))


def last_folder() -> Path:
    """Returns the folder of the file that was last opened, saved or exported, if it is there."""
    used = [str(preferences().value("folder", "")), *(str(path.parent) for path in recent_files())]
    return next((Path(each) for each in used if os.path.isdir(each)), Path.home())  # noqa: PTH112
