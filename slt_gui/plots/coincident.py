"""Points of different classes that share a place are drawn a little apart, so that each shows."""

import numpy as np

from slt_core.common.arrays import Floats, Ints


def spread_offsets(xs: Floats, ys: Floats, labels: Ints) -> Floats | None:
    """Returns how far to move each point, in marker radii, or None if none needs moving.

    The classes at one place are set evenly round a small circle about it.
    """
    keys = np.sort(xs + ys * np.pi)  # a quick test, which almost every sample passes
    if not (keys[1:] == keys[:-1]).any():
        return None
    order = np.lexsort((labels, ys, xs))
    new_place = np.append(True, (np.diff(xs[order]) != 0) | (np.diff(ys[order]) != 0))
    new_class = new_place | np.append(True, np.diff(labels[order]) != 0)
    place, starts = new_place.cumsum() - 1, np.flatnonzero(new_place)
    counts = np.add.reduceat(new_class, starts, dtype=np.int64)[place]
    if counts.max() == 1:
        return None
    ranks = new_class.cumsum()
    angles = 2 * np.pi * (ranks - ranks[starts][place]) / counts
    radii = np.where(counts > 1, np.maximum(0.95, 0.28 * counts), 0)
    offsets = np.empty((len(xs), 2))
    offsets[order] = -radii[:, None] * np.column_stack([np.cos(angles), np.sin(angles)])
    return offsets
