"""Covers of a class of lines, as it is seen on at most 64 points.

A rule is the function with values 0 and 1 that it gives on the points, its *pattern*. Two that
differ on h of the n points are at the empirical L₂ distance √(h/n).
"""

import functools
import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from slt_core.arrays import Floats, Ints, Singles, floats, ints

MOST_POINTS = 64
REACH = 1.5
"""No line that is further from the origin meets [−1,1]²."""

_BITS = np.uint64(1) << np.arange(MOST_POINTS, dtype=np.uint64)


def heights(xy: Floats, angles: Floats) -> Floats:
    """Of each point along each direction; shape (angles, points)."""
    return floats(np.column_stack([np.cos(angles), np.sin(angles)]) @ xy.T)


def _directions(xy: Floats, *, stumps: bool) -> Floats:
    """One for each order in which a moving line can meet the points."""
    if stumps:
        return floats(range(4)) * (math.pi / 2)
    first, second = np.triu_indices(len(xy), 1)
    steps = xy[first] - xy[second]
    ties = np.unique(np.append(np.arctan2(steps[:, 0], -steps[:, 1]) % math.pi, [0, math.pi]))
    between = (ties[:-1] + ties[1:]) / 2
    return np.append(between, between + math.pi)


@dataclass(frozen=True, eq=False)
class Patterns:
    """Each is given by a rule "1 where the height along `angle` exceeds `offset`"."""

    xy: Floats
    codes: NDArray[np.uint64]
    """One bit for each point, in ascending order."""
    angles: Floats
    offsets: Floats

    @classmethod
    def on(cls, xy: Floats, *, stumps: bool = False) -> "Patterns":
        angles = _directions(xy, stumps=stumps)
        along = heights(xy, angles)
        order = (-along).argsort(axis=1)
        edges = np.pad(np.take_along_axis(along, order, 1), ((0, 0), (1, 1)))
        edges[:, 0], edges[:, -1] = REACH, -REACH
        codes = np.pad(_BITS[order].cumsum(axis=1), ((0, 0), (1, 0))).ravel()
        gaps = -np.diff(edges).ravel()
        cuts = np.flatnonzero(gaps > 1e-13)
        cuts = cuts[codes[cuts].argsort()]
        # Of the cuts with one pattern, keep that with the most room.
        new = np.append(True, codes[cuts[1:]] != codes[cuts[:-1]])
        widest = np.maximum.reduceat(gaps[cuts], np.flatnonzero(new))[new.cumsum() - 1]
        cuts = cuts[gaps[cuts] == widest]
        distinct, first = np.unique(codes[cuts], return_index=True)
        offsets = edges[:, 1:].ravel() + gaps / 2
        return cls(xy, distinct, angles[cuts[first] // (len(xy) + 1)], offsets[cuts[first]])

    def __len__(self) -> int:
        return len(self.codes)

    @property
    def n(self) -> int:
        return len(self.xy)

    @functools.cached_property
    def values(self) -> Singles:
        """Shape (patterns, points)."""
        return (self.codes[:, None] & _BITS[: self.n] > 0).astype(np.float32)

    def differences(self, pattern: int, among: Ints | slice = slice(None)) -> Ints:
        return ints(np.bitwise_count(self.codes[among] ^ self.codes[pattern]))

    def find(self, angles: ArrayLike, offsets: ArrayLike) -> Ints:
        """The pattern of each half-plane; shape (offsets, angles)."""
        above = heights(self.xy, floats(angles)) > floats(offsets)[:, None, None]
        return ints(self.codes.searchsorted(above @ _BITS[: self.n]).clip(max=len(self) - 1))

    def weights(self, chosen: ArrayLike) -> Floats:
        """Rows (w₁, w₂, b) of the chosen patterns' lines."""
        angles, offsets = self.angles[ints(chosen)], self.offsets[ints(chosen)]
        return np.column_stack([np.cos(angles), np.sin(angles), -offsets])

    def rademacher(self, rng: np.random.Generator, draws: int) -> float:
        signs = rng.choice(np.array([-1, 1], np.float32), (self.n, draws))
        return float((self.values @ signs).max(axis=0).mean()) / self.n


def _spread(patterns: Patterns, members: Ints) -> Iterator[tuple[int, Ints]]:
    """Adds the furthest member as a centre, again and again, down to one difference.

    Gives the most differences from a centre whenever that falls, and each member's centre.
    """
    owners, apart = np.full(len(members), members[0]), patterns.differences(members[0], members)
    radius = patterns.n + 1
    while radius > 1:
        furthest = apart.argmax()
        if apart[furthest] < radius:
            radius = int(apart[furthest])
            yield radius, owners
        others = patterns.differences(members[furthest], members)
        owners, apart = (
            np.where(others < apart, members[furthest], owners),
            np.minimum(apart, others),
        )
    yield 0, members


def covers(patterns: Patterns) -> Ints:
    """Row h gives each pattern a centre that differs from it on at most h points.

    Those centres differ from each other on more than h, so they are a packing too.
    """
    found = np.empty((patterns.n + 1, len(patterns)), np.int64)
    filled = len(found)
    for radius, owners in _spread(patterns, np.arange(len(patterns))):
        found[radius:filled], filled = owners, radius
    return found


def nested_partitions(patterns: Patterns) -> Ints:
    """Row j − 1 names each pattern's cell of diameter 2^−j by its centre. The last is finest."""
    rows = [np.zeros(len(patterns), np.int64)]
    for level in itertools.count(1):
        allowed = patterns.n / 4**level / 2  # counts of differences obey the triangle inequality
        if allowed < 1:
            break
        row = rows[-1].copy()
        for centre in np.unique(rows[-1]):
            members = np.flatnonzero(rows[-1] == centre)
            members = members[np.argsort(members != centre, kind="stable")]
            row[members] = next(cells for h, cells in _spread(patterns, members) if h <= allowed)
        rows.append(row)
    return np.array([*rows[1:], np.arange(len(patterns))])


def entropy_area(sizes: Floats, start: ArrayLike) -> Floats:
    """∫ √(ln N(u)) du from `start` to 1, where N is `sizes[h]` from u = √(h/n) on."""
    steps = np.sqrt(np.arange(len(sizes)) / (len(sizes) - 1))
    widths = np.diff(np.maximum(steps, floats(start)[..., None]))
    return floats(widths @ np.sqrt(np.log(sizes[:-1])))


def dudley(sizes: Floats, start: ArrayLike) -> Floats:
    """Rad ≤ 4a + (12/√n) ∫ √(ln N(u)) du, from a to 1."""
    return 4 * floats(start) + 12 / math.sqrt(len(sizes) - 1) * entropy_area(sizes, start)


def haussler(vc_dimension: int, radius: ArrayLike) -> Floats:
    """e(V+1)(2e/ε²)^V bounds every packing at distance ε."""
    return floats(math.e * (vc_dimension + 1) * (2 * math.e / floats(radius) ** 2) ** vc_dimension)


def chain_links(partitions: Ints, favourite: int, bet: float) -> Floats:
    """2^−j √(ln(1/π_j(cell))) for each level and pattern. The last row has all the finer levels.

    Each π_j puts `bet` on the favourite's cell, and spreads the rest evenly over all the cells.
    """
    counts = floats([np.count_nonzero(np.bincount(row)) for row in partitions])[:, None]
    priors = (1 - bet) / counts + bet * (partitions == partitions[:, favourite, None])
    scales = 0.5 ** np.arange(1, len(partitions) + 1)
    scales[-1] *= 2
    return floats(scales[:, None] * np.sqrt(abs(np.log(priors))))
