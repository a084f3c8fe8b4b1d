"""This module holds the Rademacher margin bound, with the ramp loss."""

import math
from functools import partial
from typing import ClassVar

import numpy as np

from slt_core import _jit
from slt_core.bounds.base import Bound, Certificate, require
from slt_core.capacity import Norm
from slt_core.common.arrays import Floats
from slt_core.risk.evidence import Evidence
from slt_core.theory.tails import hoeffding_width

SLOPES = 2 ** (np.arange(40) / 4)
"""A fixed grid, which pays for a norm that depends on the data."""


class MarginRamp(Bound):
    """This bound counts points near the boundary as partial errors, and needs no dimension.

    R ≤ min over Λ of mean clip(1 − Λm_i, 0, 1) + 2Λκ/√n + √(ln(40/δ) / (2n)).

    The offset counts as a weight: m_i = y_i f(x_i)/N with N² = ‖w‖² + b², and κ² is the
    largest k(x,x) + 1 in the box, not in the sample.
    """

    name = "margin_ramp"
    title = "Margin (Rademacher)"
    synonyms = ("ramp loss",)
    idea = (
        "Points within 1/Λ of the boundary count as partial errors. In return, the dimension "
        "of the feature space plays no part."
    )
    formula = (
        r"R \le \hat{R}_\Lambda + \frac{2 \Lambda \kappa}{\sqrt{n}} + \sqrt{\frac{\ln(40/\delta)}{2n}}",  # noqa: E501
        r"\hat{R}_\Lambda = \frac{1}{n} \sum_i \mathrm{clip}_{[0,1]}\left(1 - \frac{\Lambda y_i f(x_i)}{N}\right)",  # noqa: E501
    )
    source = "Blanchard, Propositions 6.9 and 6.11; Bousquet, margin bounds"
    relies_on = "box"
    widths: ClassVar[int] = 1
    """How many times Hoeffding's width is added."""

    @classmethod
    def value(cls, loss: float, slope: float, kappa: float, n: int, delta: float) -> float:
        width = hoeffding_width(delta / len(SLOPES), n)
        return loss + 2 * slope * kappa / math.sqrt(n) + cls.widths * width

    @classmethod
    def best(cls, margins: Floats, kappa: float, delta: float) -> tuple[float, float, float]:
        """Return the least bound over the slopes, and the ramp loss and the Λ that give it."""
        n, losses = len(margins), _jit.margins.ramp_losses(margins, SLOPES)
        j = (losses + SLOPES * (2 * kappa / math.sqrt(n))).argmin()
        loss, slope = float(losses[j]), float(SLOPES[j])
        return cls.value(loss, slope, kappa, n, delta), loss, slope

    def kappa(self, evidence: Evidence, norm: Norm) -> float:
        return math.sqrt(norm.kernel.largest_diagonal(evidence.frame.box) + 1)

    def certify(self, evidence: Evidence, delta: float) -> Certificate:
        norm, n = require(evidence.fit.capacity.norm), evidence.n
        if norm.length == 0:
            return Certificate(1.0, 1.0, {"n": n, "N": 0})
        kappa = self.kappa(evidence, norm)
        _, loss, slope = self.best(evidence.performance.margins / norm.length, kappa, delta)
        inputs = {"ramp loss": loss, "Λ": slope, "κ": kappa, "N": norm.length, "n": n}
        value_at = partial(self.value, loss, slope, kappa, n)
        return Certificate.of(value_at, delta, loss, inputs, fixed=norm.fixed)
