"""These functions make commands with keys, and menus of such commands."""

from collections.abc import Callable, Iterable

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

Keys = str | list[str] | QKeySequence.StandardKey


def action(owner: QWidget, text: str, keys: Keys, run: Callable[[], object]) -> QAction:
    made = QAction(text, owner)
    if isinstance(keys, QKeySequence.StandardKey):
        made.setShortcuts(keys)
    else:
        made.setShortcuts([QKeySequence(k) for k in ([keys] if isinstance(keys, str) else keys)])
    made.triggered.connect(lambda: run())
    owner.addAction(made)
    return made


def fill_menu(menu: QMenu, actions: Iterable[QAction | None]) -> QMenu:
    """None stands for a separator."""
    for each in actions:
        if each:
            menu.addAction(each)
        else:
            menu.addSeparator()
    return menu
