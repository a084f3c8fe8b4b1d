"""This module judges every bound, and sets each beside the true value of its own target."""

from collections.abc import Iterable, Sequence

from slt_core.bounds import BOUNDS, Target, Verdict
from slt_core.capacity import Norm
from slt_core.common.progress import Checkpoint
from slt_core.risk.evidence import Evidence
from slt_core.risk.refinement import Estimate
from slt_core.risk.true_risk import TOLERANCE, Truth

_BOUNDS = [kind() for _, kind in BOUNDS.items()]
_GIBBS_TOLERANCE = 0.01  # a costly score's Gibbs risk comes from a few thousand nodes


def judge(
    evidence: Evidence,
    delta: float,
    truth: Truth | None,
    risk: float | None,
    *,
    coarse: bool = False,
) -> tuple[Verdict, ...]:
    """Return every bound's verdict, leaving the costly ones pending.

    A bound on a mean risk gets no true value, since one sample cannot give it.
    """
    verdicts = [
        Verdict(bound, reason="not computed yet", pending=True)
        if bound.is_costly(evidence)
        else bound.judge(evidence, delta)
        for bound in _BOUNDS
    ]
    if not truth:
        return tuple(verdicts)
    norm, rounded = evidence.fit.capacity.norm, evidence.rounded
    rounded_risk = truth.rounded_risk(rounded.fit, coarse=coarse) if rounded else None
    risks = {Target.RISK: risk, Target.ROUNDED_RISK: rounded_risk}
    mus = [v.certificate.mu for v in verdicts if v.certificate and v.certificate.mu is not None]
    gibbs = {}
    if isinstance(norm, Norm):
        gibbs = dict(zip(mus, truth.gibbs_risk(norm, mus), strict=True))

    def marked(verdict: Verdict) -> Verdict:
        certificate = verdict.certificate
        if certificate and certificate.mu is not None:
            return verdict.with_truth(gibbs[certificate.mu])
        if certificate or verdict.pending:
            return verdict.with_truth(risks.get(verdict.bound.target))
        return verdict

    return tuple(map(marked, verdicts))


def refine_close_calls(
    verdicts: Sequence[Verdict],
    evidence: Evidence,
    truth: Truth,
    risk: float,
    checkpoint: Checkpoint,
) -> tuple[tuple[Verdict, ...], float]:
    """Refine each true value until its error cannot decide whether a bound on it is wrong.

    Returns the verdicts and the true risk. It can be slow, so a drag does without it.
    """
    refined, norm = list(verdicts), evidence.fit.capacity.norm
    # The verdicts on one quantity share one true value.
    groups: dict[tuple[Target, float | None], list[int]] = {}
    for index, verdict in enumerate(verdicts):
        if verdict.truth is not None:
            mu = verdict.certificate.mu if verdict.certificate else None
            groups.setdefault((verdict.bound.target, mu), []).append(index)
    for (target, mu), members in groups.items():
        rough = verdicts[members[0]].truth
        values = [verdicts[index].value for index in members]
        claims = [value for value in values if value is not None]
        tolerance = TOLERANCE if mu is None else _GIBBS_TOLERANCE
        if rough is None or _clear_of(claims, rough, tolerance):
            continue
        if mu is not None and isinstance(norm, Norm):
            estimates = truth.gibbs_estimates(norm, mu, checkpoint)
        elif target == Target.ROUNDED_RISK and evidence.rounded:
            estimates = truth.estimates(evidence.rounded.fit, checkpoint)
        else:
            estimates = truth.estimates(evidence.fit, checkpoint)
        value = _first_clear_of(claims, estimates)
        for index in members:
            refined[index] = verdicts[index].with_truth(value)
        if target == Target.RISK and mu is None:
            risk = value
    return tuple(refined), risk


def _clear_of(claims: Sequence[float], value: float, error: float) -> bool:
    """Tell whether the value is surely above or below each claim. A claim of 1 is never wrong."""
    return all(claim >= 1 or abs(claim - value) > error for claim in claims)


def _first_clear_of(claims: Sequence[float], estimates: Iterable[Estimate]) -> float:
    return next(
        each.value
        for each in estimates
        if each.last or (each.error <= TOLERANCE and _clear_of(claims, each.value, each.error))
    )
