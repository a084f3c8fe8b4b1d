"""This module studies the *cuts*, which are the rules "say +1 where x > θ" on [−1, 1].

The labels come from the `Tsybakov` generator, so the risk of every cut is known exactly.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from slt_core.common.arrays import Floats, floats
from slt_core.generators.tsybakov import Tsybakov


def excess_risk(noise: Tsybakov, theta: ArrayLike) -> Floats:
    """R(θ) − R* = hα|θ|^(1/α) / 2."""
    return noise.h * noise.alpha * abs(floats(theta)) ** (1 / noise.alpha) / 2


def true_risk(noise: Tsybakov, theta: ArrayLike) -> Floats:
    return (1 - noise.h * noise.alpha) / 2 + excess_risk(noise, theta)


def noise_constant(noise: Tsybakov) -> float:
    """The c of P(g ≠ h*) ≤ c·(R(g) − R*)^α."""
    return float((noise.h * noise.alpha) ** -noise.alpha)


def bias(noise: Tsybakov, x: Floats) -> Floats:
    """s(x) = 2η(x) − 1."""
    return 2 * noise.chance(x, x) - 1


def _signs(noise: Tsybakov, rng: np.random.Generator, x: Floats) -> Floats:
    return 2.0 * (rng.random(x.shape) < noise.chance(x, x)) - 1


def signed_points(noise: Tsybakov, rng: np.random.Generator, n: int) -> tuple[Floats, Floats]:
    """Draws n places and their labels ±1, unsorted, so that any stretch of them is a sample too."""
    x = rng.uniform(-1, 1, n)
    return x, _signs(noise, rng, x)


@dataclass(frozen=True, eq=False)
class Samples:
    """This record holds many samples of one size, so that cuts can be scored on all at once.

    Each row is one sample, in order of x. *Gap* j is the interval just above its first j points.
    """

    x: Floats
    signs: Floats

    @classmethod
    def draw(cls, noise: Tsybakov, rng: np.random.Generator, count: int, n: int) -> "Samples":
        x = np.sort(rng.uniform(-1, 1, (count, n)))
        return cls(x, _signs(noise, rng, x))

    @classmethod
    def in_order(cls, x: Floats, signs: Floats) -> "Samples":
        """Makes samples from rows of places and their labels, which may come in any order."""
        order = x.argsort(axis=1)
        return cls(np.take_along_axis(x, order, 1), np.take_along_axis(signs, order, 1))

    def edges(self) -> Floats:
        """Returns the ends of the gaps; shape (samples, n + 2)."""
        edges = np.ones((len(self.x), self.x.shape[1] + 2))
        edges[:, 0], edges[:, 1:-1] = -1, self.x
        return edges

    def errors(self, weights: Floats | float = 1.0) -> Floats:
        """The mean weighted error of a cut in each gap; shape (samples, n + 1)."""
        passed = np.zeros((len(self.x), self.x.shape[1] + 1))
        passed[:, 1:] = (weights * self.signs).cumsum(axis=1)
        at_first = (weights * (self.signs < 0)).sum(axis=1, keepdims=True)
        return floats((at_first + passed) / self.x.shape[1])

    def errors_at(self, thetas: Floats) -> Floats:
        """Returns the training error of each cut θ on each sample; shape (samples, cuts)."""
        gaps = np.array([row.searchsorted(thetas, side="right") for row in self.x])
        return np.take_along_axis(self.errors(), gaps, axis=1)

    def best_cuts(self, lowest: float = -1.0) -> Floats:
        """Runs ERM over the cuts from `lowest` up, and returns the middle of the first best gap."""
        edges, rows = self.edges(), np.arange(len(self.x))
        gaps = np.where(edges[:, 1:] >= lowest, self.errors(), np.inf).argmin(axis=1)
        return floats(((edges[rows, gaps] + edges[rows, gaps + 1]) / 2).clip(lowest))

    def largest_gaps(self, noise: Tsybakov) -> Floats:
        """sup over θ of R − R̂. R is convex, so it is reached at the edge of a gap."""
        risks = true_risk(noise, self.edges())
        return floats((np.maximum(risks[:, :-1], risks[:, 1:]) - self.errors()).max(axis=1))

    def staircase(self) -> tuple[Floats, Floats]:
        """Returns the corners of the graph of the first sample's training error against θ."""
        one = Samples(self.x[:1], self.signs[:1])
        return one.edges()[0].repeat(2)[1:-1], one.errors()[0].repeat(2)


def chance_allowance(noise: Tsybakov, excess: Floats, u: Floats | float) -> Floats:
    """Returns √(2cΔ^α·u) + 4u/3, the most that chance hides of a rule's excess risk Δ on a sample.

    By Bernstein's inequality it holds for N rules at once, except with chance δ, if u = ln(N/δ)/n.
    """
    return floats(np.sqrt(2 * noise_constant(noise) * excess**noise.alpha * u) + 4 * u / 3)


def fast_rate_bound(noise: Tsybakov, rules: int, n: Floats, delta: float) -> Floats:
    """The largest Δ with Δ ≤ √(2cΔ^α·u) + 4u/3, u = ln(N/δ)/n: ERM over N rules, h* among them."""
    u, excess = np.log(rules / delta) / n, np.ones(len(n))
    for _ in range(60):  # each round at least halves the error in the logarithm
        excess = chance_allowance(noise, excess, u)
    return excess


def slow_rate_bound(rules: int, n: Floats, delta: float) -> Floats:
    """2√(ln(2N/δ) / (2n)), whatever the noise (Blanchard, Proposition 3.13)."""
    return floats(2 * np.sqrt(np.log(2 * rules / delta) / (2 * n)))
