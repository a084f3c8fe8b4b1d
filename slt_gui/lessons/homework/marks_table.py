"""This table has a row for each file that was handed in, and a column for each step."""

import textwrap
from collections.abc import Iterator
from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFontMetrics
from PySide6.QtWidgets import QTableWidget, QTableWidgetItem

from slt_core.lessons.homework import mark_tables
from slt_core.lessons.homework.mark_book import MarkBook
from slt_core.lessons.homework.submissions import Submission
from slt_core.lessons.model import LessonStep
from slt_gui.style.theme import current_theme
from slt_gui.widgets.build import described, tooltip

_FIRST_COLUMNS = {"Student": 170, "Goals met": 80, "Missing steps": 100, "Flags": 50}
_STEP_WIDTH, _PADDING = 130, 16
_HEADING_LINES = 3


@dataclass(frozen=True)
class _Cell:
    """This is what one cell of the table shows."""

    text: str
    colour: str
    flagged: bool = False


class MarksTable(QTableWidget):
    """This shows a mark book, and fills in the rows as they are marked."""

    def __init__(self) -> None:
        super().__init__()
        self._book = MarkBook()
        described(self, "Marks", "Click a cell to see that answer below the table.")
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QTableWidget.ScrollMode.ScrollPerPixel)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(current_theme().px(26))
        self.horizontalHeader().setStretchLastSection(True)
        left = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
        self.horizontalHeader().setDefaultAlignment(left)

    @property
    def chosen(self) -> tuple[Submission, int | None] | None:
        """The submission of the current cell, and its step's position if it belongs to one."""
        if not 0 <= self.currentRow() < len(self._book.submissions):
            return None
        submission = self._book.submissions[self.currentRow()]
        place = self.currentColumn() - len(_FIRST_COLUMNS)
        is_step = place >= 0 and submission.lesson is not None
        return submission, self._book.steps[place][0] - 1 if is_step else None

    def show_book(self, book: MarkBook) -> None:
        old, self._book = self._book.submissions, book
        if len(old) != len(book.submissions):
            self._lay_out()
        for row, submission in enumerate(book.submissions):
            if row >= len(old) or old[row] is not submission:
                self._fill(row, submission)

    def _lay_out(self) -> None:
        steps = {f"{number}. {step.title}": _STEP_WIDTH for number, step in self._book.steps}
        px, header = current_theme().px, self.horizontalHeader()
        self.clearSpans()
        self.setRowCount(len(self._book.submissions))
        self.setColumnCount(len(_FIRST_COLUMNS) + len(steps))
        for column, (title, width) in enumerate((_FIRST_COLUMNS | steps).items()):
            lines = _heading_lines(title, header.fontMetrics(), px(width - _PADDING))
            self.setHorizontalHeaderItem(column, QTableWidgetItem("\n".join(lines)))
            needed = header.sectionSizeHint(column)
            self.setColumnWidth(column, max(px(width), needed))

    def _fill(self, row: int, submission: Submission) -> None:
        theme = current_theme()
        for column, cell in enumerate(self._cells(submission)):
            item = QTableWidgetItem(cell.text)
            item.setForeground(QColor(cell.colour))
            item.setToolTip(tooltip(cell.text))
            if cell.flagged:
                tint = QColor(theme.error)
                tint.setAlpha(40)
                item.setBackground(tint)
            self.setItem(row, column, item)
        if not submission.lesson:
            self.setSpan(row, 1, 1, self.columnCount() - 1)

    def _cells(self, submission: Submission) -> Iterator[_Cell]:
        theme, book = current_theme(), self._book
        yield _Cell(submission.who, theme.ink)
        if not submission.lesson:
            yield _Cell(f"Not marked: {submission.problem}", theme.error)
            return
        met, flags = mark_tables.goals_met(submission), mark_tables.flags_of(book, submission)
        yield _Cell("–" if met is None else f"{met} of {book.goals}", theme.ink)
        yield _Cell(mark_tables.missing_steps(book, submission), theme.ink)
        yield _Cell(str(len(flags)) if flags else "", theme.error, bool(flags))
        yield from (_step_cell(submission, step) for _, step in book.steps)


def _heading_lines(title: str, metrics: QFontMetrics, room: int) -> list[str]:
    """Break a title into lines that fit the room or, if those are too many, into longer ones."""
    letters = len(title) * room // metrics.horizontalAdvance(title)
    while len(lines := textwrap.wrap(title, letters, break_long_words=False)) > _HEADING_LINES:
        letters += 1
    return lines


def _step_cell(submission: Submission, step: LessonStep) -> _Cell:
    theme, result = current_theme(), mark_tables.result_of(submission, step)
    colours = {"met": theme.bayes, "not met": theme.error, "error": theme.error, "typed": theme.ink}
    typed = " ".join(submission.typed(step.name)[:200].split())
    words = (result if result != "typed" else "", f"“{typed}”" if typed else "")
    flagged = step.name in submission.flags
    text = ("(flagged) " if flagged else "") + " ".join(filter(None, words))
    return _Cell(text, colours.get(result, theme.muted), flagged)
