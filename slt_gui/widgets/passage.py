"""This module lays out a text with its formulas as a document, for a screen or a page."""

import functools
import html
import math
import re
from collections.abc import Callable, Iterator
from typing import Any, get_args

from PySide6.QtCore import QPointF, QRectF, Qt, QUrl
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QFontMetricsF,
    QImage,
    QPainter,
    QPalette,
    QTextCursor,
    QTextDocument,
)

from slt_core.figure import Colour
from slt_core.lessons.text import Text, TextFormula
from slt_gui.style.legibility import text_colour
from slt_gui.style.theme import Theme, current_theme
from slt_gui.widgets.formula_pictures import (
    FormulaPicture,
    Style,
    picture_of,
    setting_of,
    with_room_for,
    write_in_slot,
)

_OBJECT = "\ufffc"  # what an image is in a document's text
_BEFORE_PUNCTUATION = re.compile(
    r'<img src="([^"]+)" width="(\d+)"([^>]*>(?:</(?:span|strong|em)>)*)([.,;:!?)]+)'
)


@functools.cache
def _colour_rules(theme: Theme) -> str:
    colours = (*get_args(get_args(Colour)[0]), *range(10))
    return "".join(
        f".in-{each} {{ color: {text_colour(each, theme).name()}; font-weight: 600 }}"
        for each in colours
    )


def _size_of_blank(picture: FormulaPicture, metrics: QFontMetricsF) -> str:
    """Returns the attributes of a blank that makes its line tall and deep enough for a formula.

    A blank can reach below the baseline only by being centred on the text.
    """
    size = picture.image.deviceIndependentSize()
    width, below = round(size.width()), size.height() - picture.above
    if below <= metrics.descent() + 0.15 * metrics.height():  # the lines' spacing has that room
        return f'width="{width}" height="{max(picture.above, 1)}"'
    lift = metrics.xHeight() / 2
    height = math.ceil(max(2 * picture.above - lift, 2 * below + lift))
    return f'width="{width}" height="{height}" style="vertical-align: middle"'


class Passage(QTextDocument):
    """This document holds a text with its formulas, for the screen or for a handout.

    Qt cannot put an image's own baseline on the text's, so the text leaves a blank for each
    formula, and `paint` fills it. That blank is the only resource: nothing is read or fetched.
    """

    def __init__(self) -> None:
        super().__init__()
        self._pictures: dict[str, tuple[TextFormula, FormulaPicture, list[str]]] = {}
        """Each formula, with its image and the live numbers that go into it."""
        self._punctuation: dict[str, str] = {}
        self._theme = current_theme()
        self._blank = QImage(1, 1, QImage.Format.Format_ARGB32)
        self._blank.fill(Qt.GlobalColor.transparent)
        self.setDocumentMargin(0)
        self.setUndoRedoEnabled(False)

    def loadResource(self, _kind: int, _name: QUrl | str) -> Any:
        return self._blank

    def write(
        self,
        text: Text,
        number: Callable[[str], str],
        style: Style,
        width: int,
        *,
        bold: bool = False,
    ) -> None:
        """`number` gives HTML. A formula that is not set yet is left as dots."""
        font, gap = style.theme.font(style.size, bold=bold), style.theme.px(style.size * 0.6)
        self._pictures, self._punctuation, self._theme = {}, {}, style.theme
        self.setDefaultFont(font)
        self.setIndentWidth(style.theme.px(style.size * 1.3))
        self.setDefaultStyleSheet(
            f"p, ul, ol {{ margin-top: {gap}px; margin-bottom: 0 }} li {{ margin-top: 2px }}"
            f"p, li {{ line-height: 115% }} strong {{ font-weight: 600 }}"
            f"{_colour_rules(style.theme)}"
        )

        def plain(name: str) -> str:
            return Text((number(name),), ()).plain(str)

        def formula(wanted: TextFormula) -> str:
            shapes = with_room_for(wanted, plain), with_room_for(wanted)
            if not (ready := next((each for each in shapes if setting_of(each).done()), None)):
                return "…"
            picture = picture_of(ready, style, max(width - 2, 1))
            if picture is None:
                return f"<code>{html.escape(wanted.filled(plain))}</code>"
            name = f"formula:{len(self._pictures)}"
            self._pictures[name] = wanted, picture, list(map(plain, wanted.names))
            tag = f'<img src="{name}" {_size_of_blank(picture, QFontMetricsF(font))}>'
            return (
                f'</p><p align="center" style="line-height: 100%">{tag}</p><p>'
                if wanted.display
                else tag
            )

        markup = text.html(formula, number).replace("<p>\n", "<p>").replace("\n</p>", "</p>")
        self.setHtml(_BEFORE_PUNCTUATION.sub(self._with_punctuation, markup.replace("<p></p>", "")))
        self.setTextWidth(width)

    def _with_punctuation(self, found: re.Match[str]) -> str:
        """Qt may break a line after any image, so a formula's blank holds the comma after it."""
        name, width, rest, self._punctuation[found[1]] = found.groups()
        extra = QFontMetricsF(self.defaultFont()).horizontalAdvance(found[4])
        return f'<img src="{name}" width="{int(width) + math.ceil(extra)}"{rest}'

    def paint(self, painter: QPainter, colour: str) -> None:
        context = QAbstractTextDocumentLayout.PaintContext()
        palette = QPalette()
        palette.setColor(QPalette.ColorRole.Text, QColor(colour))
        context.palette = palette
        self.documentLayout().draw(painter, context)
        font = self._theme.font(bold=True)
        for position, name in self._blanks():
            _, picture, numbers = self._pictures[name]
            corner = self.baseline_at(position) - QPointF(0, picture.above)
            painter.drawImage(corner, picture.image)
            if marks := self._punctuation.get(name):
                end = QPointF(picture.image.deviceIndependentSize().width(), picture.above)
                painter.setFont(self.defaultFont())
                painter.setPen(QColor(colour))
                painter.drawText(corner + end, marks)
            for slot, text in zip(picture.slots, numbers, strict=False):
                write_in_slot(painter, slot.translated(corner), text, font, self._theme.risk)

    def _blanks(self) -> Iterator[tuple[int, str]]:
        cursor = self.find(_OBJECT, QTextCursor(self))
        while not cursor.isNull():
            if (name := cursor.charFormat().toImageFormat().name()) in self._pictures:
                yield cursor.selectionStart(), name
            cursor = self.find(_OBJECT, cursor)

    def formulas(self) -> list[tuple[int, TextFormula]]:
        """Returns the formulas that have been set, each after its position in the text."""
        return [(position, self._pictures[name][0]) for position, name in self._blanks()]

    def boxes(self, start: int, end: int) -> tuple[QRectF, ...]:
        """Returns the boxes round these letters of one paragraph, with one box for each line."""
        block, boxes = self.findBlock(start), []
        corner, layout = self.documentLayout().blockBoundingRect(block).topLeft(), block.layout()
        for line in map(layout.lineAt, range(layout.lineCount())):
            first = max(start - block.position(), line.textStart())
            last = min(end - block.position(), line.textStart() + line.textLength())
            if first < last:
                left, right = (line.cursorToX(at)[0] for at in (first, last))  # type: ignore[index]
                box = QRectF(left, line.y(), right - left, line.ascent() + self._theme.px(3))
                boxes.append(box.translated(corner))
        return tuple(boxes)

    def baseline_at(self, letter: int) -> QPointF:
        """Returns where the letter at this position in the text begins, on its baseline."""
        block = self.findBlock(letter)
        position = letter - block.position()
        corner = self.documentLayout().blockBoundingRect(block).topLeft()  # this lays it out
        line = block.layout().lineForTextPosition(position)
        if not line.isValid():  # as in a text that is empty or has no width
            return corner
        left: float = line.cursorToX(position)[0]  # type: ignore[index]
        return QPointF(round(corner.x() + left), round(corner.y() + line.y() + line.ascent()))
