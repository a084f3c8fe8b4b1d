"""What a fit asks the canvas to draw, in the learner's coordinates."""

from dataclasses import dataclass

import numpy as np

from slt_core.common.arrays import Floats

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
