"""A marker painter puts markers on the plane: as symbols, or as dots where they are a crowd."""

from __future__ import annotations

import functools
from typing import TYPE_CHECKING

import numpy as np

from slt_core.common.arrays import Floats, Ints, Pixels
from slt_gui.plots.plane.viewport import Viewport
from slt_gui.style.markers import Marker, Symbol
from slt_gui.style.theme import Theme

if TYPE_CHECKING:
    from slt_gui.plots.view import ItemPool

CROWD = 8000
"""Above this many points, each is a dot: shapes would be too small to tell apart."""

_RIM = 6
"""The pixels by which the image of the dots exceeds the plane on each side."""
# Each class's dots are moved by up to a pixel, so that coincident ones do not hide each other.
_DOT_SHIFTS = np.array(
    [(0, 0), (1, 0), (0, 1), (1, 1), (-1, 0), (0, -1), (-1, -1), (1, -1), (-1, 1), (2, 0)]
)


def point_radius(n: int, side: float, theme: Theme) -> float:
    """Is smaller as the points get denser, in steps, so that sprites are seldom redrawn."""
    radius = 4.6 * min(1.0, (side / 560) ** 0.5 * (400 / max(n, 1)) ** 0.25)
    return max(round(radius * 4) / 4, 1.75) * theme.zoom


@functools.lru_cache(maxsize=64)
def _symbols(markers: tuple[Marker, ...], radius: float, theme: Theme) -> tuple[Symbol, ...]:
    return tuple(marker.symbol(radius, theme) for marker in markers)


class MarkerPainter:
    """It serves one plane for one frame. `n`, the number of points, sets the markers' size."""

    def __init__(self, pool: ItemPool, viewport: Viewport, n: int, theme: Theme) -> None:
        self.pool, self.viewport, self.theme = pool, viewport, theme
        self.crowded = n > CROWD
        self.radius = point_radius(n, viewport.side, theme)
        self._dots: Pixels | None = None

    def uses_dots(self, xy: Floats) -> bool:
        most = CROWD // 8
        if not self.crowded or len(xy) <= most:
            return False
        view = self.viewport.view  # the first few points usually settle it
        return any(np.count_nonzero(view.contains(some)) > most for some in (xy[: 2 * most], xy))

    def draw(
        self, xy: Floats, markers: tuple[Marker, ...], which: Ints | None = None, radius: float = 0
    ) -> None:
        """Draws `markers[which[i]]` at each place. With a `radius`, they never become dots."""
        if not radius and self.uses_dots(xy):
            self._draw_dots(xy, markers, which)
        elif len(xy):
            symbols = _symbols(markers, radius or self.radius, self.theme)
            self.pool.markers(xy[:, 0], xy[:, 1], symbols, which)

    def _draw_dots(self, xy: Floats, markers: tuple[Marker, ...], which: Ints | None) -> None:
        view, pixel = self.viewport.view, self.viewport.pixel
        size, half = int(self.viewport.side) + 2 * _RIM, view.half + _RIM * pixel
        left, top = view.x - half, view.y + half
        if self._dots is None:  # all of a frame's dots share one image
            self._dots = np.zeros((size, size), np.uint32)
            self.pool.image(self._dots, (left, view.x + half, view.y - half, top))
        # A point out of view lands in the rim, which is clipped away.
        columns = ((xy[:, 0] - (left + pixel / 2)) / pixel).clip(1, size - 4).astype(np.intp)
        rows = (((top - pixel / 2) - xy[:, 1]) / pixel).clip(1, size - 4).astype(np.intp)
        cells = rows * size + columns
        colours = np.array([marker.colour(self.theme).rgba() for marker in markers], np.uint32)
        if which is not None:
            colours = colours.take(which)
            cells += (_DOT_SHIFTS @ [1, size]).take(which)
        # Marks on points leave most of each dot showing.
        for offset in (0, 1, size, size + 1) if markers[0].kind == "point" else (0,):
            self._dots.ravel()[offset:][cells] = colours
