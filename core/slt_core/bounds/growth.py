"""This module holds what the bounds on a class of limited growth share.

The growth function Γ(n) is the largest number of ways in which a class can label n points.
"""

from abc import abstractmethod
from typing import ClassVar

from slt_core.bounds.assumptions import Assumption, Status
from slt_core.bounds.base import Bound, Certificate, require
from slt_core.capacity import Growth
from slt_core.risk.evidence import Evidence


class GrowthBound(Bound):
    """A bound of this kind measures the class by one number, which is ln Γ(n) by default."""

    relies_on = "neither"
    ghost_sample: ClassVar[bool] = False
    """The growth function is taken at 2n."""

    @staticmethod
    @abstractmethod
    def value(e: int, n: int, size: float, /, delta: float) -> float: ...

    def size(self, growth: Growth, evidence: Evidence) -> tuple[str, float]:
        """Return the symbol and the value of that number, or raise `Inapplicable`."""
        if self.ghost_sample:
            return "ln Γ(2n)", growth.log_growth(2 * evidence.n)
        return "ln Γ(n)", growth.log_growth(evidence.n)

    def certify(self, evidence: Evidence, delta: float) -> Certificate:
        growth, e, n = require(evidence.fit.capacity.growth), evidence.errors, evidence.n
        symbol, size = self.size(growth, evidence)
        text = f"The fit is among the {growth.family}"
        if growth.share < 1:
            text += f"; δ is divided by {round(1 / growth.share):,}, since the data chose that size"
        return Certificate.of(
            lambda delta: self.value(e, n, size, delta * growth.share),
            delta,
            e / n,
            {"e": e, "n": n, symbol: size},
            (Assumption(Status.HOLDS, text),),
            fixed=growth.fixed,
        )
