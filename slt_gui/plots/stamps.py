"""Markers at many places: as shapes for a page, sprites for the screen, or dots for a crowd."""

import functools
import math
from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QLineF, Qt
from PySide6.QtGui import QImage, QPainter, QPixmap

from slt_core.arrays import Floats, Ints, Pixels
from slt_gui.plots.batches import Batch, polygon
from slt_gui.plots.viewport import Viewport
from slt_gui.style.markers import Marker
from slt_gui.style.theme import Theme

CROWD = 8000
"""Above this many points, each is a dot: shapes would be too small to tell apart."""


def point_radius(n: int, side: float, theme: Theme) -> float:
    """Smaller as the points get denser, in steps, so that sprites are seldom redrawn."""
    radius = 4.6 * min(1.0, (side / 560) ** 0.5 * (400 / max(n, 1)) ** 0.25)
    return max(round(radius * 4) / 4, 1.75) * theme.zoom


def as_image(pixels: Pixels, *, opaque: bool = True) -> QImage:
    """A view of the array, which must outlive it."""
    kind = QImage.Format.Format_RGB32 if opaque else QImage.Format.Format_ARGB32_Premultiplied
    return QImage(pixels.data, pixels.shape[1], pixels.shape[0], kind)


class Stamper:
    def __init__(
        self, painter: QPainter, viewport: Viewport, n: int, theme: Theme, *, vector: bool = False
    ) -> None:
        """`n`, the number of points in the scene, sets the size of the markers."""
        self.painter, self.viewport, self.theme, self.vector = painter, viewport, theme, vector
        self.crowded = n > CROWD
        self.radius = point_radius(n, viewport.side, theme)

    def stamp(
        self, xy: Floats, markers: Sequence[Marker], which: Ints | None = None, radius: float = 0
    ) -> None:
        """Draw markers[which[i]] at each place, in order. A `radius` keeps its shape in a crowd."""
        if not len(xy):
            return
        (xs, ys), rect = self.viewport.to_screen(xy), self.viewport.rect.adjusted(-9, -9, 9, 9)
        which = np.zeros(len(xy), np.int64) if which is None else which
        seen = (xs > rect.left()) & (xs < rect.right()) & (ys > rect.top()) & (ys < rect.bottom())
        if not seen.all():
            xs, ys, which = xs[seen], ys[seen], which[seen]
        if self.crowded and not radius and len(xs) > CROWD // 8:
            self._dots(xs, ys, markers, which)
        elif self.vector:
            self._shapes(xs, ys, markers, which, radius or self.radius)
        elif len(xs):
            self._sprites(xs, ys, tuple(markers), which, radius or self.radius)

    def line(self, xy: Floats) -> None:
        """With the painter's pen. On screen as separate pieces, since joins are slow."""
        xs, ys = self.viewport.to_screen(xy)
        if self.vector:
            self.painter.drawPolyline(polygon(xs, ys))
            return
        pen, pieces = (
            self.painter.pen(),
            Batch(QLineF, np.column_stack([xs[:-1], ys[:-1], xs[1:], ys[1:]])),
        )
        pen.setCapStyle(Qt.PenCapStyle.SquareCap)
        self.painter.setPen(pen)
        self.painter.drawLines(*pieces.arguments())

    def _shapes(
        self, xs: Floats, ys: Floats, markers: Sequence[Marker], which: Ints, radius: float
    ) -> None:
        for x, y, index in zip(xs.tolist(), ys.tolist(), which.tolist(), strict=True):
            self.painter.translate(x, y)
            markers[index].paint(self.painter, radius, self.theme)
            self.painter.translate(-x, -y)

    def _sprites(
        self, xs: Floats, ys: Floats, markers: tuple[Marker, ...], which: Ints, radius: float
    ) -> None:
        ratio = self.painter.device().devicePixelRatioF()
        atlas = _atlas(markers, radius, ratio, self.theme)
        cell, table = atlas.height(), np.empty((len(xs), 10))
        table[:] = 0, 0, 0, 0, cell, cell, 1 / ratio, 1 / ratio, 0, 1
        table[:, 0], table[:, 1] = np.round(xs * ratio) / ratio, np.round(ys * ratio) / ratio
        table[:, 2] = which * cell
        fragments = Batch(QPainter.PixmapFragment, table)
        self.painter.save()
        self.painter.setRenderHints(self.painter.renderHints(), False)  # keeps Qt's fast path
        self.painter.drawPixmapFragments(*fragments.arguments(), atlas)
        self.painter.restore()

    def _dots(self, xs: Floats, ys: Floats, markers: Sequence[Marker], which: Ints) -> None:
        rect = self.viewport.rect.adjusted(-10, -10, 14, 14)
        size = int(rect.width())
        pixels = np.zeros((size, size), np.uint32)
        cells = (ys - rect.top() - 0.5).astype(int) * size + (xs - rect.left() - 0.5).astype(int)
        colours = np.array([m.colour(self.theme).rgba() for m in markers], np.uint32)[which]
        # Marks on points leave most of each dot showing.
        for offset in (0, 1, size, size + 1) if markers[0].kind == "point" else (0,):
            pixels.ravel()[cells + offset] = colours
        self.painter.drawImage(rect, as_image(pixels, opaque=False))


@functools.lru_cache(maxsize=64)
def _atlas(markers: tuple[Marker, ...], radius: float, ratio: float, theme: Theme) -> QPixmap:
    reach = 1.5 * radius + 1 if markers[0].kind in ("point", "holdout") else 2.1 * radius + 1.5
    cell = 2 * math.ceil(reach * ratio)
    atlas = QPixmap(cell * len(markers), cell)
    atlas.fill(Qt.GlobalColor.transparent)
    with QPainter(atlas) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for i, marker in enumerate(markers):
            painter.resetTransform()
            painter.translate(cell * (i + 0.5), cell / 2)
            painter.scale(ratio, ratio)
            marker.paint(painter, radius, theme)
    return atlas
