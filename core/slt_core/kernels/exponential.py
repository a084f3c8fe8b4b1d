"""This module defines the exponential kernel."""

import math
from typing import Self

import numpy as np

from slt_core import _jit
from slt_core.common.arrays import Floats
from slt_core.data.geometry import Box
from slt_core.kernels.base import Kernel
from slt_core.spec import number

_STEEPEST = 20.0  # a‖x‖² beyond which the middle of the box is lost in rounding error


class Exponential(Kernel):
    """The exponential kernel grows exponentially with the inner product of two points.

    k(x, x′) = exp(a⟨x, x′⟩).
    """

    name = "exponential"
    title = "Exponential"
    separable = True

    a: float = number(
        2.0,
        "Rate a",
        "A larger rate gives the higher degrees more weight.",
        (1e-250, 1e50),
        slider=(0.1, 8),
        log=True,
    )

    def on(self, box: Box) -> Self:
        placed = super().on(box)
        return placed.model_copy(update={"a": min(self.a, _STEEPEST / placed._radius_squared)})

    def formula(self) -> tuple[int, float, float]:
        return _jit.kernels.EXPONENTIAL, self.a, 0.0

    def diagonal(self, squares: Floats) -> Floats:
        return np.exp(np.minimum(self.a * squares, 2 * _jit.kernels.LARGEST_EXPONENT))

    def nodes_needed(self, half_width: float) -> int:
        # The Chebyshev coefficients of exp(zt) fall like (z/2)^j / j!.
        return int(1.5 * self.a * half_width * math.sqrt(self._radius_squared)) + 20
