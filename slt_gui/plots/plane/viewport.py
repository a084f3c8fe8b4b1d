"""A viewport maps between the learner's coordinates and a square of the screen or the page."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from slt_core.common.arrays import Floats
from slt_core.data.geometry import Box
from slt_gui.plots.area import Extent, PlotArea


def box_extent(box: Box) -> Extent:
    return box.x - box.half, box.x + box.half, box.y - box.half, box.y + box.half


@dataclass(frozen=True)
class Viewport:
    """This converts between the learner's coordinates and the pixels of a square on screen."""

    view: Box
    left: float
    top: float
    side: float

    @property
    def rect(self) -> QRectF:
        return QRectF(self.left, self.top, self.side, self.side)

    @property
    def area(self) -> PlotArea:
        extent = box_extent(self.view)
        return PlotArea(self.rect, extent[:2], extent[2:])

    @property
    def pixel(self) -> float:
        return 2 * self.view.half / self.side

    def to_screen(self, xy: Floats) -> tuple[Floats, Floats]:
        middle, gain = self.side / 2, 1 / self.pixel
        return (
            (xy[:, 0] - self.view.x) * gain + (self.left + middle),
            (self.view.y - xy[:, 1]) * gain + (self.top + middle),
        )

    def point(self, place: Floats) -> QPointF:
        xs, ys = self.to_screen(place[None])
        return QPointF(xs[0], ys[0])

    def place(self, point: QPointF) -> Floats:
        offset = (point - self.rect.center()) * self.pixel
        return np.array([self.view.x + offset.x(), self.view.y - offset.y()])
