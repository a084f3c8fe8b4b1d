"""This module holds estimators for regression on [0, 1], and bounds on their errors.

Each estimator fits the points (x, y), and returns its values at the places `at`. It is linear in y,
which may have several columns.
"""

import functools
import math

import numpy as np
from numpy.typing import ArrayLike

from slt_core.common.arrays import Floats, floats
from slt_core.kernels import Gaussian
from slt_core.theory.linalg import solve_symmetric


def regressogram(x: Floats, y: Floats, at: Floats, bins: int) -> Floats:
    """ΣY/(count + 1) in each of the equal bins (Blanchard, equation 1.6)."""
    own, asked = (np.minimum(places * bins, bins - 1).astype(int) for places in (x, at))
    sums = np.zeros((bins, *y.shape[1:]))
    np.add.at(sums, own, y)
    return floats((sums.T / (np.bincount(own, minlength=bins) + 1)).T[asked])


def polynomial(x: Floats, y: Floats, at: Floats, degree: int, lam: float) -> Floats:
    """Ridge regression on Legendre polynomials, with a free offset. λ = 0 is least squares."""
    own, asked = (np.polynomial.legendre.legvander(2 * p - 1, degree)[:, 1:] for p in (x, at))
    own, asked = own - own[0], asked - own[0]  # makes a constant column exactly zero
    means, columns = own.mean(axis=0), y.reshape(len(y), -1)
    centred = own - means
    system = centred.T @ centred + len(x) * lam * np.eye(degree)
    found = (asked - means) @ solve_symmetric(system, centred.T @ columns) + columns.mean(axis=0)
    return floats(found.reshape(len(at), *y.shape[1:]))


def neighbours(x: Floats, y: Floats, at: Floats, k: int) -> Floats:
    """The mean of the k nearest, which on a line are consecutive."""
    k, order = min(k, len(x)), x.argsort(kind="stable")
    first = ((x[order][:-k] + x[order][k:]) / 2).searchsorted(at)
    sums = np.insert(y[order].cumsum(axis=0), 0, 0, axis=0)
    return floats((sums[first + k] - sums[first]) / k)


@functools.lru_cache(maxsize=32)
def _gaussian(width: float) -> Gaussian:
    """Checking a kernel's settings costs as much as one of its small matrices."""
    return Gaussian(sigma=width)


def _in_the_plane(x: Floats) -> Floats:
    xy = np.zeros((len(x), 2))
    xy[:, 0] = x
    return xy


def gaussian_gram(a: Floats, b: Floats, width: float) -> Floats:
    return _gaussian(width).matrix(_in_the_plane(a), _in_the_plane(b))


def kernel_ridge(
    x: Floats, y: Floats, at: Floats, width: float, lam: float
) -> tuple[Floats, float]:
    """β = (G + nλI)⁻¹y for a Gaussian kernel: the values, and ‖f‖² summed over the columns."""
    gram = gaussian_gram(x, x, width)
    beta = np.linalg.solve(gram + len(x) * lam * np.eye(len(x)), y)
    return gaussian_gram(at, x, width) @ beta, max(float((beta * (gram @ beta)).sum()), 0.0)


def regressogram_bound(
    slope: float, height: float, noise: float, bins: ArrayLike, n: ArrayLike
) -> Floats:
    """Mean ‖f̂ − f*‖² ≤ 2A²/J² + J(σ² + 2M²)/(n + 1), for an A-Lipschitz f* with |f*| ≤ M."""
    variance = floats(bins) * (noise**2 + 2 * height**2) / (floats(n) + 1)
    return 2 * slope**2 / floats(bins) ** 2 + variance


def krr_oracle(largest: float, lam: float, n: ArrayLike, delta: float) -> Floats:
    """J(f̂) − min J ≤ 48A²√(ln(1/δ))/(λ√n), for |Y| ≤ A, k(x, x) ≤ 1 and λ ≤ 1."""
    return floats(48 * largest**2 * math.sqrt(-math.log(delta)) / (lam * np.sqrt(floats(n))))
