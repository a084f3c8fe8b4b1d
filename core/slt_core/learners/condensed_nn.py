"""This module defines the condensed nearest-neighbour learner."""

import numpy as np

from slt_core import _jit
from slt_core.capacity import Capacity, Compression
from slt_core.common.arrays import Mask, floats
from slt_core.data.points import Points
from slt_core.learners.base import Fit, Learner, Task
from slt_core.rules.marks import Rings
from slt_core.rules.neighbours import NeighbourRule

_DISTANCES_PER_CHUNK = 20_000_000


class CondensedNeighbours(Learner):
    """This learner runs 1-NN on a subset of the points, which it picks by Hart's condensing.

    It keeps each point that the nearest kept point gets wrong, until no more can be kept.
    """

    name = "condensed_nn"
    title = "Condensed NN"
    synonyms = "condensed nearest neighbours", "Hart's rule"
    about = (
        "Keeps the first point, then sweeps through the others and keeps each one that the "
        "nearest kept point gets wrong, until none is. Only the kept points classify."
    )
    objective = r"h_S(x_i) \ne y_i \;\Rightarrow\; S \leftarrow S \cup \{i\}"
    source = "Hart (1968)"

    def train(self, task: Task) -> Fit:
        kept, consistent = _condense(task)
        scheme = Compression(kept, fixed=(), checked="No coincident points disagree")
        return Fit(
            NeighbourRule(Points(task.xy, task.labels).where(kept), task.n_classes, 1),
            f"{kept.sum():,} of {len(kept):,} points kept",
            Capacity(
                growth="the VC dimension is infinite",
                compression=scheme if consistent else "coincident points have different classes",
            ),
            marks=(Rings("support", "kept", task.xy[kept]),),
        )


def _condense(task: Task) -> tuple[Mask, bool]:
    """The kept points, and whether they classify all the points correctly."""
    (xs, ys), n = floats(task.xy.T), len(task.xy)
    kept, nearest, squares = np.zeros(n, bool), np.full(n, -1), np.full(n, np.inf)
    chunk = _DISTANCES_PER_CHUNK // n
    count_before, count = -1, 0
    while count > count_before:  # until a whole sweep keeps no new point
        for first in range(0, n, chunk):
            task.checkpoint()
            last = min(first + chunk, n)
            _jit.condense.sweep(xs, ys, task.labels, first, last, kept, nearest, squares)
        count_before, count = count, int(kept.sum())
    return kept, np.array_equal(task.labels[nearest], task.labels)
