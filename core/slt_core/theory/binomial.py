"""This module computes the binomial law, and bounds on its lower tail.

The tail is P(p − p̂ ≥ t) for 0 ≤ t ≤ p, where p̂ is the share of heads in n tosses of a coin of
bias p.
"""

import numpy as np
from numpy.typing import ArrayLike

from slt_core.common.arrays import Floats, floats


def mass(k: ArrayLike, n: ArrayLike, p: ArrayLike) -> Floats:
    from scipy.special import gammaln, xlog1py, xlogy

    k, n, p = floats(k), floats(n), floats(p)
    ways = gammaln(n + 1) - gammaln(k + 1) - gammaln(n - k + 1)
    return floats(np.exp(ways + xlogy(k, p) + xlog1py(n - k, -p)))


def at_most(k: ArrayLike, n: ArrayLike, p: ArrayLike) -> Floats:
    """P(Bin(n, p) ≤ k), for any real k."""
    from scipy.special import bdtr

    whole = np.floor(floats(k) + 1e-9)
    return np.where(whole < 0, 0.0, bdtr(whole.clip(0, floats(n)), np.asarray(n, int), p))


def tail_exact(n: ArrayLike, p: float, t: ArrayLike) -> Floats:
    return at_most(floats(n) * (p - floats(t)), n, p)


def tail_chernoff(n: ArrayLike, p: float, t: ArrayLike) -> Floats:
    """exp(−n·kl(p − t, p))."""
    from scipy.special import rel_entr

    q = np.maximum(p - floats(t), 0)
    return floats(np.exp(-floats(n) * (rel_entr(q, p) + rel_entr(1 - q, 1 - p))))


def tail_bennett(n: ArrayLike, p: float, t: ArrayLike) -> Floats:
    """exp(−n·(1−p)/p·h(t/(1−p))), with h(u) = (1+u) ln(1+u) − u."""
    u = floats(t) / (1 - p)
    return np.exp(-floats(n) * (1 - p) / p * ((1 + u) * np.log1p(u) - u))


def tail_bernstein(n: ArrayLike, p: float, t: ArrayLike) -> Floats:
    """exp(−nt² / (2p(1−p) + 2t/3))."""
    return np.exp(-floats(n) * floats(t) ** 2 / (2 * p * (1 - p) + 2 * floats(t) / 3))


def tail_hoeffding(n: ArrayLike, p: float, t: ArrayLike) -> Floats:
    """exp(−2nt²)."""
    return np.exp(-2 * floats(n) * floats(t) ** 2)


def clopper_pearson(errors: ArrayLike, n: int, delta: ArrayLike) -> Floats:
    """`tails.binomial_inverse` for whole arrays, where δ is not so small as to underflow."""
    from scipy.special import betainccinv

    e = floats(errors)
    return np.where(e < n, betainccinv(e + 1, np.maximum(n - e, 1), delta), 1.0)


def normal_upper(errors: ArrayLike, n: int, delta: float) -> Floats:
    """q + z·√(q(1−q)/n): what the central limit theorem suggests. It is no bound."""
    from scipy.special import ndtri

    q = floats(errors) / n
    return floats(q - ndtri(delta) * np.sqrt(q * (1 - q) / n))
