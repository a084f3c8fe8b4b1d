"""This module opens and closes answer files, and asks before a change to one would be lost."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from slt_core.lessons.model import Lesson
from slt_core.scene import Scene
from slt_gui.lessons.session.open_answer import AnswerFile
from slt_gui.lessons.session.step_stage import StepStage
from slt_gui.lessons.session.step_work import StepKey

if TYPE_CHECKING:
    from slt_gui.lessons.session.session import LessonSession


class AnswerFiles:
    """This shows one answer from a file at a time, in place of the user's own work on its step."""

    def __init__(
        self,
        session: LessonSession,
        stage: StepStage,
        show: Callable[[Lesson | None, int], None],
        leave_stage: Callable[[], None],
    ) -> None:
        """`show` takes the session to a step, and `leave_stage` puts the present one away."""
        self._session, self._stage = session, stage
        self._show, self._leave_stage = show, leave_stage
        self.label = ""
        """This sentence says whose answer is open."""

    def open(self, scene: Scene, path: Path | None, *, label: str = "") -> bool:
        """Show an answer at its step. The result is False if no lesson here has that step."""
        if not (key := scene.exercise):
            return False
        self._session.refresh()
        if not (place := self._place_of(key)):
            return False
        if self.drop():
            self._leave_stage()
            self._stage.answer, self.label = AnswerFile(key, scene, path), label
            self._session.editing = False
            self._bring_to_front(place)
        return True

    def close(self) -> bool:
        """Go back to the user's own work. The result is False if they keep the answer open."""
        if not self._stage.answer:
            return True
        closed = self.drop()
        if closed:
            self._show(self._session.lesson, self._session.position)
        return closed

    def drop(self) -> bool:
        """Close the answer, if the user agrees. The caller must then show something else."""
        agreed = self._may_leave_open_answer()
        if agreed:
            self._stage.forget_answer()
        return agreed

    def close_unseen(self) -> None:
        """Close an unchanged answer that is off the stage, so that no class comes upon it."""
        answer = self._stage.answer
        if answer and answer.left and not answer.left.unsaved:
            self._stage.answer = None

    def may_leave_all(self) -> bool:
        """Show each answer whose file lacks its latest changes, and ask about saving it."""
        if not self._may_leave_open_answer():
            return False
        session, document = self._session, self._session.document
        on_stage = session.lesson and self._stage.step and not self._stage.shows_answer
        if on_stage and document.path and not document.may_discard():
            return False
        for key in session.work.behind_their_files():
            if place := self._place_of(key):
                self._stage.forget_answer()  # it might stand in for this very step
                self._bring_to_front(place)
                if not document.may_discard():
                    return False
        return True

    def _may_leave_open_answer(self) -> bool:
        answer = self._stage.answer
        if answer and answer.unsaved_off_stage and (place := self._place_of(answer.key)):
            self._bring_to_front(place)
        return not self._stage.shows_answer or self._session.document.may_discard()

    def _bring_to_front(self, place: tuple[Lesson, int]) -> None:
        self._show(*place)
        self._session.page_wanted.emit("lessons")

    def _place_of(self, key: StepKey) -> tuple[Lesson, int] | None:
        lesson = self._session.lesson
        if not (lesson and lesson.name == key[0]):
            lesson = self._session.library.find(key[0])
        position = lesson.find(key[1]) if lesson else None
        return (lesson, position) if lesson and position is not None else None
