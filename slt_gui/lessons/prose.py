"""Lesson text, laid out with its formulas and live numbers."""

import functools
import html
import logging
import math
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QByteArray, QRectF, QSize, Qt, QUrl, Signal
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QFontMetricsF,
    QImage,
    QPainter,
    QPaintEvent,
    QPalette,
    QResizeEvent,
    QTextDocument,
)
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QSizePolicy, QWidget

from slt_core.lessons.text import Formula, Text, parse_text
from slt_gui.style.theme import Theme, theme

log = logging.getLogger(__name__)

_typesetter = ThreadPoolExecutor(1, "lesson formulas")
_FORMULA_SCALE = 1.14  # the formulas' serif face looks smaller than the text's
_SET_AT = 100.0
_LARGEST = 80 * _SET_AT


def _typeset(formula: Formula) -> bytes:
    """As SVG, with its baseline at y = 0. Empty if it cannot be set."""
    import ziamath

    ziamath.config.svg2 = False  # QtSvg does not know <symbol>
    try:
        return str(ziamath.Latex(formula.latex, _SET_AT, inline=not formula.display).svg()).encode()
    except Exception as error:  # the typesetter has no exception of its own
        log.info("Cannot typeset %r: %r", formula.latex, error)
        return b""


@functools.lru_cache(maxsize=2048)
def _setting(formula: Formula) -> Future[bytes]:
    return _typesetter.submit(_typeset, formula)


def prepare(texts: Iterable[Text]) -> list[Future[bytes]]:
    """Starts on their formulas, which are slow to set."""
    return [_setting(formula) for text in texts for formula in text.formulas]


@dataclass(frozen=True)
class Style:
    look: Theme
    size: float
    ratio: float
    """Pixels of a formula's image to one of the page."""


@functools.lru_cache(maxsize=256)
def _picture(formula: Formula, style: Style, room: int) -> QImage | None:
    svg = _setting(formula).result()
    renderer = QSvgRenderer(QByteArray(svg)) if svg else None
    box = renderer.viewBoxF() if renderer else QRectF()
    if not renderer or box.isEmpty() or max(box.width(), box.height()) > _LARGEST:
        return None
    scale = min(style.look.px(style.size) * _FORMULA_SCALE / _SET_AT, room / box.width())
    above, below = -box.top() * scale, box.bottom() * scale
    if not formula.display:
        # Qt centres an image a quarter of the x-height above the baseline; pad it to suit.
        lift = QFontMetricsF(style.look.font(style.size)).xHeight() / 4
        half = math.ceil(max(above - lift, below + lift))
        above, below = half + lift, half - lift
    size = QSize(math.ceil(box.width() * scale), math.ceil(above + below))
    image = QImage(size * style.ratio, QImage.Format.Format_ARGB32_Premultiplied)
    if image.isNull():
        return None
    image.setDevicePixelRatio(style.ratio)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        top = above + box.top() * scale
        renderer.render(painter, QRectF(0, top, box.width() * scale, box.height() * scale))
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
        painter.fillRect(image.rect(), QColor(style.look.ink))
    return image


class Passage(QTextDocument):
    """It knows no resource but its own formulas, so nothing is ever read or fetched."""

    def __init__(self) -> None:
        super().__init__()
        self.setDocumentMargin(0)
        self.setUndoRedoEnabled(False)

    def loadResource(self, _kind: int, _name: QUrl | str) -> Any:
        return None

    def write(self, text: Text, number: Callable[[str], str], style: Style, width: int) -> None:
        """`number` gives HTML. A formula that is not set yet is left as a gap."""
        self.clear()
        self.setDefaultFont(style.look.font(style.size))
        self.setIndentWidth(style.look.px(style.size * 1.3))
        gap = style.look.px(style.size * 0.6)
        self.setDefaultStyleSheet(
            f"p, ul, ol {{ margin-top: {gap}px; margin-bottom: 0 }} li {{ margin-top: 2px }}"
            "p, li { line-height: 112% } strong { font-weight: 600 }"
        )
        images: list[QImage] = []

        def formula(wanted: Formula) -> str:
            if not _setting(wanted).done():
                return "…"
            if (image := _picture(wanted, style, max(width - 2, 1))) is None:
                return f"<code>{html.escape(wanted.latex)}</code>"
            images.append(image)
            size = image.deviceIndependentSize().toSize()
            tag = (
                f'<img src="formula:{len(images)}" width="{size.width()}" height="{size.height()}"'
            )
            if wanted.display:
                return f'</p><p align="center" style="line-height: 100%">{tag}></p><p>'
            return f'{tag} style="vertical-align: middle">'

        markup = text.html(formula, number).replace("<p>\n", "<p>").replace("\n</p>", "</p>")
        self.setHtml(markup.replace("<p></p>", ""))
        for position, image in enumerate(images, 1):
            self.addResource(self.ResourceType.ImageResource, QUrl(f"formula:{position}"), image)
        self.markContentsDirty(0, self.characterCount())
        self.setTextWidth(width)

    def paint(self, painter: QPainter, colour: str) -> None:
        context = QAbstractTextDocumentLayout.PaintContext()
        palette = QPalette()
        palette.setColor(QPalette.ColorRole.Text, QColor(colour))
        context.palette = palette
        self.documentLayout().draw(painter, context)


def number_markup(text: str, colour: str) -> str:
    return f'<span style="color: {colour}; font-weight: 600">{html.escape(text)}</span>'


class Prose(QWidget):
    """As high as its text needs."""

    _typeset = Signal()

    def __init__(self, size: float) -> None:
        super().__init__()
        self._size, self._passage = size, Passage()
        self._text = parse_text("")
        self._numbers: dict[str, str] = {}
        self._stale = False
        self._jobs: list[Future[bytes]] = []
        self.ready = True
        """Its formulas are in place."""
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._typeset.connect(self._write, Qt.ConnectionType.QueuedConnection)

    @property
    def plain(self) -> str:
        return self._text.plain(self._numbers.__getitem__)

    def show_text(self, source: str, number: Callable[[str], str], *, stale: bool) -> None:
        text = parse_text(source)
        numbers = {name: number(name) for name in text.names}
        stale = stale and bool(numbers)
        if (text, numbers, stale) == (self._text, self._numbers, self._stale):
            return
        if text != self._text:
            self._jobs = prepare([text])
            for job in [job for job in self._jobs if not job.done()]:
                job.add_done_callback(self._announce)
        self._text, self._numbers, self._stale = text, numbers, stale
        self.setAccessibleName(self.plain)
        self._write()

    def _announce(self, _job: Future[bytes]) -> None:
        try:
            if all(job.done() for job in self._jobs):
                self._typeset.emit()
        except RuntimeError:
            log.debug("A formula was typeset after its window had closed")

    def _write(self) -> None:
        look = theme()
        self.ready = all(job.done() for job in self._jobs)
        colour = look.bound if self._stale else look.risk
        self._passage.write(
            self._text,
            lambda name: number_markup(self._numbers[name], colour),
            Style(look, self._size, self.devicePixelRatioF()),
            self.width(),
        )
        self.setFixedHeight(math.ceil(self._passage.size().height()))
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != self._passage.textWidth():
            self._write()

    def paintEvent(self, _event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._passage.paint(painter, theme().ink)
