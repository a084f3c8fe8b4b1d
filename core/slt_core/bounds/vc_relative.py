"""This module holds Vapnik and Chervonenkis's bound on relative deviations."""

import math

from slt_core.bounds.growth import GrowthBound


class VcRelative(GrowthBound):
    """This bound measures deviations against √R, so it is narrow when the errors are few.

    R ≤ (√a + √(a + e/n))², with a = (ln Γ(2n) + ln(4/δ)) / n.
    """

    name = "vc_relative"
    title = "VC, relative deviation"
    synonyms = "VC bound", "Vapnik–Chervonenkis"
    idea = "Measures each deviation against √R, which pays off when the training error is small."
    formula = (
        r"R \le \left(\sqrt{a} + \sqrt{a + \frac{e}{n}}\right)^2",
        r"a = \frac{\ln \Gamma(2n) + \ln(4/\delta)}{n}",
    )
    source = "Bousquet, relative deviations (Vapnik and Chervonenkis)"
    ghost_sample = True

    @staticmethod
    def value(e: int, n: int, log_growth: float, delta: float) -> float:
        a = (log_growth + math.log(4 / delta)) / n
        return (math.sqrt(a) + math.sqrt(a + e / n)) ** 2
