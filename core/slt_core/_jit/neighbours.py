"""This module counts exact k-NN votes, by splitting the queries into ever smaller tiles.

It builds no index of the points. `neighbour_votes` defines the terms, and does each tile's work.
"""

from typing import NamedTuple

import numpy as np

from slt_core._jit.cache import compiled, helper, inlined
from slt_core._jit.elementary import bits_of
from slt_core._jit.neighbour_votes import MOST_QUERIES, MOST_RANKED, count_each, narrow, settle
from slt_core._jit.selection import span
from slt_core.common.arrays import Bytes, Floats, Ints, Singles

_DEPTH = 48


class Search(NamedTuple):
    """This record holds the points that vote, and all the working memory of one search.

    Depth 0 holds every point as a candidate.
    """

    xy: Floats
    labels: Ints
    pool: Ints
    levels: Ints
    """By depth: where its candidates start and stop in the pool, and its open seats."""
    votes: Ints
    contenders: Ints
    scratch: Floats
    squares: Floats
    tallies: Ints
    queries: Floats
    outcome: Ints
    stack: Ints


def start_search(xy: Floats, labels: Ints, n_classes: int, k: int) -> Search:
    n = len(xy)
    pool = np.empty((_DEPTH + 2) * n + 1, np.int64)  # only the part in use is ever touched
    pool[:n] = np.arange(n)
    levels = np.zeros((_DEPTH + 2, 3), np.int64)
    levels[0] = 0, n, k
    return Search(
        xy,
        labels,
        pool,
        levels,
        votes=np.zeros((_DEPTH + 2, n_classes), np.int64),
        contenders=np.empty(n_classes, np.int64),
        scratch=np.empty((4, n)),
        squares=np.empty((MOST_RANKED, MOST_QUERIES)),
        tallies=np.empty((n_classes + 1, MOST_QUERIES), np.int64),
        queries=np.empty((2, MOST_QUERIES)),
        outcome=np.empty((3, MOST_QUERIES), np.int64),
        stack=np.empty((4 * _DEPTH, 4), np.int64),
    )


@helper
def _descend(
    s: Search, tile: tuple[float, float, float, float], depth: int, winner_only: bool
) -> int:
    """Narrow the parent's candidates to this tile, and count those left: 0 if it is settled."""
    start, stop, seats = s.levels[depth - 1, 0], s.levels[depth - 1, 1], s.levels[depth - 1, 2]
    votes, given, kept = s.votes[depth], s.pool[start:stop], s.pool[stop:]
    for k in range(len(votes)):
        votes[k] = s.votes[depth - 1, k]
    count, seats = narrow(s.xy, s.labels, tile, given, seats, votes, s.contenders, kept, s.scratch)
    s.levels[depth, 0], s.levels[depth, 1], s.levels[depth, 2] = stop, stop + count, seats
    return 0 if settle(votes, s.contenders, count, seats, winner_only) else count


@helper
def _count(s: Search, qx: Floats, qy: Floats, depth: int) -> None:
    left, seats = s.pool[s.levels[depth, 0] : s.levels[depth, 1]], s.levels[depth, 2]
    memory = s.scratch[0], s.squares, s.tallies
    count_each(s.xy, s.labels, qx, qy, left, seats, s.votes[depth], s.contenders, *memory)


@inlined
def _push(stack: Ints, top: int, a: int, b: int, c: int, depth: int) -> int:
    stack[top, 0], stack[top, 1], stack[top, 2], stack[top, 3] = a, b, c, depth
    return top + 1


@helper
def _elect(tallies: Ints, queries: int, outcome: Ints) -> None:
    """Rows of `outcome`: each query's winner, its votes, and the runner-up's."""
    winners, firsts, seconds = outcome[0], outcome[1], outcome[2]
    for q in range(queries):
        winners[q], firsts[q], seconds[q] = 0, tallies[0, q], 0
    for k in range(1, len(tallies) - 1):
        tally = tallies[k]
        for q in range(queries):
            winners[q] = k if tally[q] > firsts[q] else winners[q]
            seconds[q] = max(seconds[q], min(tally[q], firsts[q]))
            firsts[q] = max(firsts[q], tally[q])


@helper
def _write(
    outcome: Ints, step: int, share: float, winners: Bytes, lead: Singles, col: int, width: int
) -> None:
    """Copy an election into a window of rows; a `step` of 0 repeats its first outcome."""
    for r in range(len(winners)):
        first = r * width * step
        won, votes, rivals = outcome[0, first:], outcome[1, first:], outcome[2, first:]
        row, winner = winners[r, col : col + width], won[0]
        for c in range(width):
            row[c] = won[c] if step else winner
        if len(lead):
            leads, ahead = lead[r, col : col + width], (votes[0] - rivals[0]) * share
            for c in range(width):
                leads[c] = (votes[c] - rivals[c]) * share if step else ahead


@helper
def _fill(s: Search, xs: Floats, ys: Floats, winners: Bytes, lead: Singles) -> None:
    share, side = 1 / s.levels[0, 2], 1
    while side < max(len(xs), len(ys)):
        side *= 2
    top = _push(s.stack, 0, 0, 0, side, 1)
    while top:
        top -= 1
        col, row, side, depth = s.stack[top, 0], s.stack[top, 1], s.stack[top, 2], s.stack[top, 3]
        width, height = min(side, len(xs) - col), min(side, len(ys) - row)
        tile = xs[col], xs[col + width - 1], ys[row], ys[row + height - 1]
        left, count = _descend(s, tile, depth, len(lead) == 0), width * height
        if left == 0:
            count = 1
            for k in range(len(s.contenders)):
                s.tallies[k, 0] = s.votes[depth, k]
        elif side == 1 or (count <= MOST_QUERIES and left <= MOST_RANKED):
            for r in range(height):
                qx, qy, across = s.queries[0, r * width :], s.queries[1, r * width :], xs[col:]
                for c in range(width):
                    qx[c], qy[c] = across[c], ys[row + r]
            _count(s, s.queries[0, :count], s.queries[1, :count], depth)
        else:
            side //= 2
            for r in range(row, row + height, side):
                for c in range(col, col + width, side):
                    top = _push(s.stack, top, c, r, side, depth + 1)
            continue
        _elect(s.tallies, count, s.outcome)
        rows = slice(row, row + height)
        _write(s.outcome, min(left, 1), share, winners[rows], lead[rows], col, width)


@compiled
def fill(search: Search, xs: Floats, ys: Floats, winners: Bytes, lead: Singles) -> None:
    """Writes the vote on an ascending grid into `winners` and `lead`.

    If `lead` is empty, work on a tile stops as soon as its winner is sure.
    """
    _fill(search, xs, ys, winners, lead)


@helper
def _partition(keys: Floats, others: Floats, order: Ints, level: float) -> int:
    """Move the queries with keys up to `level` to the front, and count them."""
    front = 0
    for i in range(len(keys)):
        small = keys[i] <= level
        keys[i], keys[front] = keys[front], keys[i]
        others[i], others[front] = others[front], others[i]
        order[i], order[front] = order[front], order[i]
        front += small
    return front


@helper
def _vote(s: Search, xs: Floats, ys: Floats, order: Ints, result: Ints) -> None:
    top = _push(s.stack, 0, 0, len(xs), 0, 1)
    while top and len(xs):
        top -= 1
        start, stop, depth = s.stack[top, 0], s.stack[top, 1], s.stack[top, 3]
        qx, qy, members = xs[start:stop], ys[start:stop], order[start:stop]
        tile = span(qx) + span(qy)
        left = _descend(s, tile, depth, depth < 0)
        if left and depth < _DEPTH and (len(qx) > MOST_QUERIES or left > MOST_RANKED):
            if tile[1] - tile[0] > tile[3] - tile[2]:
                front = _partition(qx, qy, members, (tile[0] + tile[1]) / 2)
            else:
                front = _partition(qy, qx, members, (tile[2] + tile[3]) / 2)
            if front < len(qx):
                top = _push(s.stack, top, start, start + front, 0, depth + 1)
                top = _push(s.stack, top, start + front, stop, 0, depth + 1)
                continue
        for first in range(0, len(qx), MOST_QUERIES):
            batch = slice(first, first + MOST_QUERIES)
            if left:
                _count(s, qx[batch], qy[batch], depth)
            for q, member in enumerate(members[batch]):
                for k in range(len(s.contenders)):
                    result[member, k] = s.tallies[k, q] if left else s.votes[depth, k]


@compiled
def vote(search: Search, xs: Floats, ys: Floats, order: Ints, result: Ints) -> None:
    """Write the votes at (xs[i], ys[i]) to result[order[i]]. Shuffles the three alike."""
    _vote(search, xs, ys, order, result)


@compiled
def earlier_copies(xy: Floats) -> Ints:
    """For each point, how many before it lie at exactly the same place."""
    bits = 2
    while 1 << bits < 2 * len(xy):
        bits += 1
    mask = (1 << bits) - 1
    latest, copies = np.zeros(mask + 1, np.int64), np.zeros(len(xy), np.int64)
    for i in range(len(xy)):
        x, y = xy[i, 0] + 0.0, xy[i, 1] + 0.0  # turns −0 into 0
        mixed = bits_of(x) * 0x2545F4914F6CDD1D
        mixed = (mixed ^ (mixed >> 32) ^ bits_of(y)) * 0x5851F42D4C957F2D
        slot = (mixed >> (64 - bits)) & mask
        while latest[slot] and (xy[latest[slot] - 1, 0] != x or xy[latest[slot] - 1, 1] != y):
            slot = (slot + 1) & mask
        if latest[slot]:
            copies[i] = copies[latest[slot] - 1] + 1
        latest[slot] = i + 1
    return copies
