"""This module defines `Kernel`, which says what every kernel must provide."""

import math
from abc import abstractmethod
from typing import ClassVar, Self

from pydantic import PrivateAttr

from slt_core import _jit
from slt_core.common.arrays import Floats, floats
from slt_core.data.geometry import Box
from slt_core.spec import Spec


class Kernel(Spec):
    """A kernel k(x, x′) measures the similarity of two points, as an inner product of features.

    A subclass writes `formula` and `diagonal`. The other members tell the solvers, the drawing code
    and the bounds what they may assume about the kernel.
    """

    separable: ClassVar[bool] = False
    """k(x, x′) = k(x₁, x₁′)·k(x₂, x₂′), so a whole grid is one matrix product."""
    cusped: ClassVar[bool] = False
    """It is exp(−a‖x − x′‖): not smooth where x = x′, but as smooth as that elsewhere."""
    shiftable: ClassVar[bool] = False
    """With a free offset, moving all the points moves the fit with them."""

    _box: Box = PrivateAttr(default_factory=Box)

    def on(self, box: Box) -> Self:
        """Returns a copy for points in this box, from which some kernels take their constants."""
        placed = self.model_copy()
        placed._box = box
        return placed

    @property
    def _radius_squared(self) -> float:
        """The largest ‖x‖² in the box, kept from underflowing to 0."""
        return max(self._box.farthest_square, 1e-300)

    @property
    def domain(self) -> Box | None:
        """The box, if the kernel is defined only there."""
        return None

    def reach(self) -> tuple[str, float] | None:
        """The symbol for how far a point's influence goes, and its value, if it fades at all."""
        return None

    def cutoff(self) -> float:
        """The distance beyond which k is lost in rounding error beside k(x, x)."""
        return math.inf

    @abstractmethod
    def formula(self) -> tuple[int, float, float]:
        """Returns the form and the two numbers from which `_jit.kernels.row` evaluates k."""

    @abstractmethod
    def diagonal(self, squares: Floats) -> Floats:
        """Returns k(x, x), given ‖x‖². It must not fall as ‖x‖ grows."""

    def is_affine(self) -> bool:
        """Tell whether its scores are the affine functions, whose signs are the half-planes."""
        return False

    def feature_count(self) -> int | None:
        """The dimension of the features with a constant added, or None if it is infinite."""
        return None

    def nodes_needed(self, half_width: float) -> int | None:
        """Returns how many Chebyshev nodes interpolate k along an interval to rounding error.

        It returns None if k is not smooth enough for that.
        """
        return None

    def largest_diagonal(self, box: Box) -> float:
        return float(self.diagonal(floats([box.farthest_square]))[0])

    def matrix(self, a: Floats, b: Floats) -> Floats:
        """Returns k between each point of `a` and each point of `b`; shape (len(a), len(b))."""
        if self.domain:
            a, b = self.domain.clip(a), self.domain.clip(b)
        columns = (floats(points[:, axis]) for points in (a, b) for axis in (0, 1))
        return _jit.kernels.matrix(self.formula(), *columns)
