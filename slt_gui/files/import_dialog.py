"""A preview of a table, with every guess about it open to change."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QSpinBox,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from slt_core import sources
from slt_core.dataset import Dataset
from slt_core.errors import InputError
from slt_core.geometry import Scale
from slt_core.io import tables
from slt_core.limits import MAX_POINTS
from slt_core.scene import Scene
from slt_core.wording import counted
from slt_gui.files.background import Background
from slt_gui.plots.scatter import Scatter
from slt_gui.state.workspace import Workspace
from slt_gui.style.theme import theme
from slt_gui.widgets.build import STRETCH, column, described, holder, label, row

_PREVIEW_ROWS, _PREVIEW_COLUMNS = 30, 60
_SCALES = {"auto": "Automatic", "fit": "Fit each axis to the canvas", "none": "Keep the units"}
_ENCODINGS = [
    "utf-8",
    "utf-16",
    "windows-1252",
    "windows-1250",
    "windows-1251",
    "windows-1253",
    "windows-1254",
    "windows-1255",
    "windows-1256",
    "windows-1257",
    "cp874",
    "mac-roman",
    "cp850",
    "shift_jis",
    "gb18030",
    "big5",
    "cp949",
]


@dataclass(frozen=True)
class Import:
    """A table, and all the choices that make points of it."""

    table: tables.Table
    path: Path | None = None
    columns: tables.Columns | None = None
    """None for the guess."""
    scale: Scale = "auto"
    subsample_seed: int | None = None

    def dataset(self) -> Dataset:
        columns = self.columns or tables.choose_columns(self.table)
        return tables.to_dataset(self.table, columns, subsample_seed=self.subsample_seed)


class ImportDialog(QDialog):
    def __init__(self, workspace: Workspace, source: Import, parent: QWidget) -> None:
        super().__init__(parent)
        self.source = source
        self.dataset: Dataset | None = None
        self._background = Background(workspace, self)
        self._background.failed.connect(self._refuse)
        self._background.cancelled.connect(lambda: self._refuse("Cancelled."))
        self.finished.connect(self._background.stop)
        self.cells, self.scatter, self.status = QTableWidget(), Scatter(), label(wrap=True)
        described(self.cells, "Preview", "The first rows, as they were read.")
        self.cells.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.cells.setTabKeyNavigation(False)
        self.cells.verticalHeader().hide()
        self._form = QFormLayout()
        self.x_menu = self._menu("Across (x)", "The column along the horizontal axis.")
        self.y_menu = self._menu("Up (y)", "The column along the vertical axis.")
        self.label_menu = self._menu("Class", "The column that holds each row's label.")
        self.components = self._tick("First two principal components", "Of all the measurements.")
        self.scale_menu = self._menu(
            "Scale", "How the learner sees the axes. Ticks keep your units."
        )
        self.sheet_menu = self._menu("Sheet", "Of the workbook.")
        self.encoding_menu = self._menu("Encoding", "Change it if accented letters look wrong.")
        self.subsample = self._tick(f"Take {MAX_POINTS:,} rows at random", "A scene holds no more.")
        self.seed = described(QSpinBox(maximum=10**9), "Seed", "The same seed takes the same rows.")
        self._form.addRow("Seed", self.seed)
        self.seed.editingFinished.connect(self._choose)
        standard = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(standard.Ok | standard.Cancel)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.ok = buttons.button(standard.Ok)
        self.ok.setText("Import")
        choices = holder(column(self._form, STRETCH))
        choices.setFixedWidth(theme().px(320))
        layout = column(
            self.cells, row(choices, self.scatter), self.status, buttons, margins=(14, 12)
        )
        layout.setStretch(0, 2)
        layout.setStretch(1, 4)
        self.setLayout(layout)
        self.setWindowTitle(f"Import {source.table.name}")
        self.resize(theme().px(960), theme().px(640))
        self._take(source)

    def _menu(self, name: str, help: str) -> QComboBox:
        menu = described(QComboBox(minimumContentsLength=10), name, help)
        menu.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        menu.activated.connect(self._reread if name in ("Sheet", "Encoding") else self._choose)
        self._form.addRow(name, menu)
        return menu

    def _tick(self, name: str, help: str) -> QCheckBox:
        box = described(QCheckBox(name), name, help)
        box.clicked.connect(self._choose)
        self._form.addRow(box)
        return box

    def _take(self, source: Import) -> None:
        self.source, table = source, source.table
        numeric, names = table.numeric_columns, table.column_names
        try:
            columns = source.columns or tables.choose_columns(table)
        except InputError:
            columns = tables.Columns(numeric[0], numeric[1], names[-1])
        for menu, options, current in (
            (self.x_menu, numeric, columns.x),
            (self.y_menu, numeric, columns.y),
            (self.label_menu, names, columns.label),
            (self.sheet_menu, table.sheets, table.sheet),
            (self.encoding_menu, [table.encoding or "", *_ENCODINGS], table.encoding),
        ):
            _offer(menu, {option: option for option in options}, current)
        _offer(self.scale_menu, _SCALES, source.scale)
        self.components.setChecked(columns.principal_components)
        self.subsample.setChecked(table.row_count > MAX_POINTS)
        self.seed.setValue(source.subsample_seed or 0)
        for widget, needed in (
            (self.sheet_menu, len(table.sheets) > 1),
            (self.encoding_menu, table.encoding and source.path),
            (self.components, len(numeric) > 2),
            (self.subsample, table.row_count > MAX_POINTS),
            (self.seed, table.row_count > MAX_POINTS),
        ):
            self._form.setRowVisible(widget, bool(needed))
        self._show_cells(table)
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
        path, table = self.source.path, self.source.table
        if path:
            options: dict[str, Any] = {"sheet": self.sheet_menu.currentData()}
            if table.encoding:
                options = {"encoding": self.encoding_menu.currentData()}
            self.ok.setEnabled(False)
            self._background.run(
                f"Reading {path.name}…",
                lambda progress: tables.read_table(path, progress=progress, **options),
                lambda new: self._take(replace(self.source, table=new, columns=None)),
            )

    def _choose(self) -> None:
        menus, components = (self.x_menu, self.y_menu), self.components.isChecked()
        for menu in menus:
            menu.setEnabled(not components)
        x, y, classes = (menu.currentData() for menu in (*menus, self.label_menu))
        self.source = source = replace(
            self.source,
            columns=tables.Columns(x, y, classes, components),
            scale=self.scale_menu.currentData(),
            subsample_seed=self.seed.value() if self.subsample.isChecked() else None,
        )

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
        self._say(" ".join([counts, *dataset.notices]), theme().ink)
        self.ok.setEnabled(True)
        self.ok.setDefault(True)

    def _refuse(self, message: str) -> None:
        self.dataset = None
        self.scatter.show_scene(None)
        self._say(message, theme().error)

    def _say(self, text: str, colour: str) -> None:
        self.status.setText(text)
        self.status.setStyleSheet(f"color: {colour}")


def _offer(menu: QComboBox, options: Mapping[str, str], current: str | None) -> None:
    menu.clear()
    for value, title in options.items():
        menu.addItem(title, value)
    menu.setCurrentIndex(menu.findData(current, flags=Qt.MatchFlag.MatchExactly))
