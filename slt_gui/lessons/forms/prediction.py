"""This form edits what a step asks the student to predict."""

from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QWidget

from slt_core.common.errors import InputError
from slt_core.io.response_record import MOST_CHOICES
from slt_core.lessons.authoring import recipe_between
from slt_core.lessons.flow.limits import LONGEST_LINE
from slt_core.lessons.flow.prediction import PICTURE, Prediction
from slt_core.lessons.model import LessonStep
from slt_gui.lessons.fields import captioned
from slt_gui.lessons.forms.changes import StepChanges
from slt_gui.lessons.forms.checks import QuantityMenu
from slt_gui.lessons.forms.hides import coverable_parts
from slt_gui.lessons.forms.lists import FormRow, RowList, TickList
from slt_gui.widgets.build import STRETCH, button, column, described, holder, label, row
from slt_gui.widgets.chooser import Chooser

_KINDS = {"choice": "A choice", "number": "A number", "boundary": "A drawn boundary"}
_SHAPES = {"line": "A line", "painting": "Painted regions"}
_LIVE = "The outcome is its live value, which is covered until the prediction is made."


class ChoiceRow(FormRow):
    """This row edits one choice, and says whether it is the right one."""

    marked_right = Signal(object)

    def __init__(self, changes: StepChanges, text: str = "", *, right: bool = False) -> None:
        super().__init__("choice")
        self.text = changes.line("Choice", "One thing that the student might expect.")
        changes.numbers.watch(self.text)
        self.text.show_value(text)
        self.right = described(QCheckBox("Right"), "Right choice", "This is what happens.")
        self.right.setChecked(right)
        self.setLayout(row(self.text, self.right, self.remove, spacing=3))
        self.text.edited.connect(self.edited)
        self.right.clicked.connect(lambda: self.marked_right.emit(self))

    def summary(self) -> str:
        return self.text.text()


class PredictionForm(QWidget):
    """A step has a prediction as soon as this form is complete. Every kind's fields are kept."""

    def __init__(self, changes: StepChanges) -> None:
        super().__init__()
        self._changes, self._session = changes, changes.session
        self._after: dict[str, Any] = {}
        self._covered: tuple[str, ...] = ()
        help = "The picture stays locked until this is answered."
        self.question = changes.paragraphs("Question to predict", help, 3)
        self.kind = Chooser("The student gives", "The kind of prediction.", self._keep, _KINDS)
        self.choices = RowList("Add a choice", "At least two.", self._choice_row, MOST_CHOICES)
        self.quantity = QuantityMenu(changes, "The number that is predicted.")
        help = "Only a number from 0 to 1 is accepted. That is always so for a risk."
        self.chance = described(QCheckBox("It is a probability"), "Probability", help)
        self.chance.clicked.connect(self._keep)
        self._when = label("", "muted", wrap=True)
        help = "Set the controls as the question describes, and then press this."
        self.fix = button("Take it from the stage", help, self._fix_outcome)
        self.keep_live = button("Keep it live", _LIVE, partial(self._set_after, {}))
        buttons = row(self.fix, self.keep_live, STRETCH)
        self.shape = Chooser("Shape", "What the student draws.", self._keep, _SHAPES)
        self._of_kind = {
            "choice": self.choices,
            "number": holder(column(self.quantity, self.chance, self._when, buttons)),
            "boundary": self.shape,
        }
        help = "Optional. It replaces the right choice, or follows the numbers."
        self.outcome = changes.paragraphs("The outcome in words", help, 2)
        self.hides = TickList("Covered until then", "Tick what would give it away.", most=7)
        self.standing = label("", "muted", wrap=True)
        first = captioned(self.question), captioned(self.kind)
        rest = self.standing, captioned(self.outcome), captioned(self.hides)
        self.setLayout(column(*first, *self._of_kind.values(), *rest, spacing=8))
        for each in (self.question.edited, self.outcome.edited, self.choices.edited):
            each.connect(self._keep)
        self.quantity.activated.connect(self._keep)
        self.hides.chosen.connect(self._cover)
        self._session.workspace.lab_readouts.changed.connect(self._list_parts)

    def showEvent(self, _event: QShowEvent) -> None:
        self._list_parts()

    def show_step(self, step: LessonStep) -> None:
        shown, predict = self._changes.shown, step.predict if step.predict else Prediction()
        self.question.show_value(shown("prediction", predict.question))
        self.outcome.show_value(shown("outcome", predict.outcome))
        self.kind.choose(predict.kind)
        self.shape.choose(predict.shape)
        self.quantity.show_quantity(predict.quantity)
        self.chance.setChecked(predict.chance)
        self.choices.show_rows(
            self._choice_row(shown(f"choice {k}", text), right=k == predict.correct)
            for k, text in enumerate(predict.choices or ("", ""), 1)
        )
        self._after, self._covered = predict.after, predict.hides
        self._list_parts()
        self._show_standing()

    def _choice_row(self, text: str = "", *, right: bool = False) -> ChoiceRow:
        made = ChoiceRow(self._changes, text, right=right)
        made.marked_right.connect(self._mark_right)
        return made

    def _mark_right(self, chosen: ChoiceRow) -> None:
        for each in self.choices.rows:
            each.right.setChecked(each is chosen and chosen.right.isChecked())
        self._keep()

    def _list_parts(self) -> None:
        if self.isVisible() and (step := self._session.step):
            titles = {PICTURE: "the whole picture", **coverable_parts(step, self)}
            self.hides.show_items(titles, self._covered)

    def _cover(self, parts: tuple[str, ...]) -> None:
        self._covered = tuple(parts)
        self._keep()

    def _fix_outcome(self) -> None:
        """The stage then goes back to the step's start, which the author did not mean to change."""
        try:
            after = recipe_between(self._session.start, self._session.workspace.scene)
        except InputError as error:
            self._changes.complained.emit(str(error))
            return
        self._set_after(after)
        self._session.reset()

    def _set_after(self, after: dict[str, Any]) -> None:
        self._after = after
        self._keep()

    def _keep(self) -> None:
        changes, written = self._changes, [each for each in self.choices.rows if each.summary()]
        changes.forget("choice ")
        numbered = list(enumerate(written, 1))
        predict = Prediction(
            kind=self.kind.value,
            question=changes.kept("prediction", self.question.toPlainText()),
            choices=tuple(
                changes.kept(f"choice {k}", each.summary(), LONGEST_LINE) for k, each in numbered
            ),
            correct=next((k for k, each in numbered if each.right.isChecked()), None),
            quantity=self.quantity.currentData(),
            chance=self.chance.isChecked(),
            after=self._after,
            shape=self.shape.value,
            outcome=changes.kept("outcome", self.outcome.toPlainText()),
            hides=self._covered,
        )
        changes.change_or_complain(predict=None if predict == Prediction() else predict)
        self._show_standing()

    def _show_standing(self) -> None:
        for kind, widget in self._of_kind.items():
            widget.setVisible(kind == self.kind.value)
        settings = ", ".join(f"{key} = {str(value)[:20]}" for key, value in self._after.items())
        self._when.setText(f"The outcome is its value with {settings}." if settings else _LIVE)
        self.keep_live.setEnabled(bool(settings))
        step = self._session.step
        if step and step.asked:
            self.standing.setText("The step asks for this prediction. Preview lets you try it.")
        else:
            lacks = step.predict.lacks if step and step.predict else "a question"
            needs = lacks if lacks else "the canvas, and this step shows a lab"
            self.standing.setText(f"No prediction is asked for yet. It needs {needs}.")
