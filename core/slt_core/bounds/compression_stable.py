"""This module holds Campi and Garatti's bound for stable sample compression."""

from functools import partial

from slt_core import _jit
from slt_core.bounds.assumptions import Assumption, Status
from slt_core.bounds.base import Certificate, Inapplicable, require
from slt_core.bounds.compression import CompressionBound
from slt_core.risk.evidence import Evidence


class StableCompression(CompressionBound):
    """This bound applies if d points decide the fit, and deleting any others changes nothing.

    R ≤ the root t in (d/n, 1) of δ·P(Bin(n,t) > d) = n·t·P(Bin(n,t) = d).
    """

    name = "compression_stable"
    title = "Stable compression"
    idea = (
        "Only d of the n points decide this classifier, and deleting any others changes "
        "nothing. Its risk R is at most the root t of:"
    )
    formula = (r"\delta \, P(\mathrm{Bin}(n, t) > d) = n \, t \, P(\mathrm{Bin}(n, t) = d)",)
    source = "Campi and Garatti (2023), Theorem 4"

    @staticmethod
    def value(d: int, n: int, delta: float) -> float:
        return _jit.tails.stable_compression_root(d, n, delta)

    def certify(self, evidence: Evidence, delta: float) -> Certificate:
        scheme, n = require(evidence.fit.capacity.compression), evidence.n
        if scheme.unstable:
            raise Inapplicable(scheme.unstable)
        d = int(scheme.kept.sum())
        return Certificate.of(
            partial(self.value, d, n),
            delta,
            evidence.errors / n,
            {"d": d, "n": n},
            (Assumption(Status.HOLDS, scheme.checked),),
            fixed=scheme.fixed,
        )
