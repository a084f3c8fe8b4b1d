"""This module holds what the bounds on k-NN share.

A training point is a leave-one-out error if the fit to all the other points gets it wrong.
"""

from abc import abstractmethod
from functools import partial

from slt_core.bounds.assumptions import Assumption, Status
from slt_core.bounds.base import Bound, Certificate, require
from slt_core.capacity import Neighbours
from slt_core.risk.evidence import Evidence

_MOST_POINTS_IN_A_FRAME = 10_000


class LeaveOneOutBound(Bound):
    """A bound of this kind starts from the e leave-one-out errors of k-NN on its n points."""

    uniform = False

    @staticmethod
    @abstractmethod
    def value(e: int, n: int, k: int, delta: float) -> float: ...

    def is_costly(self, evidence: Evidence) -> bool:
        applies = isinstance(evidence.fit.capacity.neighbours, Neighbours)
        return applies and evidence.n > _MOST_POINTS_IN_A_FRAME

    def certify(self, evidence: Evidence, delta: float) -> Certificate:
        neighbours, n = require(evidence.fit.capacity.neighbours), evidence.n
        e, k = neighbours.leave_one_out_errors, neighbours.k
        density = (
            Assumption(Status.HOLDS, "No two points coincide")
            if neighbours.distinct
            else Assumption(Status.BROKEN, "No guarantee: points repeat, so X has no density")
        )
        value_at, inputs = partial(self.value, e, n, k), {"e": e, "n": n, "k": k}
        return Certificate.of(value_at, delta, e / n, inputs, (density,), fixed=("the number k",))
