"""Class means and covariances, made invertible where the points leave them singular."""

from dataclasses import dataclass

import numpy as np

from slt_core.arrays import Floats, Ints
from slt_core.learners.base import Task
from slt_core.marks import CIRCLE, Centres, Mark, Outline

_SINGULAR = 1e-10
_RIDGE = 1e-6

REGULARISED = (
    "The covariance is singular (too few points, points in a line, or no spread), "
    "so a little spread was added to it."
)


@dataclass(frozen=True, eq=False)
class ClassMoments:
    origin: Floats
    counts: Ints
    means: Floats
    """Shape (K, 2), relative to `origin`."""
    scatters: Floats
    """Shape (K, 2, 2): Σ (x − m)(x − m)ᵀ."""
    variances: Floats
    """Shape (2,): of all the points together, which sets the scale of a ridge."""

    @classmethod
    def of(cls, task: Task) -> "ClassMoments":
        # An actual point as origin makes a constant column exactly zero.
        origin, labels = task.xy[0], task.labels
        counts = np.bincount(labels)
        xs, ys = task.xy[:, 0] - origin[0], task.xy[:, 1] - origin[1]
        mean_x, mean_y = np.bincount(labels, xs) / counts, np.bincount(labels, ys) / counts
        dx, dy = xs - mean_x[labels], ys - mean_y[labels]
        xx, xy, yy = (np.bincount(labels, product) for product in (dx * dx, dx * dy, dy * dy))
        scatters = np.array([[xx, xy], [xy, yy]]).transpose(2, 0, 1)
        means = np.column_stack([mean_x, mean_y])
        return cls(origin, counts, means, scatters, np.array([xs.var(), ys.var()]))

    def invertible(self, covariance: Floats) -> tuple[Floats, bool]:
        """The covariance, with a ridge if it needs one, and whether it did."""
        if self.variances.min() > 0:
            spreads = np.sqrt(self.variances)
            if np.linalg.eigvalsh(covariance / np.outer(spreads, spreads))[0] > _SINGULAR:
                return covariance, False
        # The same on both axes, so two lone points get their perpendicular bisector.
        smallest = min(self.variances[self.variances > 0], default=1.0)
        return covariance + _RIDGE * smallest * np.eye(2), True

    def marks(self, label: int, covariance: Floats) -> tuple[Mark, Mark]:
        """The mean of a class, and the ellipse two standard deviations from it."""
        values, vectors = np.linalg.eigh(covariance)
        mean = self.origin + self.means[label]
        ellipse = mean + 2 * (CIRCLE * np.sqrt(np.maximum(values, 0))) @ vectors.T
        return (
            Centres("model", "class mean", mean[None], label),
            Outline("model", "2 standard deviations", ellipse, label),
        )


def solve(covariance: Floats, vectors: Floats) -> Floats:
    """Σ⁻¹v for each row v, however unlike the units of the two axes are."""
    spreads = np.sqrt(covariance.diagonal())
    correlation = covariance / np.outer(spreads, spreads)
    solved: Floats = np.linalg.solve(correlation, (vectors / spreads).T).T / spreads
    return solved
