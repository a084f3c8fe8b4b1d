"""This module has the widget that typesets an inequality, with the value of each side below it."""

from collections.abc import Iterable
from concurrent.futures import Future

from PySide6.QtCore import QByteArray, QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QFontMetricsF, QHideEvent, QPainter, QPaintEvent
from PySide6.QtSvg import QSvgRenderer

from slt_core.figure import Colour
from slt_gui.style.legibility import text_colour
from slt_gui.style.speech import spoken
from slt_gui.style.theme import current_theme
from slt_gui.style.typesetting import all_typeset, typeset, when_typeset
from slt_gui.widgets.painted import PaintedWidget
from slt_gui.widgets.soon import soon

_SET_AT, _LARGEST, _ENOUGH, _GAP = 100.0, 34, 20, 45.0
_COLOURS: tuple[Colour, ...] = ("ink", "ink", "error")


def start_typesetting(formula: Iterable[str]) -> list[Future[bytes]]:
    theme = current_theme()
    pieces = zip(formula, _COLOURS, strict=True)
    return [typeset(latex, _SET_AT, text_colour(colour, theme).name()) for latex, colour in pieces]


class InequalityView(PaintedWidget):
    """This widget draws a formula's pieces on one baseline, as large as its room allows."""

    _typeset = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._theme, self._text_size = current_theme(), 15.0
        self.formula: tuple[str, ...] = ()
        self.captions = "", ""
        self._pending: list[Future[bytes]] = []
        self._pieces: list[QSvgRenderer] = []
        self._was_painted = False
        self._typeset.connect(self._take, Qt.ConnectionType.QueuedConnection)

    @property
    def ready(self) -> bool:
        return bool(self._pieces)

    def set_text_size(self, size: float) -> None:
        self._text_size = size

    def show_formula(self, formula: tuple[str, ...], captions: tuple[str, str]) -> None:
        self.captions = captions
        self.setAccessibleDescription("; ".join(filter(None, captions)))
        if formula != self.formula:
            self.formula, self._pieces, self._pending = formula, [], []
            self.setAccessibleName(spoken(" ".join(formula)))
            if self._was_painted:
                self._start()
        self.update()

    def hideEvent(self, _event: QHideEvent) -> None:
        self._was_painted = False

    def _start(self) -> None:
        if self.formula and not self._pieces:
            self._pending = start_typesetting(self.formula)
            self._take()
            when_typeset(self._pending, self._announce)

    def _announce(self) -> None:
        self._typeset.emit()

    def _take(self) -> None:
        if self._pending and all_typeset(self._pending):
            self._pieces = [QSvgRenderer(QByteArray(each.result())) for each in self._pending]
            self._pending = []
            self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        if not self._was_painted:  # typesetting would hold up the pane's first picture
            self._was_painted = True
            soon(self, self._start)
        font = self._theme.font(self._text_size, bold=True)
        metrics, width, height = QFontMetricsF(font), self.width(), self.height()
        smaller, larger = (metrics.horizontalAdvance(each) for each in self.captions)
        line = metrics.height()
        above, beside = (
            QSizeF(width, height - line - 6),
            QSizeF(width - max(smaller, larger) - 16, height - 4),
        )
        must_stack = smaller + larger + 16 > width
        if must_stack:
            above -= QSizeF(0, line)
        # The captions stand under their sides, unless a tall formula gains much from their room.
        is_beside = (
            self._scale(beside) > 1.15 * self._scale(above)
            and self._scale(above) < self._theme.px(_ENOUGH) / _SET_AT
        )
        with QPainter(self) as painter:
            places = self._paint_pieces(painter, beside if is_beside else above)
            foot = height - metrics.descent() - 4
            if not places:
                return
            if is_beside:
                x, y = places[-1].right() + 16, height / 2 - metrics.descent()
                starts = QPointF(x, y), QPointF(x, y + line)
            elif must_stack:
                starts = QPointF(0, foot - line), QPointF(0, foot)
            else:
                left, right = self._under_the_sides(places, smaller, larger)
                starts = QPointF(left, foot), QPointF(right, foot)
            painter.setFont(font)
            for start, text, colour in zip(starts, self.captions, _COLOURS[::2], strict=True):
                painter.setPen(text_colour(colour, self._theme))
                painter.drawText(start, text)

    def _under_the_sides(
        self, places: list[QRectF], smaller: float, larger: float
    ) -> tuple[float, float]:
        """Centres each caption under its side, unless the other or the edge is in the way."""
        left, gap = max(places[0].center().x() - smaller / 2, 0), 16 * bool(smaller)
        right = max(places[-1].center().x() - larger / 2, left + smaller + gap)
        right = min(right, self.width() - larger)
        return max(min(left, right - smaller - gap), 0), right

    def _extent(self) -> QRectF:
        """Returns the rectangle of the whole formula, whose baseline is at y = 0."""
        boxes = [piece.viewBoxF() for piece in self._pieces] or [QRectF(0, 0, 1, 1)]
        top, bottom = min(box.top() for box in boxes), max(box.bottom() for box in boxes)
        return QRectF(0, top, sum(box.width() + _GAP for box in boxes) - _GAP, bottom - top)

    def _scale(self, room: QSizeF) -> float:
        whole = self._extent()
        return min(
            self._theme.px(_LARGEST) / _SET_AT,
            room.width() / whole.width(),
            room.height() / whole.height(),
        )

    def _paint_pieces(self, painter: QPainter, room: QSizeF) -> list[QRectF]:
        scale, x, places = self._scale(room), 0.0, []
        baseline = room.height() / 2 - self._extent().center().y() * scale
        for piece in self._pieces:
            box = piece.viewBoxF()
            places.append(QRectF(QPointF(x, baseline + box.top() * scale), box.size() * scale))
            piece.render(painter, places[-1])
            x += (box.width() + _GAP) * scale
        return places
