"""Array types, and the one memory layout that the compiled code accepts."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Singles = NDArray[np.float32]
Ints = NDArray[np.int64]
Bytes = NDArray[np.uint8]
Mask = NDArray[np.bool_]
Pixels = NDArray[np.uint32]


def floats(values: ArrayLike) -> Floats:
    """Contiguous, writable float64: numba would compile anew for any other kind."""
    array = np.asarray(values, np.float64, order="C")
    return array if array.flags.behaved else array.copy()


def ints(values: ArrayLike) -> Ints:
    """Contiguous, writable int64."""
    array = np.asarray(values, np.int64, order="C")
    return array if array.flags.behaved else array.copy()
