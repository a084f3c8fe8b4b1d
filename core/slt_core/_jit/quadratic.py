"""This module solves a small, dense quadratic programme.

It minimises ½βᵀGβ − yᵀβ with Σβ fixed and low ≤ β ≤ high.

Both methods update `beta` and `residual` = y − Gβ in place and return the work done. The
*gap* is the largest residual that may rise less the smallest that may fall; at the optimum
it is at most 0.
"""

import math

import numpy as np

from slt_core._jit.cache import compiled_fast, helper_fast
from slt_core._jit.selection import span
from slt_core.common.arrays import Floats, Ints

HUGE = 1e300
_RIDGE = 1e-11  # relative; makes Newton's step long, not infinite, along flat directions


@helper_fast
def extremes(beta: Floats, residual: Floats, low: Floats, high: Floats) -> tuple[float, float]:
    """The largest residual whose β may rise, and the smallest whose β may fall."""
    top, bottom = -HUGE, HUGE
    for i in range(len(beta)):
        value = residual[i]
        rising = value if beta[i] < high[i] else -HUGE
        falling = value if beta[i] > low[i] else HUGE
        top = rising if rising > top else top
        bottom = falling if falling < bottom else bottom
    return top, bottom


@helper_fast
def _subtract(target: Floats, factor: float, source: Floats) -> None:
    for i in range(len(target)):
        target[i] -= factor * source[i]


@compiled_fast
def pair_steps(
    gram: Floats, beta: Floats, residual: Floats, low: Floats, high: Floats, gap: float, most: int
) -> float:
    """Up to `most` steps of sequential minimal optimisation, with second-order selection."""
    size = len(beta)
    diagonal, gains = np.empty(size), np.empty(size)
    for t in range(size):
        diagonal[t] = gram[t, t]
    flat = 1e-14 * span(diagonal)[1] + 1e-290
    for done in range(most):
        top, bottom = extremes(beta, residual, low, high)
        if top - bottom <= gap:
            return 4.0 * size * done
        i = 0
        while residual[i] != top or beta[i] >= high[i]:
            i += 1
        row, own, best = gram[i], diagonal[i], 0.0
        for t in range(size):
            slope = top - residual[t]
            curvature = own + diagonal[t] - 2 * row[t]
            gain = slope * abs(slope) / (curvature if curvature > flat else flat)
            gain = gain if beta[t] > low[t] else -1.0
            gains[t] = gain
            best = gain if gain > best else best
        j = 0
        while j < size - 1 and gains[j] != best:
            j += 1
        room_i, room_j = high[i] - beta[i], beta[j] - low[j]
        step = min((top - residual[j]) / max(own + diagonal[j] - 2 * row[j], flat), room_i, room_j)
        beta[i] = high[i] if step == room_i else beta[i] + step
        beta[j] = low[j] if step == room_j else beta[j] - step
        other = gram[j]
        for t in range(size):
            residual[t] -= step * (row[t] - other[t])
    return 4.0 * size * most


@helper_fast
def _forward(factor: Floats, count: int, vector: Floats) -> None:
    """Solve Rᵀz = vector in place."""
    for i in range(count):
        vector[i] /= factor[i, i]
        _subtract(vector[i + 1 : count], vector[i], factor[i, i + 1 : count])


@helper_fast
def _dot(a: Floats, b: Floats) -> float:
    total = 0.0
    for i in range(len(a)):
        total += a[i] * b[i]
    return total


@compiled_fast
def _admit(factor: Floats, free: Ints, count: int, gram: Floats, scale: float, new: int) -> None:
    """Extend RᵀR = G + scale·11ᵀ on the free variables by one of them."""
    column = np.empty(count)
    for i in range(count):
        column[i] = gram[new, free[i]] + scale
    _forward(factor, count, column)
    for i in range(count):
        factor[i, count] = column[i]
    pivot = gram[new, new] + scale - _dot(column, column)
    factor[count, count] = math.sqrt(max(pivot, 0.0) + _RIDGE * scale)
    free[count] = new


@helper_fast
def _dismiss(factor: Floats, free: Ints, count: int, position: int) -> None:
    """Drop one free variable, and make R triangular again by Givens rotations."""
    for i in range(count):
        tail = factor[i, max(position, i - 1) : count]
        for j in range(len(tail) - 1):
            tail[j] = tail[j + 1]
    for i in range(position, count - 1):
        free[i] = free[i + 1]
        upper, lower = factor[i, i : count - 1], factor[i + 1, i : count - 1]
        length = math.sqrt(upper[0] * upper[0] + lower[0] * lower[0])
        cos, sin = upper[0] / length, lower[0] / length
        for j in range(len(upper)):
            upper[j], lower[j] = cos * upper[j] + sin * lower[j], cos * lower[j] - sin * upper[j]


@compiled_fast
def _newton_direction(factor: Floats, slopes: Floats) -> Floats:
    """The step of the free variables that levels their residuals and keeps Σβ."""
    count = len(slopes)
    direction, ones = np.empty(count), np.empty(count)
    for i in range(count):
        direction[i], ones[i] = slopes[i], 1.0
    _forward(factor, count, direction)
    _forward(factor, count, ones)
    _subtract(direction, _dot(ones, direction) / _dot(ones, ones), ones)
    for i in range(count - 1, -1, -1):
        known = _dot(factor[i, i + 1 : count], direction[i + 1 :])
        direction[i] = (direction[i] - known) / factor[i, i]
    drift = 0.0
    for i in range(count):
        drift += direction[i] / count
    for i in range(count):
        direction[i] -= drift
    return direction


@compiled_fast
def active_set(
    gram: Floats, beta: Floats, residual: Floats, low: Floats, high: Floats, gap: float, most: float
) -> float:
    """Newton steps on the variables off their bounds, for about `most` work.

    Pair steps crawl when G is close to singular (a large C, a low-rank kernel); these do not.
    """
    size = len(beta)
    scale = 1e-290
    for t in range(size):
        scale = max(scale, gram[t, t])
    factor, free, count = np.empty((size, size)), np.empty(size, np.int64), 0
    for t in range(size):
        if low[t] < beta[t] < high[t]:
            _admit(factor, free, count, gram, scale, t)
            count += 1
    slopes, change = np.empty(size), np.empty(size)
    work, newest, idle, levelled = 0.0, -1, 0, count < 2
    while work < most and idle < 3:
        work += 500 + (size + 4 * count) * (count + 4) / 4
        level = 0.0
        for i in range(count):
            level += residual[free[i]] / count
        if levelled:
            top, bottom = extremes(beta, residual, low, high)
            if top - bottom <= gap:
                break
            if count == 0:
                level = (top + bottom) / 2
            newest, worst = -1, gap / 4
            for t in range(size):
                at_low, at_high = beta[t] <= low[t], beta[t] >= high[t]
                pull = (residual[t] - level) * (int(at_low) - int(at_high))
                if pull > worst and (count != 1 or t != free[0]):
                    newest, worst = t, pull
            idle = idle + 1 if newest < 0 else 0
            if newest >= 0:
                _admit(factor, free, count, gram, scale, newest)
                count += 1
            if count < 2:
                continue
        for i in range(count):
            slopes[i] = residual[free[i]] - level
        direction = _newton_direction(factor, slopes[:count])
        change[:] = 0.0
        for i in range(count):
            _subtract(change, -direction[i], gram[free[i]])
        slope, curvature = _dot(direction, slopes), 0.0
        for i in range(count):
            curvature += direction[i] * change[free[i]]
        step, blocker = (max(slope, 0.0) / curvature if curvature > 0 else HUGE), -1
        for i in range(count):
            t = free[i]
            room = (high[t] if direction[i] > 0 else low[t]) - beta[t]
            if direction[i] != 0 and room / direction[i] <= step:
                step, blocker = room / direction[i], i
        if blocker < 0 and step == HUGE:
            step = 0.0
        if step <= 0 and blocker >= 0 and free[blocker] == newest:
            break  # rounding sent the newcomer the wrong way; pair steps will get past it
        for i in range(count):
            t = free[i]
            beta[t] = min(max(beta[t] + step * direction[i], low[t]), high[t])
        _subtract(residual, step, change)
        if blocker >= 0:
            t = free[blocker]
            beta[t] = high[t] if direction[blocker] > 0 else low[t]
            _dismiss(factor, free, count, blocker)
            count -= 1
        levelled = blocker < 0 or count < 2
    return work + count**3 / 12
