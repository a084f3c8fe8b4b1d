"""This module computes each quantity in the proof of symmetrisation, for cuts of a line.

A sample of n points is paired with n *ghosts*, which are drawn in the same way. A cut says +1 to
the right of θ, and its loss is 1 where it errs and 0 elsewhere (Blanchard, Theorem 6.5).
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from slt_core import _jit
from slt_core.common.arrays import Floats, floats
from slt_core.generators.tsybakov import Tsybakov
from slt_core.theory import cuts
from slt_core.theory.rademacher.averages import fair_signs

NOISE = Tsybakov(h=0.6, alpha=0.6)


def largest_weighted_loss(x: Floats, labels: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """Returns, for each row, the maximum over cuts of Σ weightᵢ·lossᵢ, and a θ that reaches it."""
    order, rows = x.argsort(axis=1), np.arange(len(x))
    x, labels, weights = (each[rows[:, None], order] for each in (x, labels, weights))
    samples = cuts.Samples(x, labels)
    sums, edges = samples.errors(weights) * x.shape[1], samples.edges()
    tied = sums >= sums.max(axis=1, keepdims=True) - 1e-9
    best = np.where(tied, np.diff(edges), -1).argmax(axis=1)  # the widest is the easiest to see
    return floats(sums[rows, best].round(9)), (edges[rows, best] + edges[rows, best + 1]) / 2


@dataclass(frozen=True, eq=False)
class PairedSamples:
    """This record holds draws of n points with their n ghosts, and a tossed sign for each pair."""

    x: Floats
    """Shape (draws, 2, n), with the points before the ghosts. So are the labels, which are ±1."""
    labels: Floats
    coins: Floats
    """Shape (draws, n)."""

    @classmethod
    def draw(cls, streams: Sequence[np.random.Generator], n: int) -> "PairedSamples":
        uniform = np.array([rng.random((5, n)) for rng in streams])
        x = 2 * uniform[:, :2] - 1
        labels = np.where(uniform[:, 2:4] < NOISE.chance(x, x), 1.0, -1.0)
        return cls(x, labels, np.where(uniform[:, 4] < 0.5, 1.0, -1.0))

    def losses(self, thetas: Floats) -> Floats:
        """Returns the loss of each draw's own cut on its points and ghosts; shape (draws, 2, n)."""
        return floats((self.x > thetas[:, None, None]) != (self.labels > 0))

    def gaps(self, signs: Floats | float = 1.0) -> tuple[Floats, Floats]:
        """Returns max (1/n) Σ σᵢ(ℓ(ghostᵢ) − ℓ(pointᵢ)) over the cuts, and a θ that reaches it."""
        rows = (each.reshape(len(each), -1) for each in (self.x, self.labels, self._weights(signs)))
        sums, thetas = largest_weighted_loss(*rows)
        return sums / self.x.shape[2], thetas

    def half(self, side: int, signs: Floats) -> tuple[Floats, Floats]:
        """Returns what `gaps` does, for the points' terms alone (side 0) or the ghosts' (1)."""
        parts = (each[:, side] for each in (self.x, self.labels, self._weights(signs)))
        sums, thetas = largest_weighted_loss(*parts)
        return sums / self.x.shape[2], thetas

    def true_gaps(self) -> Floats:
        """Returns the largest amount by which a cut's true risk exceeds its error on the points."""
        return cuts.Samples.in_order(self.x[:, 0], self.labels[:, 0]).largest_gaps(NOISE)

    def signs_after_looking(self) -> Floats:
        """Returns the signs that make each draw's gap as large as it can be."""
        signs = np.ones(self.coins.shape)
        for own, x, labels in zip(signs, self.x, self.labels, strict=True):
            wrong = (x > np.append(x, -1)[:, None, None]) != (labels > 0)
            best = wrong[(wrong[:, 0] != wrong[:, 1]).sum(axis=1).argmax()]
            own[best[0] > best[1]] = -1
        return signs

    def _weights(self, signs: Floats | float) -> Floats:
        return floats(np.broadcast_to(signs, self.coins.shape)[:, None] * [[-1], [1]])


def three_suprema(rng: np.random.Generator, count: int, n: int) -> Floats:
    """Simulates the gap to the true risk, the gap to the ghosts and the best agreement with signs.

    Their means are the three sides of the theorem. The shape is (count, 3).
    """
    both = cuts.Samples.draw(NOISE, rng, count, 2 * n)
    is_ghost = rng.permuted(np.tile([False, True], (count, n)), axis=1)
    x, labels = (each.compress(~is_ghost.ravel()).reshape(-1, n) for each in (both.x, both.signs))
    risks = cuts.true_risk(NOISE, cuts.Samples(x, labels).edges())
    coins, suprema = fair_signs(rng, (count, n)), np.empty((count, 3))
    _jit.gaps.cut_suprema(both.signs, is_ghost, coins, risks, suprema)
    return suprema
