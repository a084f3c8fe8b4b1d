"""This module bounds the mean risk of k-NN by Stone's lemma and McDiarmid's inequality."""

from slt_core.bounds.base import Target
from slt_core.bounds.leave_one_out import LeaveOneOutBound
from slt_core.theory.tails import hoeffding_width


class KnnStone(LeaveOneOutBound):
    """This bound uses that moving one point changes few of the e leave-one-out errors.

    E R ≤ e/n + (12k + 1)·√(ln(1/δ) / (2n)), the mean being over samples of n − 1 points.
    """

    name = "knn_loo_stone"
    title = "k-NN, Stone's lemma"
    target: Target = Target.MEAN_RISK
    idea = (
        "A point is among the k nearest of at most 6k others, so moving it changes few of the e "
        "leave-one-out errors. This bounds the mean risk over samples of n − 1 points, not this "
        "classifier's."
    )
    formula = (r"\mathrm{E} R \le \frac{e}{n} + (12k + 1) \sqrt{\frac{\ln(1/\delta)}{2n}}",)
    source = "Stone's lemma, with Blanchard, Theorem 6.2 (McDiarmid)"

    @staticmethod
    def value(e: int, n: int, k: int, delta: float) -> float:
        return e / n + (12 * k + 1) * hoeffding_width(delta, n)
