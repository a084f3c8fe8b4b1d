"""The clicker decides what comes next in a lecture, does it, and can take it back."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtCore import QObject, Signal

from slt_core.curtain import parts
from slt_core.curtain.hidden import Hidden, RevealStage
from slt_core.learners.steps import Steps
from slt_core.lessons.flow.phases import StepPhase, conclusion_of
from slt_gui.lessons.session.session import LessonSession

_FINISHED = -1
"""This is the training step of a replay that has reached its end."""
_SINGLE_STEPS, _SHORT_TRAINING = 10, 20
"""A training that is longer than the second goes singly for this many steps, and then doubles."""
_NOTHING_NEXT = "Nothing comes next. Shift+T hides the results, to reveal them in stages."


@dataclass(frozen=True)
class ClickerMove:
    """A move is one thing that a press can do, with the words that announce it."""

    title: str
    make: Callable[[], object]
    short_title: str = ""
    """A narrow button shows this, if the title's first word says too little."""


@dataclass(frozen=True)
class _Moment:
    """A moment holds all that a press of the clicker can change."""

    place: tuple[str, int] | None
    """The name of the open lesson, and the position of its step."""
    hidden: Hidden
    in_stages: bool
    answer_shown: bool
    training_step: int | None
    training_waits: bool
    page: int | None
    """This is the position in a pane that has pages, such as the steps of a proof."""
    unfolded: tuple[int, bool, bool]
    """A step's count of additions, and whether it has been predicted and explained."""


class Clicker(QObject):
    """This goes through a reveal, a training, the covered parts, the answer and then the steps."""

    changed = Signal()
    """The next move or the previous one may now be another."""

    def __init__(self, session: LessonSession, parent: QObject) -> None:
        super().__init__(parent)
        workspace = session.workspace
        self._session, self._curtain = session, workspace.curtain
        self._store, self._runner = workspace.store, workspace.runner
        self._pane_steps = workspace.pane_steps
        self._came_from: dict[_Moment, _Moment] = {}
        self._last_training_step = 0
        self._training: Steps | None = None
        self._training_was_seen = self._presenting = False
        self._runner.finished.connect(self._note_training)
        for source in (session, self._curtain, self._store, self._pane_steps):
            source.changed.connect(self._announce)
        session.flow.scrolled.connect(self._announce)

    def set_presenting(self, presenting: bool) -> None:
        self._presenting = presenting
        self._announce()

    def forward(self) -> None:
        if self._store.dragging:
            return
        if move := self.next_move():
            before = self._now()
            self._withdraw_notice()
            move.make()
            if (after := self._now()) != before:
                self._came_from[after] = before
            self.changed.emit()
        else:
            self._session.workspace.messages.show(_NOTHING_NEXT)

    def back(self) -> None:
        if not self._store.dragging and (move := self.previous_move()):
            self._withdraw_notice()
            move.make()
            self.changed.emit()

    def _withdraw_notice(self) -> None:
        """After a press that does something, it is no longer true that nothing comes next."""
        if (messages := self._session.workspace.messages).text == _NOTHING_NEXT:
            messages.show("")

    def next_move(self) -> ClickerMove | None:
        session, curtain = self._session, self._curtain
        hidden, step = curtain.hidden, session.step if session.active else None
        if step and (move := self._unfolding_move()):
            return move
        if curtain.in_stages and hidden.stage < RevealStage.BOUNDS:
            stage = self._neighbouring_stage(1)
            name = stage.name.lower()
            return ClickerMove(
                f"Reveal the {name}", partial(curtain.set_stage, stage), name.capitalize()
            )
        if self._training_waits():
            return ClickerMove("Start the training", partial(self._train_to, 0), "Train")
        if (now := self._training_step()) < self._last_training_step:
            singly = now < _SINGLE_STEPS or self._last_training_step <= _SHORT_TRAINING
            title = "Next training step" if singly else "Train twice as long"
            return ClickerMove(title, partial(self._train_to, now + 1 if singly else 2 * now))
        if (pages := self._pane_steps.pages) and pages.position < pages.last:
            return ClickerMove(pages.next_title, partial(pages.turn_to, pages.position + 1))
        flow = session.flow
        answer_waits = bool(step and step.answer and not session.answer_shown)
        with_the_rest = {
            parts.RESULTS,
            *(step.hides if step and (answer_waits or flow.explanation_waits) else ()),
        }
        if part := next((each for each in hidden.covered if each not in with_the_rest), None):
            return ClickerMove("Uncover the next", partial(curtain.uncover, part))
        if flow.hints_left and not self._presenting:
            return ClickerMove("Hint", flow.hint)
        if flow.explanation_waits:
            short = "Explain" if step and step.explanation else "Outcome"
            return ClickerMove(f"Show the {conclusion_of(flow.step)}", flow.explain, short)
        if answer_waits and flow.typing_waits and not self._presenting:
            return ClickerMove("Type your answer", flow.ask_for_typing)
        if answer_waits:
            return ClickerMove("Show the answer", session.show_answer, "Answer")
        if hidden:
            return ClickerMove("Uncover the rest", curtain.lift)
        if step and (ahead := session.neighbour(1)):
            return ClickerMove("Next step" if ahead[1] else "Next lesson", session.next)
        return None

    def _unfolding_move(self) -> ClickerMove | None:
        """Returns what must come before a step's picture is used. Only a class may skip a guess."""
        flow = self._session.flow
        if flow.read_on and self._presenting:
            return ClickerMove("Read on", flow.read_on, "Read on")
        if flow.phase == StepPhase.SET_UP:
            return ClickerMove("Continue", flow.add)
        if flow.phase != StepPhase.PREDICT:
            return None
        if flow.has_prediction or self._presenting:
            return ClickerMove("Commit the prediction", flow.commit)
        return ClickerMove("Make a prediction", flow.ask_for_prediction, "Predict")

    def previous_move(self) -> ClickerMove | None:
        """Returns the undoing of the press that led here or, if none did, the nearest way back."""
        session, curtain, now = self._session, self._curtain, self._now()
        if now in self._came_from:
            return ClickerMove("Back", partial(self._return_from, now))
        step = session.step if session.active else None
        if now.answer_shown:
            return ClickerMove("Hide the answer", session.hide_answer)
        if now.unfolded[2] and self._presenting:
            return ClickerMove("Hide the explanation", session.hide_answer)
        if (pages := self._pane_steps.pages) and pages.position > 0:
            turn_back = partial(pages.turn_to, pages.position - 1)
            return ClickerMove(pages.previous_title, turn_back)
        start = step.scene.step if step else 0
        if self._training_step() > 0 and now.training_step != (
            _FINISHED if start is None else start
        ):
            earlier = partial(self._train_to, self._training_step() - 1)
            return ClickerMove("Previous training step", earlier)
        if curtain.in_stages and now.hidden.stage > RevealStage.POINTS:
            title = f"Hide the {now.hidden.stage.name.lower()}"
            return ClickerMove(title, partial(curtain.set_stage, self._neighbouring_stage(-1)))
        if step and session.neighbour(-1):
            return ClickerMove("Previous step", session.previous)
        return None

    def _neighbouring_stage(self, by: int) -> RevealStage:
        """Points without a distribution have no truth to reveal, so that stage is passed over."""
        stage = RevealStage(self._curtain.hidden.stage + by)
        has_nothing = stage == RevealStage.TRUTH and not self._store.scene.generator
        return RevealStage(stage + by) if has_nothing else stage

    def _training_step(self) -> int:
        """Returns the position in the replay, which counts as finished if there is none."""
        step, last = self._store.scene.step, self._last_training_step
        return last if step is None or step == _FINISHED else min(step, last)

    def _training_waits(self) -> bool:
        """Steps opens at the finished fit, but a class has yet to see how that came about."""
        is_unseen = self._store.scene.step == _FINISHED and not self._training_was_seen
        return self._presenting and is_unseen and self._last_training_step > 0

    def _train_to(self, step: int) -> None:
        self._store.set_step(step if step < self._last_training_step else _FINISHED)

    def _note_training(self) -> None:
        replay = frame.result.replay if (frame := self._runner.frame) else None
        self._last_training_step = len(replay.steps) - 1 if replay else 0
        if replay and replay.steps is not self._training:
            self._training, self._training_was_seen = replay.steps, False
        self._announce()

    def _announce(self) -> None:
        if (step := self._store.scene.step) is None:
            self._last_training_step, self._training_was_seen = 0, False
        elif step != _FINISHED:
            self._training_was_seen = True
        if not self._store.dragging:
            self.changed.emit()

    def _now(self) -> _Moment:
        session, lesson = self._session, self._session.lesson
        response = self._store.scene.response
        return _Moment(
            (lesson.name, session.position) if lesson and session.active else None,
            replace(self._curtain.hidden, results={}),  # a lab's view may change meanwhile
            self._curtain.in_stages,
            session.active and session.answer_shown,
            self._store.scene.step,
            self._training_waits(),
            pages.position if (pages := self._pane_steps.pages) else None,
            (response.added, response.committed, response.explained),
        )

    def _return_from(self, now: _Moment) -> None:
        session, before = self._session, self._came_from.pop(now)
        if before.place != now.place:
            session.previous()
        added, committed, explained = before.unfolded
        is_final = self._store.scene.response.committed and not self._presenting
        if is_final and not committed:  # a student cannot take a prediction back
            return
        session.flow.respond(added=added, committed=committed, explained=explained)
        if before.answer_shown != self._now().answer_shown:
            session.show_answer(before.answer_shown)
        self._curtain.set_hidden(before.hidden, in_stages=before.in_stages)
        if before.training_step is not None and self._store.scene.step is not None:
            self._store.set_step(before.training_step)
            self._training_was_seen = not before.training_waits
        if before.page is not None and (pages := self._pane_steps.pages):
            pages.turn_to(before.page)
