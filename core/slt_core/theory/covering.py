"""This module covers a class of lines, as it is seen on at most 64 points.

A *cover* is a set of rules, its *centres*, that comes within a given distance of every rule.

A rule is the function with values 0 and 1 that it gives on the points, its *pattern*. Two that
differ on h of the n points are at the empirical L₂ distance √(h/n).
"""

import functools
import itertools
import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from slt_core import _jit
from slt_core.common.arrays import Floats, Ints, Singles, floats, ints

MOST_POINTS = 64
REACH = 1.5
"""No line that is further from the origin meets [−1,1]²."""

_BITS = np.uint64(1) << np.arange(MOST_POINTS, dtype=np.uint64)


def heights(xy: Floats, angles: Floats) -> Floats:
    """Returns the coordinate of each point along each direction; shape (angles, points)."""
    return floats(np.column_stack([np.cos(angles), np.sin(angles)]) @ xy.T)


def extreme_sums(rows: Singles, signs: Floats | Singles) -> tuple[Floats, Floats]:
    """Returns the least and the largest entry in each column of `rows @ signs`.

    Both hold only −1, 0 and 1, so a sum over at most 64 points fits in a byte.
    """
    least, largest = (np.full(signs.shape[1], end, np.int8) for end in (MOST_POINTS, -MOST_POINTS))
    row_bytes, sign_bytes = (np.ascontiguousarray(each, np.int8) for each in (rows, signs))
    _jit.covers.extreme_sums(row_bytes, sign_bytes, least, largest)
    return floats(least), floats(largest)


def _directions(xy: Floats, *, stumps: bool) -> Floats:
    """One for each order in which a moving line can meet the points, up to its reversal."""
    if stumps:
        return floats(range(2)) * (math.pi / 2)
    first, second = np.triu_indices(len(xy), 1)
    steps = xy[first] - xy[second]
    ties = np.unique(np.append(np.arctan2(steps[:, 0], -steps[:, 1]) % math.pi, [0, math.pi]))
    return floats(ties[:-1] + ties[1:]) / 2


def _prefixes(along: Floats) -> NDArray[np.uint64]:
    """Entry (k, angle) is the code of the k highest points along that angle."""
    codes = np.zeros((along.shape[1] + 1, len(along)), np.uint64)
    codes[1:] = _BITS[(-along).argsort(axis=1).T].cumsum(axis=0)
    return codes


@dataclass(frozen=True, eq=False)
class Patterns:
    """This record holds every pattern that half-planes, or stumps, give on some points.

    Each pattern comes with a rule that gives it: "1 where the height along `angle` exceeds
    `offset`".
    """

    xy: Floats
    codes: NDArray[np.uint64]
    """One bit for each point, in ascending order."""
    angles: Floats
    offsets: Floats

    @classmethod
    def on(cls, xy: Floats, *, stumps: bool = False) -> "Patterns":
        angles = _directions(xy, stumps=stumps)
        most = (len(xy) + 1) * len(angles)
        codes, cuts = np.empty(most, np.uint64), np.empty(most, np.int64)
        gaps, lows = np.empty((2, most))
        count = _jit.covers.widest_cuts(heights(xy, angles), REACH, codes, cuts, gaps, lows)
        # Of the cuts with one pattern, keep that with the most room.
        kept = np.flatnonzero(gaps[:count] > 1e-13)
        kept = kept[np.lexsort((cuts[kept], -gaps[kept]))]
        turns, offsets = angles[cuts[kept] % len(angles)], lows[kept] + gaps[kept] / 2
        both = np.column_stack([codes[kept], codes[kept] ^ _BITS[: len(xy)].sum()])
        distinct, first = np.unique(both, return_index=True)
        cut, turned = np.divmod(first, 2)
        return cls(xy, distinct, turns[cut] + math.pi * turned, offsets[cut] * (1 - 2 * turned))

    def __len__(self) -> int:
        return len(self.codes)

    @property
    def n(self) -> int:
        return len(self.xy)

    @functools.cached_property
    def values(self) -> Singles:
        """Returns each pattern's value, 0 or 1, at each point; shape (patterns, points)."""
        in_bytes = self.codes.astype("<u8").view(np.uint8).reshape(-1, 8)
        return np.unpackbits(in_bytes, axis=1, count=self.n, bitorder="little").astype(np.float32)

    def find(self, angles: ArrayLike, offsets: ArrayLike) -> Ints:
        """The pattern of each half-plane, for ascending offsets; shape (offsets, angles)."""
        along, offsets = heights(self.xy, floats(angles)), floats(offsets)
        patterns = self.codes.searchsorted(_prefixes(along)).clip(max=len(self) - 1)
        # Each point leaves the half-plane at the first offset that is not below it.
        columns = np.arange(len(along))
        leaving = offsets.searchsorted(along.T) * len(along) + columns
        left = np.bincount(leaving.ravel(), minlength=(len(offsets) + 1) * len(along))
        return ints(patterns[self.n - left.reshape(-1, len(along))[:-1].cumsum(axis=0), columns])

    def weights(self, chosen: ArrayLike) -> Floats:
        """Rows (w₁, w₂, b) of the chosen patterns' lines."""
        angles, offsets = self.angles[ints(chosen)], self.offsets[ints(chosen)]
        return np.column_stack([np.cos(angles), np.sin(angles), -offsets])

    def rademacher(self, rng: np.random.Generator, draws: int) -> float:
        """Estimates the patterns' Rademacher average from this many draws of signs.

        The second half of the patterns are the complements of the first, which halves the work.
        """
        signs = rng.choice(np.array([-1, 1], np.float32), (self.n, draws))
        least, largest = extreme_sums(self.values[: len(self) // 2], signs)
        return float(np.maximum(largest, signs.sum(axis=0) - least).mean()) / self.n


def _spread(patterns: Patterns, members: Ints, finest: int) -> Ints:
    """Row h, from `finest` on, gives each member a centre that differs on at most h points."""
    owners = np.zeros((patterns.n + 1, len(members)), np.int64)
    _jit.covers.spread(patterns.codes[members], finest, owners)
    return owners


def covers(patterns: Patterns) -> Ints:
    """Returns a cover for each radius.

    Row h gives each pattern a centre that differs from it on at most h points.

    Those centres differ from each other on more than h, so they are a packing too.
    """
    found = _spread(patterns, np.arange(len(patterns)), 1)
    found[0] = np.arange(len(patterns))
    return found


def nested_partitions(patterns: Patterns) -> Ints:
    """Splits the patterns into ever finer cells, with one row for each level.

    Row j − 1 names each pattern's cell of diameter 2^−j by its centre. The last row is the finest.
    """
    rows = [np.zeros(len(patterns), np.int64)]
    for level in itertools.count(1):
        allowed = patterns.n // 4**level // 2  # counts of differences obey the triangle inequality
        if allowed < 1:
            break
        row = rows[-1].copy()
        for centre in np.unique(rows[-1]):
            members = np.flatnonzero(rows[-1] == centre)
            members = members[np.argsort(members != centre, kind="stable")]
            row[members] = members[_spread(patterns, members, allowed)[allowed]]
        rows.append(row)
    return np.array([*rows[1:], np.arange(len(patterns))])


def entropy_area(sizes: Floats, start: ArrayLike) -> Floats:
    """∫ √(ln N(u)) du from `start` to 1, where N is `sizes[h]` from u = √(h/n) on."""
    steps = np.sqrt(np.arange(len(sizes)) / (len(sizes) - 1))
    widths = np.diff(np.maximum(steps, floats(start)[..., None]))
    return floats(widths @ np.sqrt(np.log(sizes[:-1])))


def dudley(sizes: Floats, start: ArrayLike) -> Floats:
    """4a + (12/√n) ∫ √(ln N(u)) du, from a to 1, which bounds Rad for the values 0 and 1."""
    return 4 * floats(start) + 12 / math.sqrt(len(sizes) - 1) * entropy_area(sizes, start)


def haussler(vc_dimension: int, radius: ArrayLike) -> Floats:
    """e(V+1)(2e/ε²)^V bounds every packing at distance ε."""
    return floats(math.e * (vc_dimension + 1) * (2 * math.e / floats(radius) ** 2) ** vc_dimension)


def least_cover_of_all_labellings(n: int, allowed: int) -> float:
    """Returns a lower bound on the size of a cover of all 2ⁿ labellings.

    One centre stands in only for the labellings that differ from it on at most `allowed` points.
    """
    return float(2**n / sum(math.comb(n, k) for k in range(allowed + 1)))
