"""An author sets a step's goal here, with its conditions, its hints and remarks on attempts."""

from functools import partial

from PySide6.QtWidgets import QWidget

from slt_core.lessons.flow.limits import MOST_FEEDBACK, MOST_HINTS
from slt_core.lessons.goals import Feedback, Goal
from slt_core.lessons.model import LessonStep
from slt_gui.lessons.fields import captioned
from slt_gui.lessons.forms.changes import StepChanges
from slt_gui.lessons.forms.checks import CheckList, first_check
from slt_gui.lessons.forms.lists import RowList, TextRow
from slt_gui.widgets.build import column, holder, label, rule


class FeedbackRow(TextRow):
    """This row edits a remark on an attempt, and the conditions on which it is made."""

    def __init__(self, changes: StepChanges, feedback: Feedback | None = None) -> None:
        help = "Say what is wrong with such an attempt."
        super().__init__(changes, "remark", help, feedback.say if feedback else "")
        self.when = CheckList(changes)
        self.when.show_checks(feedback.when if feedback else [first_check(changes)])
        self.when.keep_at_least(1)
        self.when.edited.connect(self.edited)
        self.parts.insertWidget(0, label("When", "muted"))
        self.parts.insertWidget(1, self.when)
        self.parts.addWidget(rule())


class GoalForm(QWidget):
    """This form edits a goal. Hints and remarks are offered once it has a condition."""

    def __init__(self, changes: StepChanges) -> None:
        super().__init__()
        self._changes, self._session = changes, changes.session
        example = "For example: Get the tree's bound under 0.30."
        self.text = changes.paragraphs("What to achieve", example, 3)
        self.conditions, self.standing = CheckList(changes), label("", "muted", wrap=True)
        self._hint_row = partial(TextRow, changes, "hint", "A nudge towards the goal.")
        help = "The student asks for the hints one at a time."
        self.hints = RowList("Add a hint", help, self._hint_row, MOST_HINTS)
        help = "After an attempt that misses, the first remark whose conditions hold is shown."
        self.feedback = RowList("Add a remark", help, partial(FeedbackRow, changes), MOST_FEEDBACK)
        headings = label("HINTS", "heading"), label("REMARKS ON ATTEMPTS", "heading")
        self._help = holder(column(headings[0], self.hints, headings[1], self.feedback))
        parts = captioned(self.text), self.conditions, self.standing, self._help
        self.setLayout(column(*parts, spacing=12))
        self.text.edited.connect(self._word)
        for each in (self.conditions, self.hints, self.feedback):
            each.edited.connect(self._keep)
        self._session.live_values.changed.connect(self._show_standing)
        changes.offered.connect(self._show_standing)

    def show_step(self, step: LessonStep) -> None:
        changes, goal = self._changes, step.goal if step.goal else Goal("", ())
        self.text.show_value(changes.shown("goal", goal.text))
        self.conditions.show_checks(goal.checks)
        self.hints.show_rows(
            self._hint_row(changes.shown(f"hint {k}", hint)) for k, hint in enumerate(goal.hints, 1)
        )
        self.feedback.show_rows(
            FeedbackRow(changes, Feedback(each.when, changes.shown(f"remark {k}", each.say)))
            for k, each in enumerate(goal.feedback, 1)
        )
        self._show_standing()

    def _word(self) -> None:
        """A goal's words are kept only with a condition, so the first letter brings one."""
        if self.conditions.rows or not self.text.toPlainText():
            self._keep()
        else:
            self.conditions.add_row()

    def _keep(self) -> None:
        changes, text, checks = self._changes, self.text.toPlainText(), self.conditions.checks
        changes.forget("hint ")
        changes.forget("remark ")
        written = filter(None, (each.summary() for each in self.hints.rows))
        hints = tuple(changes.kept(f"hint {k}", hint) for k, hint in enumerate(written, 1))
        feedback = tuple(
            Feedback(each.when.checks, changes.kept(f"remark {k}", each.summary()))
            for k, each in enumerate(self.feedback.rows, 1)
        )
        goal = Goal(changes.kept("goal", text), checks, hints=hints, feedback=feedback)
        if not checks:
            changes.note_draft("goal", text, "the goal's words need a condition")
        changes.change_or_complain(goal=goal if checks else None)
        for each in (self.conditions, *(each.when for each in self.feedback.rows)):
            each.complain_of_faults()
        self._show_standing()

    def _show_standing(self) -> None:
        conditions, live_values, step = (
            self.conditions,
            self._session.live_values,
            self._session.step,
        )
        conditions.setEnabled(bool(self._changes.names or conditions.rows))
        # Hints and remarks belong to the goal, so its last condition stays while there are any.
        conditions.keep_at_least(int(bool(self.hints.rows or self.feedback.rows)))
        self._help.setVisible(bool(conditions.rows))
        if not (step and step.goal):
            self.standing.setText("There is no goal until it has a condition.")
            return
        lines = [
            f"At present, {live_values.title(name)}: {live_values.text(name)}"
            for name in step.goal.names
        ]
        if live_values.mark:
            lines.append(
                f"The scene on the stage {'reaches' if live_values.mark.met else 'misses'} it."
            )
        self.standing.setText("\n".join(lines))
