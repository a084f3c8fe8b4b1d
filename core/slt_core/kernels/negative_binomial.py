"""This module defines the negative binomial kernel."""

import numpy as np

from slt_core import _jit
from slt_core.common.arrays import Floats
from slt_core.data.geometry import Box
from slt_core.kernels.base import Kernel
from slt_core.spec import number


class NegativeBinomial(Kernel):
    """The negative binomial kernel is a power series in the inner product of two points.

    k(x, x′) = (1 − ⟨x, x′⟩/r²)^(−a), with r² twice the largest ‖x‖² in the box.

    On [−1,1]² that makes r = 2. Beyond the box it takes the nearest point of the box.
    """

    name = "negative_binomial"
    title = "Negative binomial"

    a: float = number(
        8.0,
        "Exponent a",
        "A larger exponent gives the higher degrees more weight.",
        (1e-3, 30),
        slider=(0.5, 20),
        log=True,
    )

    @property
    def domain(self) -> Box:
        return self._box

    def formula(self) -> tuple[int, float, float]:
        return _jit.kernels.NEGATIVE_BINOMIAL, self.a, 1 / (2 * self._radius_squared)

    def diagonal(self, squares: Floats) -> Floats:
        return (
            1 - np.minimum(squares, self._radius_squared) / (2 * self._radius_squared)
        ) ** -self.a

    def nodes_needed(self, half_width: float) -> int:
        # The pole is at least two half-widths beyond the box.
        return 22 + int(self.a)
