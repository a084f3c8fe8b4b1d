"""What the PAC-Bayes bounds share.

The prior on the weights (w, b) is N(0, I) and the posterior N(μ(w, b)/N, I), so KL = μ²/2.
The bounds hold for every posterior at once, so the best μ is free.
"""

import math
from abc import abstractmethod
from collections.abc import Callable
from functools import partial
from typing import ClassVar

import numpy as np

from slt_core import _jit
from slt_core.arrays import Floats
from slt_core.bounds.base import (
    Bound,
    Certificate,
    Inapplicable,
    Target,
    require,
)
from slt_core.evidence import Evidence

_GOLDEN = (math.sqrt(5) - 1) / 2
_LOG_MUS = np.log(np.geomspace(0.02, 600, 19)).tolist()


class PacBayesBound(Bound):
    target: Target = Target.GIBBS_RISK
    fewest_points: ClassVar[int] = 1

    @staticmethod
    @abstractmethod
    def value(gibbs: float, divergence: float, n: int, delta: float) -> float: ...

    def certify(self, evidence: Evidence, delta: float) -> Certificate:
        # The bound on the drawn boundary asks for the kl bound again.
        return evidence.noted((self.name, delta), lambda: _certify(type(self), evidence, delta))


def _certify(bound: type[PacBayesBound], evidence: Evidence, delta: float) -> Certificate:
    norm, n = require(evidence.fit.capacity.norm), evidence.n
    if n < bound.fewest_points:
        raise Inapplicable(f"needs at least {bound.fewest_points} points")
    if norm.length == 0:
        return Certificate(1.0, 0.5, {"n": n, "N": 0}, mu=0.0)
    margins = evidence.performance.margins / (norm.length * np.sqrt(evidence.diagonal(norm) + 1))
    mu = _best_mu(margins, lambda gibbs, mu: bound.value(gibbs, mu * mu / 2, n, delta))
    gibbs, divergence = _jit.margins.gibbs_error(margins, mu), mu * mu / 2
    return Certificate.of(
        partial(bound.value, gibbs, divergence, n),
        delta,
        gibbs,
        {"Ĝ": gibbs, "μ": mu, "KL": divergence, "n": n},
        fixed=norm.fixed,
        mu=mu,
    )


def _best_mu(margins: Floats, value: Callable[[float, float], float]) -> float:
    """A scan, since there can be two valleys, and then golden sections of the best."""

    def at(log_mu: float) -> float:
        mu = math.exp(log_mu)
        return value(_jit.margins.rough_gibbs_error(margins, mu), mu)

    centre, step = min(_LOG_MUS, key=at), _LOG_MUS[1] - _LOG_MUS[0]
    low, high = centre - step, centre + step
    inner = high - _GOLDEN * (high - low)
    inner_value = at(inner)
    for _ in range(11):
        other = low + high - inner
        other_value = at(other)
        if other_value < inner_value:
            inner, other, inner_value = other, inner, other_value
        low, high = (other, high) if other < inner else (low, other)
    return math.exp(inner)
