"""This module computes Z, the largest amount by which a cut's true risk exceeds its training error.

A cut says +1 to the right of θ. Arrays of places and of labels have one row for each sample, in
any order, so that a point keeps its number when it moves (Blanchard, Proposition 6.4).
"""

from collections.abc import Sequence

import numpy as np

from slt_core.common.arrays import Floats, floats
from slt_core.generators.tsybakov import Tsybakov
from slt_core.theory import cuts

NOISE = Tsybakov(h=0.6, alpha=0.6)


def drawn_samples(
    streams: Sequence[np.random.Generator], n: int, repeating: float = 0
) -> tuple[Floats, Floats]:
    """Draws places and labels from each stream.

    With the chance `repeating`, a sample is its first point n times over. Each point still has the
    right distribution then, but the points are not independent.
    """
    pairs = floats([cuts.signed_points(NOISE, rng, n) for rng in streams])
    repeats = np.array([rng.random() < repeating for rng in streams])
    x, labels = np.where(repeats[:, None, None], pairs[:, :, :1], pairs).swapaxes(0, 1)
    return x, labels


def largest_gaps(x: Floats, labels: Floats) -> Floats:
    return cuts.Samples.in_order(x, labels).largest_gaps(NOISE)


def simulated_gaps(rng: np.random.Generator, count: int, n: int, repeating: float = 0) -> Floats:
    if not repeating:
        return cuts.Samples.draw(NOISE, rng, count, n).largest_gaps(NOISE)
    return largest_gaps(*drawn_samples([rng] * count, n, repeating))


def widest_place(sample: cuts.Samples) -> tuple[float, float, float]:
    """Returns the θ at which the first sample's gap is Z, with the error and the risk there."""
    thetas, errors = sample.staircase()
    risks = cuts.true_risk(NOISE, thetas)
    best = int((risks - errors).argmax())
    return float(thetas[best]), float(errors[best]), float(risks[best])


def gaps_as_one_moves(x: Floats, labels: Floats, index: int, places: Floats, label: int) -> Floats:
    """Returns Z of one sample, for each place to which one point is moved with this label."""
    moved, relabelled = np.tile(x, (len(places), 1)), np.tile(labels, (len(places), 1))
    moved[:, index], relabelled[:, index] = places, label
    return largest_gaps(moved, relabelled)


def forecast(places: Floats, gaps: Floats) -> float:
    """Returns the mean of Z over one point, while the others are known.

    `gaps` has Z at these evenly spaced places of the point, in a row for the label −1 and a row
    for +1. The place is uniform, and each label counts with its chance there.
    """
    chance = NOISE.chance(places, places)
    heights = (1 - chance) * gaps[0] + chance * gaps[1]
    return float((heights[:-1] + heights[1:]).mean() / 2)
