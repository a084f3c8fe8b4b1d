"""Typeset mathematics. The typesetting is slow, so it happens on a thread of its own."""

import functools
import logging
import math
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor

from PySide6.QtCore import QByteArray, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QWidget

from slt_gui.style.theme import current_theme

log = logging.getLogger(__name__)

typesetter = ThreadPoolExecutor(1, "formulas")
_GAP = 5


def latex_svg(latex: str, size: float, colour: str | None = None, *, inline: bool = False) -> bytes:
    """For the `typesetter`'s thread."""
    import ziamath

    ziamath.config.svg2 = False  # QtSvg does not know <symbol>
    return str(ziamath.Latex(latex, size=size, color=colour, inline=inline).svg()).encode()


typeset = functools.lru_cache(maxsize=256)(latex_svg)


class Formula(QWidget):
    """Lines of LaTeX, centred, and shrunk if they are too wide."""

    _typeset = Signal(object)

    def __init__(self, size: float = 16) -> None:
        super().__init__()
        self._size = current_theme().px(size)
        self._lines: Sequence[str] = ()
        self._job: Future[list[bytes]] | None = None
        self._renderers: list[QSvgRenderer] = []
        self._pixmap: QPixmap | None = None
        self._typeset.connect(self._take, Qt.ConnectionType.QueuedConnection)

    @property
    def ready(self) -> bool:
        return self._job is None

    def show_latex(self, lines: Sequence[str]) -> None:
        if lines == self._lines:
            return
        self._lines, self._renderers, self._pixmap = lines, [], None
        self.setAccessibleName("; ".join(lines))
        self.update()
        size, ink = self._size, current_theme().ink
        self._job = typesetter.submit(lambda: [typeset(line, size, ink) for line in lines])
        self._job.add_done_callback(self._announce)

    def _announce(self, job: Future[list[bytes]]) -> None:
        try:
            self._typeset.emit(job)
        except RuntimeError:
            log.debug("A formula was typeset after its window had closed")

    def _take(self, job: Future[list[bytes]]) -> None:
        if job is self._job:
            self._job, self._pixmap = None, None
            self._renderers = [QSvgRenderer(QByteArray(svg)) for svg in job.result()]
            self.setFixedHeight(
                math.ceil(sum(r.viewBoxF().height() + _GAP for r in self._renderers))
            )
            self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        ratio = self.devicePixelRatioF()
        if not self._pixmap or self._pixmap.size() != self.size() * ratio:
            self._pixmap = self._render(ratio)
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._pixmap)

    def _render(self, ratio: float) -> QPixmap:
        pixmap, top = QPixmap(self.size() * ratio), 0.0
        pixmap.setDevicePixelRatio(ratio)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            for renderer in self._renderers:
                natural = renderer.viewBoxF().size()
                target = QRectF(QPointF(), natural * min(1.0, self.width() / natural.width()))
                target.moveCenter(QPointF(self.width() / 2, top + (natural.height() + _GAP) / 2))
                renderer.render(painter, target)
                top += natural.height() + _GAP
        return pixmap
