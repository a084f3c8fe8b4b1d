"""This module approximates a Gram matrix by a product of thin factors."""

import math

from slt_core._jit.cache import compiled_fused
from slt_core._jit.kernels import KernelFormula, row
from slt_core.common.arrays import Floats


@compiled_fused
def pivoted_cholesky(
    formula: KernelFormula, xs: Floats, ys: Floats, rest: Floats, tolerance: float, factor: Floats
) -> int:
    """Fill rows of `factor` = L, with G ≈ LᵀL, and return how many.

    `rest` starts as the diagonal of G and ends as that of G − LᵀL. It stops once that is within
    `tolerance`, or when the rows run out.
    """
    n = len(xs)
    for rank in range(len(factor)):
        pivot, largest = 0, rest[0]
        for i in range(n):
            if rest[i] > largest:
                pivot, largest = i, rest[i]
        if largest <= tolerance:
            return rank
        new = factor[rank]
        row(formula, xs[pivot], ys[pivot], xs, ys, new)
        # Four rows at a time, so that the new one is written a quarter as often.
        for j in range(0, rank - 3, 4):
            a, b, c, d = factor[j], factor[j + 1], factor[j + 2], factor[j + 3]
            p, q, r, s = a[pivot], b[pivot], c[pivot], d[pivot]
            for i in range(n):
                new[i] -= p * a[i] + q * b[i] + r * c[i] + s * d[i]
        for j in range(rank - rank % 4, rank):
            a, p = factor[j], factor[j, pivot]
            for i in range(n):
                new[i] -= p * a[i]
        scale = 1 / math.sqrt(largest)
        for i in range(n):
            value = new[i] * scale
            new[i] = value if abs(value) * scale > 1e-60 else 0.0  # subnormals are slow
            rest[i] = max(rest[i] - value * value, 0.0)
        rest[pivot] = 0.0
    return len(factor)
