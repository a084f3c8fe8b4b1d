"""This module runs a task that the user is waiting for, such as an import or an export."""

from collections.abc import Callable, Iterator
from typing import Any

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QProgressDialog, QWidget

from slt_core.common.progress import Checkpoint, Progress
from slt_gui.state.jobs import Job, JobContext
from slt_gui.widgets.build import label
from slt_gui.widgets.dialog import dialog_parent

_GRACE_MS = 400


class ProgressTask(QObject):
    """This runs one task as a job, and shows its progress and Cancel if it takes a while."""

    failed = Signal(str)
    cancelled = Signal()

    def __init__(self, jobs: JobContext, window: QWidget) -> None:
        super().__init__(window)
        self._window, self._job = window, Job(jobs, self)
        self._then: Callable[[Any], object] = print
        self._title, self._fraction = "", 0.0
        self.dialog: QProgressDialog | None = None
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._show_progress)
        self._job.yielded.connect(self._finish)
        self._job.failed.connect(self._fail)
        jobs.closing.connect(self._hide)

    @property
    def busy(self) -> bool:
        return self._job.running

    def run(
        self, title: str, task: Callable[[Progress], object], then: Callable[[Any], object]
    ) -> None:
        def work(checkpoint: Checkpoint) -> Iterator[object]:
            def progress(fraction: float) -> None:
                checkpoint()
                self._fraction = fraction

            yield task(progress)

        self._title, self._fraction, self._then = title, 0.0, then
        self._job.start(work)
        self._timer.start(_GRACE_MS)

    def _show_progress(self) -> None:
        if not self.dialog:
            self.dialog = QProgressDialog(
                dialog_parent(self._window), autoClose=False, autoReset=False
            )
            self.dialog.setWindowTitle("SLT Explorer")
            self.dialog.setLabel(label(self._title))
            self.dialog.setWindowFlag(Qt.WindowType.WindowContextHelpButtonHint, False)
            self.dialog.canceled.connect(self._cancel)
            self.dialog.show()
            self._timer.start(80)
        self.dialog.setMaximum(100 if self._fraction else 0)
        self.dialog.setValue(int(100 * self._fraction))

    def _hide(self) -> None:
        self._timer.stop()
        if dialog := self.dialog:
            self.dialog = None
            dialog.canceled.disconnect(self._cancel)
            dialog.close()
            dialog.deleteLater()

    def stop(self) -> None:
        self._job.cancel()
        self._hide()

    def _cancel(self) -> None:
        self.stop()
        self.cancelled.emit()

    def _finish(self, value: object) -> None:
        self.stop()
        self._then(value)

    def _fail(self, message: str) -> None:
        self._hide()
        self.failed.emit(message)
