"""What the hold-out bounds share: e errors on m untouched points are e heads in m coin flips."""

from abc import abstractmethod

from slt_core.bounds.base import Assumption, Bound, Certificate, Inapplicable, Status
from slt_core.evidence import Evidence
from slt_core.selection import Tuning

_UNTUNED = Assumption(Status.ASSUMED, "Assumes nothing was tuned by hand on the hold-out points")


class HoldOutBound(Bound):
    relies_on = "box"

    @staticmethod
    @abstractmethod
    def value(e: int, m: int, delta: float) -> float: ...

    def may_apply(self, evidence: Evidence) -> bool:
        return False

    def pays_for(self, tuning: Tuning, certificate: Certificate) -> bool:
        return tuning.saw_holdout

    def certify(self, evidence: Evidence, delta: float) -> Certificate:
        e, m = evidence.holdout_errors, evidence.holdout_size
        if not m:
            raise Inapplicable("needs hold-out points")
        return Certificate(self.value(e, m, delta), e / m, {"e": e, "m": m}, (_UNTUNED,))
