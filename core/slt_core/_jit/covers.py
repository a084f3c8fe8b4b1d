"""This module builds greedy covers of bit patterns.

The distance between two patterns is the number of bits in which they differ.
"""

import numpy as np
from numpy.typing import NDArray

from slt_core._jit.cache import compiled, helper
from slt_core.common.arrays import Ints

_ONE, _ALL = np.uint64(1), np.iinfo(np.uint64).max
_PAIRS, _NIBBLES, _BYTES, _SUM = (np.uint64(_ALL // each) for each in (3, 5, 17, 255))


@helper
def _ones(bits: np.uint64) -> np.int64:
    """The usual sum by halves, which the compiler turns into one instruction."""
    bits = bits - ((bits >> _ONE) & _PAIRS)
    bits = (bits & _NIBBLES) + ((bits >> np.uint64(2)) & _NIBBLES)
    return np.int64((((bits + (bits >> np.uint64(4))) & _BYTES) * _SUM) >> np.uint64(56))


@compiled
def spread(codes: NDArray[np.uint64], finest: int, owners: Ints, apart: Ints) -> None:
    """Starts from the first code, and keeps adding the furthest one as a centre.

    Row h of `owners`, from the last down to `finest`, gets each code's centre at the moment when
    none differs from its centre in more than h bits. `apart` is scratch space.
    """
    row, centre = len(owners) - 1, 0
    for i in range(len(codes)):
        apart[i] = 65
    while True:
        code, current, radius = codes[centre], owners[row], 0
        for i in range(len(codes)):
            distance = _ones(codes[i] ^ code)
            current[i] = centre if distance < apart[i] else current[i]
            apart[i] = min(distance, apart[i])
            radius = max(radius, apart[i])
        while radius <= row:
            if row == finest:
                return
            row -= 1
            for i in range(len(codes)):
                owners[row, i] = owners[row + 1, i]
        centre = 0
        while apart[centre] < radius:
            centre += 1
