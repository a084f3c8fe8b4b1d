"""This list has one painted row for each bound. Choosing a row chooses the bound."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QLineF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPen
from PySide6.QtWidgets import QListWidget, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from slt_gui.style.theme import Theme, current_theme
from slt_gui.widgets.build import described, with_role
from slt_gui.widgets.table import Index

_HEIGHT = 21
_MIDDLE = Qt.AlignmentFlag.AlignVCenter


@dataclass(frozen=True)
class Whisker:
    """Places from 0 to 1 along the row's gauge."""

    low: float
    middle: float
    high: float
    limit: float


@dataclass(frozen=True)
class ListRow:
    name: str
    title: str
    figure: str
    whisker: Whisker | None = None
    alarming: bool = False


class RowList(QListWidget):
    """It shows the rows, and reports the name of the one that the user chooses."""

    chosen = Signal(str)

    def __init__(self, name: str, help: str) -> None:
        super().__init__()
        self.rows: Sequence[ListRow] = ()
        with_role(described(self, name, help), "bare")
        self.setItemDelegate(_Painter(self, lambda position: self.rows[position]))
        self.setUniformItemSizes(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumHeight(current_theme().px(2 * _HEIGHT))
        self.currentRowChanged.connect(lambda position: self.chosen.emit(self.rows[position].name))

    def show_rows(self, rows: Sequence[ListRow], current: str) -> None:
        self.rows, names = rows, [row.name for row in rows]
        self.blockSignals(True)
        if len(rows) != self.count():
            self.clear()
            self.addItems(names)
        for position, row in enumerate(rows):
            self.item(position).setText(f"{row.title}: {row.figure}")  # for a screen reader
        self.setCurrentRow(names.index(current) if current in names else -1)
        self.blockSignals(False)
        self.viewport().update()


class _Painter(QStyledItemDelegate):
    def __init__(self, parent: RowList, row_at: Callable[[int], ListRow]) -> None:
        super().__init__(parent)
        self._row_at = row_at

    def sizeHint(self, _option: QStyleOptionViewItem, _index: Index) -> QSize:
        return QSize(100, current_theme().px(_HEIGHT))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        theme, row, rect = current_theme(), self._row_at(index.row()), QRectF(option.rect)
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(rect, QColor(theme.selected))
        rect.adjust(theme.px(6), 0, -theme.px(6), 0)
        painter.setFont(font := theme.font(12, bold=row.alarming))
        painter.setPen(QColor(theme.error if row.alarming else theme.ink))
        painter.drawText(rect, _MIDDLE | Qt.AlignmentFlag.AlignRight, row.figure)
        metrics = QFontMetrics(font)
        rect.setRight(rect.right() - max(metrics.horizontalAdvance(row.figure), theme.px(44)) - 6)
        if row.whisker:
            words = min(rect.width() * 0.68, theme.px(200))
            _paint_whisker(painter, rect.adjusted(words + 6, 0, 0, 0), row.whisker, theme)
            rect.setWidth(words)
        title = metrics.elidedText(row.title, Qt.TextElideMode.ElideRight, int(rect.width()))
        painter.drawText(rect, _MIDDLE, title)
        painter.restore()


def _paint_whisker(painter: QPainter, rect: QRectF, whisker: Whisker, theme: Theme) -> None:
    def x(share: float) -> float:
        return rect.left() + rect.width() * share

    y, px = rect.center().y(), theme.px
    colour = QColor(theme.error if whisker.low > whisker.limit else theme.risk)
    painter.save()
    painter.fillRect(QRectF(rect.left(), y - 0.5, rect.width(), 1), QColor(theme.line))
    painter.setPen(QPen(QColor(theme.muted), 1, Qt.PenStyle.DashLine))
    painter.drawLine(QLineF(x(whisker.limit), rect.top(), x(whisker.limit), rect.bottom()))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(colour, px(2)))
    painter.drawLine(QLineF(x(whisker.low), y, x(whisker.high), y))
    painter.setBrush(colour)
    painter.drawEllipse(QRectF(x(whisker.middle) - px(2), y - px(2), px(4), px(4)))
    painter.restore()
