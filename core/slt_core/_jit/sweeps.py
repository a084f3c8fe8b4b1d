"""This module sweeps lines and strips over the points, to find the rule with the fewest errors.

Each sweep serves many labellings at once.

`weights` has a row for each distinct point and a column for each labelling. A set's *gain* is
the sum of its weights.
"""

import numpy as np
from numpy.typing import NDArray

from slt_core._jit.cache import compiled
from slt_core.common.arrays import Floats, Ints, Mask

SweepCounts = NDArray[np.int32]

SAME_ANGLE = 1e-11  # closer directions differ by rounding alone: their points are collinear


@compiled
def directions(xs: Floats, ys: Floats, first: int, last: int) -> tuple[Floats, Mask]:
    """From each pivot to each point: the line's angle, and whether the point is above the pivot.

    The angle is a stand-in that rises from 0 to 2 in half a turn. A pivot's own is 3.
    """
    angles = np.empty((last - first, len(xs)))
    above = np.empty((last - first, len(xs)), np.bool_)
    for pivot in range(first, last):
        angle, side, x, y = angles[pivot - first], above[pivot - first], xs[pivot], ys[pivot]
        for i in range(len(xs)):
            dx, dy = xs[i] - x, ys[i] - y
            dy = 0.0 if abs(dy) <= SAME_ANGLE * abs(dx) else dy
            up = (dy > 0) | ((dy == 0) & (dx > 0))
            size = abs(dx) + abs(dy)
            side[i] = up
            angle[i] = 1 - (dx if up else -dx) / size if size > 0 else 3.0
    return angles, above


@compiled
def turn_line(angles: Floats, above: Mask, orders: Ints, weights: SweepCounts) -> SweepCounts:
    """For each pivot, the best gain of a half-plane that holds it and has it on its edge."""
    draws = weights.shape[1]
    best, sums = np.zeros((len(angles), draws), np.int32), np.zeros((4, draws), np.int32)
    total, moved, most, least = sums[0], sums[1], sums[2], sums[3]
    for i in range(len(weights)):
        for b in range(draws):
            total[b] += weights[i, b]
    for pivot in range(len(angles)):
        angle, side, order, own = angles[pivot], above[pivot], orders[pivot], best[pivot]
        sums[1:] = 0
        others = len(order)
        while others and angle[order[others - 1]] == 3.0:
            others -= 1
            for b in range(draws):
                own[b] += weights[order[others], b]
        for place in range(others):
            i = order[place]
            sign = np.int32(1 - 2 * side[i])
            if place + 1 < others and angle[order[place + 1]] - angle[i] > SAME_ANGLE:
                for b in range(draws):
                    now = np.int32(moved[b] + sign * weights[i, b])
                    moved[b], most[b], least[b] = now, max(most[b], now), min(least[b], now)
            else:
                for b in range(draws):
                    moved[b] += sign * weights[i, b]
        for b in range(draws):
            # After half a turn, what has moved is the weight below the pivot less that above.
            upper = (total[b] - own[b] - moved[b]) // 2
            own[b] += max(upper + most[b], upper + moved[b] - least[b])
    return best


@compiled
def widen_strip(
    columns: Ints, rows: Ints, weights: SweepCounts, first: int, tree: SweepCounts
) -> SweepCounts:
    """The best gain of a rectangle from the column of point `first` to each later column.

    The points come in order of column. `tree` is room for a segment tree over the rows, whose
    nodes hold their total and their best prefix, suffix and run.
    """
    draws, leaves = weights.shape[1], tree.shape[1] // 2
    tree[:] = 0
    total, prefix, suffix, run = tree[0], tree[1], tree[2], tree[3]
    best = np.zeros((columns[-1] + 1, draws), np.int32)
    for i in range(first, len(columns)):
        node = leaves + rows[i]
        for b in range(draws):
            total[node, b] += weights[i, b]
            prefix[node, b] = suffix[node, b] = run[node, b] = max(total[node, b], 0)
        while node > 1:
            node //= 2
            low, high = 2 * node, 2 * node + 1
            for b in range(draws):
                total[node, b] = total[low, b] + total[high, b]
                prefix[node, b] = max(prefix[low, b], np.int32(total[low, b] + prefix[high, b]))
            for b in range(draws):
                suffix[node, b] = max(suffix[high, b], np.int32(total[high, b] + suffix[low, b]))
            for b in range(draws):
                across = np.int32(suffix[low, b] + prefix[high, b])
                run[node, b] = max(run[low, b], run[high, b], across)
        for b in range(draws):
            best[columns[i], b] = run[1, b]
    return best
