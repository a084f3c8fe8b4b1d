"""Panels are the titles, notices and cards that lie over or beside a plot. All are plain text."""

import functools
import math
from dataclasses import dataclass
from typing import Protocol

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen

from slt_gui.plots.text import TEXT_SIZE
from slt_gui.style.theme import Theme

_WRAP = Qt.TextFlag.TextWordWrap


class Panel(Protocol):
    """A panel is a frozen description of something small. Equal panels look the same."""

    @property
    def size(self) -> QSizeF: ...

    def paint(self, painter: QPainter) -> None:
        """Paints it with its top left corner at the origin."""


def paint_box(painter: QPainter, size: QSizeF, fill: QColor, edge: str) -> None:
    painter.setPen(QPen(QColor(edge), 1))
    painter.setBrush(fill)
    painter.drawRoundedRect(QRectF(QPointF(), size).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)


@dataclass(frozen=True)
class Paragraph:
    """A paragraph is text that wraps at the `widest` width, in a box if it has a `fill` colour."""

    text: str
    widest: float
    theme: Theme
    text_size: float = TEXT_SIZE
    bold: bool = False
    fill: str = ""

    @property
    def size(self) -> QSizeF:
        words = _words_of(self)
        return QSizeF(int(words.right() + words.left()) + 1, int(words.bottom() + words.top()) + 1)

    def paint(self, painter: QPainter) -> None:
        if self.fill:
            paint_box(painter, self.size, QColor(self.fill), self.theme.muted)
        painter.setFont(self.theme.font(self.text_size, bold=self.bold))
        painter.setPen(QColor(self.theme.ink))
        painter.drawText(_words_of(self), _WRAP | Qt.TextFlag.TextDontClip, self.text)


@functools.lru_cache(maxsize=64)
def _words_of(paragraph: Paragraph) -> QRectF:
    theme = paragraph.theme
    pad = theme.px(7) if paragraph.fill else 0
    room = QRectF(pad, pad / 2, paragraph.widest - 2 * pad, 0)
    metrics = QFontMetricsF(theme.font(paragraph.text_size, bold=paragraph.bold))
    words = metrics.boundingRect(room, _WRAP, paragraph.text)
    words.setWidth(min(words.width() + 4, room.width()))  # a file spaces letters a little wider
    return words


@dataclass(frozen=True)
class HelpMark:
    """This is a question mark in a ring, at which a plot's help is offered."""

    theme: Theme

    @property
    def size(self) -> QSizeF:
        return QSizeF(self.theme.px(14), self.theme.px(14))

    def paint(self, painter: QPainter) -> None:
        ring = QRectF(QPointF(), self.size)
        painter.setPen(QPen(QColor(self.theme.faint), 1))
        painter.setBrush(QColor(self.theme.paper))
        painter.drawEllipse(ring.adjusted(0.5, 0.5, -0.5, -0.5))
        painter.setFont(self.theme.font(10, bold=True))
        painter.setPen(QColor(self.theme.muted))
        painter.drawText(ring, Qt.AlignmentFlag.AlignCenter, "?")


@dataclass(frozen=True)
class CardRow:
    name: str
    value: str = ""
    colour: int | None = None
    """0xAARRGGBB, or None for ink."""


@dataclass(frozen=True)
class InfoCard:
    """A card has a heading over rows of names and values, in as many columns as they need."""

    heading: str
    rows: tuple[CardRow, ...]
    room: QSizeF
    """The most that it may take up."""
    theme: Theme
    text_size: float = TEXT_SIZE
    edge: str = ""
    corner: float = 0
    """This much width is left free at the end of the heading, for a button."""

    @functools.cached_property
    def _layout(self) -> tuple[QSizeF, list[tuple[QPointF, str, bool, int | None]]]:
        """Its size, and each text with its baseline's start, its boldness and its colour."""
        theme, cut = self.theme, Qt.TextElideMode.ElideRight
        plain, bold = (QFontMetricsF(theme.font(self.text_size, bold=b)) for b in (False, True))
        pad, gap, line = theme.px(7), theme.px(12), theme.px(self.text_size + 4)
        first, widest = pad / 2 + line * 0.8, self.room.width() - 2 * pad
        heading = bold.elidedText(self.heading, cut, widest - self.corner)
        texts: list[tuple[QPointF, str, bool, int | None]]
        texts = [(QPointF(pad, first), heading, True, None)]
        fitting = max(int((self.room.height() - pad) / line) - 1, 1)
        columns = max(math.ceil(len(self.rows) / fitting), 1)
        length, left = max(math.ceil(len(self.rows) / columns), 1), float(pad)
        for start in range(0, len(self.rows), length):
            rows = self.rows[start : start + length]
            values = max(bold.horizontalAdvance(row.value) for row in rows)
            values += gap if values else 0
            room = (widest + gap) / columns - gap - values
            names = [plain.elidedText(row.name, cut, room) for row in rows]
            right = left + max(map(plain.horizontalAdvance, names)) + values
            for position, (row, name) in enumerate(zip(rows, names, strict=True)):
                y, x = first + (position + 1) * line, right - bold.horizontalAdvance(row.value)
                texts.append((QPointF(left, y), name, False, row.colour))
                texts.append((QPointF(x, y), row.value, True, row.colour))
            left = right + gap
        width = max(left - gap, pad + bold.horizontalAdvance(heading) + self.corner) + pad
        return QSizeF(int(width) + 1, (min(length, len(self.rows)) + 1) * line + pad + 2), texts

    @property
    def size(self) -> QSizeF:
        return self._layout[0]

    def paint(self, painter: QPainter) -> None:
        theme = self.theme
        paint_box(painter, self.size, QColor(theme.paper), self.edge or theme.faint)
        for start, text, bold, colour in self._layout[1]:
            painter.setFont(theme.font(self.text_size, bold=bold))
            painter.setPen(QColor(theme.ink) if colour is None else QColor.fromRgba(colour))
            painter.drawText(start, text)
