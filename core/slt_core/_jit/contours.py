"""This module traces the borders between classes on a grid, all in one pass.

It uses marching squares. Each pixel has a *winner*, which is the class with the best score there,
and a *lead*, which is that score less the runner-up's.
"""

import numpy as np

from slt_core._jit.cache import compiled, inlined
from slt_core.common.arrays import Bytes, Floats, Ints, Singles

_MOST_PASSES, _MOST_MOVES = 16, 30_000


@inlined
def _link(links: Ints, a: int, b: int) -> None:
    links[a, 0 if links[a, 0] < 0 else 1] = b
    links[b, 0 if links[b, 0] < 0 else 1] = a


@inlined
def _crossing(a: float, b: float, continuous: bool) -> float:
    """Where between two pixels with these leads the winner changes."""
    return a / (a + b) if continuous and a + b > 0 else 0.5


@compiled
def _count_crossings(winners: Bytes) -> int:
    flat, width, count = winners.ravel(), winners.shape[1], 0
    beside, above = flat[1:], flat[width:]
    for i in range(len(beside)):
        count += flat[i] != beside[i]
    for i in range(len(above)):
        count += flat[i] != above[i]
    return count


@compiled
def _connect(winners: Bytes, lead: Singles, continuous: bool) -> tuple[Floats, Ints]:
    """A node on every edge between unlike pixels, linked to at most two others."""
    height, width = winners.shape
    room = 3 * _count_crossings(winners)
    nodes, links, total = np.empty((room, 2)), np.empty((room, 2), np.int64), 0
    below, ends = np.empty(width, np.int64), np.empty(4, np.int64)
    behind = -1
    words = np.zeros(width // 8 + 1, np.uint64)  # eight cells are passed over at a time
    mixed = words.view(np.uint8)
    for row in range(height - 1):
        lower, upper = winners[row], winners[row + 1]
        for i in range(width - 1):
            mixed[i] = (lower[i] ^ upper[i]) | (lower[i] ^ lower[i + 1]) | (upper[i] ^ upper[i + 1])
        for word in range(len(words)):
            for col in range(8 * word, 8 * word + (8 if words[word] else 0)):
                if not mixed[col]:
                    continue
                count = 0
                # The cell's edges in turn: bottom, left, right, top.
                for edge in range(4):
                    r, c, vertical = row + (edge == 3), col + (edge == 2), edge in (1, 2)
                    r2, c2 = r + vertical, c + (not vertical)
                    if winners[r, c] == winners[r2, c2]:
                        continue
                    if edge == 0 and row > 0:
                        node = below[col]
                    elif edge == 1 and col > 0:
                        node = behind
                    else:
                        node, total = total, total + 1
                        t = _crossing(lead[r, c], lead[r2, c2], continuous)
                        nodes[node, 0], nodes[node, 1] = c + t * (c2 - c), r + t * (r2 - r)
                        links[node, 0] = links[node, 1] = -1
                    behind = node if edge == 2 else behind
                    below[col] = node if edge == 3 else below[col]
                    ends[count] = node
                    count += 1
                if count == 2:
                    _link(links, ends[0], ends[1])
                    continue
                for end in ends[:count]:  # three or four borders meet in the cell
                    nodes[total, 0], nodes[total, 1] = col + 0.5, row + 0.5
                    links[total, 0] = links[total, 1] = -1
                    _link(links, end, total)
                    total += 1
    return nodes[:total], links[:total]


@compiled
def _straighten(nodes: Floats, links: Ints) -> None:
    """Takes the pixels' staircase out of borders whose nodes lie midway between two pixels.

    Each node slides to the line between its neighbours, but only along its own edge of the grid,
    so every pixel stays on its side. Crowded borders are short, and so they get fewer passes.
    """
    edges = np.floor(nodes)
    slides_up = nodes[:, 0] == edges[:, 0]
    for _ in range(min(_MOST_MOVES // (len(nodes) + 1) + 1, _MOST_PASSES)):
        for node in range(len(nodes)):
            a, b = links[node, 0], links[node, 1]
            if b < 0:
                continue
            free = 1 if slides_up[node] else 0
            to_a = nodes[a, 1 - free] - nodes[node, 1 - free]
            to_b = nodes[b, 1 - free] - nodes[node, 1 - free]
            if to_a * to_b < 0:  # or it is the tip of a region
                wanted = (nodes[a, free] * to_b - nodes[b, free] * to_a) / (to_b - to_a)
                low = edges[node, free]
                nodes[node, free] = min(max(wanted, low + 0.1), low + 0.9)


@compiled
def trace(winners: Bytes, lead: Singles, continuous: bool) -> tuple[Floats, Ints]:
    """Returns the borders as polylines in (column, row): all vertices, and where each starts.

    Where the scores are not `continuous`, the staircase between pixels is smoothed instead.
    """
    nodes, links = _connect(winners, lead, continuous)
    if not continuous:
        _straighten(nodes, links)
    vertices, starts = np.empty((2 * len(nodes), 2)), np.zeros(len(nodes) + 1, np.int64)
    seen = np.zeros(len(nodes), np.bool_)
    count, lines = 0, 0
    for loops in (False, True):
        for first in range(len(nodes)):
            if seen[first] or (links[first, 1] >= 0) != loops:
                continue
            previous, node = -1, first
            while node >= 0:
                a, b = links[node, 0], links[node, 1]
                vertices[count, 0], vertices[count, 1] = nodes[node, 0], nodes[node, 1]
                count += 1
                if seen[node]:
                    break
                seen[node] = True
                previous, node = node, b if a == previous else a
            lines += 1
            starts[lines] = count
    return vertices[:count], starts[: lines + 1]


@compiled
def beyond_level(lead: Singles, level: float, beyond: Bytes, distance: Singles) -> None:
    """Recasts the curve lead = `level` as a border that `trace` can follow. The arrays are flat."""
    for i in range(len(lead)):
        excess = lead[i] - np.float32(level)
        beyond[i] = excess > 0
        distance[i] = abs(excess)
