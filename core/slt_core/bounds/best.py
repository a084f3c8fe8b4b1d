"""This module picks the least of several bounds, and pays for that choice by dividing δ."""

from collections.abc import Sequence
from dataclasses import dataclass

from slt_core.bounds.base import Target, Verdict
from slt_core.common.formatting import bound_text
from slt_core.risk.evidence import Evidence


@dataclass(frozen=True)
class BestGuarantee:
    """This is the least bound on the drawn classifier's risk, after paying for picking it."""

    verdict: Verdict
    """This is the winner's verdict, at δ divided by the number of rivals."""
    value: float
    candidates: tuple[str, ...]
    """These are the titles of the bounds that competed."""

    @property
    def rivals(self) -> int:
        return len(self.candidates)

    @property
    def title(self) -> str:
        return "Best guarantee" if self.verdict.guaranteed else "Least bound"

    def why_above(self, shown: Sequence[Verdict]) -> str:
        """Explain why some of the bounds shown beside it have lower values, if any have."""
        text = bound_text(self.value)
        lower = [
            (each.value, each)
            for each in shown
            if each.value is not None and each.value < self.value and bound_text(each.value) != text
        ]
        sentences: dict[str, str] = {}
        for value, verdict in sorted(lower, key=lambda pair: pair[0]):
            number, bound, rivals = bound_text(value), verdict.bound, self.rivals
            if bound.target != Target.RISK:
                kind = "target"
                sentence = f"{number} bounds the {bound.target.noun}, not the true risk."
            elif self.verdict.guaranteed and not verdict.guaranteed:
                kind, sentence = "broken", f"The lower {number} is no guarantee."
            elif bound.implied_by:
                kind, sentence = "rival", f"{number} is left out, as it is seldom the tightest."
            else:
                kind = "rival"
                sentence = (
                    f"{text} is above {number}, as picking the least of {rivals} bounds "
                    "makes each one looser."
                )
            sentences.setdefault(kind, sentence)
        return " ".join(filter(None, (sentences.pop("rival", ""), *sentences.values())))


def best_guarantee(
    verdicts: Sequence[Verdict], evidence: Evidence, delta: float
) -> BestGuarantee | None:
    """Find the least bound on the true risk, with δ shared equally among the rival bounds.

    The list of rivals must not depend on the sample, so it counts all that might apply.
    """
    rivals = [
        verdict
        for verdict in verdicts
        if verdict.bound.target == Target.RISK
        and not verdict.bound.implied_by
        and (verdict.certificate or verdict.pending or verdict.bound.may_apply(evidence))
    ]
    # A bound whose own assumption fails competes only where none is a guarantee.
    valued = [(verdict.value, verdict) for verdict in rivals if verdict.value is not None]
    guaranteed = [(value, verdict) for value, verdict in valued if verdict.guaranteed]
    competing = guaranteed if guaranteed else valued
    best = None
    for value, verdict in sorted(competing, key=lambda pair: pair[0]):
        if best and value >= best.value:
            break  # paying only loosens a bound
        paid = verdict.bound.judge(evidence, delta / len(rivals))
        if paid.value is not None and (not best or paid.value < best.value):
            best = BestGuarantee(paid, paid.value, tuple(each.bound.title for each in rivals))
    return best
