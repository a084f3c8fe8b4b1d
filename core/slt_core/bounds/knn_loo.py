import math

from slt_core.bounds.base import (
    Assumption,
    Bound,
    Certificate,
    Status,
    chosen_beforehand,
    require,
)
from slt_core.capacity import Neighbours
from slt_core.evidence import Evidence


def neighbour_assumptions(neighbours: Neighbours) -> tuple[Assumption, ...]:
    density = (
        Assumption(Status.HOLDS, "No two points coincide")
        if neighbours.distinct
        else Assumption(Status.BROKEN, "No guarantee: points repeat, so X has no density")
    )
    return density, *chosen_beforehand(["the number k"])


class KnnLeaveOneOut(Bound):
    """R ≤ e/n + √((6k + 1) / (nδ)), for e leave-one-out errors."""

    name = "knn_loo"
    title = "k-NN, leave-one-out"
    idea = (
        "The training error of k-NN says nothing. Its e leave-one-out errors do: their rate "
        "is close to R in mean square, and Chebyshev's inequality does the rest."
    )
    formula = (r"R \le \frac{e}{n} + \sqrt{\frac{6k + 1}{n \delta}}",)
    source = "Rogers and Wagner; Devroye and Wagner"

    @staticmethod
    def value(e: int, n: int, k: int, delta: float) -> float:
        return e / n + math.sqrt((6 * k + 1) / (n * delta))

    def certify(self, evidence: Evidence, delta: float) -> Certificate:
        neighbours, n = require(evidence.fit.capacity.neighbours), evidence.n
        e, k = neighbours.leave_one_out_errors, neighbours.k
        return Certificate(
            self.value(e, n, k, delta),
            e / n,
            {"e": e, "n": n, "k": k},
            neighbour_assumptions(neighbours),
        )
