"""The key to whatever is on the plane."""

import functools
import math
from collections.abc import Iterator
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen, QPixmap

from slt_core.backdrop import Stroke
from slt_core.comparison import caption, rival_scenes
from slt_core.picture import Picture
from slt_core.pipeline import Result
from slt_core.scene import BINARY_NAMES, Scene
from slt_core.wording import figure
from slt_gui.plots.marks import marker_of, pen_of
from slt_gui.style.markers import Marker
from slt_gui.style.theme import Theme

_FONT, _ROW, _KEY, _PAD, _WIDEST = 12, 17, 30, 5, 170
_BESIDE_FROM, _INSIDE_FROM, _TWO_ROWS_FROM = 190, 540, 420


@dataclass(frozen=True)
class Entry:
    text: str
    key: Marker | Stroke | None
    """None stands for hatching."""


def class_entries(scene: Scene) -> Iterator[Entry]:
    for label in scene.sample.points.classes().tolist():
        yield Entry(scene.class_names[label], Marker("point", label))


def overlay_entries(result: Result, picture: Picture | None, theme: Theme) -> Iterator[Entry]:
    rivals = () if result.scene.side_by_side else rival_scenes(result.scene)
    overlays, fit, strokes = result.scene.overlays, result.fit, theme.palette.strokes
    lines = picture.lines if picture else {}
    if "boundary" in lines:
        yield Entry(caption(result.scene.learner) if rivals else "boundary", strokes["boundary"])
    for rival, stroke in zip(rivals, theme.rival_strokes, strict=False):
        yield Entry(caption(rival.learner), stroke)
    if picture and picture.eta:
        yield Entry("shading: the true η", Stroke(int(theme.palette.shades[1, -1]), 9))
    if picture and picture.density is not None:
        yield Entry("density", Stroke(QColor(theme.muted).rgba() & 0x77FFFFFF, 9))
    if "margins" in lines and fit and fit.margin_level:
        text = f"margin ±{figure(fit.margin_level)}"
        if result.geometry:
            text += f", width {figure(2 * fit.margin_level / result.geometry.weight_norm, 2)}"
        yield Entry(text, strokes["margins"])
    if "bayes" in lines:
        yield Entry("Bayes boundary", strokes["bayes"])
    if fit and picture and picture.best_classes is not None:
        yield Entry("differs from Bayes", None)
    marks = [m for m in fit.marks if m.overlay in overlays and len(m.xy)] if fit else []
    for legend, mark in {mark.legend: mark for mark in marks}.items():
        yield Entry(legend, marker_of(mark, 8) or Stroke(QColor(theme.muted).rgba(), 2.0))
    if "errors" in overlays and result.training_error:
        yield Entry("training error", Marker("error"))
    if "holdout" in overlays and len(result.scene.sample.holdout):
        yield Entry(
            "hold-out point", Marker("holdout", int(result.scene.sample.holdout.labels.min()))
        )


def legend_room(scene: Scene, canvas: QSize, theme: Theme, *, ghosts: bool) -> tuple[int, int]:
    """What the plane gives up to its right, and underneath. A large one has the legend inside.

    It does not depend on the fit, so that the plane stays still while entries come and go.
    """
    px, spare = theme.px, canvas.width() - canvas.height()
    if "legend" not in scene.overlays:
        return 0, 0
    if spare >= px(_BESIDE_FROM):
        return max(2 * px(_WIDEST) - spare, 0), 0  # the plane is centred in what is left
    if min(canvas.width(), canvas.height()) >= px(_INSIDE_FROM):
        return 0, 0
    named = len(scene.class_names) * (scene.class_names != BINARY_NAMES)
    rows = 2 + (canvas.width() < px(_TWO_ROWS_FROM)) + ghosts + min(math.ceil(named / 4), 2)
    return 0, px(_ROW) * rows + 2


@dataclass(frozen=True)
class Legend:
    entries: tuple[Entry, ...]
    theme: Theme
    strip: int = 0
    """A width to flow across, as lines of text do. 0 makes a boxed column."""

    def _placed(self) -> Iterator[tuple[Entry, str, QRectF]]:
        metrics, px = QFontMetricsF(self.theme.font(_FONT)), self.theme.px
        inset, widest = (0, px(_WIDEST - 30)) if self.strip else (px(_PAD), px(_WIDEST))
        corner = QPointF(inset, inset)
        for entry in self.entries:
            text = metrics.elidedText(entry.text, Qt.TextElideMode.ElideRight, widest)
            size = QSizeF(int(metrics.horizontalAdvance(text)) + px(_KEY + 2), px(_ROW))
            if corner.x() > inset and corner.x() + size.width() > self.strip:
                corner = QPointF(inset, corner.y() + size.height())
            yield entry, text, QRectF(corner, size)
            corner = corner + QPointF(size.width() + px(4), 0)

    def size(self) -> QSizeF:
        cells, inset = (
            [cell for _, _, cell in self._placed()],
            self.theme.px(_PAD) * (not self.strip),
        )
        right, bottom = (max(map(edge, cells), default=0) for edge in (QRectF.right, QRectF.bottom))
        return QSizeF(right + inset, bottom + inset)

    def paint(self, painter: QPainter, corner: QPointF) -> None:
        theme, px, paper = self.theme, self.theme.px, QColor(self.theme.paper)
        paper.setAlphaF(0.88)
        painter.setPen(Qt.PenStyle.NoPen if self.strip else QPen(QColor(theme.line), 1))
        painter.setBrush(paper)
        painter.drawRoundedRect(QRectF(corner, self.size()).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4)
        painter.setFont(theme.font(_FONT))
        for entry, text, cell in self._placed():
            painter.save()
            painter.translate(corner + QPointF(cell.left() + px(12), cell.center().y()))
            self._paint_key(painter, entry.key)
            painter.setPen(QColor(theme.ink))
            painter.drawText(QPointF(px(_KEY - 15), px(4.4)), text)
            painter.restore()

    def _paint_key(self, painter: QPainter, key: Marker | Stroke | None) -> None:
        px = self.theme.px
        if isinstance(key, Marker):
            key.paint(painter, 3.8 * self.theme.zoom, self.theme)
        elif key:
            painter.setPen(pen_of(key, self.theme))
            painter.drawLine(QPointF(-px(10), 0), QPointF(px(10), 0))
        else:
            painter.setPen(QPen(QColor(self.theme.error), 1))
            for x in range(-px(10), px(4), px(4)):
                painter.drawLine(QPointF(x, px(4)), QPointF(x + px(8), -px(4)))


@functools.lru_cache(maxsize=8)
def legend_pixmap(legend: Legend, ratio: float) -> QPixmap:
    pixmap = QPixmap((legend.size() * ratio).toSize())
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        legend.paint(painter, QPointF())
    return pixmap
