import math

from slt_core.bounds.base import Bound, Certificate, require
from slt_core.bounds.vc_growth import growth_assumptions
from slt_core.evidence import Evidence


class VcRelative(Bound):
    """R ≤ (√a + √(a + e/n))², with a = (ln Γ(2n) + ln(4/δ)) / n."""

    name = "vc_relative"
    title = "VC, relative deviation"
    idea = "Measures each deviation against √R, which pays off when the training error is small."
    formula = (
        r"R \le \left(\sqrt{a} + \sqrt{a + \frac{e}{n}}\right)^2",
        r"a = \frac{\ln \Gamma(2n) + \ln(4/\delta)}{n}",
    )
    source = "Bousquet, relative deviations (Vapnik and Chervonenkis)"
    relies_on = "neither"

    @staticmethod
    def value(e: int, n: int, log_growth: float, delta: float) -> float:
        a = (log_growth + math.log(4 / delta)) / n
        return (math.sqrt(a) + math.sqrt(a + e / n)) ** 2

    def certify(self, evidence: Evidence, delta: float) -> Certificate:
        growth, e, n = require(evidence.fit.capacity.growth), evidence.errors, evidence.n
        log_growth = growth.log_growth(2 * n)
        return Certificate(
            self.value(e, n, log_growth, delta * growth.share),
            e / n,
            {"e": e, "n": n, "ln Γ(2n)": log_growth},
            growth_assumptions(growth),
        )
