"""This module grows a decision tree by the Gini criterion, and evaluates it.

Node 0 is the root, and a node's two children are adjacent in the arrays.
"""

import numpy as np

from slt_core._jit.cache import compiled
from slt_core.common.arrays import Bytes, Floats, Ints, Singles

LEAF = -1


@compiled
def _best_cut(values: Floats, labels: Ints, order: Ints, counts: Ints) -> tuple[float, int]:
    """The purest split along one axis: its score, and how many points go left."""
    left = np.zeros(len(counts), np.int64)
    left_squares, right_squares = 0, 0
    for count in counts:
        right_squares += count * count
    size, best, best_size = len(order), -1.0, 0
    for taken in range(1, size):
        label = labels[order[taken - 1]]
        left_squares += 2 * left[label] + 1
        right_squares -= 2 * (counts[label] - left[label]) - 1
        left[label] += 1
        if values[order[taken - 1]] < values[order[taken]]:
            # One division of exact integers, so that equal scores tie exactly.
            score = (left_squares * (size - taken) + right_squares * taken) / (
                taken * (size - taken)
            )
            if score > best:
                best, best_size = score, taken
    return best, best_size


@compiled
def grow(
    values: Floats, orders: Ints, labels: Ints, n_classes: int, max_depth: int
) -> tuple[Ints, Ints, Floats, Ints]:
    """Grow breadth first on `values` (2, n), which `orders` (2, n) sorts and is used up.

    Returns per node: its axis or LEAF, its left child, the two values on either side of its
    cut, and its class counts.
    """
    n = len(labels)
    room = min(2 * n, 2 << min(max_depth, 40))
    axes, children = np.empty(room, np.int64), np.zeros(room, np.int64)
    gaps, counts = np.zeros((room, 2)), np.zeros((room, n_classes), np.int64)
    extents = np.empty((room, 3), np.int64)
    extents[0, 0], extents[0, 1], extents[0, 2] = 0, n, 0
    spare = np.empty(n, np.int64)
    node, total = 0, 1
    while node < total:
        start, stop, depth = extents[node, 0], extents[node, 1], extents[node, 2]
        for point in orders[0, start:stop]:
            counts[node, labels[point]] += 1
        axis, best, size = LEAF, -1.0, 0
        if depth < max_depth and counts[node, labels[orders[0, start]]] < stop - start:
            for candidate in range(2):
                order = orders[candidate, start:stop]
                score, taken = _best_cut(values[candidate], labels, order, counts[node])
                if score > best:
                    axis, best, size = candidate, score, taken
        axes[node] = axis
        if axis != LEAF:
            middle = start + size
            last_left = values[axis, orders[axis, middle - 1]]
            gaps[node, 0], gaps[node, 1] = last_left, values[axis, orders[axis, middle]]
            other, kept, moved = orders[1 - axis, start:stop], 0, 0
            for i in range(len(other)):
                point = other[i]
                other[kept], spare[moved] = point, point
                goes_left = values[axis, point] <= last_left
                kept, moved = kept + goes_left, moved + (not goes_left)
            for i in range(moved):
                other[kept + i] = spare[i]
            children[node] = total
            for first, last in ((start, middle), (middle, stop)):
                extents[total, 0], extents[total, 1], extents[total, 2] = first, last, depth + 1
                total += 1
        node += 1
    return axes[:total], children[:total], gaps[:total], counts[:total]


@compiled
def bins(edges: Floats, xy: Floats) -> Floats:
    """Shape (2, n): how many of an axis's evenly spaced `edges` are at or below each coordinate."""
    found, count = np.empty((2, len(xy))), edges.shape[1]
    for axis in range(2):
        cuts = edges[axis]
        gain = (count - 1) / (cuts[-1] - cuts[0]) if cuts[-1] > cuts[0] else 0.0
        for i in range(len(xy)):
            value = xy[i, axis]
            below = int(min(max((value - cuts[0]) * gain + 1, 0.0), count))
            while below < count and cuts[below] <= value:  # the guess can be off by rounding
                below += 1
            while below > 0 and cuts[below - 1] > value:
                below -= 1
            found[axis, i] = below
    return found


@compiled
def leaves_at(axes: Ints, children: Ints, cuts: Floats, xy: Floats) -> Ints:
    """The leaf of each point. A coordinate below the cut goes left."""
    leaves = np.empty(len(xy), np.int64)
    for i in range(len(xy)):
        node = 0
        while axes[node] != LEAF:
            node = children[node] + (xy[i, axes[node]] >= cuts[node])
        leaves[i] = node
    return leaves


@compiled
def fill(
    axes: Ints,
    children: Ints,
    first_right: Ints,
    winners: Bytes,
    leads: Singles,
    labels: Bytes,
    lead: Singles,
) -> None:
    """Paint each leaf's rectangle; `first_right` is each cut as a column or row of the grid.

    An empty `lead` is left alone.
    """
    windows = np.empty((len(axes), 4), np.int64)  # columns, then rows
    windows[0, 0], windows[0, 1] = 0, labels.shape[1]
    windows[0, 2], windows[0, 3] = 0, labels.shape[0]
    for node in range(len(axes)):
        window, side, child = windows[node], 2 * axes[node], children[node]
        if axes[node] == LEAF:
            for row in range(window[2], window[3]):
                labels[row, window[0] : window[1]].fill(winners[node])
                if len(lead):
                    lead[row, window[0] : window[1]].fill(leads[node])
        else:
            for i in range(4):
                windows[child, i] = windows[child + 1, i] = window[i]
            cut = min(max(first_right[node], window[side]), window[side + 1])
            windows[child, side + 1] = windows[child + 1, side] = cut
