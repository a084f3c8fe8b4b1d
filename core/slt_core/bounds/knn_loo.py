"""This module holds the leave-one-out bound for k-NN of Rogers, Devroye and Wagner."""

import math

from slt_core.bounds.leave_one_out import LeaveOneOutBound


class KnnLeaveOneOut(LeaveOneOutBound):
    """This bound applies Chebyshev's inequality to the leave-one-out error of k-NN.

    R ≤ e/n + √((6k + 1) / (nδ)), for e leave-one-out errors.
    """

    name = "knn_loo"
    title = "k-NN, leave-one-out"
    synonyms = "LOO", "deleted estimate"
    idea = (
        "The training error of k-NN says nothing. Its e leave-one-out errors do: their rate "
        "is close to R in mean square, and Chebyshev's inequality does the rest."
    )
    formula = (r"R \le \frac{e}{n} + \sqrt{\frac{6k + 1}{n \delta}}",)
    source = "Rogers and Wagner; Devroye and Wagner"

    @staticmethod
    def value(e: int, n: int, k: int, delta: float) -> float:
        return e / n + math.sqrt((6 * k + 1) / (n * delta))
