"""This module defines the Gaussian kernel."""

import numpy as np

from slt_core import _jit
from slt_core.common.arrays import Floats
from slt_core.kernels.base import Kernel
from slt_core.spec import number


class Gaussian(Kernel):
    """The Gaussian kernel falls smoothly with the distance between two points, over a width σ.

    k(x, x′) = exp(−‖x − x′‖² / (2σ²)).
    """

    name = "gaussian"
    title = "Gaussian"
    synonyms = "RBF", "radial basis function", "squared exponential", "bandwidth σ"
    separable = True
    shiftable = True

    sigma: float = number(
        0.3,
        "Width σ",
        "How far the influence of a point reaches.",
        (1e-50, 1e50),
        slider=(0.01, 10),
        log=True,
    )

    def formula(self) -> tuple[int, float, float]:
        return _jit.kernels.GAUSSIAN, 1 / (2 * self.sigma**2), 0.0

    def diagonal(self, squares: Floats) -> Floats:
        return np.ones_like(squares)

    def reach(self) -> tuple[str, float]:
        return "σ", self.sigma

    def cutoff(self) -> float:
        return 8.6 * self.sigma

    def nodes_needed(self, half_width: float) -> int:
        # The Chebyshev coefficients fall like exp(−(jσ/half_width)²/2).
        return int(8 * half_width / self.sigma) + 15
