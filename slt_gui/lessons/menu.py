"""What the Lessons menu does. Like the course, it outlives the pages."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu, QWidget

from slt_core.errors import InputError
from slt_core.learners import LEARNERS
from slt_core.lessons import files
from slt_core.lessons.authoring import own_copy, step_of, without_lesson
from slt_core.lessons.library import built_in
from slt_core.lessons.model import Lesson, new_name, slug
from slt_core.scene import Scene
from slt_gui.files import dialogs
from slt_gui.files.dialogs import Button
from slt_gui.files.importer import Importer
from slt_gui.lessons.prose import finish_typesetting
from slt_gui.state.course import Course
from slt_gui.state.preferences import remember_file
from slt_gui.widgets.actions import action, fill_menu


class LessonsMenu(QMenu):
    def __init__(
        self, course: Course, importer: Importer, window: QWidget, shows_lab: Callable[[], bool]
    ) -> None:
        """`shows_lab` says whether the page in front would show the scene's open lab."""
        super().__init__("&Lessons", window)
        self._course, self._importer, self._window = course, importer, window
        self._shows_lab, self._say = shows_lab, course.workspace.say
        importer.open_scene, importer.open_lesson = self._open_scene, self._open_lesson
        importer.table_arriving.connect(self._leave)
        command = partial(action, window)
        self.next_step = command("Next step", "PgDown", course.next)
        self.previous_step = command("Previous step", "PgUp", course.previous)
        self._when_active = [
            self.next_step,
            self.previous_step,
            command("Show the answer", "Ctrl+Return", course.show_answer),
            command("Reset step", "Ctrl+R", course.reset),
            command("Save my answer…", [], course.document.save_as),
            command("Continue in the playground", [], self.to_playground),
            command("All lessons", "Ctrl+Shift+L", course.close),
        ]
        self._use_view = command("Use this view for the open step", [], self.use_view)
        self._when_open = [
            command("Edit lesson", [], self.edit),
            command("Save lesson as a file…", [], self.save),
            command("Export a PDF handout…", [], partial(self.export_handout, answers=False)),
            command("Export it with answers…", [], partial(self.export_handout, answers=True)),
            command("Forget my progress in it…", [], self.forget_progress),
        ]
        self._remove = command("Remove lesson…", [], self.remove)
        making = [
            command("New lesson", [], self.new),
            command("Add this view as a step", "Ctrl+L", self.add_view),
            self._use_view,
            command("Open a lesson file…", [], self.browse),
        ]
        fill_menu(self, [*self._when_active, None, *making, None, *self._when_open, self._remove])
        course.workspace.closing.connect(finish_typesetting)
        course.changed.connect(self._enable)
        self._enable()

    def _enable(self) -> None:
        course = self._course
        for each in self._when_active:
            each.setEnabled(course.active)
        for each in self._when_open:
            each.setEnabled(course.lesson is not None)
        self._use_view.setEnabled(course.editing)
        self._remove.setEnabled(bool(course.lesson and course.lesson.name not in built_in()))

    def _view(self) -> Scene:
        scene = without_lesson(self._course.workspace.scene)
        if scene.learner.name not in LEARNERS:
            self._say("A lesson holds no code, so the step has the default learner instead.")
            scene = replace(scene, learner=Scene().learner)
        return scene if self._shows_lab() else replace(scene, lab="")

    def new(self) -> None:
        self._write(Lesson(new_name(), "My lesson", (step_of(self._view()),)), 0)

    def add_view(self) -> None:
        """After the open step of the lesson being edited, or else as a new lesson's first."""
        course = self._course
        if not (course.editing and course.lesson and course.step):
            self.new()
            return
        step, after = step_of(self._view()), course.position + 1
        if course.active:
            step = replace(step, controls=course.step.controls)
        try:
            self._write(course.lesson.spliced(after, after, step), after)
        except InputError as error:
            self._say(str(error))

    def use_view(self) -> None:
        course, at = self._course, self._course.position
        if course.editing and course.lesson and course.step:
            step = replace(course.step, source=self._view())
            course.revise(course.lesson.spliced(at, at + 1, step), at)
            course.page_wanted.emit("lessons")

    def edit(self) -> None:
        """A built-in lesson is copied first."""
        if lesson := self._course.lesson:
            copy = own_copy(lesson) if lesson.name in built_in() else lesson
            self._write(copy, self._course.position)

    def _write(self, lesson: Lesson, position: int) -> None:
        self._course.shelf.keep(lesson)
        self._course.open(lesson, position, editing=True)

    def remove(self) -> None:
        if lesson := self._course.lesson:
            question = f"Remove “{lesson.title}” from your lessons? Files that you saved stay."
            if dialogs.ask(self._window, question, Button.Yes | Button.No) == Button.Yes:
                self._course.shelf.forget(lesson.name)
                self._course.forget_progress(lesson)

    def forget_progress(self) -> None:
        if lesson := self._course.lesson:
            question = f"Forget your progress in “{lesson.title}”, and your work on its steps?"
            if dialogs.ask(self._window, question, Button.Yes | Button.No) == Button.Yes:
                self._course.forget_progress(lesson)

    def to_playground(self) -> None:
        """As one edit of the playground's scene, so that Undo brings that back."""
        scene = without_lesson(self._course.workspace.scene)
        self._course.page_wanted.emit("labs" if scene.lab else "playground")
        self._course.workspace.store.apply("Take a lesson's scene", lambda _: scene)
        self._say("This is the step's scene, with every control. Undo brings back your own.")

    def browse(self) -> None:
        if path := dialogs.file_to_open(self._window, f"Lessons (*{files.SUFFIX})"):
            self._importer.open_path(path)

    def save(self) -> None:
        def write(lesson: Lesson, path: Path, _progress: object) -> None:
            files.save_lesson(lesson, path)

        self._export("Save lesson", files.SUFFIX, "Lesson", write)

    def export_handout(self, *, answers: bool) -> None:
        from slt_gui.lessons.handout import save_handout

        self._export("Export handout", ".pdf", "PDF", partial(save_handout, answers=answers))

    def _export(self, title: str, suffix: str, kind: str, write: Callable[..., None]) -> None:
        if not (lesson := self._course.lesson):
            return
        suggested = Path((slug(lesson.title) or "lesson") + suffix)
        if path := dialogs.file_to_write(self._window, title, suggested, {suffix: kind}):
            self._importer.background.run(
                f"Writing {path.name}…",
                lambda progress: write(lesson, path, progress),
                lambda _: self._say(f"Wrote {path.name}."),
            )

    def _leave(self) -> None:
        if self._course.active:
            self._course.page_wanted.emit("playground")

    def _open_scene(self, scene: Scene, path: Path | None) -> None:
        if not self._course.open_answer(scene, path):
            self._leave()
            self._course.document.take(scene, path)
            if scene.exercise:
                self._say("This answers a lesson that is not here. Open the lesson's file first.")

    def _open_lesson(self, lesson: Lesson, path: Path) -> None:
        known = self._course.shelf.find(lesson.name)
        if known and files.dumps(known) == files.dumps(lesson):
            lesson = known
        elif lesson.name in built_in() or (known and not self._may_replace(known)):
            lesson = own_copy(lesson)
        if lesson is not known:
            self._course.shelf.keep(lesson)
        remember_file(path)
        self._course.open(lesson)

    def _may_replace(self, known: Lesson) -> bool:
        question = f"You have another version of “{known.title}”. Replace it? No keeps both."
        return dialogs.ask(self._window, question, Button.Yes | Button.No) == Button.Yes
