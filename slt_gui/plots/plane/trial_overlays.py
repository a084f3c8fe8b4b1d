"""This module draws the ghosts and the rounded line, which lie under the points."""

from __future__ import annotations

import functools
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QImage, QPen

from slt_core.bounds import BOUNDS
from slt_core.bounds.countable import CountableBound
from slt_core.common.arrays import Floats, Pixels
from slt_core.common.progress import Checkpoint, never_cancel
from slt_core.data.geometry import Box
from slt_core.experiments.ghosts import Ghosts, Outline
from slt_core.experiments.spread import Spread, spread_of
from slt_core.pipeline import Result
from slt_core.regions.picture import Lines
from slt_core.regions.pixels import Stroke, paint_stroke
from slt_core.rules.functions import Affine
from slt_core.scene import Scene
from slt_gui.plots.legend import ColourScale, Entry
from slt_gui.plots.pens import blend, pen_of, tint
from slt_gui.plots.plane.viewport import Viewport, box_extent
from slt_gui.plots.qt_arrays import as_image, as_pixels
from slt_gui.style.theme import Theme

if TYPE_CHECKING:
    from slt_gui.plots.view import ItemPool

_SIDE, _LARGEST_SIDE = 1000, 2400
_DEEPEST_TINT = 0.38
_TO_PIXEL = np.array([1 << 16, 1 << 8, 1, 1 << 24], np.uint32)  # from red, green, blue and alpha
_SMOOTH = Qt.TransformationMode.SmoothTransformation


@dataclass(frozen=True, eq=False)
class GhostImage:
    """This holds the ghosts of the trials or of the earlier samples, ready for the screen."""

    ghosts: Ghosts | Spread
    view: Box
    pixels: Pixels | None = None
    """They are transparent, and cover the view. A file has no need of them: it draws vectors."""


def render_ghosts(
    ghosts: Ghosts | Spread,
    theme: Theme,
    view: Box | None = None,
    side: int = _SIDE,
    pixel_ratio: float = 1.0,
) -> GhostImage:
    """Paints all the ghosts into one image, so that showing them costs the same for any number.

    It is meant for a worker thread. The trials' ghosts must be painted on their whole box.
    """
    view = view or ghosts.box
    pixels = np.zeros((side, side), np.uint32)
    if isinstance(ghosts, Ghosts):
        pixels = as_pixels(_disagreement(ghosts, theme, side))
    viewport = Viewport(view, -0.5, -0.5, side)  # a pixel's centre then has whole coordinates
    for outline in ghosts.outlines():
        _paint_outline(outline, viewport, theme, pixel_ratio, pixels)
    return GhostImage(ghosts, view, pixels)


def _paint_outline(
    outline: Outline, viewport: Viewport, theme: Theme, pixel_ratio: float, pixels: Pixels
) -> None:
    """Lays the outline over premultiplied pixels. Qt's pens are far slower at this width."""
    if not outline.lines:
        return
    vertices = np.column_stack(viewport.to_screen(np.vstack(outline.lines)))
    lines = Lines(vertices, np.cumsum([0, *map(len, outline.lines)], dtype=np.int64))
    mask = np.zeros_like(pixels)
    paint_stroke(lines, Stroke(0xFFFFFFFF, _width_of(outline, theme)), mask, pixel_ratio)
    touched = np.flatnonzero(mask)
    shares = (mask.flat[touched] & 0xFF)[:, None] * (outline.opacity / 255)
    under = pixels.flat[touched][:, None] // _TO_PIXEL & 0xFF
    colour = np.array(theme.colour(outline.colour).getRgb())
    pixels.flat[touched] = (under + shares * (colour - under)).round().astype(np.uint32) @ _TO_PIXEL


def _width_of(outline: Outline, theme: Theme) -> float:
    return outline.width * theme.zoom


def _disagreement(ghosts: Ghosts, theme: Theme, side: int = _SIDE) -> QImage:
    opacity = (2 * ghosts.disagreement()[::-1, :, None]).clip(max=1) * _DEEPEST_TINT
    pixels = (opacity * QColor(theme.error).getRgb()).astype(np.uint32) @ _TO_PIXEL
    return as_image(pixels, opaque=False).scaled(side, side, mode=_SMOOTH)


@functools.lru_cache(maxsize=2)
def _scaled(shown: GhostImage, side: int) -> Pixels:
    assert shown.pixels is not None
    if side == len(shown.pixels):
        return shown.pixels
    return as_pixels(as_image(shown.pixels, opaque=False).scaled(side, side, mode=_SMOOTH))


@functools.lru_cache(maxsize=4)
def _disagreement_scale(theme: Theme) -> ColourScale:
    colours = blend(QColor(theme.error), np.linspace(0, _DEEPEST_TINT, 32), theme)
    return ColourScale((tuple(colours.tolist()),), "0", "½")


@dataclass(frozen=True)
class HighlightSnapshot:
    """What the window points out at one moment. It is frozen, so that a worker may have it."""

    ghosts: GhostImage | None = None
    bound: str = ""

    def for_a_file(self, scene: Scene, checkpoint: Checkpoint = never_cancel) -> HighlightSnapshot:
        """Adds all of the scene's own ghosts, which a window may still be fitting."""
        has_trials = self.ghosts and isinstance(self.ghosts.ghosts, Ghosts)
        if has_trials or not (scene.ghosts and scene.generator):
            return self
        return replace(self, ghosts=GhostImage(spread_of(scene, checkpoint), scene.shown))

    def entries(self, result: Result, theme: Theme) -> Iterator[Entry]:
        ghosts = self.ghosts.ghosts if self.ghosts else None
        for text, colour in ghosts.legend() if ghosts else ():
            yield Entry(text, Stroke(theme.colour(colour).rgba(), 1.4))
        if isinstance(ghosts, Ghosts):
            yield Entry(f"where the first {ghosts.count} fits differ", _disagreement_scale(theme))
        if self._rounded_line(result):
            yield Entry("rounded line", _rounded_stroke(theme))

    def draw(self, pool: ItemPool, viewport: Viewport, result: Result | None, theme: Theme) -> None:
        if self.ghosts and pool.exporting:
            _draw_as_vectors(pool, self.ghosts.ghosts, theme)
        elif self.ghosts:
            view = self.ghosts.view
            side = round(2 * view.half / viewport.pixel * pool.ratio)
            pool.image(_scaled(self.ghosts, min(max(side, 1), _LARGEST_SIDE)), box_extent(view))
        if result and (line := self._rounded_line(result)):
            ends = _ends_of(line, viewport.view)
            pool.curve(ends[:, 0], ends[:, 1], pen_of(_rounded_stroke(theme), theme))

    def _rounded_line(self, result: Result) -> Affine | None:
        """Returns it while the chosen bound is about it."""
        is_about_it = self.bound in BOUNDS and issubclass(BOUNDS[self.bound], CountableBound)
        if is_about_it and result.evidence and result.evidence.rounded:
            return result.evidence.rounded.fit.affine[0]
        return None


NO_HIGHLIGHTS = HighlightSnapshot()


def _draw_as_vectors(pool: ItemPool, ghosts: Ghosts | Spread, theme: Theme) -> None:
    if isinstance(ghosts, Ghosts):
        pool.image(as_pixels(_disagreement(ghosts, theme)), box_extent(ghosts.box), smooth=True)
    for outline in ghosts.outlines():
        # A file's lines are sharper than the screen's, so they can be finer.
        pen = QPen(tint(outline.colour, theme, outline.opacity), 0.7 * _width_of(outline, theme))
        for line in outline.lines:
            pool.curve(line[:, 0], line[:, 1], pen)


def _rounded_stroke(theme: Theme) -> Stroke:
    return Stroke(QColor(theme.error).rgba(), 1.8, dash=5, gap=5)


def _ends_of(f: Affine, view: Box) -> Floats:
    """Returns two points of the line f = 0 that are far enough apart for it to cross the view."""
    length = float(np.hypot(*f.w))
    centre, normal = np.array([view.x, view.y]), f.w / length
    foot = centre - normal * np.clip(f.at(centre[None])[0] / length, -2 * view.half, 2 * view.half)
    along = 1.5 * view.half * np.array([-normal[1], normal[0]])
    return np.array([foot - along, foot + along])
