"""This module defines the marks that a fit asks the canvas to draw.

Their coordinates are the learner's.
"""

from dataclasses import dataclass

import numpy as np

from slt_core.common.arrays import Floats

_ANGLES = np.linspace(0, 2 * np.pi, 73)
CIRCLE = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])


@dataclass(frozen=True, eq=False)
class Mark:
    """A mark is something drawn over the points, such as rings round the support vectors.

    Its subclass says what shape is drawn at the places `xy`.
    """

    overlay: str
    """The switch in `scene.OVERLAYS` that shows it."""
    legend: str
    xy: Floats
    label: int | None = None
    """The class whose colour it takes, counted among the fit's classes."""


class Rings(Mark):
    """This mark draws a circle round each point."""


class Squares(Mark):
    """This mark draws a square round each point."""


class Centres(Mark):
    """This mark draws a bold cross at each point."""


class Outline(Mark):
    """This mark draws a line through the points."""


class Arrow(Mark):
    """This mark draws an arrow from the first point to the second."""
