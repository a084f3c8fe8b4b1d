"""The File menu offers the commands of one window's document, importer and exporter."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from slt_core.scene import Scene
from slt_gui.files.document import Document
from slt_gui.files.exporter import Exporter
from slt_gui.files.importer import Importer
from slt_gui.plots.subjects import Subject
from slt_gui.preferences import recent_files
from slt_gui.state.workspace import Workspace
from slt_gui.widgets.actions import action, fill_menu
from slt_gui.widgets.build import literal

_KEYS = QKeySequence.StandardKey


class FileMenu(QMenu):
    """This menu opens and saves scenes, reads tables, and exports figures and numbers."""

    def __init__(
        self,
        workspace: Workspace,
        window: QWidget,
        plots: Callable[[], list[Subject]],
        new_window: Callable[[], object],
    ) -> None:
        """`plots` gives the charts and tables that are on screen."""
        super().__init__("&File", window)
        store, messages, jobs = workspace.store, workspace.messages, workspace.jobs
        self._messages, self._plots = messages, plots
        self.document = document = Document(store, messages, workspace.closing, window)
        self.importer = importer = Importer(store, messages, jobs, document, window)
        self.exporter = exporter = Exporter(
            store, workspace.curtain, workspace.highlights, messages, jobs, document, window
        )
        self._recent, export = QMenu("Open recent", self), QMenu("Export", self)
        self._recent.aboutToShow.connect(self._list_recent)
        command = partial(action, window)
        self._again = command("Choose columns again…", [], importer.choose_again)
        self.aboutToShow.connect(lambda: self._again.setEnabled(importer.can_choose_again))
        preview = exporter.open_preview
        exports = [
            command("Export canvas…", "Ctrl+E", lambda: preview(plots(), canvas_first=True)),
            command(
                "Export plots…",
                "Ctrl+Shift+E",
                lambda: self._with_plots(partial(preview, canvas_first=False)),
            ),
            command("Export training points…", [], lambda: exporter.save_points(held=False)),
            command("Export hold-out points…", [], lambda: exporter.save_points(held=True)),
            command("Export risk table…", [], exporter.save_risks),
        ]
        commands = [
            command("New", _KEYS.New, lambda: importer.open_scene(Scene(), None)),
            command("New window", "Ctrl+Shift+N", new_window),
            command("Open…", _KEYS.Open, importer.browse),
            self._recent.menuAction(),
            command("Paste table", _KEYS.Paste, self._paste),
            self._again,
            None,
            command("Save", _KEYS.Save, document.save),
            command("Save as…", "Ctrl+Shift+S", document.save_as),
            fill_menu(export, exports).menuAction(),
            None,
            command("Copy canvas", _KEYS.Copy, lambda: exporter.with_canvas(exporter.copy_figure)),
            command("Copy plots", "Ctrl+Shift+C", lambda: self._with_plots(exporter.copy_plots)),
            command("Copy as scikit-learn code", [], exporter.copy_script),
            None,
            command("Close window", ["Ctrl+W", "Ctrl+Q"], window.close),
        ]
        fill_menu(self, commands)

    def _paste(self) -> None:
        self.importer.open_data(QApplication.clipboard().mimeData())

    def _with_plots(self, use: Callable[[list[Subject]], object]) -> None:
        if plots := self._plots():
            use(plots)
        else:
            self._messages.show("There is no plot on screen to export.")

    def _list_recent(self) -> None:
        self._recent.clear()
        for path in recent_files():
            self._recent.addAction(literal(str(path)), partial(self.importer.open_path, path))
        if self._recent.isEmpty():
            self._recent.addAction("No recent files").setEnabled(False)
