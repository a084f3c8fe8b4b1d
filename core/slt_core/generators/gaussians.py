"""This module defines the generator with one Gaussian for each class."""

import numpy as np

from slt_core.common.limits import MAX_CLASSES
from slt_core.generators.blobs import Blob, GaussianBlobs
from slt_core.generators.families import polar
from slt_core.spec import number

_ROOM = 3.6  # standard deviations between a mean and the edge of the box


class Gaussians(GaussianBlobs):
    """This generator draws each class from one Gaussian, with the means on a regular polygon.

    For two classes of equal share and covariance, the Bayes risk is Φ(−Δ/2).
    """

    name = "gaussians"
    title = "Gaussians"
    synonyms = "normal distributions", "two blobs"
    about = "One Gaussian for each class: the model behind LDA and QDA."

    classes: int = number(2, "Classes", "One Gaussian each.", (2, MAX_CLASSES))
    distance: float = number(
        3.0, "Distance Δ", "Between neighbouring means, in standard deviations.", (0, 10)
    )
    unequal: float = number(
        0.0, "Unequal covariances", "Stretches each class in a direction of its own.", (0, 1)
    )
    balance: float = number(
        0.5, "Class balance", "The first class's share, against any one other.", (0.02, 0.98)
    )

    @property
    def n_classes(self) -> int:
        return self.classes

    def components(self) -> tuple[Blob, ...]:
        turns = np.arange(self.classes) / self.classes
        radius = self.distance / (2 * np.sin(np.pi / self.classes))
        means, stretch = polar(radius, 2 * np.pi * turns + 1.2 * np.pi), 1 + self.unequal
        unit = 1 / (abs(means).max() + _ROOM * stretch**0.5)
        return tuple(
            Blob(
                label,
                x=unit * means[label, 0],
                y=unit * means[label, 1],
                length=unit * stretch,
                width=unit / stretch,
                angle=np.pi * turns[label],
                weight=self.balance if label == 0 else 1 - self.balance,
            )
            for label in range(self.classes)
        )
