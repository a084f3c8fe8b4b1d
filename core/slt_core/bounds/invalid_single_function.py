"""This module misuses Clopper and Pearson's bound on purpose, so that the trials show it fail."""

from slt_core.bounds.assumptions import broken
from slt_core.bounds.base import Bound, Certificate
from slt_core.bounds.holdout_clopper_pearson import ClopperPearson
from slt_core.bounds.statement import Group
from slt_core.risk.evidence import Evidence

_CHOSEN = broken("the classifier was fitted to these very points")


class InvalidSingleFunction(Bound):
    """This is NOT a valid bound, because it treats the training points as a hold-out.

    It claims that R ≤ max{p: P(Bin(n, p) ≤ e) ≥ δ}.
    """

    name = "invalid_single_function"
    title = "Invalid: no hold-out"
    group = Group.HOLD_OUT
    idea = (
        "Treats the training points as a hold-out. The formula is for one classifier fixed "
        "beforehand, and this one was chosen for its few errors."
    )
    formula = (r"R \le \max\{p : P(\mathrm{Bin}(n, p) \le e) \ge \delta\}",)
    source = "A misuse of Blanchard, Proposition 3.1"

    def certify(self, evidence: Evidence, delta: float) -> Certificate:
        e, n = evidence.errors, evidence.n
        return Certificate(ClopperPearson.value(e, n, delta), e / n, {"e": e, "n": n}, (_CHOSEN,))
