"""This module evaluates kernels, and weighted sums of them.

A kernel comes as a *formula*: one of the forms below and two numbers, a and b. The classes in
`slt_core.kernels` supply their own formulas.
"""

import math

import numpy as np

from slt_core._jit.cache import compiled_fused
from slt_core._jit.elementary import exp, log_near_one
from slt_core.common.arrays import Floats, Ints

KernelFormula = tuple[int, float, float]

POLYNOMIAL = 0  # (⟨x,x′⟩ + a)^b
GAUSSIAN = 1  # exp(−a‖x−x′‖²)
LAPLACE = 2  # exp(−a‖x−x′‖)
EXPONENTIAL = 3  # exp(a⟨x,x′⟩)
NEGATIVE_BINOMIAL = 4  # (1 − b⟨x,x′⟩)^(−a), for |b⟨x,x′⟩| ≤ ½

LARGEST_EXPONENT = 100.0  # on each axis; reached only far outside the box

_BLOCK = 512  # points that stay in the first-level cache


@compiled_fused
def row(formula: KernelFormula, x: float, y: float, xs: Floats, ys: Floats, out: Floats) -> None:
    """out[i] = k((x, y), (xs[i], ys[i]))."""
    form, a, b = formula
    if form == GAUSSIAN:
        for i in range(len(xs)):
            dx, dy = xs[i] - x, ys[i] - y
            out[i] = exp(-a * (dx * dx + dy * dy))
    elif form == LAPLACE:
        for i in range(len(xs)):
            dx, dy = xs[i] - x, ys[i] - y
            out[i] = exp(-a * math.sqrt(dx * dx + dy * dy))
    elif form == EXPONENTIAL:
        for i in range(len(xs)):
            across, up = a * x * xs[i], a * y * ys[i]
            out[i] = exp(min(across, LARGEST_EXPONENT) + min(up, LARGEST_EXPONENT))
    elif form == NEGATIVE_BINOMIAL:
        for i in range(len(xs)):
            out[i] = log_near_one(1 - b * (xs[i] * x + ys[i] * y))
        for i in range(len(xs)):
            out[i] = exp(-a * out[i])
    else:
        for i in range(len(xs)):
            out[i] = xs[i] * x + ys[i] * y + a
        for _ in range(int(b) - 1):
            for i in range(len(xs)):
                out[i] *= xs[i] * x + ys[i] * y + a


@compiled_fused
def matrix(formula: KernelFormula, ax: Floats, ay: Floats, bx: Floats, by: Floats) -> Floats:
    """Shape (len(ax), len(bx)): the kernel between two sets of points."""
    out = np.empty((len(ax), len(bx)))
    for j in range(len(ax)):
        row(formula, ax[j], ay[j], bx, by, out[j])
    return out


@compiled_fused
def accumulate(
    formula: KernelFormula,
    cx: Floats,
    cy: Floats,
    weights: Floats,
    xs: Floats,
    ys: Floats,
    out: Floats,
) -> None:
    """out[i] += Σ_j weights[j] k(centre j, point i), summed in the order of j."""
    values = np.empty(_BLOCK)
    for start in range(0, len(xs), _BLOCK):
        stop = start + _BLOCK
        block_x, block_y, total = xs[start:stop], ys[start:stop], out[start:stop]
        for j in range(len(weights)):
            weight = weights[j]
            if weight != 0.0:
                row(formula, cx[j], cy[j], block_x, block_y, values)
                for i in range(len(total)):
                    total[i] += weight * values[i]


@compiled_fused
def sums(
    formula: KernelFormula,
    cx: Floats,
    cy: Floats,
    owners: Ints,
    weights: Floats,
    count: int,
    xs: Floats,
    ys: Floats,
) -> Floats:
    """Shape (count, len(xs)): several sums, of which term j belongs to the sum `owners[j]`.

    Terms that follow each other and have the same centre share their kernel values.
    """
    out, values = np.zeros((count, len(xs))), np.empty(_BLOCK // 4)
    for start in range(0, len(xs), len(values)):
        stop = min(start + len(values), len(xs))
        totals = np.zeros((count, stop - start))
        for j in range(len(weights)):
            if j == 0 or cx[j] != cx[j - 1] or cy[j] != cy[j - 1]:
                row(formula, cx[j], cy[j], xs[start:stop], ys[start:stop], values)
            owner, weight = owners[j], weights[j]
            for i in range(stop - start):
                totals[owner, i] += weight * values[i]
        for owner in range(count):
            for i in range(stop - start):
                out[owner, start + i] = totals[owner, i]
    return out


@compiled_fused
def factors(formula: KernelFormula, centres: Floats, axis: Floats) -> Floats:
    """Shape (len(centres), len(axis)): a separable kernel along one axis."""
    out, zeros = np.empty((len(centres), len(axis))), np.zeros(len(axis))
    for j in range(len(centres)):
        values = out[j]
        row(formula, centres[j], 0.0, axis, zeros, values)
        for i in range(len(values)):
            # Products of two of these must not be subnormal, which slows the matrix product.
            values[i] = values[i] if values[i] > 1e-100 else 0.0
    return out


@compiled_fused
def accumulate_each(
    formula: KernelFormula,
    cx: Floats,
    cy: Floats,
    weights: Floats,
    xs: Floats,
    ys: Floats,
    out: Floats,
) -> None:
    """`accumulate` for each row of `weights` and of `out`, computing each kernel value once."""
    values = np.empty(_BLOCK // 2)
    for start in range(0, len(xs), len(values)):
        stop = start + len(values)
        for j in range(len(cx)):
            row(formula, cx[j], cy[j], xs[start:stop], ys[start:stop], values)
            for k in range(len(weights)):
                total, weight = out[k, start:stop], weights[k, j]
                for i in range(len(total)):
                    total[i] += weight * values[i]
