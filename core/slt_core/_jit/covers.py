"""This module finds the bit patterns that lines give to points, and builds greedy covers of them.

The distance between two patterns is the number of bits in which they differ.
"""

import numpy as np
from numpy.typing import NDArray

from slt_core._jit.cache import compiled, helper
from slt_core.common.arrays import Floats, Ints

_ONE, _ALL = np.uint64(1), np.iinfo(np.uint64).max
_PAIRS, _NIBBLES, _BYTES, _SUM = (np.uint64(_ALL // each) for each in (3, 5, 17, 255))
_BITS = 64


@helper
def _ones(bits: np.uint64) -> np.int64:
    """The usual sum by halves, which the compiler turns into one instruction."""
    bits = bits - ((bits >> _ONE) & _PAIRS)
    bits = (bits & _NIBBLES) + ((bits >> np.uint64(2)) & _NIBBLES)
    return np.int64((((bits + (bits >> np.uint64(4))) & _BYTES) * _SUM) >> np.uint64(56))


@compiled
def widest_cuts(
    along: Floats, reach: float, codes: NDArray[np.uint64], cuts: Ints, gaps: Floats, lows: Floats
) -> int:
    """Turns a line through the directions, whose rows of `along` hold the heights of the points.

    Cut k·directions + j keeps the k highest points along direction j. Of each run of directions in
    which that cut keeps the same points, the first with the widest gap is written out: its code,
    number, gap and the gap's lower end. The outermost gaps end at ±`reach`. Returns their count.
    """
    directions, n = along.shape
    order, runs, count = np.arange(n), np.zeros(n + 1, np.int64), 0
    for j in range(directions):
        heights = along[j]
        for i in range(1, n):  # an insertion sort, since the order hardly changes
            point, place = order[i], i
            while place and heights[order[place - 1]] < heights[point]:
                order[place] = order[place - 1]
                place -= 1
            order[place] = point
        code, high = np.uint64(0), reach
        for k in range(n + 1):
            low = heights[order[k]] if k < n else -reach
            if j == 0 or codes[runs[k]] != code:
                runs[k], codes[count], gaps[count] = count, code, -np.inf
                count += 1
            if high - low > gaps[runs[k]]:
                cuts[runs[k]], gaps[runs[k]], lows[runs[k]] = k * directions + j, high - low, low
            if k < n:
                code, high = code | (_ONE << np.uint64(order[k])), low
    return count


@compiled
def extreme_sums(
    rows: NDArray[np.int8], signs: NDArray[np.int8], least: NDArray[np.int8], most: NDArray[np.int8]
) -> None:
    """Lowers `least` and raises `most` to the extremes of each column of `rows @ signs`.

    Each row's sums are found from those of the row before, which is quick if the two are alike.
    """
    sums = np.zeros(signs.shape[1], np.int8)
    for row in range(len(rows)):
        for i in range(rows.shape[1]):
            change, own = rows[row, i] - (rows[row - 1, i] if row else 0), signs[i]
            for _ in range(change):
                for k in range(len(sums)):
                    sums[k] += own[k]
            for _ in range(-change):
                for k in range(len(sums)):
                    sums[k] -= own[k]
        for k in range(len(sums)):
            least[k], most[k] = min(least[k], sums[k]), max(most[k], sums[k])


@compiled
def spread(codes: NDArray[np.uint64], finest: int, owners: Ints) -> None:
    """Starts from the first code, and keeps adding the furthest one as a centre.

    Row h of `owners`, from the last down to `finest`, gets each code's centre at the moment when
    none differs from its centre in more than h bits.

    Two codes differ in at least as many bits as their numbers of ones do. So the codes are sorted
    by that number, and a new centre looks only at those that it could bring closer.
    """
    count, starts = len(codes), np.zeros(_BITS + 3, np.int64)
    for code in codes:
        starts[_ones(code) + 2] += 1
    for i in range(1, len(starts)):
        starts[i] += starts[i - 1]
    places, ranked = np.empty(count, np.int64), np.empty(count, np.uint64)
    apart, centres = np.empty(count, np.int64), np.zeros(count, np.int64)
    for i in range(count):
        place = starts[_ones(codes[i]) + 1]
        starts[_ones(codes[i]) + 1] += 1
        places[i], ranked[place], apart[place] = place, codes[i], _ones(codes[i] ^ codes[0])
    for row in range(len(owners) - 1, finest - 1, -1):
        for centre in range(count):
            if apart[places[centre]] <= row:
                continue
            code, ones = codes[centre], int(_ones(codes[centre]))
            near = slice(starts[max(ones - row, 0)], starts[min(ones + row, _BITS) + 1])
            others, distances, owned = ranked[near], apart[near], centres[near]
            for i in range(len(others)):
                distance = _ones(others[i] ^ code)
                owned[i] = centre if distance < distances[i] else owned[i]
                distances[i] = min(distance, distances[i])
        for i in range(count):
            owners[row, i] = centres[places[i]]
