"""This module sums, tile by tile, a kernel that is smooth except at its centre.

A tile *takes* the centres that are far from it and were not far from the larger tile round it.
"""

import numpy as np

from slt_core._jit.cache import compiled, helper
from slt_core._jit.kernels import KernelFormula, accumulate
from slt_core.common.arrays import Floats, Ints


@helper
def _is_far(x: float, y: float, across: Floats, up: Floats) -> bool:
    """From the rectangle with these two intervals, by more than its longer side."""
    dx, dy = max(across[0] - x, x - across[1], 0.0), max(up[0] - y, y - up[1], 0.0)
    side = max(across[1] - across[0], up[1] - up[0])
    return bool(dx * dx + dy * dy > side * side)


@compiled
def add_taken(
    formula: KernelFormula,
    cx: Floats,
    cy: Floats,
    weights: Floats,
    columns: tuple[Floats, Ints, Floats],
    rows: tuple[Floats, Ints, Floats],
    last: bool,
    out: Floats,
) -> None:
    """Add to `out`, shape (y nodes, x nodes), the terms that each tile takes.

    An axis is its nodes, where each tile's nodes start, and for each tile its own interval and
    the larger tile's. The `last` tiles take all that is left.
    """
    (xs, lefts, x_spans), (ys, bottoms, y_spans) = columns, rows
    tx, ty, taken = np.empty(len(cx)), np.empty(len(cx)), np.empty(len(cx))
    for r in range(len(bottoms) - 1):
        for c in range(len(lefts) - 1):
            across, up, count = x_spans[c], y_spans[r], 0
            for j in range(len(cx)):
                if not _is_far(cx[j], cy[j], across[2:], up[2:]) and (
                    last or _is_far(cx[j], cy[j], across, up)
                ):
                    tx[count], ty[count], taken[count] = cx[j], cy[j], weights[j]
                    count += 1
            width = lefts[c + 1] - lefts[c]
            size = width * (bottoms[r + 1] - bottoms[r]) if count else 0
            px, py, sums = np.empty(size), np.empty(size), np.zeros(size)
            for t in range(size):
                px[t], py[t] = xs[lefts[c] + t % width], ys[bottoms[r] + t // width]
            accumulate(formula, tx[:count], ty[:count], taken[:count], px, py, sums)
            for t in range(size):
                out[bottoms[r] + t // width, lefts[c] + t % width] += sums[t]
