"""The File menu offers the commands of one window's document, importer and exporter."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from slt_core.lessons.step_controls import TabId
from slt_core.scene import Scene
from slt_gui.files.document import Document
from slt_gui.files.exporter import Exporter
from slt_gui.files.importer import Importer
from slt_gui.plots.subjects import COMPARISON, MISS_RATES, Subject
from slt_gui.preferences import recent_files
from slt_gui.state.workspace import Workspace
from slt_gui.style.theme import current_theme
from slt_gui.widgets.actions import action, fill_menu
from slt_gui.widgets.build import literal
from slt_gui.widgets.export_entry import ExportRequests

_KEYS = QKeySequence.StandardKey
_FOLDER_WIDTH = 320


class FileMenu(QMenu):
    """This menu opens and saves scenes, reads tables, and exports figures and numbers."""

    def __init__(
        self,
        workspace: Workspace,
        window: QWidget,
        plots: Callable[[], list[Subject]],
        show_tab: Callable[[str], None],
        new_window: Callable[[], object],
    ) -> None:
        """`plots` gives the charts and tables that are on screen, and `show_tab` opens a tab."""
        super().__init__("&File", window)
        store, messages, jobs = workspace.store, workspace.messages, workspace.jobs
        self._messages, self._plots, self._show_tab = messages, plots, show_tab
        self.document = document = Document(store, messages, workspace.closing, window)
        self.importer = importer = Importer(store, messages, jobs, document, window)
        self.exporter = exporter = Exporter(
            store, workspace.curtain, workspace.highlights, messages, jobs, document, window
        )
        self._recent, export = QMenu("Open recent", self), QMenu("Export", self)
        self._recent.aboutToShow.connect(self._list_recent)
        command = partial(action, window)
        self._again = command("Choose columns again…", [], importer.choose_again)
        for signal in (self.aboutToShow, store.changed):  # Find offers it without this menu
            signal.connect(self._enable)
        self._enable()
        preview = exporter.open_preview
        self.serve_export_requests(window)
        exports = [
            command("Export canvas…", "Ctrl+E", lambda: preview(plots(), canvas_first=True)),
            command(
                "Export plots…",
                "Ctrl+Shift+E",
                lambda: self._with_plots(partial(preview, canvas_first=False)),
            ),
            command("Export animation…", [], lambda: preview([], canvas_first=True).animate()),
            command("Export training points…", [], lambda: exporter.save_points(held=False)),
            command("Export hold-out points…", [], lambda: exporter.save_points(held=True)),
            command("Export risk table…", [], exporter.save_risks),
            command("Export comparison of learners…", [], self._export_comparison),
            command("Export miss rates…", [], self._export_miss_rates),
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

    def serve_export_requests(self, window: QWidget) -> None:
        """Has the charts and tables in a window offer "Export…" on a right click."""
        if not window.findChild(ExportRequests):
            ExportRequests(window).made.connect(self._export_subject)

    def _enable(self) -> None:
        self._again.setEnabled(self.importer.can_choose_again)

    def _export_subject(self, subject: Subject) -> None:
        self.exporter.open_preview([subject], canvas_first=False)

    def _paste(self) -> None:
        self.importer.open_data(QApplication.clipboard().mimeData())

    def _with_plots(self, use: Callable[[list[Subject]], object]) -> None:
        if plots := self._plots():
            use(plots)
        else:
            self._messages.show("There is no plot on screen to export.")

    def _export_comparison(self) -> None:
        otherwise = "The comparison can be exported once the Compare tab shows it."
        self._export_table(TabId.COMPARE, COMPARISON, otherwise)

    def _export_miss_rates(self) -> None:
        otherwise = "The miss rates can be exported once the Trials tab shows them. Run the trials."
        self._export_table(TabId.TRIALS, MISS_RATES, otherwise)

    def _export_table(self, tab_id: str, name: str, otherwise: str) -> None:
        """The table is taken from its tab, so that it leaves out whatever the curtain hides."""
        if all(plot.name != name for plot in self._plots()):
            self._show_tab(tab_id)
        if tables := [plot for plot in self._plots() if plot.name == name]:
            self.exporter.open_preview(tables, canvas_first=False)
        else:
            self._messages.show(otherwise)

    def _list_recent(self) -> None:
        self._recent.clear()
        for path in recent_files():
            folder = self.fontMetrics().elidedText(
                str(path.parent), Qt.TextElideMode.ElideMiddle, current_theme().px(_FOLDER_WIDTH)
            )
            title = literal(f"{path.name}, in {folder}")
            self._recent.addAction(title, partial(self.importer.open_path, path))
        if self._recent.isEmpty():
            self._recent.addAction("No recent files").setEnabled(False)
