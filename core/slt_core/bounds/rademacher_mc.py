"""This module holds the Rademacher complexity bound, with the average found by simulation."""

import numpy as np

from slt_core.bounds import statement
from slt_core.bounds.base import Inapplicable
from slt_core.bounds.growth import GrowthBound
from slt_core.capacity import Growth
from slt_core.common.arrays import Ints
from slt_core.common.limits import MAX_POINTS
from slt_core.risk.evidence import Evidence
from slt_core.theory.exact_erm import least_errors
from slt_core.theory.tails import hoeffding_width

DRAWS = 64
MOST_POINTS = {"stumps": MAX_POINTS, "half_planes": 10_000, "rectangles": 3_000}

_SIGNS = 2  # a stream of the seed that no generator uses


def random_signs(n: int, seed: int) -> Ints:
    """Draw signs of ±1 from the seed, in shape (DRAWS, n)."""
    return 2 * np.random.default_rng([_SIGNS, 0, seed]).integers(0, 2, (DRAWS, n)) - 1


class RademacherMonteCarlo(GrowthBound):
    """This bound measures how well the class can fit random labels on the training points.

    R ≤ e/n + r + 3√(ln(1/δ) / (2n)), r being the mean of max_h Σσ_i h(x_i)/n over drawn signs σ.

    The draws cost nothing extra: a point and its signs count as one variable in McDiarmid's
    inequality. The maximum must be exact, and the signs drawn once.
    """

    name = "rademacher_mc"
    title = "Rademacher, simulated"
    synonyms = ("Rademacher complexity",)
    idea = (
        f"Labels these very points at random {DRAWS} times, and finds the best rule in the class "
        "each time. A class that cannot fit noise cannot overfit."
    )
    formula = (
        r"R \le \frac{e}{n} + r + 3 \sqrt{\frac{\ln(1/\delta)}{2n}}",
        r"r = \mathrm{mean}_\sigma \, \max_h \frac{1}{n} \sum_i \sigma_i h(x_i)",
    )
    hypotheses = (
        *GrowthBound.hypotheses,
        "There are two classes, and the rule that best fits any labels can be found exactly.",
    )
    symbols = statement.TRAINING_ERRORS | {
        "xᵢ": "the place of training point number i",
        "σᵢ": "a label of +1 or −1 for that point, from the toss of a fair coin",
        "h": "any rule of the class, which gives +1 or −1 at each place",
        "r": "the Rademacher average Rad, as simulated: how well the best rule agrees with such "
        f"labels, averaged over {DRAWS} sets of them",
    }
    source = "Blanchard, Theorems 6.2 and 6.5, for the empirical average"
    difference = (
        "The source averages over all samples and all signs. Here the average is over this sample "
        "and a few drawn sets of signs, which triples the last term."
    )

    @staticmethod
    def value(e: int, n: int, average: float, delta: float) -> float:
        return e / n + average + 3 * hoeffding_width(delta, n)

    def is_costly(self, evidence: Evidence) -> bool:
        family = evidence.exact_family
        return family is not None and evidence.n <= MOST_POINTS[family]

    def size(self, growth: Growth, evidence: Evidence) -> tuple[str, float]:
        family = growth.exact_erm
        if family is None:
            raise Inapplicable("needs exact ERM: stumps, half-planes or rectangles")
        if evidence.n > MOST_POINTS[family]:
            raise Inapplicable(f"too slow above {MOST_POINTS[family]:,} points")
        key = self.name, family, evidence.origin.seed  # a new δ or C leaves the average as it is
        return "r", evidence.training_memo.get(key, lambda: _average(family, evidence))


def _average(family: str, evidence: Evidence) -> float:
    signs = random_signs(evidence.n, evidence.origin.seed)
    errors = least_errors(family, evidence.training.xy, signs, evidence.checkpoint)
    return 1 - 2 * float(errors.mean()) / evidence.n
