"""This module defines the labelled points that learners are fitted to."""

from dataclasses import dataclass, field

import numpy as np

from slt_core.common.arrays import Floats, Ints, Mask


@dataclass(frozen=True, eq=False)
class Points:
    """This holds n places in the plane, and the class of each.

    The arrays are shared between scenes and threads, so they must never be written to.
    """

    xy: Floats = field(default_factory=lambda: np.empty((0, 2)))
    """Shape (n, 2)."""
    labels: Ints = field(default_factory=lambda: np.empty(0, np.int64))
    """Shape (n,): class numbers, which also pick each class's colour and shape."""

    def __len__(self) -> int:
        return len(self.labels)

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, Points)
            and np.array_equal(self.labels, other.labels)
            and np.array_equal(self.xy, other.xy)
        )

    def __add__(self, other: "Points") -> "Points":
        return Points(np.vstack([self.xy, other.xy]), np.concatenate([self.labels, other.labels]))

    def where(self, chosen: Mask) -> "Points":
        return Points(self.xy.compress(chosen, axis=0), self.labels[chosen])

    def first(self, count: int) -> "Points":
        return Points(self.xy[:count], self.labels[:count])

    def classes(self) -> Ints:
        """The class numbers present, in ascending order."""
        return np.flatnonzero(np.bincount(self.labels))
