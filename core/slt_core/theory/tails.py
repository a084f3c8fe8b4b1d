"""This module inverts the tails of a binomial, to give confidence limits for a coin's bias.

Upper limits are rounded up.
"""

import math

from slt_core import _jit


def hoeffding_width(delta: float, n: int) -> float:
    """ε(δ, n) = √(ln(1/δ) / (2n))."""
    return math.sqrt(-math.log(delta) / (2 * n))


def binomial_inverse(errors: int, n: int, log_delta: float) -> float:
    """max{p: P(Bin(n, p) ≤ errors) ≥ δ}. Takes ln δ, since union bounds make δ underflow."""
    return _jit.tails.binomial_inverse(int(errors), int(n), float(log_delta))


def kl_inverse(q: float, budget: float) -> float:
    """max{p ≤ 1: kl(q, p) ≤ budget}, for the divergence between coins of bias q and p."""
    return _jit.tails.kl_inverse(float(q), float(budget))


def log_choose(n: int, k: int) -> float:
    return _jit.tails.log_choose(int(n), int(k))


def clopper_pearson_interval(hits: int, n: int, delta: float) -> tuple[float, float]:
    """Returns an interval that holds a coin's bias with probability at least 1 − δ.

    Half of δ goes to each end.
    """
    log_half = math.log(delta / 2)
    return 1 - binomial_inverse(n - hits, n, log_half), binomial_inverse(hits, n, log_half)
