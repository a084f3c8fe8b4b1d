"""This module holds a fixed class of lines, with their risks and local Rademacher averages.

A local average takes in only the losses whose mean square is at most a radius r.
"""

import functools
import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from slt_core import _jit
from slt_core.common.arrays import Floats, Ints, Singles, floats, ints
from slt_core.data.points import Points
from slt_core.generators import Generator
from slt_core.theory.local_rademacher.fixed_point import fixed_point
from slt_core.theory.population import population_of

_DIRECTIONS, _CUTS, _STEP = 48, 25, 0.1
_ANGLES = (np.arange(_DIRECTIONS) + 0.3) * (2 * math.pi / _DIRECTIONS)
_LOWEST = (np.arange(_DIRECTIONS) * 0.618034 % 1 - _CUTS / 2) * _STEP  # staggered
_OFFSETS = _LOWEST[:, None] + _STEP * np.arange(_CUTS)
LINES = np.column_stack([*(f(_ANGLES).repeat(_CUTS) for f in (np.cos, np.sin)), -_OFFSETS.ravel()])
"""Rows (w₁, w₂, b) of half-planes, fixed before any sample."""
_SLOTS = _DIRECTIONS * (_CUTS + 1)
_TO_STEPS = np.array([np.cos(_ANGLES), np.sin(_ANGLES), -_LOWEST]) / _STEP
"""It takes (x, y, 1) to a point's height above the lowest line of each direction, in steps."""


def _slots(xy: Floats) -> Ints:
    """Numbers the strip between lines that holds each point; shape (points, directions)."""
    steps = np.column_stack([xy, np.ones(len(xy))]) @ _TO_STEPS
    slots = ints(np.ceil(steps, out=steps).clip(0, _CUTS, out=steps))
    slots += (_CUTS + 1) * np.arange(_DIRECTIONS)
    return slots


def line_risks(xy: Floats, joint: Floats) -> Floats:
    """Returns the risk of each of `LINES`.

    `joint` is each class's mass at each place, and has shape (2, places).
    """
    lead = np.bincount(_slots(xy).ravel(), (joint[1] - joint[0]).repeat(_DIRECTIONS), _SLOTS)
    below = lead.reshape(_DIRECTIONS, _CUTS + 1).cumsum(axis=1)[:, :-1].ravel()
    return floats((joint[0].sum() + below).round(12).clip(0, 1))


def training_errors(xy: Floats, labels: Ints, n: int) -> Floats:
    """Returns each line's error rate on each run of n points; shape (runs, lines)."""
    counts = np.empty((len(xy) // n, _DIRECTIONS, _CUTS), np.int64)
    _jit.gaps.line_errors(np.array(xy, order="C"), np.array(labels), _TO_STEPS, counts)
    return floats((np.arange(n + 1) / n).round(12).take(counts.reshape(len(counts), -1)))


@functools.lru_cache(maxsize=4)
def true_risks(generator: Generator) -> Floats:
    population = population_of(generator)
    return line_risks(population.xy, population.joint)


def sample_gaps(generator: Generator, n: int, seed: int, samples: int = 1) -> Floats:
    """Returns each line's true risk less its training error; shape (samples, lines)."""
    points = generator.sample(n * samples, seed)
    xy = generator.box.to_unit(points.xy)
    return true_risks(generator) - training_errors(xy, ints(points.labels), n)


def over_root(gaps: Floats, risks: Floats) -> Floats:
    """Divides each gap by the root of its line's risk."""
    return floats(gaps / np.sqrt(risks.clip(1e-12)))


@dataclass(frozen=True, eq=False)
class LocalLines:
    """This record gives the local Rademacher average of `LINES` on one sample, at any radius r.

    That is E sup (1/n) Σ σ_i f_i, over the lines' losses f with mean f² at most r.
    """

    losses: Singles
    """Each line's loss at each point."""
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
        return cls(wrong.astype(np.float32), errors, levels, inside, outside)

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

    def agreements(self, signs: Floats) -> Floats:
        """Returns (1/n) Σ σ_i ℓ_i for each line, and for each row of signs."""
        return floats(signs.astype(np.float32) @ self.losses.T / self.losses.shape[1])

    def factors(self, r: float) -> Floats:
        """Returns the largest factor, at most 1, that brings each line's losses into the ball."""
        return floats(np.sqrt(r / np.maximum(self.errors, r)))
