"""This module draws the trials' ghosts and the rounded line, which lie under the points."""

from __future__ import annotations

import functools
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from slt_core.bounds import Target
from slt_core.common.arrays import Floats, Pixels
from slt_core.data.geometry import Box
from slt_core.experiments.ghosts import OUTLINED, Ghosts
from slt_core.pipeline import Result
from slt_core.regions.pixels import Stroke
from slt_core.rules.functions import Affine
from slt_gui.plots.legend import ColourScale, Entry
from slt_gui.plots.pens import blend, pen_of, tint
from slt_gui.plots.plane.viewport import Viewport, box_extent
from slt_gui.plots.qt_arrays import as_image, as_pixels, polygon
from slt_gui.style.theme import Theme

if TYPE_CHECKING:
    from slt_gui.plots.view import ItemPool

_SIDE, _LARGEST_SIDE = 1000, 2400
_DEEPEST_TINT, _LINE_OPACITY = 0.38, 0.6
_SMOOTH = Qt.TransformationMode.SmoothTransformation


@dataclass(frozen=True, eq=False)
class GhostImage:
    """The boundaries of many trials and the places where they disagree, ready for the screen."""

    ghosts: Ghosts
    image: QImage
    """Transparent, and covering the ghosts' box."""


def render_ghosts(ghosts: Ghosts, theme: Theme) -> GhostImage:
    """Is meant for a worker thread, like the painting of any other boundary on screen."""
    image, viewport = _disagreement(ghosts, theme), Viewport(ghosts.box, 0, 0, _SIDE)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(tint("risk", theme, _LINE_OPACITY), 1))  # a wider pen is far slower
        for line in ghosts.lines:
            painter.drawPolyline(polygon(*viewport.to_screen(line)))
    return GhostImage(ghosts, image)


def _disagreement(ghosts: Ghosts, theme: Theme) -> QImage:
    opacity = (2 * ghosts.disagreement()[::-1, :, None]).clip(max=1) * _DEEPEST_TINT
    channels = (opacity * QColor(theme.error).getRgb()).astype(np.uint32)
    pixels = (channels @ [1 << 16, 1 << 8, 1, 1 << 24]).astype(np.uint32)
    return as_image(pixels, opaque=False).scaled(_SIDE, _SIDE, mode=_SMOOTH)


@functools.lru_cache(maxsize=1)
def _scaled(shown: GhostImage, side: int) -> Pixels:
    return as_pixels(shown.image.scaled(side, side, mode=_SMOOTH))


@functools.lru_cache(maxsize=4)
def _disagreement_scale(theme: Theme) -> ColourScale:
    colours = blend(QColor(theme.error), np.linspace(0, _DEEPEST_TINT, 32), theme)
    return ColourScale((tuple(colours.tolist()),), "0", "½")


@dataclass(frozen=True)
class HighlightSnapshot:
    """What the window points out at one moment. It is frozen, so that a worker may have it."""

    ghosts: GhostImage | None = None
    bound: str = ""

    def entries(self, result: Result, theme: Theme) -> Iterator[Entry]:
        if self.ghosts:
            count = self.ghosts.ghosts.count
            outlined = f"{min(count, OUTLINED)} trials' boundaries"
            yield Entry(outlined, Stroke(QColor(theme.risk).rgba(), 1))
            yield Entry(f"{count} fits disagree", _disagreement_scale(theme))
        if self._rounded_line(result):
            yield Entry("rounded line", _rounded_stroke(theme))

    def draw(self, pool: ItemPool, viewport: Viewport, result: Result | None, theme: Theme) -> None:
        if self.ghosts and pool.exporting:
            ghosts = self.ghosts.ghosts
            pool.image(as_pixels(_disagreement(ghosts, theme)), box_extent(ghosts.box), smooth=True)
            pen = QPen(tint("risk", theme, _LINE_OPACITY / 2), 1)
            for outline in ghosts.lines:
                pool.curve(outline[:, 0], outline[:, 1], pen)
        elif self.ghosts:
            box = self.ghosts.ghosts.box
            side = round(2 * box.half / viewport.pixel * pool.ratio)
            pool.image(_scaled(self.ghosts, min(max(side, 1), _LARGEST_SIDE)), box_extent(box))
        if result and (line := self._rounded_line(result)):
            ends = _ends_of(line, viewport.view)
            pool.curve(ends[:, 0], ends[:, 1], pen_of(_rounded_stroke(theme), theme))

    def _rounded_line(self, result: Result) -> Affine | None:
        """Returns it while the chosen bound is about it."""
        targets = [v.bound.target for v in result.verdicts if v.bound.name == self.bound]
        if Target.ROUNDED_RISK in targets and result.evidence and result.evidence.rounded:
            return result.evidence.rounded.fit.affine[0]
        return None


NO_HIGHLIGHTS = HighlightSnapshot()


def _rounded_stroke(theme: Theme) -> Stroke:
    return Stroke(QColor(theme.error).rgba(), 1.8, dash=5, gap=5)


def _ends_of(f: Affine, view: Box) -> Floats:
    """Returns two points of the line f = 0 that are far enough apart for it to cross the view."""
    length = float(np.hypot(*f.w))
    centre, normal = np.array([view.x, view.y]), f.w / length
    foot = centre - normal * np.clip(f.at(centre[None])[0] / length, -2 * view.half, 2 * view.half)
    along = 1.5 * view.half * np.array([-normal[1], normal[0]])
    return np.array([foot - along, foot + along])
