"""A narrow kernel on points sorted by x: its Gram matrix is 0, near enough, outside a band."""

import math

import numpy as np

from slt_core._jit.cache import compiled_fast, helper_fast
from slt_core._jit.kernels import Formula, row
from slt_core._jit.quadratic import dot, subtract
from slt_core.arrays import Floats, Ints

_RIDGE = 1e-9  # covers what the band leaves out, and points that coincide
_SPRING = 0.02  # weak beside one coordinate's curvature, and strong beside all of theirs
_LEAST_STEP = 1e-7  # a shorter one is not worth a row of G
_NOTHING = 1e-100  # products of smaller numbers would be subnormal, and slow


@compiled_fast
def subtract_rows(
    formula: Formula, xs: Floats, ys: Floats, band: Ints, weights: Floats, residual: Floats
) -> None:
    """residual −= G·weights. Row i of G spans the columns from band[0, i] to before band[1, i]."""
    values = np.empty(len(xs))
    for i in range(len(xs)):
        if weights[i] != 0:
            first, end = band[0, i], band[1, i]
            row(formula, xs[i], ys[i], xs[first:end], ys[first:end], values)
            subtract(residual[first:end], weights[i], values)


@compiled_fast
def sweep(
    formula: Formula,
    xs: Floats,
    ys: Floats,
    band: Ints,
    order: Ints,
    limits: Floats,
    beta: Floats,
    residual: Floats,
    offset: float,
    eagerness: float,
) -> float:
    """Coordinate descent on the SVM's dual, with a spring in place of Σβ = 0. Gives the offset.

    Each step is `eagerness` times the best one. G's diagonal must be 1.
    """
    values, total = np.empty(len(xs)), 0.0
    for i in range(len(xs)):
        total += beta[i]
    for i in order:
        wanted = beta[i] + eagerness * (residual[i] - offset - _SPRING * total) / (1 + _SPRING)
        moved = min(max(wanted, limits[0, i]), limits[1, i])
        step = moved - beta[i]
        if abs(step) > _LEAST_STEP or (step != 0 and moved != wanted):
            beta[i], total, first, end = moved, total + step, band[0, i], band[1, i]
            row(formula, xs[i], ys[i], xs[first:end], ys[first:end], values)
            subtract(residual[first:end], step, values)
    return offset + _SPRING * total


@helper_fast
def _forward(factor: Floats, origins: Ints, firsts: Ints, start: int, vector: Floats) -> None:
    """Solve Lz = vector in place. The vector is 0 before `start`."""
    for i in range(start, len(vector)):
        first = max(firsts[i], start)
        known = dot(factor[origins[i] + first : origins[i] + i], vector[first:i])
        vector[i] = (vector[i] - known) * factor[origins[i] + i]
        vector[i] *= abs(vector[i]) > _NOTHING


@helper_fast
def _backward(factor: Floats, origins: Ints, firsts: Ints, vector: Floats) -> None:
    """Solve Lᵀz = vector in place."""
    for i in range(len(vector) - 1, -1, -1):
        vector[i] *= factor[origins[i] + i]
        before = factor[origins[i] + firsts[i] : origins[i] + i]
        subtract(vector[firsts[i] : i], vector[i], before)


@compiled_fast
def _cholesky(formula: Formula, xs: Floats, ys: Floats, firsts: Ints) -> tuple[Floats, Ints]:
    """L, whose entry (i, j) is at origins[i] + j, and the origins. The diagonal is inverted."""
    origins, size = np.empty(len(xs), np.int64), 0
    for i in range(len(xs)):
        origins[i] = size - firsts[i]
        size += i + 1 - firsts[i]
    factor = np.empty(size)
    for i in range(len(xs)):
        first = firsts[i]
        own = factor[origins[i] + first : origins[i] + i]
        row(formula, xs[i], ys[i], xs[first:i], ys[first:i], own)
        for j in range(first, i):
            known = dot(factor[origins[j] + first : origins[j] + j], own)
            value = (own[j - first] - known) * factor[origins[j] + j]
            own[j - first] = value if abs(value) > _NOTHING else 0.0
        factor[origins[i] + i] = 1 / math.sqrt(max(1 - dot(own, own), 0.0) + _RIDGE)
    return factor, origins


@compiled_fast
def newton(
    formula: Formula,
    xs: Floats,
    ys: Floats,
    firsts: Ints,
    limits: Floats,
    beta: Floats,
    residual: Floats,
    excess: float,
    most: int,
) -> bool:
    """Move these β to the optimum at which their sum is less by `excess`. True if they arrive.

    One that meets its limit stays there. That is one more linear constraint, so instead of
    factoring again, the step is projected, in the coordinates in which G is the identity.
    """
    n = len(xs)
    factor, origins = _cholesky(formula, xs, ys, firsts)
    _forward(factor, origins, firsts, 0, residual)
    normals, direction = np.empty((min(most, n), n)), np.empty(n)
    held, blocker = np.zeros(n, np.bool_), -1
    for count in range(len(normals)):
        normal = normals[count]
        for i in range(n):
            normal[i] = blocker < 0 or i == blocker
        _forward(factor, origins, firsts, max(blocker, 0), normal)
        offence = dot(normal, residual) + (excess if blocker < 0 else 0.0)
        for earlier in normals[:count]:
            subtract(normal, dot(earlier, normal), earlier)
        length = math.sqrt(dot(normal, normal)) + _NOTHING
        for i in range(n):
            normal[i] /= length
        subtract(residual, offence / length, normal)
        for i in range(n):
            direction[i] = residual[i]
        _backward(factor, origins, firsts, direction)
        step, blocker = 1.0, -1
        for i in range(n):
            room = limits[int(direction[i] > 0), i] - beta[i]
            if not held[i] and abs(room) < step * abs(direction[i]):
                step, blocker = room / direction[i], i
        for i in range(n):
            if not held[i]:
                beta[i] = min(max(beta[i] + step * direction[i], limits[0, i]), limits[1, i])
            residual[i] *= 1 - step
        if blocker < 0:
            return True
        beta[blocker], held[blocker] = limits[int(direction[blocker] > 0), blocker], True
    return False
