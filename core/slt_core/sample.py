"""A scene's points, and the two parts of them that the learner's side sees."""

import functools
from dataclasses import dataclass, field

import numpy as np

from slt_core.arrays import Mask
from slt_core.geometry import Frame
from slt_core.points import Points


@dataclass(frozen=True, eq=False)
class Sample:
    points: Points = field(default_factory=Points)
    """In the file's units and in the order drawn, hold-out included."""
    held: Mask = field(default_factory=lambda: np.zeros(0, bool))
    frame: Frame = field(default_factory=Frame)

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, Sample)
            and (self.frame, self.points) == (other.frame, other.points)
            and np.array_equal(self.held, other.held)
        )

    @functools.cached_property
    def training(self) -> Points:
        """In the learner's coordinates."""
        return self._for_learner(self.points.where(~self.held) if self.held.any() else self.points)

    @functools.cached_property
    def holdout(self) -> Points:
        """In the learner's coordinates."""
        return self._for_learner(self.points.where(self.held))

    def _for_learner(self, points: Points) -> Points:
        return Points(self.frame.to_learner(points.xy), points.labels)

    @classmethod
    def joining(cls, training: Points, holdout: Points, frame: Frame) -> "Sample":
        """From two parts in the file's units."""
        return cls(
            training + holdout, np.arange(len(training) + len(holdout)) >= len(training), frame
        )
