"""This module holds the editor's fields. Their `edited` signals only the user's own changes.

A field stands in a column that scrolls. So it grows with its content, and never scrolls itself.
"""

import math
from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QCoreApplication, QEvent, QRect, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractScrollArea,
    QComboBox,
    QLineEdit,
    QListWidget,
    QPlainTextEdit,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)
from shiboken6 import isValid

from slt_core.lessons.flow.limits import LONGEST_LINE
from slt_gui.style.theme import current_theme
from slt_gui.widgets.build import column, described, label
from slt_gui.widgets.soon import soon


def _frame(kind: str) -> str:
    theme = current_theme()
    return (
        f"{kind} {{ background: {theme.paper}; border: 1px solid {theme.line}; border-radius: 5px; "
        f"selection-background-color: {theme.selected}; selection-color: {theme.ink}; "
        f"placeholder-text-color: {theme.muted} }}"
        f"{kind}:focus {{ border-color: {theme.ink} }}"
    )


def _switch_off_scrolling(field: QAbstractScrollArea) -> None:
    field.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    field.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)


def _bring_into_view(field: QAbstractScrollArea, part: QRect) -> None:
    """Scroll the column that holds a field to this part of it, if the user is working there."""
    outer = field.parentWidget() if field.hasFocus() else None
    while outer:
        QCoreApplication.sendEvent(outer, QEvent(QEvent.Type.LayoutRequest))  # it may have grown
        if isinstance(outer, QScrollArea) and (page := outer.widget()):
            place = field.viewport().mapTo(page, part.center())
            outer.ensureVisible(0, place.y(), 0, part.height())
            return
        outer = outer.parentWidget()


class Line(QLineEdit):
    """This field holds one line of text."""

    edited = Signal(str)
    entered = Signal()
    too_long = Signal()

    def __init__(self, name: str, help: str) -> None:
        super().__init__()
        described(self, name, help).setMaxLength(LONGEST_LINE)
        self.textEdited.connect(self.edited)
        # Queued, or keeping the part that fits would clear the complaint.
        self.inputRejected.connect(self.too_long, Qt.ConnectionType.QueuedConnection)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.entered.emit()

    def show_value(self, text: str) -> None:
        self.setText(text)
        self.setCursorPosition(0)


class Paragraphs(QPlainTextEdit):
    """This field holds text of several paragraphs. It is at least so many `lines` high."""

    edited = Signal(str)
    entered = Signal()

    def __init__(self, name: str, help: str, lines: int) -> None:
        super().__init__()
        described(self, name, help).setPlaceholderText(help)
        self.setTabChangesFocus(True)
        self.setStyleSheet(_frame("QPlainTextEdit"))
        _switch_off_scrolling(self)
        self._least_height = current_theme().px(17 * lines + 12)
        self.setFixedHeight(self._least_height)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.textChanged.connect(self._fit_text)
        self.cursorPositionChanged.connect(lambda: soon(self, self._show_cursor))
        self.textChanged.connect(lambda: self.edited.emit(self.toPlainText()))

    def show_value(self, text: str) -> None:
        with QSignalBlocker(self):
            self.setPlainText(text)
        self._fit_text()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_text()

    def _fit_text(self) -> None:
        document = self.document()
        blocks = map(document.findBlockByNumber, range(document.blockCount()))
        text = sum(self.blockBoundingRect(block).height() for block in blocks)
        border = 2 * (document.documentMargin() + self.frameWidth())
        self.setFixedHeight(max(self._least_height, math.ceil(text + border)))

    def _show_cursor(self) -> None:
        _bring_into_view(self, self.cursorRect())

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.entered.emit()


class Listing(QListWidget):
    """This list has the frame of the other fields, and is as high as its lines."""

    def __init__(self, name: str, help: str) -> None:
        super().__init__()
        described(self, name, help).setStyleSheet(_frame("QListWidget"))
        _switch_off_scrolling(self)
        self.setSpacing(current_theme().px(2))
        self.setWordWrap(True)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def updateGeometries(self) -> None:
        super().updateGeometries()
        self.setFixedHeight(self.contentsSize().height() + 2 * (self.spacing() + self.frameWidth()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        _bring_into_view(self, self.visualRect(self.currentIndex()))


def captioned(field: QWidget) -> QVBoxLayout:
    return column(label(field.accessibleName(), "muted"), field, spacing=2)


class NumberMenu(QComboBox):
    """This menu puts a live number at the cursor of whichever field was last in use."""

    def __init__(self) -> None:
        super().__init__(placeholderText="Insert a live number…")
        described(self, "Live numbers", "It follows the scene, wherever it stands in the text.")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._field: Line | Paragraphs | None = None
        self.activated.connect(self._insert)

    def watch(self, field: Line | Paragraphs) -> None:
        """The first field that is watched takes the numbers until another has been in use."""
        self._field = self._field if self._field else field
        field.entered.connect(partial(self._follow, field))

    def offer(self, names: Mapping[str, str]) -> None:
        self.clear()
        for name, title in names.items():
            self.addItem(title, name)
        self.setCurrentIndex(-1)

    def _follow(self, field: Line | Paragraphs) -> None:
        self._field = field

    def _insert(self, position: int) -> None:
        field, number = self._field, "{{" + self.itemData(position) + "}}"
        self.setCurrentIndex(-1)
        if field and isValid(field) and field.isVisible():
            (field.insert if isinstance(field, Line) else field.insertPlainText)(number)
            field.setFocus()
