"""This module opens whatever the user gives it: a scene, lesson, hand-in, table or pasted cells."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData, QObject, Signal
from PySide6.QtWidgets import QWidget

from slt_core import sources
from slt_core.common.errors import InputError
from slt_core.common.progress import Progress
from slt_core.data.dataset import Dataset
from slt_core.io import tables
from slt_core.io.files import fingerprint
from slt_core.io.scene_file import is_scene, load_scene
from slt_core.lessons.files import is_lesson, load_lesson
from slt_core.lessons.model import Lesson
from slt_core.scene import Scene
from slt_gui.files import dialogs
from slt_gui.files.document import Document
from slt_gui.files.table_import import Import
from slt_gui.preferences import remember_file
from slt_gui.state.jobs import JobContext
from slt_gui.state.messages import Messages
from slt_gui.state.store import Store
from slt_gui.widgets.progress_task import ProgressTask

if TYPE_CHECKING:
    from slt_core.lessons.homework.hand_in import HandIn
    from slt_gui.files.import_dialog import ImportDialog

_KINDS = (
    "Scenes, lessons, hand-ins and tables "
    "(*.slt *.sltl *.slth *.csv *.tsv *.txt *.dat *.data *.tab *.arff *.libsvm "
    "*.xlsx *.xls *.ods *.mat *.npy *.npz *.gz *.zip)"
)


def local_files(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


class Importer(QObject):
    """This reads a file or the clipboard in the background, and then opens what it has found."""

    table_arriving = Signal()
    open_lesson: Callable[[Lesson, Path], None]
    open_hand_in: Callable[["HandIn", Path], None]
    """The Lessons menu sets these two, and `open_scene` too, since a scene may be an answer."""

    def __init__(
        self,
        store: Store,
        messages: Messages,
        jobs: JobContext,
        document: Document,
        window: QWidget,
    ) -> None:
        super().__init__(window)
        self._store, self._messages, self._jobs = store, messages, jobs
        self._document, self._window = document, window
        self.open_scene: Callable[[Scene, Path | None], None] = document.take
        self._last: Import | None = None
        self.dialog: ImportDialog | None = None
        self.progress_task = ProgressTask(jobs, window)
        self.progress_task.failed.connect(lambda message: dialogs.complain(window, message))

    @property
    def can_choose_again(self) -> bool:
        return bool(self._last and self._last.table.name == self._store.scene.table_name)

    def browse(self) -> None:
        if path := dialogs.file_to_open(self._window, _KINDS):
            self.open_path(path)

    def open_path(self, path: Path, *, preview: bool = True) -> None:
        """Without a `preview`, a table goes straight to the canvas if its guesses work."""
        title = f"Reading {path.name}…"
        if is_lesson(path):
            begin = self.open_lesson
            self.progress_task.run(
                title, lambda _: load_lesson(path), lambda read: begin(read, path)
            )
            return
        if is_scene(path):
            self.progress_task.run(
                title,
                lambda _: (fingerprint(path), load_scene(path)),
                lambda read: self._take_scene(path, *read),
            )
            return
        from slt_core.lessons.homework.hand_in import is_hand_in, load_hand_in  # seldom needed

        if is_hand_in(path):
            self.progress_task.run(
                title, lambda _: load_hand_in(path), lambda read: self.open_hand_in(read, path)
            )
            return

        def read(progress: Progress) -> tuple[Import, Dataset | None]:
            source = Import(tables.read_table(path, progress=progress), path)
            try:
                return source, None if preview else source.dataset()
            except InputError:
                return source, None

        self.progress_task.run(title, read, lambda found: self._arrive(*found))

    def open_bundled(self, name: str) -> None:
        def read(_progress: Progress) -> tuple[Import, Dataset]:
            source = Import(replace(tables.bundled_table(name), name=name))
            return source, source.dataset()

        self.progress_task.run("Loading…", read, lambda found: self._arrive(*found))

    def open_data(self, data: QMimeData | None) -> None:
        """Opens what was pasted from the clipboard, or dropped on the window."""
        files = local_files(data) if data else []
        text = data.text() if data and not files else ""
        if files:
            self.open_path(files[0])
            if len(files) > 1:
                self._messages.show(f"One file at a time: opening {files[0].name}.")
        elif text.strip():
            self.progress_task.run(
                "Reading…", lambda _: Import(tables.parse_text(text)), self._preview
            )
        else:
            self._messages.show("There is no table to paste. Copy cells in a spreadsheet first.")

    def choose_again(self) -> None:
        if self._last and self.can_choose_again:
            self._preview(self._last, again=True)

    def _take_scene(self, path: Path, file_fingerprint: str, scene: Scene) -> None:
        self._document.note_read(scene, file_fingerprint)
        self.open_scene(scene, path)

    def _arrive(self, source: Import, dataset: Dataset | None, *, again: bool = False) -> None:
        if dataset:
            self._use(source, dataset, again=again)
        else:
            self._preview(source, again=again)

    def _preview(self, source: Import, *, again: bool = False) -> None:
        from slt_gui.files.import_dialog import ImportDialog  # the window starts without it

        self.dialog = dialog = ImportDialog(self._jobs, source, self._window)
        dialog.accepted.connect(lambda: self._arrive(dialog.source, dialog.dataset, again=again))
        dialog.finished.connect(lambda: setattr(self, "dialog", None))
        dialog.open()

    def _use(self, source: Import, dataset: Dataset, *, again: bool) -> None:
        """A table begins an untitled document, in which Undo brings the old points back.

        Choosing the columns of the same table `again` is only an edit of the open document.
        """
        self.table_arriving.emit()
        store, name = self._store, source.table.name
        try:
            scene = sources.use_table(store.scene, dataset, name, source.scale)
        except InputError as error:
            self._messages.show(str(error))
            return
        if not (again or self._document.leave_file()):
            return
        self._last = source
        self._messages.show("" if source.columns else " ".join(dataset.notices))  # or previewed
        store.apply("Import", lambda _: replace(scene, exercise=None))
        if source.path:
            self._document.note_table(source.path)
            remember_file(source.path)
