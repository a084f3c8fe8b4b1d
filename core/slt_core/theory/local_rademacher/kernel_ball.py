"""This module computes the local Rademacher average of a kernel's unit ball, and its bounds."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from slt_core.common.arrays import Floats, floats
from slt_core.theory.local_rademacher.fixed_point import fixed_point
from slt_core.theory.spectra import spectrum


def kernel_psi(eigenvalues: Floats, n: int, r: ArrayLike) -> Floats:
    """√((2/n) Σ min(r, λ_j)), for the eigenvalues of G/n."""
    return floats(np.sqrt(2 / n * np.minimum(floats(r)[..., None], eigenvalues).sum(axis=-1)))


def kernel_fixed_point(eigenvalues: Floats, n: int) -> float:
    return fixed_point(lambda r: kernel_psi(eigenvalues, n, r).item())


def kernel_fixed_point_bound(eigenvalues: Floats, n: int) -> tuple[float, int]:
    """min over h of 2h/n + √((2/n) Σ_{j>h} λ_j), and that h. The eigenvalues descend."""
    tails = np.append(eigenvalues[::-1].cumsum()[::-1], 0)
    bounds = 2 * np.arange(len(tails)) / n + np.sqrt(2 / n * tails)
    return float(bounds.min()), int(bounds.argmin())


def kernel_local_average(eigenvalues: Floats, projections: Floats, radii: Floats) -> Floats:
    """Returns the local average over ‖f‖ ≤ 1 and mean f² ≤ r, for each of the radii.

    `projections` holds each draw of signs in the basis of the eigenvectors.

    By duality the squared supremum is the least, over u ≥ 0, of (1 + ur) Σ c_j²/(1 + uλ_j),
    where c_j² = λ_j z_j²/n for the projections z.
    """
    prices = np.append(0, np.geomspace(0.03, 1e8, 64))
    damped = eigenvalues[:, None] / (1 + eigenvalues[:, None] * prices)
    sums = projections**2 @ damped / len(eigenvalues)
    squares = (sums * (1 + radii[:, None, None] * prices)).min(axis=2)
    return floats(np.sqrt(squares).mean(axis=1))


@dataclass(frozen=True, eq=False)
class KernelBall:
    """This record describes a kernel's unit ball by its values on n points.

    Divided by √n, those values fill an ellipsoid whose half-axes are the roots of the eigenvalues.
    """

    eigenvalues: Floats
    """Those of the Gram matrix over n, in descending order."""
    projections: Floats
    """Draws of signs, in the basis of the ellipsoid's axes."""
    axes: Floats
    """The directions of those axes, as columns with one value for each point."""

    @classmethod
    def of(cls, gram: Floats, rng: np.random.Generator, draws: int) -> "KernelBall":
        values, vectors = spectrum(gram / len(gram))
        return cls(values.clip(0), rng.choice([-1.0, 1.0], (draws, len(gram))) @ vectors, vectors)

    def psi(self, r: ArrayLike) -> Floats:
        return kernel_psi(self.eigenvalues, len(self.eigenvalues), r)

    def simulated(self, radii: ArrayLike) -> Floats:
        return kernel_local_average(self.eigenvalues, self.projections, floats(radii))
