import math

from slt_core.bounds.base import (
    Assumption,
    Bound,
    Certificate,
    Status,
    chosen_beforehand,
    require,
)
from slt_core.capacity import Growth
from slt_core.evidence import Evidence
from slt_core.theory.tails import hoeffding_width


def growth_assumptions(growth: Growth) -> tuple[Assumption, ...]:
    text = f"The fit is among the {growth.family}"
    if growth.share < 1:
        text += f"; δ is divided by {round(1 / growth.share):,}, since the data chose that size"
    return Assumption(Status.HOLDS, text), *chosen_beforehand(growth.fixed)


class VcGrowth(Bound):
    """R ≤ e/n + √(2 ln Γ(n) / n) + √(ln(1/δ) / (2n)).

    Blanchard has twice the middle term; centring the loss at ½ halves it.
    """

    name = "vc_growth"
    title = "VC, growth function"
    idea = "The class can label n points in at most Γ(n) ways, so it acts like a finite class."
    formula = (
        r"R \le \frac{e}{n} + \sqrt{\frac{2 \ln \Gamma(n)}{n}} + \sqrt{\frac{\ln(1/\delta)}{2n}}",
    )
    source = "Blanchard, Theorem 6.16"
    relies_on = "neither"

    @staticmethod
    def value(e: int, n: int, log_growth: float, delta: float) -> float:
        return e / n + math.sqrt(2 * log_growth / n) + hoeffding_width(delta, n)

    def certify(self, evidence: Evidence, delta: float) -> Certificate:
        growth, e, n = require(evidence.fit.capacity.growth), evidence.errors, evidence.n
        log_growth = growth.log_growth(n)
        return Certificate(
            self.value(e, n, log_growth, delta * growth.share),
            e / n,
            {"e": e, "n": n, "ln Γ(n)": log_growth},
            growth_assumptions(growth),
        )
