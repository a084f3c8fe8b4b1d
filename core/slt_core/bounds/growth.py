"""What the bounds on a class of limited growth share."""

from abc import abstractmethod
from typing import ClassVar

from slt_core.bounds.assumptions import Assumption, Status
from slt_core.bounds.base import Bound, Certificate, require
from slt_core.capacity import Growth
from slt_core.risk.evidence import Evidence


class GrowthBound(Bound):
    """Its `value` takes one number that measures the class: by default, ln Γ(n)."""

    relies_on = "neither"
    ghost_sample: ClassVar[bool] = False
    """The growth function is taken at 2n."""

    @staticmethod
    @abstractmethod
    def value(e: int, n: int, size: float, /, delta: float) -> float: ...

    def size(self, growth: Growth, evidence: Evidence) -> tuple[str, float]:
        """Its symbol and its value. Raises `Inapplicable`."""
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
