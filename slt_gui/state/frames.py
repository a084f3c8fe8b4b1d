"""All that a worker prepares for one repaint."""

from dataclasses import dataclass

import numpy as np

from slt_core.arrays import Pixels
from slt_core.backdrop import paint_lines, paint_regions
from slt_core.charts.margins import margin_chart
from slt_core.figure import Chart
from slt_core.learners.base import Checkpoint, never_cancel
from slt_core.picture import Painter, Picture
from slt_core.pipeline import Pipeline, Result
from slt_core.scene import Scene
from slt_gui.style.theme import Theme

_LARGEST_FIELD = 1600
_LARGEST_FIELD_IN_A_DRAG = 800


@dataclass(frozen=True, eq=False)
class Request:
    scene: Scene
    dragging: bool
    side: int
    """Of the plane on screen, in logical pixels."""
    pixel_ratio: float
    theme: Theme


@dataclass(frozen=True, eq=False)
class Frame:
    request: Request
    result: Result
    margins: Chart
    picture: Picture | None = None
    pixels: Pixels | None = None
    """The regions and lines, top row first."""
    coarse: bool = False

    @classmethod
    def failed(cls, request: Request, reason: str) -> "Frame":
        result = Result(request.scene, refusal=reason)
        return cls(request, result, margin_chart(result))

    @property
    def provisional(self) -> bool:
        return self.coarse or bool(self.result.fit and self.result.fit.provisional)


class FrameMaker:
    """For one thread at a time."""

    def __init__(self) -> None:
        self._pipeline, self._painter = Pipeline(costly=False), Painter()

    def make(self, request: Request, checkpoint: Checkpoint = never_cancel) -> Frame:
        scene, palette = request.scene, request.theme.palette
        result = self._pipeline.run(scene, dragging=request.dragging, checkpoint=checkpoint)
        _ = result.best  # computed here, so that the GUI thread need not
        checkpoint()
        full = min(round(request.side * request.pixel_ratio), _LARGEST_FIELD)
        size = min(full, _LARGEST_FIELD_IN_A_DRAG) if request.dragging else full
        picture, zoom = (
            self._painter.picture(result, size),
            request.theme.zoom * size / request.side,
        )
        pixels = paint_regions(picture, palette, shaded="regions" in scene.overlays, zoom=zoom)
        paint_lines(picture, palette, pixels, zoom)
        upright = np.ascontiguousarray(pixels[::-1])
        return Frame(request, result, margin_chart(result), picture, upright, size < full)
