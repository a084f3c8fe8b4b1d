"""This module defines the linear kernel."""

from slt_core import _jit
from slt_core.common.arrays import Floats
from slt_core.kernels.base import Kernel


class Linear(Kernel):
    """The linear kernel is the plain inner product, so its boundaries are straight lines.

    k(x, x′) = ⟨x, x′⟩.
    """

    name = "linear"
    title = "Linear"
    synonyms = "dot product", "inner product"
    shiftable = True

    def formula(self) -> tuple[int, float, float]:
        return _jit.kernels.POLYNOMIAL, 0.0, 1.0

    def diagonal(self, squares: Floats) -> Floats:
        return squares

    def is_affine(self) -> bool:
        return True

    def feature_count(self) -> int:
        return 3

    def nodes_needed(self, half_width: float) -> int:
        return 2
