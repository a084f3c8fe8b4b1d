"""This module holds Littlestone and Warmuth's sample compression bound."""

import math
from functools import partial

from slt_core.bounds.assumptions import Assumption, Status
from slt_core.bounds.base import Bound, Certificate, require
from slt_core.capacity import BINARY_ONLY, ROUNDED, Capacity
from slt_core.risk.evidence import Evidence
from slt_core.theory.tails import binomial_inverse, log_choose


class CompressionBound(Bound):
    """A bound of this kind applies to a fit that can be rebuilt from d of its n points."""

    uniform = False

    def may_apply(self, evidence: Evidence) -> bool:
        never = Capacity.compression, BINARY_ONLY, ROUNDED
        return evidence.fit.capacity.compression not in never


class SampleCompression(CompressionBound):
    """This bound treats the n − d points that are not kept as a hold-out, with e′ errors.

    R ≤ max{p: P(Bin(n−d, p) ≤ e′) ≥ δ / ((n+1)·C(n,d))}.
    """

    name = "compression"
    title = "Compression"
    synonyms = "sample compression", "Littlestone–Warmuth"
    idea = (
        "The classifier can be rebuilt from d of the n points. The others then act as a "
        "hold-out, with e′ errors, once every choice of d points is paid for."
    )
    formula = (r"P(\mathrm{Bin}(n - d, R) \le e') \ge \frac{\delta}{(n + 1) \binom{n}{d}}",)
    source = "Littlestone and Warmuth's argument, with the exact binomial tail"

    @staticmethod
    def value(e_rest: int, d: int, n: int, delta: float) -> float:
        return binomial_inverse(e_rest, n - d, math.log(delta / (n + 1)) - log_choose(n, d))

    def certify(self, evidence: Evidence, delta: float) -> Certificate:
        scheme, n = require(evidence.fit.capacity.compression), evidence.n
        d, e_rest = int(scheme.kept.sum()), int((evidence.performance.wrong & ~scheme.kept).sum())
        return Certificate.of(
            partial(self.value, e_rest, d, n),
            delta,
            e_rest / max(n - d, 1),
            {"d": d, "n": n, "e′": e_rest},
            (Assumption(Status.HOLDS, scheme.checked),),
            fixed=scheme.fixed,
        )
