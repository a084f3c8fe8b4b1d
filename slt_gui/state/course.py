"""The lesson that is open, and the step that it is at. It outlives the pages that show it.

A lesson is active while its page is in front. The user's own work is then set aside, with its
history, and comes back with any other page.
"""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from slt_core.errors import InputError
from slt_core.lessons.library import built_in
from slt_core.lessons.model import Lesson, Step
from slt_core.lessons.text import parse_text
from slt_core.scene import Scene
from slt_gui.files.document import Document
from slt_gui.state.course_gauge import Gauge
from slt_gui.state.course_parking import Parked, replace_scene
from slt_gui.state.course_shelf import Progress, Scribe, Shelf, progress_in, remember
from slt_gui.state.course_work import Work, is_changed
from slt_gui.state.workspace import Tool, Workspace


class Course(QObject):
    changed = Signal()
    """Anything but the live numbers, which are the gauge's."""
    page_wanted = Signal(str)
    """This page should come to the front: "lessons", "playground" or "labs"."""

    def __init__(self, workspace: Workspace, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self.workspace, self.document, self._store = workspace, document, workspace.store
        self.lesson: Lesson | None = None
        self.position = 0
        self.progress = Progress()
        self.editing = self.answer_shown = False
        scribe = Scribe(self)
        self.shelf, self._work = Shelf(scribe), Work(scribe, workspace.say)
        self.gauge = Gauge(workspace, self)
        self._in_front = False
        self._parked: tuple[Parked, tuple[str, ...], bool, Tool] | None = None
        self._on_stage: Step | None = None
        scribe.failed.connect(workspace.say)
        self._store.changed.connect(self._keep_work)
        self.gauge.changed.connect(self._note_goal)
        workspace.closing.connect(scribe.close)

    @property
    def active(self) -> bool:
        return self._parked is not None

    @property
    def step(self) -> Step | None:
        return self.lesson.steps[self.position] if self.lesson else None

    @property
    def title(self) -> str:
        return f"{self.lesson.title}: {self.step.title}" if self.lesson and self.step else ""

    @property
    def notes(self) -> str:
        """For the lecturer, as plain text."""
        if not (step := self.step):
            return ""
        answer = parse_text(step.answer).plain(self.gauge.text)
        ahead = self.neighbour(1)
        following = f"Next: {ahead[0].steps[ahead[1]].title}" if ahead else ""
        return "\n\n".join(filter(None, (step.notes, answer and f"Answer: {answer}", following)))

    @property
    def step_is_changed(self) -> bool:
        """Whether the stage differs from how its step begins."""
        if not (self.lesson and self._on_stage):
            return False
        return is_changed(self._store.scene, self.lesson.start(self.position))

    def set_in_front(self, in_front: bool) -> None:
        """The window says whether the Lessons page is the one on show."""
        if in_front != self._in_front:
            self._in_front = in_front
            self._show(self.lesson, self.position)

    def open(self, lesson: Lesson, position: int | None = None, *, editing: bool = False) -> None:
        """By default, at the step where it was left."""
        if position is None:
            at = progress_in(lesson).at
            position = lesson.position(at) if at else 0
        self.editing = editing
        self._show(lesson, position)
        self.page_wanted.emit("lessons")

    def open_answer(self, scene: Scene, path: Path | None) -> bool:
        """At its step, if that is a step of a lesson on the shelf."""
        name, step = scene.exercise or ("", "")
        lesson = self.shelf.find(name) if name else None
        if not lesson or all(each.name != step for each in lesson.steps):
            return False
        self.open(lesson, lesson.position(step))
        earlier, had_work = self._store.scene, self.step_is_changed
        replace_scene(self._store, self.document, scene, path)
        if had_work and is_changed(earlier, scene):
            self._store.reset(earlier)
            self._store.apply("Open answer", lambda _: scene)
            self._store.history.setClean()
            self.workspace.say("Undo brings back your own work on this step.")
        return True

    def close(self) -> None:
        self.editing = False
        self._show(None, 0)

    def forget_progress(self, lesson: Lesson) -> None:
        """And the work on its steps. It closes the open lesson."""
        self.close()
        for step in lesson.steps:
            self._work.forget(lesson.name, step.name)
        remember(lesson, Progress())
        self.shelf.changed.emit()

    def go(self, position: int) -> None:
        if self.lesson and position != self.position and 0 <= position < len(self.lesson.steps):
            self._show(self.lesson, position)

    def next(self) -> None:
        """From a built-in lesson's last step, on to the next lesson."""
        self._move(1)

    def previous(self) -> None:
        self._move(-1)

    def reset(self) -> None:
        """Undo takes it back."""
        if self.active and self.lesson and self.step:
            start = self.lesson.start(self.position)
            self._store.end()
            self._store.apply("Reset step", lambda _: start)
            self.workspace.set_curtain(self.step.curtain)
            self.show_answer(False)

    def show_answer(self, shown: bool = True) -> None:
        """The curtain goes up with it."""
        self.answer_shown = shown
        if shown and self.active:
            self.workspace.set_curtain(False)
        self.changed.emit()

    def set_editing(self, editing: bool) -> None:
        self.editing = editing
        self.changed.emit()

    def revise(self, lesson: Lesson, position: int) -> None:
        """A new version of the user's own lesson."""
        self.shelf.keep(lesson)
        old, step = self._on_stage, lesson.steps[position]
        if not (old and old.name == step.name and old.scene is step.scene):
            if self.step and self.step.name == step.name:  # it begins with another scene now
                self._on_stage = None
                self._work.forget(lesson.name, step.name)
            self._show(lesson, position)
            return
        self.lesson, self.position, self._on_stage = lesson, position, step
        if step.controls != old.controls:
            self.workspace.stage(step.controls)
        if step.curtain != old.curtain:
            self.workspace.set_curtain(step.curtain)
        if (step.live_names, step.goal, step.controls) != (old.live_names, old.goal, old.controls):
            self.gauge.watch(step)
            self.gauge.refresh()
        self.changed.emit()

    def neighbour(self, by: int) -> tuple[Lesson, int] | None:
        """The lesson and position one step on, or one back."""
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
        if self.active and (found := self.neighbour(by)):
            self._show(*found)

    def _show(self, lesson: Lesson | None, position: int) -> None:
        self._store.end()
        self._keep_work()
        self._on_stage = None  # until the store has the step's scene
        self.lesson, self.position, self.answer_shown = lesson, position, False
        step, ahead = self.step if self._in_front else None, self.neighbour(1)
        self.gauge.watch(step, ahead[0].steps[ahead[1]] if ahead else None)
        if lesson and step:
            self._park()
            self._enter(lesson, step)
        elif self._parked:
            work, staged, curtain, tool = self._parked
            work.bring_back()  # while still active, or the window would take it for an opened file
            self._parked = None
            self.workspace.set_curtain(curtain)
            self.workspace.stage(staged)
            self.workspace.choose_tool(tool)
        self.changed.emit()

    def _keep_work(self) -> None:
        if self.lesson and self._on_stage and not self._store.dragging:
            self._work.keep(self.lesson, self.position, self._store.scene, self.document.path)

    def _park(self) -> None:
        if not self._parked:
            work = Parked(self._store, self.document)
            space = self.workspace
            self._parked = work, tuple(space.staged), space.curtain, space.tool
            try:
                work.insure()
            except InputError as error:
                self.workspace.say(f"Autosave is not working, so save your work: {error}")

    def _enter(self, lesson: Lesson, step: Step) -> None:
        scene, path = self._work.find(lesson, self.position)
        if step.curtain:  # down before the new scene's truth can be drawn
            self.workspace.set_curtain(True)
        replace_scene(self._store, self.document, scene, path)
        self._on_stage = step
        self.workspace.set_curtain(step.curtain)
        self.workspace.stage(step.controls)
        self.workspace.choose_tool(Tool.MOVE)
        self.workspace.spotlight.choose_bound("")
        known = progress_in(lesson)
        self.progress = replace(known, at=step.name, seen=known.seen | {step.name})
        remember(lesson, self.progress)

    def _note_goal(self) -> None:
        mark, step, known = self.gauge.mark, self._on_stage, self.progress
        reached = mark and mark.met and self.gauge.settled and not self.editing
        if reached and self.lesson and step and step.name not in known.met:
            self.progress = replace(known, met=known.met | {step.name})
            remember(self.lesson, self.progress)
            self.changed.emit()
