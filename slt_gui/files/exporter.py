"""Figures, points, the risk table and code, to a file or the clipboard."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QMimeData, QObject
from PySide6.QtWidgets import QApplication, QInputDialog, QWidget

from slt_core.common.errors import InputError
from slt_core.io import exports
from slt_core.io.files import write_atomically
from slt_core.io.script import script_of
from slt_core.pipeline import Pipeline, Result
from slt_core.scene import Scene
from slt_gui.files import dialogs
from slt_gui.files.document import Document
from slt_gui.plots.export import DPI_LIMITS, Figure, save_figure, to_image, to_svg
from slt_gui.plots.plane.figure import plane_figure
from slt_gui.preferences import preferences
from slt_gui.state.curtain import Curtain
from slt_gui.state.highlights import Highlights
from slt_gui.state.jobs import JobContext
from slt_gui.state.messages import Messages
from slt_gui.state.store import Store
from slt_gui.widgets.progress_task import ProgressTask

_FIGURES = {".png": "PNG picture", ".svg": "SVG drawing", ".pdf": "PDF document"}
_POINTS = {".csv": "CSV table", ".libsvm": "LIBSVM data"}
_RISKS = {".csv": "CSV table", ".tex": "LaTeX table"}
_DPI = 192


class Exporter(QObject):
    def __init__(
        self,
        store: Store,
        curtain: Curtain,
        highlights: Highlights,
        messages: Messages,
        jobs: JobContext,
        document: Document,
        window: QWidget,
    ) -> None:
        super().__init__(window)
        self._store, self._curtain, self._highlights = store, curtain, highlights
        self._messages, self._document, self._window = messages, document, window
        self.progress_task = ProgressTask(jobs, window)
        self.progress_task.failed.connect(lambda message: dialogs.complain(window, message))

    def with_canvas(self, use: Callable[[Figure], None]) -> None:
        """As it is on screen, so without what the curtain hides."""
        scene, highlights = self._store.scene, self._highlights.snapshot()
        if self._curtain.drawn:
            scene = replace(scene, generator=None)
        self._with_result(scene, lambda result: plane_figure(result, highlights), use)

    def save_figure(self, figure: Figure) -> None:
        if not (path := self._target("Export figure", "", _FIGURES)):
            return
        dpi, accepted = _DPI, True
        if path.suffix.lower() == ".png":
            last = preferences().value("dpi", _DPI, int)
            prompt = f"Dots per inch (the figure is {figure.size.width() / 96:.1f} inches wide)"
            start = last if isinstance(last, int) else _DPI
            dpi, accepted = QInputDialog.getInt(
                self._window, "Resolution", prompt, start, *DPI_LIMITS
            )
        if accepted:
            preferences().setValue("dpi", dpi)
            self._write(path, lambda: save_figure(figure, path, dpi))

    def copy_figure(self, figure: Figure) -> None:
        data = QMimeData()
        data.setImageData(to_image(figure, _DPI))
        data.setData("image/svg+xml", to_svg(figure))
        QApplication.clipboard().setMimeData(data)
        self._messages.show("Copied the figure.")

    def save_points(self, *, held: bool) -> None:
        scene = self._store.scene
        if not len(scene.sample.holdout if held else scene.sample.training):
            self._messages.show("There are no such points to export.")
        elif path := self._target("Export points", "-hold-out" if held else "-points", _POINTS):
            self.progress_task.run(
                "Exporting…",
                lambda _: exports.points_file(scene, path.suffix, held=held),
                lambda content: self._write(path, lambda: write_atomically(path, content)),
            )

    def save_risks(self) -> None:
        if path := self._target("Export risk table", "-risks", _RISKS):
            self._with_result(
                self._store.scene,
                lambda result: exports.risks_file(result, path.suffix),
                lambda content: self._write(path, lambda: write_atomically(path, content)),
            )

    def copy_script(self) -> None:
        def copy(script: str) -> None:
            QApplication.clipboard().setText(script)
            self._messages.show("Copied a Python script that repeats this fit.")

        self._with_result(self._store.scene, script_of, copy)

    def _with_result(
        self, scene: Scene, make: Callable[[Result], object], use: Callable[..., None]
    ) -> None:
        """Computed afresh from the scene, so that nothing stale or provisional leaves the app."""
        self.progress_task.run(
            "Exporting…",
            lambda progress: make(Pipeline().run(scene, checkpoint=lambda: progress(0))),
            use,
        )

    def _target(self, title: str, ending: str, kinds: dict[str, str]) -> Path | None:
        document = self._document
        suggested = Path(f"{document.stem}{ending}")
        inputs = [*document.tables, document.path] if document.path else document.tables
        return dialogs.file_to_write(self._window, title, suggested, kinds, inputs)

    def _write(self, path: Path, write: Callable[[], None]) -> None:
        try:
            write()
        except InputError as error:
            dialogs.complain(self._window, str(error))
        else:
            self._messages.show(f"Wrote {path.name}.")
