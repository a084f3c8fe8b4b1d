"""A plot area maps a plot's coordinates to a rectangle of the screen or the page."""

from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QRectF

from slt_core.common.arrays import Floats, Mask

Range = tuple[float, float]
Extent = tuple[float, float, float, float]
"""Left, right, bottom and top."""
Ticks = tuple[tuple[float, str], ...]
"""Places along an axis, each with its text."""


@dataclass(frozen=True)
class PlotArea:
    """This is the rectangle inside a plot's axes, in pixels, and the ranges that it shows."""

    rect: QRectF
    x_range: Range
    y_range: Range

    @property
    def pixel_size(self) -> tuple[float, float]:
        """The width and the height of one pixel in the plot's coordinates."""
        (left, right), (bottom, top) = self.x_range, self.y_range
        return (right - left) / self.rect.width(), (top - bottom) / self.rect.height()

    def to_pixels(self, xs: Floats | float, ys: Floats | float) -> tuple[Any, Any]:
        width, height = self.pixel_size
        return (
            self.rect.left() + (xs - self.x_range[0]) / width,
            self.rect.bottom() - (ys - self.y_range[0]) / height,
        )

    def from_pixels(self, xs: Floats | float, ys: Floats | float) -> tuple[Any, Any]:
        width, height = self.pixel_size
        return (
            self.x_range[0] + (xs - self.rect.left()) * width,
            self.y_range[0] + (self.rect.bottom() - ys) * height,
        )

    def contains(self, xs: Floats, ys: Floats, margin: float = 0) -> Mask:
        """Tells which places are in the area, or at most `margin` pixels outside it."""
        (left, right), (bottom, top) = self.x_range, self.y_range
        dx, dy = (margin * size for size in self.pixel_size)
        return (xs >= left - dx) & (xs <= right + dx) & (ys >= bottom - dy) & (ys <= top + dy)


@dataclass(frozen=True)
class AxisLabels:
    """These labels are what is written along one axis."""

    ticks: Ticks = ()
    title: str = ""
    thickness: int = 0
    """The pixels that the axis takes up beside the plot area. With 0 it is not drawn."""


NO_AXIS = AxisLabels()
