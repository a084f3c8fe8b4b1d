"""This module prepares the samples whose margins the `kernels` lab measures, and bounds them."""

import numpy as np

from slt_core.common.arrays import Floats, Ints, Mask, ints
from slt_core.data.points import Points
from slt_core.theory.rademacher.averages import ball_agreements

_TOSSES = 400


def clear_of_other_class(points: Points, gap: float) -> Mask:
    """Marks the points that are at least `gap` away from every point of the other class."""
    near = np.linalg.norm(points.xy[:, None] - points.xy, axis=2) < gap
    clear: Mask = ~np.any(near & (points.labels[:, None] != points.labels), axis=1)
    return clear


def random_halves(n: int, seed: int) -> Ints:
    """Returns labels that put a random half of n points in each class."""
    return ints(np.random.default_rng([seed, 1]).permutation(n) % 2)


def unit_ball_average(gram: Floats, seed: int) -> float:
    """Simulates the Rademacher average of the functions of norm 1, which is E √(σᵀGσ)/n."""
    signs = np.random.default_rng(seed).choice([-1.0, 1.0], (_TOSSES, len(gram)))
    return float(ball_agreements(gram, signs).mean())


def worst_margin_limit(m: int) -> float | None:
    """Returns 1/√(m − 2). Some labelling of m points in the unit ball has a smaller margin."""
    return (m - 2) ** -0.5 if m > 2 else None
