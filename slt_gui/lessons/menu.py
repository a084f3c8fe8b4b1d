"""This module holds the Lessons menu. Like the session, it outlives the pages."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMenu, QWidget

from slt_core.common.errors import InputError
from slt_core.learners import LEARNERS
from slt_core.lessons import files
from slt_core.lessons.authoring import step_of, without_lesson
from slt_core.lessons.flow.display import usable_panes
from slt_core.lessons.kept_work import EarlierWork
from slt_core.lessons.library import as_released, shipped_lesson
from slt_core.lessons.model import Lesson, new_name
from slt_core.scene import Scene
from slt_gui.files import dialogs
from slt_gui.files.dialogs import Button
from slt_gui.files.importer import Importer
from slt_gui.lessons.earlier_edition import used_editions
from slt_gui.lessons.session.session import LessonSession
from slt_gui.lessons.session.step_work import is_changed
from slt_gui.preferences import remember_file
from slt_gui.style.typesetting import finish_typesetting
from slt_gui.widgets.actions import action, fill_menu
from slt_gui.widgets.build import literal

if TYPE_CHECKING:
    from slt_core.lessons.homework.hand_in import HandIn

_ANSWERS_SHIP = "Students can still read its answers in the built-in lesson."


class LessonsMenu(QMenu):
    """This menu holds the commands for taking, writing, saving, marking and removing lessons."""

    def __init__(
        self,
        session: LessonSession,
        importer: Importer,
        window: QWidget,
        shows_lab: Callable[[], bool],
    ) -> None:
        """`shows_lab` says whether the page in front would show the scene's open lab."""
        super().__init__("&Lessons", window)
        self._session, self._importer, self._window = session, importer, window
        self._shows_lab, self._show_message = shows_lab, session.workspace.messages.show
        importer.open_scene, importer.open_lesson = self._open_scene, self._open_lesson
        importer.open_hand_in = self._open_hand_in
        importer.table_arriving.connect(self._session.set_aside)
        command = partial(action, window)
        # These two stay enabled, or their keys would change the control that has the focus.
        self.next_step = command("Skip to the next step", "Shift+PgDown", session.next)
        self.previous_step = command("Skip to the previous step", "Shift+PgUp", session.previous)
        self._when_active = [
            command("Show the answer", "Ctrl+Return", session.show_answer),
            command("Reset step", "Ctrl+R", session.reset),
            command("Save my answer…", [], session.document.save_as),
            command("Continue in the playground", [], self.to_playground),
            command("All lessons", "Ctrl+Shift+L", session.close),
        ]
        self._use_view = command("Use this view for the open step", [], self.use_view)
        self.close_answer = command("Close the answer file", [], session.answers.close)
        self.earlier = QMenu("Earlier work", self)
        self.earlier.aboutToShow.connect(self._list_earlier_work)
        self._when_open = [
            command("Begin this lesson clean", "Ctrl+Shift+R", session.begin_clean),
            self.earlier.menuAction(),
            command("Hand in my work…", [], self.hand_in),
            command("Save lesson as a file…", [], self.save),
            command("Export a PDF handout…", [], partial(self.export_handout, answers=False)),
        ]
        self._for_authors = [
            command("Export it with answers…", [], partial(self.export_handout, answers=True)),
            command("Save a student edition…", [], self.save_student_edition),
            command("Edit lesson", [], self.edit),
        ]
        self._forget = command("Forget my progress in it…", [], self.forget_progress)
        self._remove = command("Remove lesson…", [], self.remove)
        making = [
            command("New lesson", [], self.new),
            command("Add this view as a step", "Ctrl+L", self.add_view),
            self._use_view,
            command("Open a lesson file…", [], self.browse),
            command("Mark homework…", [], self.mark_homework),
        ]
        taking = [self.next_step, self.previous_step, *self._when_active, self.close_answer]
        whole = [*self._when_open, *self._for_authors, self._forget, self._remove]
        fill_menu(self, [*taking, None, *making, None, *whole])
        session.workspace.closing.connect(finish_typesetting)
        session.changed.connect(self._enable)
        self._enable()

    def _enable(self) -> None:
        session = self._session
        for each in self._when_active:
            each.setEnabled(session.active)
        for each in (*self._when_open, self._forget):
            each.setEnabled(session.lesson is not None)
        for each in self._for_authors:
            each.setEnabled(session.lesson is not None and not session.lesson.student_edition)
        self.close_answer.setEnabled(session.shows_answer_file)
        self._use_view.setEnabled(session.editing)
        self._remove.setEnabled(bool(session.lesson and not shipped_lesson(session.lesson.name)))

    def _view(self) -> Scene:
        scene = without_lesson(self._session.workspace.scene)
        if scene.learner.name not in LEARNERS:
            self._show_message(
                "A lesson holds no code, so the step has the default learner instead."
            )
            scene = replace(scene, learner=Scene().learner)
        return scene if self._shows_lab() else replace(scene, lab="")

    def new(self) -> None:
        step = step_of(self._view(), self._session.view_panes())
        if self._session.answers.close():
            lesson = Lesson(new_name(), "My lesson", (step,))
            self._session.library.save(lesson)
            self._session.open(lesson, 0, editing=True)

    def add_view(self) -> None:
        """After the open step of the lesson being edited, or else as a new lesson's first."""
        session, step = self._session, step_of(self._view(), self._session.view_panes())
        session.refresh()
        if not (session.editing and session.lesson and session.step):
            self.new()
            return
        after = session.position + 1
        if session.active:
            step = replace(step, controls=session.step.controls)
        try:
            session.revise(session.lesson.spliced(after, after, step), after)
            session.page_wanted.emit("lessons")
        except InputError as error:
            self._show_message(str(error))

    def use_view(self) -> None:
        """Make the step begin with the present scene. Undo puts its old one on the stage."""
        session, scene = self._session, self._view()
        session.refresh()
        if not (session.editing and session.lesson and session.step):
            return
        at = session.position
        old = session.lesson.start(at)
        display = replace(session.step.display, panes=usable_panes(session.view_panes(), scene))
        step = replace(session.step, source=scene, display=display)
        lesson = session.lesson.spliced(at, at + 1, step)
        session.revise(lesson, at)
        session.page_wanted.emit("lessons")
        if is_changed(old, lesson.start(at)):
            session.work.add_earlier(lesson, at, old)
            session.workspace.store.record("Use this view", old)
            self._show_message(
                "The step now begins with this view. Undo brings back the scene that it had."
            )

    def edit(self) -> None:
        """Open the editor. A built-in lesson is copied first."""
        session = self._session
        if not session.lesson or session.lesson.student_edition:
            return
        if shipped_lesson(session.lesson.name):
            session.edit_copy(session.lesson, session.position)
        else:
            session.open(session.lesson, session.position, editing=True)

    def remove(self) -> None:
        question = "Remove “{}” and your work on its steps? Files that you saved stay."
        if lesson := self._confirm(question):
            self._session.forget_progress(lesson)
            self._session.library.delete(lesson.name)

    def forget_progress(self) -> None:
        question = "Forget your progress in “{}”, and all your work on its steps, earlier work too?"
        if lesson := self._confirm(question):
            self._session.forget_progress(lesson)

    def _confirm(self, question: str) -> Lesson | None:
        """Ask about the open lesson, and return it if the user agrees."""
        lesson = self._session.lesson
        if lesson and self._agrees(question.format(lesson.title)) and self._session.answers.close():
            return lesson
        return None

    def _agrees(self, question: str) -> bool:
        return dialogs.ask(self._window, question, Button.Yes | Button.No) == Button.Yes

    def _list_earlier_work(self) -> None:
        self.earlier.clear()
        if not (lesson := self._session.lesson):
            return
        for work in self._session.work.earlier(lesson):
            at = lesson.find(work.step)
            step = "A former step" if at is None else f"{at + 1}. {lesson.steps[at].title[:50]}"
            text = f"{step}, {datetime.fromtimestamp(work.time):%Y-%m-%d %H:%M:%S}"
            self.earlier.addAction(literal(text), partial(self._bring_back, lesson, work))
        for edition in used_editions(lesson.name):
            text = "Your work in the earlier edition of this lesson"
            self.earlier.addAction(text, partial(self._session.open, edition))
        if self.earlier.isEmpty():
            self.earlier.addAction("Nothing has been set aside").setEnabled(False)

    def _bring_back(self, lesson: Lesson, work: EarlierWork) -> None:
        """Put earlier work on its step or, if the lesson no longer has that, in the playground."""
        session = self._session
        try:
            scene = work.load()
        except InputError as error:
            dialogs.complain(self._window, str(error))
            return
        position = lesson.find(work.step)
        if position is None:
            self._take_to_playground(scene)
        elif session.answers.close():
            session.open(lesson, position, editing=session.editing)
            session.replace_work("Bring back earlier work", scene)

    def to_playground(self) -> None:
        self._take_to_playground(self._session.workspace.scene)

    def _take_to_playground(self, scene: Scene) -> None:
        """This is one edit of the playground's scene, so that Undo brings that back."""
        self._session.page_wanted.emit("labs" if scene.lab else "playground")
        self._session.workspace.store.apply(
            "Take a lesson's scene", lambda _: without_lesson(scene)
        )
        self._show_message(
            "This is the step's scene, with every control. Undo brings back your own."
        )

    def browse(self) -> None:
        if path := dialogs.file_to_open(
            self._window, f"Lessons (*{files.SUFFIX})", "Open a lesson"
        ):
            self._importer.open_path(path)

    def save(self) -> None:
        def write(lesson: Lesson, path: Path, _progress: object) -> None:
            files.save_lesson(lesson, path)

        self._export("Save lesson", files.SUFFIX, "Lesson", write)

    def save_student_edition(self) -> None:
        """A built-in lesson is copied first, since a file cannot take its place in any app."""
        from slt_core.lessons.homework.student_edition import student_edition

        def chosen(lesson: Lesson) -> Lesson:
            is_built_in = shipped_lesson(lesson.name)
            return self._session.library.save_copy(lesson, "homework") if is_built_in else lesson

        def write(lesson: Lesson, path: Path, progress: Callable[[float], None]) -> None:
            files.save_lesson(student_edition(lesson, progress), path)

        title, ending = "Save a student edition", f"-for-students{files.SUFFIX}"
        is_built_in = self._session.lesson and shipped_lesson(self._session.lesson.name)
        self._export(title, ending, "Lesson", write, chosen, _ANSWERS_SHIP if is_built_in else "")

    def hand_in(self) -> None:
        from slt_gui.lessons.homework.hand_in_dialog import HandInDialog

        if self._session.answers.close() and self._session.lesson:
            HandInDialog(self._session, self._session.lesson, self._window).open()

    def mark_homework(self) -> None:
        from slt_gui.lessons.homework.marks_window import MarksWindow, folder_to_mark

        if folder := folder_to_mark(self._window):
            MarksWindow(self._session, folder, self._window).show()

    def export_handout(self, *, answers: bool) -> None:
        from slt_gui.lessons.handout import save_handout

        title = "Export handout with answers" if answers else "Export handout"
        ending = "-with-answers.pdf" if answers else ".pdf"
        self._export(title, ending, "PDF", partial(save_handout, answers=answers))

    def _export(
        self,
        title: str,
        ending: str,
        kind: str,
        write: Callable[..., None],
        chosen: Callable[[Lesson], Lesson] = lambda lesson: lesson,
        remark: str = "",
    ) -> None:
        """`chosen` gives the lesson to write, once the user has named a file."""
        if not (lesson := self._session.lesson):
            return
        if any(name == lesson.name for name, _, _ in self._session.library.drafts):
            question = "Some text in the editor is marked “Not kept yet”. Go on without it?"
            if not self._agrees(question):
                return
        suggested = files.suggested_path(lesson, ending)
        if path := dialogs.file_to_write(self._window, title, suggested, {suggested.suffix: kind}):
            written = chosen(lesson)
            self._importer.progress_task.run(
                f"Writing {path.name}…",
                lambda progress: write(written, path, progress),
                lambda _: self._show_message(f"Wrote {path.name}. {remark}".strip()),
            )

    def _open_scene(self, scene: Scene, path: Path | None) -> None:
        if not self._session.answers.open(scene, path):
            self._session.set_aside()
            self._session.document.take(scene, path)
            if scene.exercise:
                self._show_message(
                    "This answers a lesson that is not here. Open the lesson's file first."
                )

    def _open_hand_in(self, handed: "HandIn", path: Path) -> None:
        from slt_gui.lessons.homework.reopening import reopen

        reopen(self._session, self._window, handed, path)

    def _open_lesson(self, lesson: Lesson, path: Path) -> None:
        """A file's lesson keeps its name, since answers are marked by that."""
        session = self._session
        remember_file(path)
        session.refresh()
        known = session.library.find(lesson.name)
        if not known:
            session.library.save(lesson)
            session.open(lesson)
        elif files.is_same(known, lesson) or files.is_same(as_released(known), lesson):
            session.open(known)
        elif lesson.student_edition and not known.student_edition:  # its author is trying it out
            session.open(session.library.save_copy(lesson, "student edition"))
        elif shipped_lesson(lesson.name):
            session.open(session.library.save_copy(lesson, "copy"))
        else:
            session.take_issue(known, lesson)
