"""This module defines the polynomial kernel."""

import math

from slt_core import _jit
from slt_core.common.arrays import Floats
from slt_core.kernels.base import Kernel
from slt_core.spec import number


class Polynomial(Kernel):
    """The polynomial kernel gives scores that are polynomials of degree at most p.

    k(x, x′) = (⟨x, x′⟩ + c)^p.
    """

    name = "polynomial"
    title = "Polynomial"
    synonyms = "quadratic kernel", "cubic kernel"

    degree: int = number(3, "Degree p", "The highest total degree of the features.", (1, 10))
    coef0: float = number(
        1.0, "Constant c", "The weight of the lower degrees.", (0, 100), slider=(0, 4)
    )

    def formula(self) -> tuple[int, float, float]:
        return _jit.kernels.POLYNOMIAL, self.coef0, float(self.degree)

    def diagonal(self, squares: Floats) -> Floats:
        return (squares + self.coef0) ** self.degree

    def is_affine(self) -> bool:
        return self.degree == 1

    def feature_count(self) -> int:
        return math.comb(self.degree + 2, 2)

    def nodes_needed(self, half_width: float) -> int:
        return self.degree + 1
