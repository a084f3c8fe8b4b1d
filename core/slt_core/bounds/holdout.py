"""What the hold-out bounds share: e errors on m untouched points are e heads in m coin flips."""

from abc import abstractmethod

from slt_core.bounds.base import Assumption, Bound, Certificate, Inapplicable, Status
from slt_core.evidence import Evidence

_UNTUNED = Assumption(Status.ASSUMED, "Assumes nothing was tuned on the hold-out points")


class HoldOutBound(Bound):
    relies_on = "box"

    @staticmethod
    @abstractmethod
    def value(e: int, m: int, delta: float) -> float: ...

    def certify(self, evidence: Evidence, delta: float) -> Certificate:
        e, m = evidence.holdout_errors, evidence.holdout_size
        if not m:
            raise Inapplicable("needs hold-out points")
        return Certificate(self.value(e, m, delta), e / m, {"e": e, "m": m}, (_UNTUNED,))
