"""The least of several bounds is itself a choice made on the sample, and is paid for."""

from collections.abc import Sequence
from dataclasses import dataclass

from slt_core.bounds.base import Target, Verdict
from slt_core.evidence import Evidence


@dataclass(frozen=True)
class BestGuarantee:
    verdict: Verdict
    """The winner's, at δ divided by the number of rivals."""
    value: float
    rivals: int


def best_guarantee(
    verdicts: Sequence[Verdict], evidence: Evidence, delta: float
) -> BestGuarantee | None:
    """The list of rivals must not depend on the sample, so it counts all that might apply."""
    rivals = [
        verdict
        for verdict in verdicts
        if verdict.bound.target == Target.RISK
        and not verdict.bound.implied_by
        and (verdict.certificate or verdict.pending or verdict.bound.may_apply(evidence))
    ]
    # A bound whose own assumption fails competes only where none is a guarantee.
    valued = [verdict for verdict in rivals if verdict.certificate]
    sound = [verdict for verdict in valued if verdict.guaranteed] or valued
    best = None
    for verdict in sorted(sound, key=lambda verdict: verdict.value or 0):
        if best and (verdict.value or 0) >= best.value:
            break  # paying only loosens a bound
        paid = verdict.bound.judge(evidence, delta / len(rivals))
        if paid.value is not None and (not best or paid.value < best.value):
            best = BestGuarantee(paid, paid.value, len(rivals))
    return best
