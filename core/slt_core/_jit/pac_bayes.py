"""This module searches for the posterior that makes a PAC-Bayes bound least."""

import math

from slt_core._jit.cache import compiled, helper
from slt_core._jit.margins import rough_gibbs_error
from slt_core._jit.tails import kl_inverse
from slt_core.common.arrays import Floats

_GOLDEN = (math.sqrt(5) - 1) / 2
_LOWEST, _STEPS = math.log(0.02), 18
_STEP = (math.log(600) - _LOWEST) / _STEPS


@helper
def _bound(margins: Floats, log_mu: float, base: float, rate: float, in_kl: bool) -> float:
    mu = math.exp(log_mu)
    gibbs, budget = rough_gibbs_error(margins, mu), base + rate * mu * mu / 2
    return kl_inverse(gibbs, budget) if in_kl else gibbs + math.sqrt(budget)


@compiled
def best_mu(margins: Floats, base: float, rate: float, in_kl: bool) -> float:
    """Returns the concentration μ with the least bound, for a budget of base + rate·KL.

    There can be two local minima, so a coarse scan comes before the golden-section search.
    """
    centre, least = _LOWEST, math.inf
    for step in range(_STEPS + 1):
        value = _bound(margins, _LOWEST + step * _STEP, base, rate, in_kl)
        if value < least:
            centre, least = _LOWEST + step * _STEP, value
    low, high = centre - _STEP, centre + _STEP
    inner = high - _GOLDEN * (high - low)
    inner_value = _bound(margins, inner, base, rate, in_kl)
    for _ in range(11):
        other = low + high - inner
        other_value = _bound(margins, other, base, rate, in_kl)
        if other_value < inner_value:
            inner, other, inner_value = other, inner, other_value
        low, high = (other, high) if other < inner else (low, other)
    return math.exp(inner)
