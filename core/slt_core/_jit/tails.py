"""This module computes binomial tails and their inverses.

Every bisection returns its upper end, so that a bound is never too low.
"""

import math

from slt_core._jit.cache import compiled, helper

_HALVINGS = 52


@compiled
def log_choose(n: int, k: int) -> float:
    return math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1)


@helper
def _ratio_above(k: int, n: int, p: float, enough: float) -> float:
    """P(Bin(n,p) > k) / P(Bin(n,p) = k), or anything past `enough` if it is that large."""
    odds, term, total = p / (1 - p), 1.0, 0.0
    for j in range(k, n):
        term *= odds * (n - j) / (j + 1)
        total += term
        if total > enough or term < 1e-17 * total:
            break
    return total


@compiled
def log_binomial_cdf(k: int, n: int, p: float) -> float:
    """ln P(Bin(n,p) ≤ k) for 0 < p < 1, summed from k outwards so that nothing underflows."""
    log_mass = log_choose(n, k) + k * math.log(p) + (n - k) * math.log1p(-p)
    if k <= n * p:
        return log_mass + math.log1p(_ratio_above(n - k, n, 1 - p, math.inf))
    return math.log1p(-math.exp(log_mass) * _ratio_above(k, n, p, math.inf))


@compiled
def binomial_inverse(errors: int, n: int, log_delta: float) -> float:
    low, high = 0.0, 1.0
    for _ in range(_HALVINGS if errors < n else 0):
        p = (low + high) / 2
        low, high = (p, high) if log_binomial_cdf(errors, n, p) >= log_delta else (low, p)
    return high


@compiled
def kl(q: float, p: float) -> float:
    hits = q * math.log(q / p) if q > 0 else 0.0
    misses = (1 - q) * math.log((1 - q) / (1 - p)) if q < 1 else 0.0
    return hits + misses


@compiled
def kl_inverse(q: float, budget: float) -> float:
    low, high = q, 1.0
    for _ in range(_HALVINGS):
        p = (low + high) / 2
        low, high = (p, high) if kl(q, p) <= budget else (low, p)
    return high


@compiled
def stable_compression_root(kept: int, n: int, delta: float) -> float:
    low, high = kept / n, 1.0
    for _ in range(_HALVINGS if kept < n else 0):
        t = (low + high) / 2
        level = n * t / delta
        low, high = (t, high) if _ratio_above(kept, n, t, level) <= level else (low, t)
    return high
