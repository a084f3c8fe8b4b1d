"""This module defines the Laplace kernel."""

import numpy as np

from slt_core import _jit
from slt_core.common.arrays import Floats
from slt_core.kernels.base import Kernel
from slt_core.spec import number


class Laplace(Kernel):
    """The Laplace kernel falls exponentially with the distance between two points.

    k(x, x′) = exp(−a‖x − x′‖), with the Euclidean norm.
    """

    name = "laplace"
    title = "Laplace"
    synonyms = "Laplacian", "Matérn"
    cusped = True
    shiftable = True

    a: float = number(
        2.0,
        "Decay a",
        "How fast the influence of a point falls with distance.",
        (1e-50, 1e50),
        slider=(0.1, 100),
        log=True,
    )

    def formula(self) -> tuple[int, float, float]:
        return _jit.kernels.LAPLACE, self.a, 0.0

    def diagonal(self, squares: Floats) -> Floats:
        return np.ones_like(squares)

    def reach(self) -> tuple[str, float]:
        return "1/a", 1 / self.a

    def cutoff(self) -> float:
        return 37 / self.a
