"""This module bounds the risk of a linear rule in two ways: by its dimension and by its margin.

The bounds are from sections 3.3 and 5.4 of Mohri, Rostamizadeh and Talwalkar (2018).
"""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from slt_core.common.arrays import Floats, Singles, floats
from slt_core.theory.rademacher.averages import fair_signs

MARGINS = 100
"""The margin is a multiple of 1/100. A union bound over these lets it be chosen after looking."""
_REACH = 0.7
"""Neither the useful coordinate nor all the others together are longer than this, so ‖x‖ < 1."""
_DESCENT_STEPS = 30


def dimension_bound(training_error: float, d: int, n: int, delta: float) -> float:
    """Returns R̂ + √(2V ln(en/V)/n) + √(ln(1/δ)/2n), for the VC dimension V = d + 1 ≤ n."""
    capacity = math.sqrt(2 * (d + 1) * math.log(math.e * n / (d + 1)) / n)
    return training_error + capacity + math.sqrt(-math.log(delta) / (2 * n))


def ramp_loss(margins: Floats, rho: float) -> Floats:
    """Returns 1 for a margin of 0 or less, 0 for one of ρ or more, and a straight line between."""
    return floats((1 - margins / rho).clip(0, 1))


def gap_bound(rho: float, radius: float, n: int, delta: float) -> float:
    """Returns 2r/(ρ√n) + √(ln(100/δ)/2n), by which a true ramp loss may exceed the sample's."""
    return 2 * radius / (rho * math.sqrt(n)) + math.sqrt(math.log(MARGINS / delta) / (2 * n))


def margin_bound(margins: Floats, rho: float, radius: float, delta: float) -> float:
    """Returns the share of margins under ρ, plus the bound on the gap."""
    return float((margins < rho).mean()) + gap_bound(rho, radius, len(margins), delta)


@dataclass(frozen=True, eq=False)
class UnitRuleFit:
    """This record describes a linear rule with ‖w‖ = 1, fitted to a sample in some dimension."""

    margins: Floats
    """Each training point's label times its score."""
    test_error: float
    radius: float
    """No point of the distribution is longer than this."""
    coin_fit: float
    """The largest mean of σᵢ⟨w, xᵢ⟩ that any unit w reaches, averaged over some coin flips σ."""


@dataclass(frozen=True, eq=False)
class BallSample:
    """This sample has one coordinate that tells the label, and any number that are pure noise.

    Its first n rows are for training, and the other n for testing.
    """

    labels: Floats
    useful: Floats
    noise: Singles
    """Each entry lies in [−1, 1], and is scaled once the dimension is known."""
    coin_squares: Floats
    """For each set of coin flips, the squares of the coordinates of the mean of σᵢxᵢ, unscaled."""

    @classmethod
    def draw(cls, rng: np.random.Generator, n: int, most_dimensions: int) -> Self:
        labels = fair_signs(rng, 2 * n)
        useful = labels * (_REACH - rng.exponential(0.11, 2 * n)).clip(-_REACH)
        noise = rng.random((2 * n, most_dimensions - 1), np.float32)
        noise -= 0.5
        noise *= 2 * np.sqrt(rng.random((2 * n, 1), np.float32))
        coins = fair_signs(rng, (24, n)).astype(np.float32)
        means = np.column_stack([coins @ useful[:n], coins @ noise[:n]]) / n
        return cls(labels, useful, noise, means**2)

    @staticmethod
    def _scale(d: int, growing: bool) -> float:
        return _REACH if growing else _REACH / math.sqrt(d - 1)

    def lengths(self, count: int, d: int, *, growing: bool) -> Floats:
        """Returns the lengths of the first few points."""
        rest = self._scale(d, growing) * np.linalg.norm(self.noise[:count, : d - 1], axis=1)
        return floats(np.hypot(self.useful[:count], rest))

    def memorised_margins(self) -> Floats:
        """Returns the training margins of a unit w that fits the labels from the noise alone.

        It uses every coordinate but the useful one, so its true risk is exactly ½. It is found by
        gradient descent on the squared hinge loss.
        """
        n, idle = len(self.labels) // 2, self.noise.shape[1]
        noise, labels = self.noise[:n], self.labels[:n].astype(np.float32)
        # This is about 1 over the largest eigenvalue of the noise's Gram matrix.
        step = 1 / (float(noise[:, 0].var()) * (math.sqrt(n) + math.sqrt(idle)) ** 2)
        weights, margins = np.zeros(idle, np.float32), np.zeros(n, np.float32)
        for _ in range(_DESCENT_STEPS):
            weights += step * ((labels * (1 - margins).clip(0)) @ noise)
            margins = labels * (noise @ weights)
        return floats(margins * self._scale(idle + 1, False) / np.linalg.norm(weights))

    def fit(self, d: int, *, growing: bool) -> UnitRuleFit:
        """Fits the rule whose w points along the mean of label·point, in d dimensions.

        The noise is shrunk to keep the points in the unit ball, unless the ball is `growing`.
        """
        n, scale, noise = len(self.labels) // 2, self._scale(d, growing), self.noise[:, : d - 1]
        first = float(self.labels[:n] @ self.useful[:n])
        rest = scale * (self.labels[:n].astype(np.float32) @ noise[:n])
        length = math.hypot(first, float(np.linalg.norm(rest)))
        margins = self.labels * (first * self.useful + scale * (noise @ rest)) / length
        radius = max(math.hypot(_REACH, scale * math.sqrt(d - 1)), 1.0)
        squares = self.coin_squares[:, 0] + scale**2 * self.coin_squares[:, 1:d].sum(axis=1)
        test_error, coin_fit = float((margins[n:] <= 0).mean()), float(np.sqrt(squares).mean())
        return UnitRuleFit(margins[:n], test_error, radius, coin_fit)
