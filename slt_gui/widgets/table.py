"""A few rows of plain text that may change with every frame."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem

from slt_gui.style.theme import theme
from slt_gui.widgets.build import described

_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class Table(QTableWidget):
    """The first column names the row, and the others are numbers."""

    def __init__(self, name: str, help: str) -> None:
        super().__init__()
        self._headings: Sequence[str] = ()
        described(self, name, help).setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionBehavior(QTableWidget.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(10)
        self.verticalHeader().setDefaultSectionSize(theme().px(24))

    def show_cells(self, headings: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
        if headings != self._headings:
            self._headings, header = headings, self.horizontalHeader()
            self.setColumnCount(len(headings))
            self.setHorizontalHeaderLabels([heading[:24] for heading in headings])
            header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
            least = theme().px(68 if len(headings) > 4 else 100)
            for column in range(1, len(headings)):
                header.resizeSection(column, max(header.sectionSizeHint(column), least))
        self.setRowCount(len(rows))
        for i, texts in enumerate(rows):
            for j, text in enumerate(texts):
                if not (item := self.item(i, j)):
                    self.setItem(i, j, item := QTableWidgetItem())
                    if j:
                        item.setTextAlignment(_RIGHT)
                item.setText(text)
