"""This window marks a folder of homework, and shows the students against the steps."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from slt_core.common.errors import InputError
from slt_core.common.formatting import counted
from slt_core.io.files import write_atomically
from slt_core.lessons.handed_in import check_output
from slt_core.lessons.homework.mark_book import MarkBook, mark_folder
from slt_core.lessons.homework.mark_tables import book_csv
from slt_core.lessons.library import shipped_lessons
from slt_core.lessons.model import Lesson, slug
from slt_core.scene import Scene
from slt_gui.files import dialogs
from slt_gui.lessons.homework.answer_preview import AnswerPreview
from slt_gui.lessons.homework.marks_table import MarksTable
from slt_gui.lessons.session.progress import progress_in, remember
from slt_gui.lessons.session.session import LessonSession
from slt_gui.preferences import last_folder, remember_folder_of
from slt_gui.state.jobs import Job, close_jobs
from slt_gui.widgets.build import STRETCH, button, column, label, row
from slt_gui.widgets.dialog import Dialog, dialog_parent
from slt_gui.widgets.progress import ProgressLine
from slt_gui.widgets.soon import soon


def folder_to_mark(parent: QWidget) -> Path | None:
    title = "Choose the folder of the files that were handed in"
    name = QFileDialog.getExistingDirectory(dialog_parent(parent), title, str(last_folder()))
    if not name:
        return None
    remember_folder_of(Path(name))
    return Path(name)


class MarksWindow(Dialog):
    """It marks in the background, and hides itself while one of its answers is on the stage."""

    def __init__(self, session: LessonSession, folder: Path, parent: QWidget) -> None:
        super().__init__(parent, "Homework", (1100, 760))
        self._session, self._folder, self.book = session, folder, MarkBook()
        self._come_back: Callable[[], None] | None = None
        jobs = session.workspace.jobs
        self.status, self.progress = label(wrap=True), ProgressLine()
        self.table, self.preview = MarksTable(), AnswerPreview(jobs)
        self.stop = button("Stop", "Stop marking, or read the folder again.", self._stop_or_start)
        help = (
            "Put this answer on its step, with the step's controls. Your own work stays as it is."
        )
        self.open_answer = button("Open this answer in the lesson", help, self._put_on_stage)
        self.save = button("Save as CSV…", "Save the table for a spreadsheet.", self._save)
        top = row(self.status, self.stop)
        top.setStretch(0, 1)
        buttons = row(self.open_answer, STRETCH, self.save, self.close_button())
        self.setLayout(
            column(top, self.progress, self.table, self.preview, buttons, margins=(12, 10))
        )
        self.job = Job(jobs, self, gives_way=True)
        self.job.yielded.connect(self._take)
        self.job.finished.connect(self._show_state)
        self.job.failed.connect(self._fail)
        self.table.currentCellChanged.connect(self._show_chosen)
        self.table.cellActivated.connect(self._put_on_stage)
        session.changed.connect(self._follow_session)
        self.finished.connect(lambda: close_jobs(self))
        self._start()
        self.table.setFocus()

    def _start(self) -> None:
        session, folder = self._session, self._folder
        session.refresh()
        lessons = session.library.own | shipped_lessons()
        preferred = session.lesson.name if session.lesson else ""
        self.job.start(lambda checkpoint: mark_folder(folder, lessons, preferred, checkpoint))
        self._take(MarkBook())

    def _stop_or_start(self) -> None:
        if self.job.running:
            self.job.cancel()
            self._show_state()
        else:
            self._start()

    def _take(self, book: MarkBook) -> None:
        self.book = book
        self.table.show_book(book)
        self._show_state()
        self._show_chosen()

    def _fail(self, message: str) -> None:
        self._show_state()
        self.status.setText(message)

    def _show_state(self) -> None:
        book, running = self.book, self.job.running
        self.progress.show_fraction(book.progress if running else None)
        self.stop.setText("Stop" if running else "Mark again")
        self.save.setEnabled(bool(book.submissions) and not running)
        if not book.submissions:
            self.status.setText("Reading the files…" if running else "Stopped.")
            return
        done = sum(each.marks is not None for each in book.submissions)
        flagged = sum(bool(each.flags) for each in book.submissions)
        text = f"“{book.lesson.title}”: " if book.lesson else ""
        text += f"{done:,} of {counted(len(book.submissions), 'file')} marked."
        text += "" if running or book.progress == 1 else " Stopped."
        if flagged:
            text += f" {flagged:,} have a flag, which is a reason to look and no proof of copying."
        self.status.setText(text)

    def _show_chosen(self) -> None:
        self.open_answer.setEnabled(self._chosen_work() is not None)
        if chosen := self.table.chosen:
            self.preview.show_answer(self.book, *chosen)
        else:
            self.preview.clear()

    def _chosen_work(self) -> tuple[str, Lesson, Scene] | None:
        submission, position = self.table.chosen or (None, None)
        if not (submission and submission.lesson) or position is None:
            return None
        scene = submission.work.get(submission.lesson.steps[position].name)
        return (submission.who, submission.lesson, scene) if scene else None

    def _put_on_stage(self) -> None:
        if not (chosen := self._chosen_work()):
            return
        session, (student, lesson, scene) = self._session, chosen
        before, position, editing = session.lesson, session.position, session.editing
        progress, geometry = progress_in(lesson), self.saveGeometry()

        def come_back() -> None:
            """Closing an answer shows the user's own step, which must not count as a visit."""
            shown = session.lesson if session.active and not session.editing else None
            went_elsewhere = not shown or shown.name != lesson.name
            if before and not went_elsewhere:
                session.open(before, position, editing=editing)
            elif not went_elsewhere:
                session.close()
            remember(lesson, progress)
            session.library.changed.emit()
            self.restoreGeometry(geometry)
            self.show()
            self.activateWindow()

        words = f"This is the answer of {student}. Close it to go back to the table of marks."
        if session.answers.open(scene, None, label=words) and session.shows_answer_file:
            self._come_back = come_back
            self.hide()

    def _follow_session(self) -> None:
        if self._come_back and not self._session.shows_answer_file:
            soon(self, self._come_back)  # once the session has finished its move
            self._come_back = None

    def _save(self) -> None:
        book = self.book
        stem = slug(book.lesson.title) if book.lesson else ""
        suggested = Path(f"{stem or 'homework'}-marks.csv")
        if not (path := dialogs.file_to_write(self, "Save marks", suggested, {".csv": "CSV"})):
            return
        try:
            check_output(path, [])
            write_atomically(path, book_csv(book).encode("utf-8-sig", errors="backslashreplace"))
        except InputError as error:
            dialogs.complain(self, str(error))
        else:
            self.status.setText(f"Wrote {path.name}.")
