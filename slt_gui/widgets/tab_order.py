"""Tab goes through widgets as they are laid out. Qt's own order is that in which they were made."""

import itertools
from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QWidget


def follow_layout(root: QWidget) -> None:
    for earlier, later in itertools.pairwise(_stops(root)):
        QWidget.setTabOrder(earlier, later)


def _stops(widget: QWidget) -> Iterator[QWidget]:
    if widget.focusPolicy() != Qt.FocusPolicy.NoFocus and not widget.focusProxy():
        yield widget
    children = [each for each in widget.children() if isinstance(each, QWidget)]
    for child in dict.fromkeys([*_laid_out(widget.layout()), *children]):
        if child.isVisible() and not child.isWindow():
            yield from _stops(child)


def _laid_out(layout: QLayout | None) -> Iterator[QWidget]:
    for item in map(layout.itemAt, range(layout.count())) if layout else ():
        if item and (widget := item.widget()):
            yield widget
        elif item:
            yield from _laid_out(item.layout())
