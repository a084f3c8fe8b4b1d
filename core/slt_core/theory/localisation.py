"""This module computes local Rademacher averages, of fixed lines and of a kernel's unit ball.

A local average takes in only the functions whose mean square is at most a radius r.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from slt_core.common.arrays import Floats, floats
from slt_core.data.points import Points
from slt_core.theory.covering import heights

_DIRECTIONS, _CUTS, _STEP = 48, 25, 0.1
_ANGLES = (np.arange(_DIRECTIONS) + 0.3) * (2 * math.pi / _DIRECTIONS)
_LOWEST = (np.arange(_DIRECTIONS) * 0.618034 % 1 - _CUTS / 2) * _STEP  # staggered
_OFFSETS = _LOWEST[:, None] + _STEP * np.arange(_CUTS)
LINES = np.column_stack([*(f(_ANGLES).repeat(_CUTS) for f in (np.cos, np.sin)), -_OFFSETS.ravel()])
"""Rows (w₁, w₂, b) of half-planes, fixed before any sample."""


def line_risks(xy: Floats, joint: Floats) -> Floats:
    """Returns the risk of each of `LINES`.

    `joint` is each class's mass at each place, and has shape (2, places).
    """
    passed = np.ceil((heights(xy, _ANGLES) - _LOWEST[:, None]) / _STEP).clip(0, _CUTS).astype(int)
    slots = (passed + (_CUTS + 1) * np.arange(_DIRECTIONS)[:, None]).ravel()
    lead = np.bincount(slots, np.tile(joint[1] - joint[0], _DIRECTIONS), _DIRECTIONS * (_CUTS + 1))
    risks = joint[0].sum() + lead.reshape(_DIRECTIONS, -1).cumsum(axis=1)[:, :-1]
    return floats(risks.ravel().round(12).clip(0, 1))


def fixed_point(psi: Callable[[float], float]) -> float:
    """Returns the r with ψ(r) = r, for a sub-root function ψ that is at most 2.

    Sub-root means that ψ never falls and ψ(r)/√r never rises, so each step at least halves the
    error in ln r.
    """
    r = 2.0
    for _ in range(24):
        r = psi(r)
    return r


@dataclass(frozen=True, eq=False)
class LocalLines:
    """This record gives the local Rademacher average of `LINES` on one sample, at any radius r.

    That is E sup (1/n) Σ σ_i f(z_i), over the lines' losses f with mean f² at most r.
    """

    errors: Floats
    """Each line's training error, which is also its mean f²."""
    levels: Floats
    """The distinct errors, in ascending order."""
    inside: Floats
    """For each number of levels and each draw, the best of the lines on those levels, or 0."""
    outside: Floats
    """The best of the other lines, each divided by the root of its error."""

    @classmethod
    def on(cls, points: Points, rng: np.random.Generator, draws: int) -> "LocalLines":
        wrong = (LINES[:, :2] @ points.xy.T > -LINES[:, 2:]) != points.labels
        errors = wrong.mean(axis=1)
        signs = rng.choice(np.array([-1, 1], np.float32), (len(points), draws))
        order = errors.argsort()
        levels, starts = np.unique(errors[order], return_index=True)
        sums = wrong[order].astype(np.float32) @ signs
        best = floats(np.maximum.reduceat(sums, starts)) / len(points)
        scaled = best / np.sqrt(np.maximum(levels, 1e-300))[:, None]
        inside = np.maximum.accumulate(np.pad(best, ((1, 0), (0, 0))))
        outside = np.maximum.accumulate(np.pad(scaled, ((0, 1), (0, 0)))[::-1])[::-1]
        return cls(errors, levels, inside, outside)

    def plain(self, r: ArrayLike) -> Floats:
        """Returns the average at radius r, over the lines and the zero function."""
        return floats(self.inside[self.levels.searchsorted(floats(r), "right")].mean(axis=-1))

    def star(self, r: ArrayLike) -> Floats:
        """Returns the average over the star hull, which scales each line down into the ball."""
        within = self.levels.searchsorted(floats(r), "right")
        shrunk = np.sqrt(floats(r))[..., None] * self.outside[within]
        return floats(np.maximum(self.inside[within], shrunk).mean(axis=-1))

    def fixed_point(self) -> float:
        return fixed_point(lambda r: self.star(r).item())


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
