"""The session knows the lesson that is open, and the step that it is at.

It outlives the pages that show it. A lesson is active while its page is in front. The playground's
work is then set aside, with its history, and comes back with any other page.
"""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication

from slt_core.common.paths import state_folder
from slt_core.lessons.authoring import own_copy
from slt_core.lessons.library import built_in
from slt_core.lessons.model import Lesson, LessonStep
from slt_core.scene import Scene
from slt_gui.files.deferred_writer import DeferredWriter
from slt_gui.files.document import Document
from slt_gui.lessons.session.answer_files import AnswerFiles
from slt_gui.lessons.session.flow import StepFlow
from slt_gui.lessons.session.library import LessonLibrary
from slt_gui.lessons.session.live_values import LiveValues
from slt_gui.lessons.session.progress import (
    LessonProgress,
    carry_progress,
    copy_progress,
    progress_in,
    remember,
)
from slt_gui.lessons.session.step_stage import StepStage
from slt_gui.lessons.session.step_work import (
    WHERE_EARLIER_WORK_IS,
    StepWork,
    with_response_of,
)
from slt_gui.state.workspace import Workspace

_REFRESH_MS = 500


class LessonSession(QObject):
    """This opens lessons, and moves through their steps."""

    changed = Signal()
    """Something has changed, other than the live numbers, which `live_values` announces."""
    page_wanted = Signal(str)
    """This page should come to the front: "lessons", "playground" or "labs"."""

    def __init__(self, workspace: Workspace, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self.workspace, self.document, self._store = workspace, document, workspace.store
        self.lesson: Lesson | None = None
        self.position = 0
        self.progress = LessonProgress()
        self.editing = self.answer_shown = self._previewing = False
        self.view_panes: Callable[[], tuple[str, ...]] = tuple
        """The window sets this to a function that names the panes which are on show."""
        self.writer = writer = DeferredWriter("lessons", self, state_folder() / "lessons.lock")
        self.library, self.work = LessonLibrary(writer), StepWork(writer, workspace.messages.show)
        self.live_values = LiveValues(
            workspace.store,
            workspace.runner,
            workspace.curtain,
            workspace.lab_readouts,
            workspace.jobs,
            workspace.messages,
            lambda: self.start,
            self,
        )
        self._in_front = False
        self._stage = StepStage(workspace, document, self.work, self)
        self.answers = AnswerFiles(self, self._stage, self._show, self._leave_stage)
        self.flow = StepFlow(workspace, document, self)
        self._refreshing = QTimer(self, interval=_REFRESH_MS)
        self._refreshing.timeout.connect(self._refresh_if_idle)
        writer.noticed.connect(workspace.messages.show)
        self.live_values.changed.connect(self._note_goal)
        workspace.closing.connect(self._close)

    @property
    def active(self) -> bool:
        return self._stage.active

    @property
    def step(self) -> LessonStep | None:
        return self.lesson.steps[self.position] if self.lesson else None

    @property
    def title(self) -> str:
        return f"{self.lesson.title}: {self.step.title}" if self.lesson and self.step else ""

    @property
    def start(self) -> Scene:
        """How the step on the stage began, with any work that it carried on from the one before."""
        return self._stage.start

    @property
    def step_is_changed(self) -> bool:
        """Whether the stage differs from how its step begins."""
        return self._stage.is_changed

    @property
    def shows_answer_file(self) -> bool:
        """Whether the stage has an answer that was opened, and not the user's own work."""
        return self._stage.shows_answer

    def set_in_front(self, in_front: bool) -> None:
        """The window says whether the Lessons page is the one on show."""
        if in_front != self._in_front:
            if in_front:
                from slt_gui.lessons.earlier_edition import carry_over  # not needed at start-up

                carry_over()
                self.refresh()
                self._refreshing.start()
            else:
                self._refreshing.stop()
            self._in_front = in_front
            self._show(self.lesson, self.position)
            if not in_front:
                self.answers.close_unseen()

    def refresh(self) -> None:
        """Take up what other windows have written to the user's lessons."""
        before = self.library.own
        self.library.refresh()
        if self.lesson and self.lesson.name in before and not self.library.find(self.lesson.name):
            self.library.save(self.lesson)  # without it, work on its steps could not be reached
            self.workspace.messages.show(
                "This lesson was removed elsewhere. It stays, as it is open here."
            )
        for name, new in self.library.own.items():
            is_open = self.lesson is not None and self.lesson.name == name
            old = self.lesson if is_open else before.get(name)
            if old is None or old is new or name in built_in():
                continue
            if is_open:
                place = new.find(old.steps[self.position].name)
                place = min(self.position, len(new.steps) - 1) if place is None else place
                self.workspace.messages.show(
                    "This lesson was changed elsewhere. This is its newest version."
                )
                self._show_version(old, new, place, only_seen=True)
            else:
                self._stage.move_outdated_work(old, new, only_seen=True)

    def open(self, lesson: Lesson, position: int | None = None, *, editing: bool = False) -> None:
        """Show the user's own work on a lesson, by default at the step where it was left."""
        if not self.answers.drop():
            return
        self.refresh()
        lesson = self.library.find(lesson.name) or lesson
        if position is None:
            left_at = lesson.find(progress_in(lesson).at)
            position = 0 if left_at is None else left_at
        self.editing = editing
        self._show(lesson, min(position, len(lesson.steps) - 1))
        self.page_wanted.emit("lessons")

    def close(self) -> None:
        if self.answers.drop():
            self.editing = False
            self._show(None, 0)

    def set_aside(self) -> None:
        """Bring back the playground's work. The lesson stays open on its own page."""
        if self.active:
            self.page_wanted.emit("playground")

    def begin_clean(self) -> None:
        """Go to the first step, with the work on every step moved to the earlier work."""
        lesson = self.lesson
        if lesson and self.answers.drop():
            self._leave_stage()
            moved = [
                self.work.begin_afresh(lesson, position) for position in range(len(lesson.steps))
            ]
            self.open(lesson, 0)
            where = f" What you had changed is under {WHERE_EARLIER_WORK_IS}." if any(moved) else ""
            self.workspace.messages.show(f"Every step is as it begins.{where}")

    def forget_progress(self, lesson: Lesson) -> None:
        """Close the open lesson, and delete the progress in this one and all work on its steps."""
        self.close()
        if not self.lesson:
            self.work.forget(lesson.name)
            remember(lesson, LessonProgress())
            self.library.changed.emit()

    def go(self, position: int) -> None:
        if self.lesson and position != self.position and 0 <= position < len(self.lesson.steps):
            self._show(self.lesson, position)

    def next(self) -> None:
        """Go one step on. From a built-in lesson's last step, that is to the next lesson."""
        self._move(1)

    def previous(self) -> None:
        self._move(-1)

    def replace_work(self, name: str, scene: Scene) -> None:
        """Put a scene on the stage as one undo step. What was there joins the earlier work."""
        self._stage.replace_work(name, scene)

    def reset(self) -> None:
        """Put the step's scene back as it begins. The prediction and a typed answer stay."""
        if self.active and self.lesson and self.step:
            own = not self.shows_answer_file
            start = self.work.beginning(self.lesson, self.position) if own else self.start
            self.replace_work("Reset step", with_response_of(self._store.scene, start))
            self.flow.show_layers()
            self.hide_answer()

    def show_answer(self, shown: bool = True) -> None:
        """Show or hide the step's answer. With it come the explanation and all that is hidden."""
        if shown and self.flow.locked:
            self.flow.ask_for_prediction()
            return
        self.answer_shown = shown
        if shown and self.active and self.step:
            self.flow.respond(added=len(self.step.additions))
            self.flow.explain()
            self.workspace.curtain.set_drawn(False)
        self.changed.emit()

    def hide_answer(self) -> None:
        """Hide the step's answer and explanation, and all that it hides until then."""
        self.flow.respond(explained=False)
        self.flow.hang_curtain()
        self.show_answer(False)

    def set_editing(self, editing: bool) -> None:
        self.editing = editing
        self._play()
        self.changed.emit()

    def set_previewing(self, previewing: bool) -> None:
        """In the editor, a step asks for its prediction only while it is being previewed."""
        self._previewing = previewing
        self._play()

    def _play(self) -> None:
        writing = self.editing and not self._previewing
        self.flow.play(self._stage.step, skips_ahead=writing or self.shows_answer_file)

    def revise(self, lesson: Lesson, position: int) -> None:
        """Keep and show a new version of the open lesson, which is the user's own."""
        self.library.save(lesson)
        self._show_version(self.lesson or lesson, lesson, position)

    def edit_copy(self, lesson: Lesson, position: int) -> None:
        """Open the editor on a copy of a built-in lesson. Both have the user's work so far."""
        if not self.answers.close():
            return
        copy = own_copy(lesson)
        self.library.save(copy)
        self.work.copy(lesson, copy)
        copy_progress(lesson, copy)
        self.open(copy, position, editing=True)
        self.workspace.messages.show(
            f"You are editing a copy, “{copy.title}”, which has your answers so far. "
            "The built-in lesson keeps them too, under All lessons."
        )

    def take_issue(self, old: Lesson, new: Lesson) -> None:
        """Open another version of a lesson in its place, and keep the old one as a copy."""
        if not self.answers.drop():
            return
        self._show(None, 0)
        copy = self.library.save_copy(old, "previous version")
        self.work.copy(old, copy)
        copy_progress(old, copy)
        self.library.save(new)
        moved = self._stage.move_outdated_work(old, new)
        carry_progress(old, new)
        self.open(new)
        where = " Your work on the steps that changed is there." if moved else ""
        self.workspace.messages.show(f"The version that you had is kept as “{copy.title}”.{where}")

    def _show_version(
        self, before: Lesson, lesson: Lesson, position: int, *, only_seen: bool = False
    ) -> None:
        old, step = self._stage.step, lesson.steps[position]
        if not (old and old.name == step.name and old.begins_like(step)):
            self._leave_stage()
            self._stage.move_outdated_work(before, lesson, only_seen=only_seen)
            self._show(lesson, position)
            return
        self._stage.move_outdated_work(before, lesson, only_seen=only_seen)
        self.lesson, self.position = lesson, position
        self._stage.take_version(lesson, position)
        self._play()
        if _measured_in(step) != _measured_in(old):
            self.live_values.watch(step)
            self.live_values.refresh()
        self.changed.emit()

    def neighbour(self, by: int) -> tuple[Lesson, int] | None:
        """Return the lesson and position one step on, or one back."""
        if not self.lesson:
            return None
        if 0 <= self.position + by < len(self.lesson.steps):
            return self.lesson, self.position + by
        names = list(built_in())
        place = names.index(self.lesson.name) + by if self.lesson.name in names else -1
        if not 0 <= place < len(names):
            return None
        lesson = built_in()[names[place]]
        return lesson, 0 if by > 0 else len(lesson.steps) - 1

    def _move(self, by: int) -> None:
        found = self.neighbour(by)
        if self.active and found:
            self._show(*found)

    def _refresh_if_idle(self) -> None:
        """Nothing may change under a drag, or under a question that is about the old state."""
        if not (self._store.dragging or QApplication.activeModalWidget()):
            self.refresh()

    def _close(self) -> None:
        self._refreshing.stop()
        self._stage.forget_answer()
        self.writer.close()

    def _show(self, lesson: Lesson | None, position: int) -> None:
        self._leave_stage()
        self.lesson, self.position, self.answer_shown = lesson, position, False
        step, ahead = self.step if self._in_front else None, self.neighbour(1)
        self.live_values.watch(step, ahead[0].steps[ahead[1]] if ahead else None)
        if lesson and step:
            self._stage.enter(lesson, position)
            self._play()
            self.live_values.refresh()
            self._note_visit(lesson, step)
        else:
            self._stage.restore_playground()
        self.changed.emit()

    def _leave_stage(self) -> None:
        self.flow.play(None)
        self._stage.leave()

    def _note_visit(self, lesson: Lesson, step: LessonStep) -> None:
        self.progress = known = progress_in(lesson)
        if not self.shows_answer_file:
            self.progress = replace(known, at=step.name, seen=known.seen | {step.name})
            remember(lesson, self.progress)

    def _note_goal(self) -> None:
        mark, step = self.live_values.mark, self._stage.step
        reached = mark and mark.met and self.live_values.settled and not self.flow.locked
        counts = not (self.editing or self.shows_answer_file)
        if reached and counts and self.lesson and step and step.name not in self.progress.met:
            known = progress_in(self.lesson)  # another window may have added to it
            self.progress = replace(known, met=known.met | {step.name})
            remember(self.lesson, self.progress)
            self.changed.emit()
        if self.live_values.settled:
            self.flow.note_task(self.live_values.done)


def _measured_in(step: LessonStep) -> object:
    return step.live_names, step.goal, step.controls, step.done, step.asked and step.asked.kind
