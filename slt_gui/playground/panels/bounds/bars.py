"""This module draws the bounds as bars on one axis from 0 to 1."""

import functools
from collections.abc import Mapping, Sequence
from itertools import zip_longest

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QLabel,
    QListWidget,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from slt_core.bounds import Group, Verdict
from slt_core.bounds.base import Certificate, marked_value
from slt_core.common.formatting import bound_text
from slt_gui.style.theme import STALE_OPACITY, Theme, current_theme
from slt_gui.widgets.build import described, label, tooltip, with_role
from slt_gui.widgets.table import Index

_ROW, _INSET = 34, 8
_HELP = (
    "From the left, a bar shows the measured error, the complexity term and the price of δ. "
    "The upright mark is the true value of what it bounds."
)
TEXTBOOK, PINNED = "textbook", "pinned"
_TAG_HELP = {
    TEXTBOOK: "“Textbook” marks the bound that lecture courses teach for this learner.",
    PINNED: "“Pinned” marks a bound that you keep in the list.",
}
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class BoundList(QListWidget):
    """This list has a row for each bound, and lets the user choose one."""

    chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.verdicts: Sequence[Verdict] = ()
        self.stale = False
        self.grouped = True
        """The rows come group by group, and each group's name stands beside its first bar."""
        self.tags: Mapping[str, str] = {}
        """By a bound's name, a word on why it is listed although it is not the tightest."""
        self._explained: Mapping[str, str] | None = None
        self._names: list[str] = []
        self._looks: list[tuple[object, ...]] = []
        with_role(described(self, "Bounds", _HELP), "bare")
        self.setItemDelegate(_Bar(self))
        self.setUniformItemSizes(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.currentRowChanged.connect(self._choose)

    def show_verdicts(self, verdicts: Sequence[Verdict], current: str, *, stale: bool) -> None:
        self.verdicts, self.stale = verdicts, stale
        names = [verdict.bound.name for verdict in verdicts]
        if names != self._names:
            self._names, self._looks = [], []
            self.clear()
            self.addItems([verdict.bound.title for verdict in verdicts])
            for position, verdict in enumerate(verdicts):
                role = Qt.ItemDataRole.AccessibleDescriptionRole
                self.item(position).setData(role, verdict.bound.group.label)
            self.setMaximumHeight(len(names) * current_theme().px(_ROW) + 2)
            self.setMinimumHeight(min(len(names), 2) * current_theme().px(_ROW))
            self._names, self._explained = names, None
        if self.tags != self._explained:
            self._explain_rows()
        if current in names and self.currentRow() != names.index(current):
            self._names = []
            self.setCurrentRow(names.index(current))
            self._names = names
        # Under a drag most rows come out as they were, to the three places that are shown.
        looks = [
            (stale, self.grouped, self.tags.get(v.bound.name), v.bound, *_look_of(v))
            for v in verdicts
        ]
        for position, (new, old) in enumerate(zip_longest(looks, self._looks[: len(looks)])):
            if new != old:
                verdict = verdicts[position]
                outcome = marked_value(verdict) if verdict.certificate else verdict.reason
                words = f"{verdict.bound.title}: {outcome}"
                self.item(position).setData(Qt.ItemDataRole.AccessibleTextRole, words)
                self.viewport().update(self.visualRect(self.model().index(position, 0)))
        self._looks = looks

    def _explain_rows(self) -> None:
        self._explained = self.tags
        for position, verdict in enumerate(self.verdicts):
            group, tag = verdict.bound.group, self.tags.get(verdict.bound.name, "")
            text = f"{_TAG_HELP.get(tag, '')} {group.label}: {group.about} {_HELP}"
            self.item(position).setToolTip(tooltip(text.strip()))

    def gutter(self) -> int:
        """Returns the width that the groups' names take to the left of the bars."""
        return _widest_group(current_theme().font(11, bold=True)) if self.grouped else 0

    def opens_group(self, position: int) -> bool:
        if not self.grouped:
            return False
        return not position or (
            self.verdicts[position - 1].bound.group != self.verdicts[position].bound.group
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Whole rows only: half a bar could be misread."""
        self.setViewportMargins(0, 0, 0, self.height() % current_theme().px(_ROW))
        super().resizeEvent(event)

    def sizeHint(self) -> QSize:
        return QSize(200, self.maximumHeight())

    def _choose(self, position: int) -> None:
        if 0 <= position < len(self._names):
            self.chosen.emit(self._names[position])


@functools.lru_cache(maxsize=8)
def _widest_group(font: QFont) -> int:
    metrics = QFontMetrics(font)
    return max(metrics.horizontalAdvance(f"{group.label}  ") for group in Group)


def _look_of(verdict: Verdict) -> tuple[object, ...]:
    if not (shown := verdict.certificate):
        return (verdict.reason,)
    sizes = shown.empirical, shown.complexity, verdict.truth or -1
    return bound_text(shown.value), verdict.guaranteed, *(round(size, 3) for size in sizes)


class _Bar(QStyledItemDelegate):
    """This paints one row of the list."""

    def __init__(self, owner: BoundList) -> None:
        super().__init__(owner)
        self._owner = owner

    def sizeHint(self, _option: QStyleOptionViewItem, _index: Index) -> QSize:
        return QSize(100, current_theme().px(_ROW))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        theme, rect = current_theme(), QRectF(option.rect)
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(rect, QColor(theme.selected))
        owner, position, inset = self._owner, index.row(), theme.px(_INSET)
        verdict, inner = owner.verdicts[position], rect.adjusted(inset, 0, -inset, 0)
        if owner.opens_group(position):
            if position:
                painter.fillRect(QRectF(rect.x(), rect.y(), rect.width(), 1), QColor(theme.line))
            painter.setFont(theme.font(11, bold=True))
            painter.setPen(QColor(theme.risk))
            beside_bar = _bar_of(inner, theme).adjusted(0, -theme.px(5), 0, theme.px(5))
            painter.drawText(beside_bar, _LEFT, verdict.bound.group.label)
        painter.setOpacity(STALE_OPACITY if owner.stale else 1.0)
        tag = owner.tags.get(verdict.bound.name, "")
        paint_verdict(painter, inner, verdict, theme, gutter=owner.gutter(), tag=tag)
        painter.restore()


def _part_colours(theme: Theme) -> dict[str, QColor]:
    """By the part's name in a certificate, in the order that they take along the bar."""
    light, deep = QColor(theme.bound), QColor(theme.risk)
    between = QColor(
        (light.red() + deep.red()) // 2,
        (light.green() + deep.green()) // 2,
        (light.blue() + deep.blue()) // 2,
    )
    return {"empirical": QColor(theme.ink), "complexity": between, "confidence": light}


def parts_of(certificate: Certificate, theme: Theme) -> list[tuple[str, float, QColor]]:
    """In the order that they take along the bar."""
    colours = _part_colours(theme)
    return [(name, getattr(certificate, name), colour) for name, colour in colours.items()]


def bar_key() -> QLabel:
    """Returns a line that names the colours and the mark of the bars."""
    theme = current_theme()
    marks = [("■", colour.name(), name) for name, colour in _part_colours(theme).items()]
    marks.append(("<b>|</b>", theme.risk, "true&nbsp;value"))
    key = label(role="muted", wrap=True)
    key.setTextFormat(Qt.TextFormat.RichText)
    key.setAlignment(Qt.AlignmentFlag.AlignCenter)
    key.setText(" &nbsp;".join(f'<font color="{c}">{m}</font>&nbsp;{name}' for m, c, name in marks))
    return key


@functools.lru_cache(maxsize=128)
def _fitted_name(name: str, room: int, usual: QFont, small: QFont) -> tuple[str, QFont]:
    """Returns a name and a font that fit in that width: smaller at first, and then shortened."""
    if QFontMetrics(usual).horizontalAdvance(name) <= room:
        return name, usual
    return QFontMetrics(small).elidedText(name, Qt.TextElideMode.ElideMiddle, room), small


def _bar_of(row: QRectF, theme: Theme) -> QRectF:
    return QRectF(row.left(), row.top() + theme.px(21), row.width(), theme.px(8))


def paint_verdict(
    painter: QPainter,
    rect: QRectF,
    verdict: Verdict,
    theme: Theme,
    *,
    gutter: int = 0,
    tag: str = "",
) -> None:
    certificate, px = verdict.certificate, theme.px
    words = QRectF(rect.left(), rect.top() + px(1), rect.width(), px(18))
    below = _bar_of(rect, theme).adjusted(gutter, 0, 0, 0)
    value = marked_value(verdict) if certificate else ""
    value_font = theme.font(13, bold=bool(certificate and certificate.value < 1))
    room = words.width() - QFontMetrics(value_font).horizontalAdvance(value) - px(_INSET)
    if tag:
        painter.setFont(theme.font(11))
        painter.setPen(QColor(theme.muted))
        painter.drawText(QRectF(words.left(), words.top(), room, words.height()), _RIGHT, tag)
        room -= QFontMetrics(painter.font()).horizontalAdvance(f" {tag}")
    name, name_font = _fitted_name(verdict.bound.label, int(room), theme.font(13), theme.font(11.5))
    painter.setFont(name_font)
    painter.setPen(QColor(theme.ink if certificate else theme.muted))
    painter.drawText(words, _LEFT, name)
    if not certificate:
        painter.setFont(theme.font(11.5))
        metrics, elide = QFontMetrics(painter.font()), Qt.TextElideMode.ElideRight
        reason = metrics.elidedText(verdict.reason or "", elide, int(below.width()))
        painter.drawText(below.adjusted(0, -px(4), 0, px(4)), _LEFT, reason)
        return
    painter.setFont(value_font)
    painter.setPen(QColor(theme.ink if certificate.value < 1 else theme.muted))
    painter.drawText(words, _RIGHT, value)
    painter.fillRect(below, QColor(theme.track))
    start = 0.0
    for _, size, colour in parts_of(certificate, theme):
        left, right = (below.width() * min(end, 1.0) for end in (start, start + size))
        painter.fillRect(
            QRectF(below.left() + left, below.top(), right - left, below.height()), colour
        )
        start += size
    if verdict.truth is not None:
        mark = QRectF(below.left() + below.width() * verdict.truth, below.top(), 0, below.height())
        painter.fillRect(mark.adjusted(-2.5, 0, 2.5, 0), QColor(theme.paper))
        painter.fillRect(mark.adjusted(-1.5, -px(3), 1.5, px(3)), QColor(theme.risk))


class BoundAxis(QWidget):
    """This draws the axis that the bars share."""

    def __init__(self, bounds: BoundList) -> None:
        super().__init__()
        self._bounds = bounds
        self.setFixedHeight(current_theme().px(16))
        bounds.verticalScrollBar().rangeChanged.connect(lambda: self.update())

    def paintEvent(self, _event: QPaintEvent) -> None:
        theme = current_theme()
        inset, font = theme.px(_INSET), theme.font(11.5)
        left = inset + self._bounds.gutter()
        width = self._bounds.viewport().width() - left - inset
        with QPainter(self) as painter:
            painter.setFont(font)
            painter.setPen(QColor(theme.muted))
            for value in (0, 0.25, 0.5, 0.75, 1):
                text = f"{value:g}"
                x = left + value * width - QFontMetrics(font).horizontalAdvance(text) / 2
                painter.drawText(int(x), theme.px(12), text)
