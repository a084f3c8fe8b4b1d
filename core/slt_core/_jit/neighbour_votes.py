"""This module finds who is among the k nearest points, for a whole tile of queries at once.

A *query* is a place at which the vote is wanted, and a *tile* is a rectangle of them.

A tile carries the *votes* of points that are neighbours of all its queries, the number of
*seats* still open, and the *candidates* for them, in index order.
"""

from slt_core._jit.cache import helper, helper_fast
from slt_core._jit.selection import bracket, count_up_to, span
from slt_core.common.arrays import Floats, Ints

MOST_QUERIES = 64
MOST_RANKED = 40
_ROUNDING = 1e-14


@helper_fast
def _distance_ranges(
    xs: Floats, ys: Floats, seats: int, hx: float, hy: float, least: Floats, most: Floats
) -> None:
    """Bound each candidate's squared distance over the tile, less a term common to all.

    Coordinates are relative to the tile's centre. For a query u and any anchor a,
    ‖p−u‖² = ‖p‖² − 2⟨u, p−a⟩ + (‖u‖² − 2⟨u,a⟩), so an anchor among the contenders gives
    ranges far narrower than the triangle inequality does for tiles away from the data.
    """
    count = len(xs)
    anchor_x, anchor_y = 0.0, 0.0
    for i in range(count):
        most[i] = xs[i] * xs[i] + ys[i] * ys[i]
        anchor_x += xs[i] / count
        anchor_y += ys[i] / count
    if count > 4 * seats + 16:
        nearest, i = span(most)[0], 0
        while most[i] != nearest:
            i += 1
        anchor_x, anchor_y = xs[i], ys[i]
    for i in range(count):
        reach = 2 * (hx * abs(xs[i] - anchor_x) + hy * abs(ys[i] - anchor_y))
        reach += _ROUNDING * (most[i] + hx * hx + hy * hy)
        least[i] = most[i] - reach
        most[i] += reach


@helper
def narrow(
    xy: Floats,
    labels: Ints,
    tile: tuple[float, float, float, float],
    candidates: Ints,
    seats: int,
    votes: Ints,
    contenders: Ints,
    survivors: Ints,
    scratch: Floats,
) -> tuple[int, int]:
    """Counts the votes of certain neighbours, and drops the candidates that cannot be one.

    Adds to `votes`, fills `survivors` and their class counts `contenders`, and returns the
    number of survivors and of open seats.
    """
    left, right, bottom, top = tile
    cx, cy, count = (left + right) / 2, (bottom + top) / 2, len(candidates)
    xs, ys = scratch[0, :count], scratch[1, :count]
    least, most = scratch[2, :count], scratch[3, :count]
    for i in range(count):
        xs[i], ys[i] = xy[candidates[i], 0] - cx, xy[candidates[i], 1] - cy
    hx, hy = max(right - cx, cx - left), max(top - cy, cy - bottom)
    _distance_ranges(xs, ys, seats, hx, hy, least, most)
    slack = count // 32
    hopeless = bracket(most, seats, slack)[1]
    certain = -1e300
    if count_up_to(least, span(most)[0]) <= seats:
        certain = bracket(least, seats, slack)[0]
    kept = 0
    for i in range(count):
        survivors[kept] = candidates[i]
        kept += (least[i] <= hopeless) & (most[i] > certain)
    if certain > -1e300:
        for i in range(count):
            seated = most[i] <= certain
            votes[labels[candidates[i]]] += seated
            seats -= seated
    for k in range(len(contenders)):
        contenders[k] = 0
    for i in range(kept):
        contenders[labels[survivors[i]]] += 1
    return kept, seats


@helper
def settle(votes: Ints, contenders: Ints, count: int, seats: int, winner_only: bool) -> bool:
    """Complete `votes` if they are the same all over the tile, or at least their winner is."""
    assured, leader, lead = 0, 0, -1
    for k in range(len(votes)):
        share = max(0, seats - (count - contenders[k]))
        assured += share
        if votes[k] + share > lead:
            leader, lead = k, votes[k] + share
    if assured < seats:
        if not winner_only:
            return False
        for k in range(len(votes)):
            if k != leader and votes[k] + min(seats, contenders[k]) + (k < leader) > lead:
                return False
    for k in range(len(votes)):
        votes[k] += max(0, seats - (count - contenders[k]))
    return True


@helper
def _count_one(
    xy: Floats,
    labels: Ints,
    x: float,
    y: float,
    candidates: Ints,
    seats: int,
    squares: Floats,
    tally: Ints,
) -> None:
    for i in range(len(candidates)):
        dx, dy = xy[candidates[i], 0] - x, xy[candidates[i], 1] - y
        squares[i] = dx * dx + dy * dy
    below, above = bracket(squares, seats, 0)
    seats -= count_up_to(squares, below)
    for i in range(len(candidates)):
        tied = below < squares[i] <= above and seats > 0
        seats -= tied
        tally[labels[candidates[i]]] += tied or squares[i] <= below


@helper
def count_each(
    xy: Floats,
    labels: Ints,
    qx: Floats,
    qy: Floats,
    candidates: Ints,
    seats: int,
    votes: Ints,
    contenders: Ints,
    spare: Floats,
    squares: Floats,
    tallies: Ints,
) -> None:
    """Exact votes, tallies[class, query], for a few queries. Equal distances go by index."""
    n_classes, queries, count = len(votes), len(qx), len(candidates)
    if count > MOST_RANKED:
        for q in range(queries):
            for k in range(n_classes):
                tallies[k, q] = votes[k]
            _count_one(xy, labels, qx[q], qy[q], candidates, seats, spare[:count], tallies[:, q])
        return
    # The commonest class takes whatever seats the others leave, so only they need a rank.
    commonest = 0
    for k in range(n_classes):
        commonest = k if contenders[k] > contenders[commonest] else commonest
    for k in range(n_classes):
        start = votes[k] + seats * (k == commonest)
        for q in range(queries):
            tallies[k, q] = start
    for i in range(count):
        x, y = xy[candidates[i], 0], xy[candidates[i], 1]
        for q in range(queries):
            dx, dy = x - qx[q], y - qy[q]
            squares[i, q] = dx * dx + dy * dy
    rank = n_classes  # the spare row
    for i in range(count):
        label = labels[candidates[i]]
        if label == commonest:
            continue
        for q in range(queries):
            tallies[rank, q] = 0
        for j in range(i):
            for q in range(queries):
                tallies[rank, q] += squares[j, q] <= squares[i, q]
        for j in range(i + 1, count):
            for q in range(queries):
                tallies[rank, q] += squares[j, q] < squares[i, q]
        for q in range(queries):
            tallies[label, q] += tallies[rank, q] < seats
        for q in range(queries):
            tallies[commonest, q] -= tallies[rank, q] < seats
