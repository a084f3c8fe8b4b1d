"""This part of the editor chooses what a step hides until its answer is shown."""

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QListWidgetItem, QWidget

from slt_core.lessons.hiding import parts_of_step
from slt_gui.lessons.fields import listing
from slt_gui.lessons.session.session import LessonSession
from slt_gui.widgets.build import column, described, label
from slt_gui.widgets.covers import parts_on_show

_PART = Qt.ItemDataRole.UserRole


class HidesForm(QWidget):
    """This has a tick for the curtain, and one for each tile, curve and sentence of the step."""

    curtain_chosen = Signal(bool)
    parts_chosen = Signal(tuple)

    def __init__(self, session: LessonSession) -> None:
        super().__init__()
        self._session = session
        help = "Hide the true risk, the Bayes rule and the bounds, or a lab's theorem and reading."
        self.curtain = described(QCheckBox("Begin with the curtain down"), "Curtain", help)
        self.parts = listing("Hidden parts", "Tick those that the step begins without.")
        self.parts.setWordWrap(True)
        hint = "Whatever is ticked shows as a question mark until the answer is shown."
        self.setLayout(column(self.curtain, self.parts, label(hint, "muted", wrap=True)))
        self.curtain.clicked.connect(self.curtain_chosen)
        self.parts.itemChanged.connect(self._tick)
        session.changed.connect(self._show)
        session.workspace.lab_readouts.changed.connect(self._show)

    def showEvent(self, _event: QShowEvent) -> None:
        self._show()

    def _items(self) -> list[QListWidgetItem]:
        return [self.parts.item(row) for row in range(self.parts.count())]

    def _show(self) -> None:
        if not (self.isVisible() and (step := self._session.step)):
            return
        self.curtain.setChecked(step.curtain)
        titles = parts_of_step(step) | parts_on_show(self.window())
        titles |= {part: part for part in step.hides if part not in titles}
        with QSignalBlocker(self.parts):
            if list(titles) != [item.data(_PART) for item in self._items()]:
                self.parts.clear()
                for part in titles:
                    QListWidgetItem(self.parts).setData(_PART, part)
            for item, (part, title) in zip(self._items(), titles.items(), strict=True):
                item.setText(title[:1].upper() + title[1:])
                states = Qt.CheckState
                item.setCheckState(states.Checked if part in step.hides else states.Unchecked)

    def _tick(self) -> None:
        ticked = [item for item in self._items() if item.checkState() == Qt.CheckState.Checked]
        self.parts_chosen.emit(tuple(item.data(_PART) for item in ticked))
