"""These widgets edit lists: of rows that can be added and removed, and of things to tick."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Generic, TypeVar

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QListWidgetItem, QWidget

from slt_core.common.formatting import capitalised
from slt_gui.files import dialogs
from slt_gui.files.dialogs import Button
from slt_gui.lessons.fields import Listing
from slt_gui.lessons.forms.changes import StepChanges
from slt_gui.style.theme import current_theme
from slt_gui.widgets.build import STRETCH, button, column, empty, row

_NAME = Qt.ItemDataRole.UserRole
_QUOTED = 60


class FormRow(QWidget):
    """This is the base of the rows of a `RowList`. A subclass puts `remove` into its layout."""

    edited = Signal()

    def __init__(self, noun: str) -> None:
        super().__init__()
        self.noun = noun
        self.remove = button("Remove", f"Remove this {noun}.", lambda: None)

    def summary(self) -> str:
        """Return the words that would be lost with this row."""
        raise NotImplementedError


R = TypeVar("R", bound=FormRow)


class RowList(QWidget, Generic[R]):
    """This holds up to `most` rows, and asks before it removes one that has words in it."""

    edited = Signal()

    def __init__(self, title: str, help: str, make: Callable[[], R], most: int) -> None:
        super().__init__()
        self._make, self._most = make, most
        self.rows: list[R] = []
        self.least = 0
        self.add = button(title, help, self.add_row)
        self._column = column(spacing=8)
        self.setLayout(column(self._column, row(self.add, STRETCH)))

    def show_rows(self, rows: Iterable[R]) -> None:
        empty(self._column)
        self.rows = []
        for each in rows:
            self._append(each)
        self._enable()

    def add_row(self) -> None:
        self._append(self._make())
        self._enable()
        self.edited.emit()

    def keep_at_least(self, least: int) -> None:
        self.least = least
        self._enable()

    def _append(self, made: R) -> None:
        made.edited.connect(self.edited)
        made.remove.clicked.connect(lambda: self._remove(made))
        self.rows.append(made)
        self._column.addWidget(made)

    def _enable(self) -> None:
        self.add.setEnabled(len(self.rows) < self._most)
        for each in self.rows:
            each.remove.setEnabled(len(self.rows) > self.least)

    def _remove(self, gone: R) -> None:
        words = " ".join(gone.summary().split())
        question = f"Remove the {gone.noun} “{words[:_QUOTED]}{'…' * (len(words) > _QUOTED)}”?"
        if words and dialogs.ask(self, question, Button.Yes | Button.No) != Button.Yes:
            return
        self.rows.remove(gone)
        gone.hide()
        gone.deleteLater()
        self._enable()
        self.edited.emit()


class TextRow(FormRow):
    """This row holds one marked-up text."""

    def __init__(self, changes: StepChanges, noun: str, help: str, text: str = "") -> None:
        super().__init__(noun)
        self.text = changes.paragraphs(noun.capitalize(), help, 2)
        self.text.show_value(text)
        self.text.edited.connect(self.edited)
        self.below = row(STRETCH, self.remove)
        self.parts = column(self.text, self.below, spacing=3)
        self.setLayout(self.parts)
        self.setFocusProxy(self.text)

    def summary(self) -> str:
        return self.text.toPlainText()


class TickList(Listing):
    """This lists named things with a tick box each.

    A list of more than `most` begins folded. It then has its first lines and the ticked ones, and
    a last line that unfolds the rest.
    """

    chosen = Signal(tuple)

    def __init__(self, name: str, help: str, most: int | None = None) -> None:
        super().__init__(name, help)
        self._most = most
        self._ever_ticked: set[str] = set()
        """These stay in view, so that no line vanishes as its tick is removed."""
        self.itemChanged.connect(lambda: self.chosen.emit(self.ticked))
        self.itemClicked.connect(self._unfold)
        self.itemActivated.connect(self._unfold)

    def _items(self) -> list[QListWidgetItem]:
        return [item for item in map(self.item, range(self.count())) if item.data(_NAME)]

    @property
    def ticked(self) -> tuple[str, ...]:
        checked = Qt.CheckState.Checked
        return tuple(item.data(_NAME) for item in self._items() if item.checkState() == checked)

    def show_items(self, titles: Mapping[str, str], ticked: Collection[str]) -> None:
        """A ticked name that has no title is listed too, so that it is not lost."""
        titles = {**titles, **{name: name for name in ticked if name not in titles}}
        with QSignalBlocker(self):
            if list(titles) != [item.data(_NAME) for item in self._items()]:
                self.clear()
                for name in titles:
                    QListWidgetItem(self).setData(_NAME, name)
            for item, (name, title) in zip(self._items(), titles.items(), strict=True):
                item.setText(capitalised(title))
                states = Qt.CheckState
                item.setCheckState(states.Checked if name in ticked else states.Unchecked)
            self._fold()

    def _fold(self) -> None:
        items = self._items()
        self._ever_ticked.update(self.ticked)
        rest = items[self._most :] if self._most else []
        folded = {item.data(_NAME) for item in rest} - self._ever_ticked
        for item in items:
            item.setHidden(len(folded) > 1 and item.data(_NAME) in folded)
        self.takeItem(len(items))
        if len(folded) > 1:
            more = QListWidgetItem(f"Show {len(folded)} more", self)
            more.setForeground(QColor(current_theme().risk))

    def _unfold(self, pressed: QListWidgetItem | None) -> None:
        """Where a single click also activates, the second signal comes once the line has gone."""
        if pressed and not pressed.data(_NAME):
            self._most = None
            self.setCurrentItem(next(item for item in self._items() if item.isHidden()))
            with QSignalBlocker(self):
                self._fold()
