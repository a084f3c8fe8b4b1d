"""This module runs the perceptron's visits to the points. Visit number v goes to point v mod n.

Both forms go on from visit `first`, and write the numbers of the visits that update into
`made`. They stop before visit `last`, when `made` is full, or after n visits without an
update, and return the number of updates.
"""

import numpy as np

from slt_core._jit.cache import compiled
from slt_core._jit.kernels import KernelFormula, row
from slt_core.common.arrays import Floats, Ints


@compiled
def visit(
    xy: Floats, signs: Floats, margin: float, first: int, last: int, weights: Floats, made: Ints
) -> int:
    """Runs the linear perceptron, and updates `weights` = (w₁, w₂, b) in place."""
    wx, wy, offset = weights[0], weights[1], weights[2]
    n, count = len(signs), 0
    i, number, stop = first % n, first, min(last, first + n)
    while number < stop and count < len(made):
        x, y, sign = xy[i, 0], xy[i, 1], signs[i]
        if sign * (wx * x + wy * y + offset) <= margin:
            wx, wy, offset = wx + sign * x, wy + sign * y, offset + sign
            made[count] = number
            count, stop = count + 1, min(last, number + 1 + n)
        i, number = (i + 1 if i + 1 < n else 0), number + 1
    weights[0], weights[1], weights[2] = wx, wy, offset
    return count


@compiled
def visit_with_kernel(
    formula: KernelFormula,
    xs: Floats,
    ys: Floats,
    signs: Floats,
    margin: float,
    first: int,
    last: int,
    scores: Floats,
    made: Ints,
) -> int:
    """Runs the perceptron for the kernel k + 1, and updates `scores`, which is f at each point."""
    n, count = len(signs), 0
    i, number, stop = first % n, first, min(last, first + n)
    values = np.empty(n)
    while number < stop and count < len(made):
        sign = signs[i]
        if sign * scores[i] <= margin:
            row(formula, xs[i], ys[i], xs, ys, values)
            for j in range(n):
                scores[j] += sign * (values[j] + 1)
            made[count] = number
            count, stop = count + 1, min(last, number + 1 + n)
        i, number = (i + 1 if i + 1 < n else 0), number + 1
    return count
