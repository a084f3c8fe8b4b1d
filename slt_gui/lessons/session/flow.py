"""The flow takes the step on the stage through its phases, as the student responds to it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, Signal

from slt_core.learners.fixed.by_hand import ByHand
from slt_core.lessons.flow.phases import StepPhase, concludes, display_of, is_locked, phase_of
from slt_core.lessons.hiding import hidden_in
from slt_core.lessons.model import LessonStep
from slt_core.scene import StepResponse
from slt_gui.files.document import Document
from slt_gui.state.curtain import USUALLY_BEHIND
from slt_gui.state.workspace import Workspace

PREDICT_FIRST = "Read on, and make your prediction. That unlocks the picture."
TYPE_FIRST = "Type an answer of your own first, even a short one."
_HANDED_IN = frozenset({"committed", "choice", "number", "rule", "typed"})


class StepFlow(QObject):
    """This changes the student's response, and keeps the stage, curtain and lock in step."""

    changed = Signal()
    scrolled = Signal()
    """The step's column has come to its end, or now has more below."""
    prediction_wanted = Signal()
    """The card that asks for the prediction should come into view."""
    typing_wanted = Signal()
    """The box for the student's answer should come into view."""

    def __init__(self, workspace: Workspace, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self._workspace, self._store, self._document = workspace, workspace.store, document
        self.step: LessonStep | None = None
        self._skips_ahead = self._task_was_done = False
        self._arranged_for: dict[str, object] = {}
        self._announced: StepResponse | None = None
        self.read_on: Callable[[], object] | None = None
        """While the step's column has more below, this scrolls to it."""
        self._store.changed.connect(self._follow_scene)

    @property
    def response(self) -> StepResponse:
        response = self._store.scene.response
        if self.step and self._skips_ahead:
            return replace(response, added=len(self.step.additions), committed=True)
        return response

    @property
    def phase(self) -> StepPhase:
        return phase_of(self.step, self.response) if self.step else StepPhase.ACT

    @property
    def locked(self) -> bool:
        return self.step is not None and is_locked(self.step, self.response)

    @property
    def has_prediction(self) -> bool:
        """Whether there is something to commit. A line is there from the start."""
        asked, response = self.step.asked if self.step else None, self.response
        if not asked:
            return False
        if asked.kind == "boundary":
            return asked.shape == "line" or bool(response.rule and response.rule.painting)
        if asked.kind == "number":
            return response.number is not None
        return response.choice in asked.choices

    @property
    def typing_waits(self) -> bool:
        """Whether the step asks for a typed answer, and the student has given none."""
        is_asked = self.step and self.step.typed and not self._skips_ahead
        return bool(is_asked and not self.response.typed.strip())

    @property
    def hints_left(self) -> int:
        goal = self.step.goal if self.step and self.phase == StepPhase.ACT else None
        return max(len(goal.hints) - self.response.hints, 0) if goal else 0

    @property
    def explanation_waits(self) -> bool:
        return bool(self.step and concludes(self.step) and self.phase == StepPhase.ACT)

    def play(self, step: LessonStep | None, *, skips_ahead: bool = False) -> None:
        """Follow this step, whose scene is in the store.

        With `skips_ahead` it begins after its prediction, as it does for its author and its marker.
        """
        if not (step and self.step and step.name == self.step.name):
            self._arranged_for, self._task_was_done = {}, False
        self.step, self._skips_ahead = step, skips_ahead
        if step:
            self._arrange(step)
        else:
            self._store.lock = ""
        self.changed.emit()

    def respond(self, **changes: Any) -> None:
        before = self._store.scene.response
        if self.step and (response := replace(before, **changes)) != before:
            if self._document.path and _HANDED_IN & changes.keys():
                self._store.history.resetClean()  # the answer's file no longer has all of it
            self._store.respond(response)

    def add(self) -> None:
        if self.phase == StepPhase.SET_UP:
            self.respond(added=self.response.added + 1)

    def commit(self) -> None:
        """Make the prediction final. A class predicts whatever got the most hands."""
        asked, response = self.step.asked if self.step else None, self.response
        if not asked or self.phase != StepPhase.PREDICT:
            return
        self._store.end()
        votes = dict(zip(asked.choices, response.hands, strict=False))
        winners = [each for each, count in votes.items() if count and count == max(votes.values())]
        choice = winners[0] if len(winners) == 1 and not response.choice else response.choice
        drawn = asked.kind == "boundary" and self.has_prediction
        rule = (response.rule or ByHand(shape=asked.shape)) if drawn else None
        self.respond(committed=True, choice=choice, rule=rule)

    def ask_for_prediction(self) -> None:
        self._workspace.messages.show(PREDICT_FIRST)
        self.prediction_wanted.emit()

    def ask_for_typing(self) -> None:
        self._workspace.messages.show(TYPE_FIRST)
        self.typing_wanted.emit()

    def offer_to_read_on(self, read_on: Callable[[], object] | None) -> None:
        if read_on != self.read_on:
            self.read_on = read_on
            self.scrolled.emit()

    def hint(self) -> None:
        if self.hints_left:
            self.respond(hints=self.response.hints + 1)

    def explain(self) -> None:
        if self.explanation_waits:
            self.respond(explained=True)

    def note_task(self, done: bool) -> None:
        """The explanation comes at the moment when the goal is met or the instruction followed."""
        done = done and self.phase >= StepPhase.ACT
        was_done, self._task_was_done = self._task_was_done, done
        if done and not was_done and not self._skips_ahead:
            self.explain()

    def hang_curtain(self) -> None:
        """Hide what the step hides in its present phase. T hides the same, if it has a curtain."""
        if step := self.step:
            curtain = self._workspace.curtain
            curtain.behind = step.hides if step.curtain else (*step.hides, *USUALLY_BEHIND)
            curtain.set_hidden(hidden_in(step, self.response))

    def show_layers(self) -> None:
        """Put on the canvas the layers of the additions that were made, and take off the rest."""
        for position, addition in enumerate(self.step.additions if self.step else ()):
            for layer in addition.layers:
                if (shown := position < self.response.added) != (
                    layer in self._store.scene.overlays
                ):
                    self._store.set_overlay(layer, shown)

    def _follow_scene(self) -> None:
        if self.step and not self._store.dragging:
            response = self._store.scene.response
            if response is not self._announced:
                self._announced = response
                self._arrange(self.step)
                self.changed.emit()

    def _arrange(self, step: LessonStep) -> None:
        """Each part is touched only when its own inputs change, as a lecturer may have moved it."""
        staged, response, asked = self._workspace.staged, self.response, step.asked
        display, locked = display_of(step, response.added), self.locked
        self._store.lock = PREDICT_FIRST if locked else ""
        still_true = {PREDICT_FIRST: locked, TYPE_FIRST: self.typing_waits}
        if not still_true.get(self._workspace.messages.text, True):
            self._workspace.messages.show("")
        if self._is_new("curtain", hidden_in(step, response)):
            self.hang_curtain()
        if self._is_new("panes", (step.controls, display.panes)):
            staged.choose(step.controls, display.panes)
        draws = asked and asked.kind == "boundary" and self.phase == StepPhase.PREDICT
        sketch = ByHand(shape=asked.shape) if asked and draws else None
        instructs = bool(asked or step.instruction or step.goal or display.chart)
        staged.limit(
            display.tiles,
            display.chart,
            locked=locked,
            sketch=sketch,
            instructs=instructs,
            offers_theorem=display.theorem and not locked,
        )
        if self._is_new("sketch", sketch) and sketch:
            # A blank painting has the first class everywhere, so that class would leave no mark.
            self._workspace.tool_state.choose_class(sorted(self._store.scene.class_names)[:2][-1])
        if self._is_new("layers", (step.additions, response.added)):
            self.show_layers()

    def _is_new(self, part: str, inputs: object) -> bool:
        known = part in self._arranged_for and self._arranged_for[part] == inputs
        self._arranged_for[part] = inputs
        return not known
