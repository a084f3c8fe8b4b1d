"""This module names the array types, and makes arrays of the one kind that compiled code takes."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Singles = NDArray[np.float32]
Ints = NDArray[np.int64]
Bytes = NDArray[np.uint8]
Mask = NDArray[np.bool_]
Pixels = NDArray[np.uint32]


def floats(values: ArrayLike) -> Floats:
    """Return contiguous, writable float64, since numba would compile anew for any other kind."""
    array = np.asarray(values, np.float64, order="C")
    return array if array.flags.behaved else array.copy()


def ints(values: ArrayLike) -> Ints:
    """Return the values as a contiguous, writable array of int64."""
    array = np.asarray(values, np.int64, order="C")
    return array if array.flags.behaved else array.copy()


def place_keys(xy: Floats) -> NDArray[np.complex128]:
    """Give each point one number, so that points can be sorted, searched and compared exactly."""
    return floats(xy).view(np.complex128).ravel()
