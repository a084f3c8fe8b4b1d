"""How each kind of layer is painted, on the screen and on a page."""

import functools
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from slt_core import figure
from slt_core.arrays import Floats, Pixels
from slt_core.figure import Band, Bars, Colour, Curve, Dots, Guide, Heat, Layer, Regions, Shapes
from slt_core.geometry import Box
from slt_gui.plots.batches import Batch, broken_line, polygon
from slt_gui.plots.chart_axes import Plot
from slt_gui.plots.stamps import Stamper, as_image
from slt_gui.plots.viewport import Viewport
from slt_gui.style.markers import Marker
from slt_gui.style.theme import Theme

_BAND_OPACITY = 0.18


@dataclass(frozen=True)
class Easel:
    painter: QPainter
    theme: Theme
    vector: bool = False
    """Whole paths and shapes, for a file; the screen gets what is quickest."""

    def tint(self, colour: Colour, opacity: float = 1.0) -> QColor:
        tint = self.theme.colour(colour)
        tint.setAlphaF(opacity)
        return tint

    def pen(self, colour: Colour, width: float, dashed: bool = False, opacity: float = 1.0) -> QPen:
        pen = QPen(self.tint(colour, opacity), width * self.theme.zoom)
        pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        if dashed:
            pen.setDashPattern([3, 3])
        return pen

    def fill(self, colour: QColor) -> None:
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(colour)


@functools.singledispatch
def paint_layer(layer: Layer, plot: Plot, easel: Easel) -> None:
    """Handles are the view's to draw."""


def _batch(kind: type, *columns: Floats) -> Batch:
    table = np.column_stack(columns)
    return Batch(kind, table[np.isfinite(table).all(axis=1)])


@paint_layer.register
def _curve(curve: Curve, plot: Plot, easel: Easel) -> None:
    xs, ys = plot.xs(curve.x), plot.ys(curve.y)
    if np.isfinite(xs + ys).sum() < 2:
        return
    pen = easel.pen(curve.colour, curve.width, curve.dashed, curve.opacity)
    if easel.vector or curve.dashed:
        easel.painter.strokePath(broken_line(xs, ys), pen)
        return
    # Separate segments are twenty times faster than a thick path.
    if curve.opacity < 1:
        pen.setCapStyle(Qt.PenCapStyle.FlatCap)
    easel.painter.setPen(pen)
    if len(segments := _batch(QLineF, xs[:-1], ys[:-1], xs[1:], ys[1:])):
        easel.painter.drawLines(*segments.arguments())


@paint_layer.register
def _dots(dots: Dots, plot: Plot, easel: Easel) -> None:
    xs, ys, rect = plot.xs(dots.x), plot.ys(dots.y), plot.rect.adjusted(-1, -1, 1, 1)
    seen = (xs >= rect.left()) & (xs <= rect.right()) & (ys >= rect.top()) & (ys <= rect.bottom())
    paint_dots(dots, xs[seen], ys[seen], easel)


def paint_dots(dots: Dots, xs: Floats, ys: Floats, easel: Easel) -> None:
    """In the style of `dots`, at these pixels."""
    painter, radius = easel.painter, dots.size * easel.theme.zoom / 2
    if not len(xs):
        return
    if dots.shape != "dot":
        side = int(max(xs.max(), ys.max())) + 1
        pixels = Viewport(Box(side / 2, -side / 2, side / 2), 0, 0, side)
        marker = Marker(dots.shape, dots.colour if isinstance(dots.colour, int) else 0)
        stamper = Stamper(painter, pixels, 0, easel.theme, vector=easel.vector)
        stamper.stamp(np.column_stack([xs, -ys]), [marker], radius=radius)
    elif easel.vector:
        easel.fill(easel.tint(dots.colour, dots.opacity))
        for x, y in zip(xs.tolist(), ys.tolist(), strict=True):
            painter.drawEllipse(QPointF(x, y), 0.9 * radius, 0.9 * radius)
    else:
        pen = easel.pen(dots.colour, 0.9 * dots.size, opacity=dots.opacity)
        pen.setCapStyle(Qt.PenCapStyle.RoundCap)
        painter.setPen(pen)
        painter.drawPoints(polygon(xs, ys))


@paint_layer.register
def _bars(bars: Bars, plot: Plot, easel: Easel) -> None:
    edges, tops = plot.xs(bars.edges), plot.ys(bars.tops)
    bottoms = np.nan_to_num(plot.ys(bars.bottoms), nan=plot.rect.bottom())
    widths = np.diff(edges)
    gaps = np.where(widths > 3, 0.08 * widths, 0)
    heights = np.where(tops == bottoms, np.nan, abs(bottoms - tops))
    rects = _batch(QRectF, edges[:-1] + gaps, np.minimum(tops, bottoms), widths - 2 * gaps, heights)
    easel.fill(easel.tint(bars.colour))
    if len(rects):
        easel.painter.drawRects(*rects.arguments())


@paint_layer.register
def _band(band: Band, plot: Plot, easel: Easel) -> None:
    xs = plot.xs(np.concatenate([band.x, band.x[::-1]]))
    ys = plot.ys(np.concatenate([band.low, band.high[::-1]]))
    known = np.isfinite(xs + ys)
    if known.any():
        easel.fill(easel.tint(band.colour, _BAND_OPACITY))
        easel.painter.drawPolygon(polygon(xs[known], ys[known]))


@paint_layer.register
def _shapes(shapes: Shapes, plot: Plot, easel: Easel) -> None:
    if np.isfinite(shapes.x).sum() > 2:
        path = broken_line(plot.xs(shapes.x), plot.ys(shapes.y))
        easel.painter.fillPath(path, easel.tint(shapes.colour, shapes.opacity))


@functools.lru_cache(maxsize=32)
def _ramp(colour: Colour, theme: Theme) -> Pixels:
    paper, full = (np.array(each.getRgb()) for each in (QColor(theme.paper), theme.colour(colour)))
    mixed = (paper + np.linspace(0, 1, 256)[:, None] * (full - paper)).round()
    ramp: Pixels = (mixed @ [1 << 16, 1 << 8, 1, 1 << 24]).astype(np.uint32)
    return ramp


@paint_layer.register
def _heat(heat: Heat, plot: Plot, easel: Easel) -> None:
    shares = (heat.values - heat.levels[0]) / (heat.levels[1] - heat.levels[0] or 1)
    steps = (np.nan_to_num(shares).clip(-1, 1) * 255).astype(int)
    pixels = _ramp(heat.colour, easel.theme)[steps.clip(0)]
    if heat.below is not None:
        pixels = np.where(steps < 0, _ramp(heat.below, easel.theme)[abs(steps)], pixels)
    pixels[np.isnan(shares)] = 0
    if easel.vector:  # readers smooth an image whatever it asks, which would blur few cells
        pixels = pixels.repeat(600 // len(pixels) + 1, 0).repeat(600 // pixels.shape[1] + 1, 1)
    _paint_cells(pixels, heat.extent, plot, easel, smooth=False)


@paint_layer.register
def _regions(regions: Regions, plot: Plot, easel: Easel) -> None:
    shades = easel.theme.palette.shades
    levels = (np.clip(regions.depth, 0, 1) * (shades.shape[1] - 1)).astype(int)
    pixels = shades.take(regions.classes * shades.shape[1] + levels, mode="wrap")
    pixels[regions.classes < 0] = 0
    _paint_cells(pixels, regions.extent, plot, easel, smooth=True)


def _paint_cells(
    pixels: Pixels, extent: tuple[float, ...], plot: Plot, easel: Easel, *, smooth: bool
) -> None:
    left, right, bottom, top = extent
    upright = np.ascontiguousarray(pixels[::-1])
    easel.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, smooth)
    target = QRectF(plot.point(left, top), plot.point(right, bottom))
    easel.painter.drawImage(target, as_image(upright, opaque=False).copy())


def _guide_pen(guide: Guide, easel: Easel) -> QPen:
    return easel.pen(guide.colour, 1.5 if guide.dashed else 2, guide.dashed)


@paint_layer.register
def _guide(guide: Guide, plot: Plot, easel: Easel) -> None:
    rect, at = plot.rect, float((plot.xs if guide.upright else plot.ys)(guide.value))
    if np.isfinite(at):
        easel.painter.setPen(_guide_pen(guide, easel))
        upright = QLineF(at, rect.top(), at, rect.bottom())
        easel.painter.drawLine(
            upright if guide.upright else QLineF(rect.left(), at, rect.right(), at)
        )


@paint_layer.register
def _labels(labels: figure.Labels, plot: Plot, easel: Easel) -> None:
    easel.painter.setFont(easel.theme.font(labels.size))
    easel.painter.setPen(easel.tint(labels.colour))
    for x, y, text in zip(plot.xs(labels.x), plot.ys(labels.y), labels.texts, strict=True):
        if np.isfinite(x + y):
            room = QRectF(x - 300, y - 50, 600, 100)
            easel.painter.drawText(room, Qt.AlignmentFlag.AlignCenter, text)


def paint_key(layer: Layer, centre: QPointF, easel: Easel) -> None:
    """The layer's sample in a legend."""
    arm = QPointF(easel.theme.px(8), 0)
    if isinstance(layer, Dots):
        key = Dots(layer.x, layer.y, min(max(layer.size, 7), 9), layer.shape, colour=layer.colour)
        paint_dots(key, np.array([centre.x()]), np.array([centre.y()]), easel)
    elif isinstance(layer, Curve | Guide):
        width = max(layer.width, 1.5) if isinstance(layer, Curve) else 1.5
        easel.painter.setPen(easel.pen(layer.colour, width, layer.dashed))
        easel.painter.drawLine(QLineF(centre - arm, centre + arm))
    else:
        corner = QPointF(easel.theme.px(7), easel.theme.px(5))
        opacity = layer.opacity if isinstance(layer, Shapes) else 1.0
        easel.fill(easel.tint(layer.colour, _BAND_OPACITY if isinstance(layer, Band) else opacity))
        easel.painter.drawRect(QRectF(centre - corner, centre + corner))
