"""This part of the editor chooses what a step hides until its explanation or answer is shown."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QWidget

from slt_core.lessons.hiding import parts_of_step
from slt_core.lessons.model import LessonStep
from slt_gui.lessons.forms.changes import StepChanges
from slt_gui.lessons.forms.lists import TickList
from slt_gui.widgets.build import column, described, label
from slt_gui.widgets.covers import parts_on_show


def coverable_parts(step: LessonStep, form: QWidget) -> dict[str, str]:
    """Return the parts that the step could hide, those of the picture beside the form included."""
    return parts_of_step(step) | parts_on_show(form.window())


class HidesForm(QWidget):
    """This has a tick for the curtain, and one for each tile, curve and sentence of the step."""

    def __init__(self, changes: StepChanges) -> None:
        super().__init__()
        self._session = session = changes.session
        help = "Hide the true risk, the Bayes rule and the bounds, or a lab's theorem and reading."
        self.curtain = described(QCheckBox("Begin with the curtain down"), "Curtain", help)
        self.parts = TickList("Hidden parts", "Tick those that the step begins without.")
        hint = "Whatever is ticked shows as a question mark until the explanation or the answer."
        self.setLayout(column(self.curtain, label(hint, "muted", wrap=True), self.parts))
        self.curtain.clicked.connect(lambda on: changes.change_or_complain(curtain=on))
        self.parts.chosen.connect(lambda parts: changes.change_or_complain(hides=tuple(parts)))
        session.changed.connect(self._show)
        session.workspace.lab_readouts.changed.connect(self._show)

    def showEvent(self, _event: QShowEvent) -> None:
        self._show()

    def _show(self) -> None:
        if self.isVisible() and (step := self._session.step):
            self.curtain.setChecked(step.curtain)
            self.parts.show_items(coverable_parts(step, self), step.hides)
