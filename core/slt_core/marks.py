"""What a fit asks the canvas to draw, in the learner's coordinates."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from slt_core.arrays import Floats
from slt_core.geometry import Box

_ANGLES = np.linspace(0, 2 * np.pi, 73)
CIRCLE = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])


@dataclass(frozen=True, eq=False)
class Mark:
    overlay: str
    """The switch in `scene.OVERLAYS` that shows it."""
    legend: str
    xy: Floats
    label: int | None = None
    """The class whose colour it takes, counted among the fit's classes."""


class Rings(Mark):
    """A circle round each point."""


class Squares(Mark):
    """A square round each point."""


class Centres(Mark):
    """A bold cross at each point."""


class Outline(Mark):
    """A line through the points."""


class Arrow(Mark):
    """From the first point to the second."""


def cell_outline(answers: Iterable[tuple[int, float, bool]], box: Box) -> Outline:
    """The part of the box that gives these answers: (axis, cut, whether at least the cut)."""
    low, high = box.low, box.high
    for axis, cut, above in answers:
        (low if above else high)[axis] = min(max(cut, low[axis]), high[axis])
    corners = np.array([low, [high[0], low[1]], high, [low[0], high[1]], low])
    return Outline("model", "its cell", corners)
