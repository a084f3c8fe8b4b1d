"""Every bound's verdict, each beside the true value of its own target."""

from slt_core.bounds import BOUNDS, Target, Verdict
from slt_core.capacity import Norm
from slt_core.evidence import Evidence
from slt_core.truth import Truth

_BOUNDS = [kind() for _, kind in BOUNDS.items()]


def judge(
    evidence: Evidence, delta: float, truth: Truth | None, risk: float | None
) -> tuple[Verdict, ...]:
    """Costly bounds are left pending. One sample does not tell a mean risk."""
    verdicts = [
        Verdict(bound, reason="not computed yet", pending=True)
        if bound.is_costly(evidence)
        else bound.judge(evidence, delta)
        for bound in _BOUNDS
    ]
    if not truth:
        return tuple(verdicts)
    norm, rounded = evidence.fit.capacity.norm, evidence.rounded
    rounded_risk = truth.rounded_risk(rounded.fit) if rounded else None
    risks = {Target.RISK: risk, Target.ROUNDED_RISK: rounded_risk}
    mus = [v.certificate.mu for v in verdicts if v.certificate and v.certificate.mu is not None]
    gibbs = {}
    if isinstance(norm, Norm):
        gibbs = dict(zip(mus, truth.gibbs_risk(norm, mus), strict=True))

    def marked(verdict: Verdict) -> Verdict:
        certificate = verdict.certificate
        if certificate and certificate.mu is not None:
            return verdict.beside(gibbs[certificate.mu])
        if certificate or verdict.pending:
            return verdict.beside(risks.get(verdict.bound.target))
        return verdict

    return tuple(map(marked, verdicts))
