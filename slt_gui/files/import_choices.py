"""The choices that make points of a table, and the form that changes them."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import Signal, SignalInstance
from PySide6.QtWidgets import QCheckBox, QFormLayout, QSpinBox, QWidget

from slt_core.dataset import Dataset
from slt_core.errors import InputError
from slt_core.geometry import Scale
from slt_core.io import tables
from slt_core.limits import MAX_POINTS
from slt_gui.widgets.build import described
from slt_gui.widgets.chooser import Chooser

_SCALES = {"auto": "Automatic", "fit": "Fit each axis to the canvas", "none": "Keep the units"}
_ENCODINGS = (
    *("utf-8", "utf-16"),
    *(f"windows-{page}" for page in (1252, 1250, 1251, 1253, 1254, 1255, 1256, 1257)),
    *("cp874", "mac-roman", "cp850", "shift_jis", "gb18030", "big5", "cp949"),
)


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


class ImportForm(QWidget):
    changed = Signal()
    reading_changed = Signal()
    """The sheet or the encoding, so that the file must be read again."""

    def __init__(self) -> None:
        super().__init__()
        self._form = QFormLayout(self)
        self._form.setContentsMargins(0, 0, 0, 0)
        changed, reread = self.changed, self.reading_changed
        self.x_menu = self._menu("Across (x)", "The column along the horizontal axis.", changed)
        self.y_menu = self._menu("Up (y)", "The column along the vertical axis.", changed)
        self.label_menu = self._menu("Class", "The column that holds each row's label.", changed)
        self.components = self._tick("First two principal components", "Of all the measurements.")
        help = "How the learner sees the axes. Ticks keep your units."
        self.scale_menu = self._menu("Scale", help, changed)
        self.scale_menu.offer(_SCALES)
        self.sheet_menu = self._menu("Sheet", "Of the workbook.", reread)
        help = "Change it if accented letters look wrong."
        self.encoding_menu = self._menu("Encoding", help, reread)
        self.subsample = self._tick(f"Take {MAX_POINTS:,} rows at random", "A scene holds no more.")
        self.seed = described(QSpinBox(maximum=10**9), "Seed", "The same seed takes the same rows.")
        self._form.addRow("Seed", self.seed)
        self.seed.editingFinished.connect(changed)
        for menu in (self.x_menu, self.y_menu):
            self.components.toggled.connect(menu.setDisabled)

    def _menu(self, name: str, help: str, signal: SignalInstance) -> Chooser:
        menu = Chooser(name, help, signal.emit)
        menu.setMinimumContentsLength(10)
        menu.setSizeAdjustPolicy(menu.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._form.addRow(name, menu)
        return menu

    def _tick(self, name: str, help: str) -> QCheckBox:
        box = described(QCheckBox(name), name, help)
        box.clicked.connect(self.changed)
        self._form.addRow(box)
        return box

    def show_import(self, source: Import) -> None:
        table = source.table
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
            menu.offer({option: option for option in options})
            menu.choose(current)
        self.scale_menu.choose(source.scale)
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

    def applied_to(self, source: Import) -> Import:
        x, y, classes = (menu.value for menu in (self.x_menu, self.y_menu, self.label_menu))
        return replace(
            source,
            columns=tables.Columns(x, y, classes, self.components.isChecked()),
            scale=self.scale_menu.value,
            subsample_seed=self.seed.value() if self.subsample.isChecked() else None,
        )

    def reading(self, table: tables.Table) -> dict[str, Any]:
        """As options of `read_table`."""
        if table.encoding:
            return {"encoding": self.encoding_menu.value}
        return {"sheet": self.sheet_menu.value}
