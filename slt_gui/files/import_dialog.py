"""The import dialog previews a table, and lets the user change every guess about it."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialogButtonBox,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from slt_core import sources
from slt_core.common.formatting import counted
from slt_core.data.dataset import Dataset
from slt_core.io import tables
from slt_core.scene import Scene
from slt_gui.files.import_choices import ImportForm
from slt_gui.files.table_import import Import
from slt_gui.state.jobs import JobContext
from slt_gui.style.theme import current_theme
from slt_gui.widgets.build import STRETCH, button, column, described, holder, label, row
from slt_gui.widgets.dialog import Dialog
from slt_gui.widgets.progress_task import ProgressTask
from slt_gui.widgets.scatter import Scatter

_PREVIEW_ROWS, _PREVIEW_COLUMNS = 30, 60


class ImportDialog(Dialog):
    """This dialog shows a table's first rows and its points beside the form of choices."""

    def __init__(self, jobs: JobContext, source: Import, parent: QWidget) -> None:
        super().__init__(parent, f"Choose the columns of “{source.table.name}”", (960, 640))
        self.source = source
        self.dataset: Dataset | None = None
        self._background = ProgressTask(jobs, self)
        self._background.failed.connect(self._refuse)
        self._background.cancelled.connect(lambda: self._refuse("Cancelled."))
        self.finished.connect(self._background.stop)
        self.cells, self.scatter, self.status = QTableWidget(), Scatter(), label(wrap=True)
        described(self.cells, "Preview", "The first rows, as they were read.")
        self.cells.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.cells.setTabKeyNavigation(False)
        self.cells.verticalHeader().hide()
        self.cells.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.cells.horizontalHeader().setStretchLastSection(True)
        self.form = ImportForm()
        self.form.changed.connect(self._choose)
        self.form.reading_changed.connect(self._reread)
        self.form.pairs_wanted.connect(self._rank_pairs)
        self.ok = button("Import", "Put these points on the canvas.", self.accept)
        choices = holder(column(self.form, STRETCH))
        choices.setFixedWidth(current_theme().px(320))
        buttons = QDialogButtonBox()
        buttons.addButton(self.ok, buttons.ButtonRole.AcceptRole)
        buttons.addButton(self.close_button("Cancel"), buttons.ButtonRole.RejectRole)
        parts = self.cells, row(choices, self.scatter), self.status, buttons
        layout = column(*parts, spacing=10, margins=(14, 12))
        layout.setStretch(0, 2)
        layout.setStretch(1, 4)
        self.setLayout(layout)
        self._take(source)
        self.form.x_menu.setFocus()

    def _take(self, source: Import) -> None:
        self.source = source
        self.form.show_import(source)
        self._show_cells(source.table)
        self._choose()

    def _show_cells(self, table: tables.Table) -> None:
        rows, names = table.preview(_PREVIEW_ROWS), table.column_names[:_PREVIEW_COLUMNS]
        self.cells.setRowCount(len(rows))
        self.cells.setColumnCount(len(names))
        self.cells.setHorizontalHeaderLabels([name[:60] for name in names])
        for i, cells in enumerate(rows):
            for j, text in enumerate(cells[: len(names)]):
                self.cells.setItem(i, j, QTableWidgetItem(text[:60]))
        self.cells.resizeColumnsToContents()
        self.cells.resizeRowsToContents()

    def _reread(self) -> None:
        if path := self.source.path:
            options = self.form.reading(self.source.table)
            self.ok.setEnabled(False)
            self._background.run(
                f"Reading {path.name}…",
                lambda progress: tables.read_table(path, progress=progress, **options),
                lambda new: self._take(replace(self.source, table=new, columns=None)),
            )

    def _rank_pairs(self) -> None:
        table, name, columns = self.source.table, self.form.label_menu.value, self.source.columns
        kept = columns.kept_labels if columns else ()
        self.ok.setEnabled(False)
        self._background.run(
            "Comparing pairs of columns…",
            lambda progress: tables.rank_pairs(table, name, kept, progress),
            self._offer_pairs,
        )

    def _offer_pairs(self, ranking: tables.PairRanking) -> None:
        compared = max(ranking.compared, self.source.pairs_compared)
        self.source = replace(self.source, pairs_compared=compared)
        self.form.offer_pairs(ranking)

    def _choose(self) -> None:
        self.source = source = self.form.applied_to(self.source)

        def preview(_progress: object) -> tuple[Dataset, Scene]:
            dataset = source.dataset()
            return dataset, sources.use_table(Scene(), dataset, "", source.scale)

        self.ok.setEnabled(False)
        self._background.run("Taking the points…", preview, lambda made: self._show(*made))

    def _show(self, dataset: Dataset, scene: Scene) -> None:
        self.dataset = dataset
        self.scatter.show_scene(scene)
        counts = (
            f"{counted(len(dataset.xy), 'point')} in "
            f"{counted(len(dataset.class_names), 'class', 'classes')}."
        )
        if dataset.skipped_rows:
            counts += f" Skipped {counted(dataset.skipped_rows, 'row')} with a missing value."
        self._say("\n".join([counts, *dataset.notices]), current_theme().ink)
        self.ok.setEnabled(True)
        self.ok.setDefault(True)

    def _refuse(self, message: str) -> None:
        self.dataset = None
        self.scatter.show_scene(None)
        self._say(message, current_theme().error)

    def _say(self, text: str, colour: str) -> None:
        self.status.setText(text)
        self.status.setStyleSheet(f"color: {colour}")
