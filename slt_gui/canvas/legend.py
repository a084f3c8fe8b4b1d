"""The canvas's legend stands below the plane or beside it, so that it never hides any data."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, QSize

from slt_core.common.memo import Memo
from slt_core.scene import BINARY_NAMES
from slt_gui.plots.legend import Legend
from slt_gui.plots.plane.frames import Frame
from slt_gui.plots.plane.legend import (
    class_entries,
    legend_room,
    overlay_entries,
    place_beside,
)
from slt_gui.plots.plane.viewport import Viewport
from slt_gui.state.highlights import Highlights
from slt_gui.state.store import Store
from slt_gui.style.theme import current_theme

if TYPE_CHECKING:
    from slt_gui.plots.view import ItemPool

_WIDEST_IN_A_STRIP = 140


class CanvasLegend:
    """It names the classes too, unless they are the two that the toolbar always has room for."""

    def __init__(self, store: Store, highlights: Highlights, redraw: Callable[[], None]) -> None:
        self._store, self._highlights, self._redraw = store, highlights, redraw
        self._tallest = QSize(), 0
        """A size of the canvas, and the most height that a strip has needed at that size."""
        self._widest = QSize(), 0
        """This is the same for the width of a legend beside the plane."""
        self._laid_out = Memo[Legend]()

    def room(self, canvas: QSize) -> tuple[int, int]:
        """Returns the pixels that the plane gives up for it, to its right and underneath."""
        ghosts = self._highlights.ghosts is not None
        beside, below = legend_room(self._store.scene, canvas, current_theme(), ghosts=ghosts)
        if below and canvas == self._tallest[0]:
            below = max(below, self._tallest[1])
        if not below and canvas == self._widest[0] and "legend" in self._store.scene.overlays:
            beside = max(beside, self._widest[1])
        return beside, below

    def draw(
        self, pool: ItemPool, viewport: Viewport, frame: Frame, canvas: QSize, taken_to: float
    ) -> None:
        """Draws it below the notices, which reach down to `taken_to`, if they leave it room."""
        result, strip = frame.result, self.room(canvas)[1]
        named = result.scene.class_names != BINARY_NAMES
        entries = (
            *(class_entries(result.scene, current_theme()) if named else ()),
            *overlay_entries(result, frame.picture, current_theme()),
            *self._highlights.snapshot().entries(result, current_theme()),
        )
        if not entries:
            return
        shape = (canvas.width() - 12, _WIDEST_IN_A_STRIP) if strip else ()
        legend = self._laid_out.get(
            (entries, current_theme(), shape), lambda: Legend(entries, current_theme(), *shape)
        )
        size = legend.size
        if strip:
            if size.height() > strip and not self._store.dragging:
                self._tallest = canvas, math.ceil(size.height()) + 2  # or it would cover the ticks
                self._redraw()
            below_axes = viewport.rect.bottom() + current_theme().px(42)
            top = min(below_axes, canvas.height() - max(strip, size.height()))
            corner = QPointF((canvas.width() - size.width()) / 2, top)
        else:
            needed = math.ceil(size.width()) + 10
            overruns = needed > canvas.width() - viewport.rect.right()
            if overruns and not self._store.dragging and self._widest != (canvas, needed):
                self._widest = canvas, needed
                self._redraw()
            corner = place_beside(size, viewport)
        if taken_to and taken_to > corner.y():
            if taken_to + size.height() > canvas.height():
                return
            corner.setY(taken_to)
        pool.panel(legend, corner)
