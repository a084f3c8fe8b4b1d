"""This module makes rules out of real-valued functions.

A rule takes the sign of one function, the largest of K, or a vote over the pairs of classes.
"""

import itertools
from collections.abc import Sequence
from typing import Generic, TypeVar

import numpy as np

from slt_core import _jit
from slt_core.common.arrays import Bytes, Floats
from slt_core.data.geometry import Box
from slt_core.rules.base import Field, Rule
from slt_core.rules.explanation import Explanation
from slt_core.rules.functions import Affine, Function, Quadratic

F = TypeVar("F", bound=Function)
Q = TypeVar("Q", bound=Affine | Quadratic)


class SignRule(Rule):
    """This rule says class 1 where a function f is positive, and class 0 elsewhere.

    The scores are ∓f/2, so a point's margin is y·f.
    """

    def __init__(self, function: Function, full_lead: float) -> None:
        self.function, self.full_lead = function, full_lead
        self.costly = function.costly

    def scores(self, xy: Floats) -> Floats:
        half = self.function.at(xy) / 2
        return np.column_stack([-half, half])

    def field(self, xs: Floats, ys: Floats) -> Field:
        return Field.from_sign(self.function.on(xs, ys))

    def winners_on(self, xs: Floats, ys: Floats) -> Bytes:
        return self.function.positive_on(xs, ys).view(np.uint8)

    def explain(self, point: Floats, box: Box) -> Explanation:
        return self.function.explain(point, "the score f")


class LargestRule(Rule, Generic[F]):
    """This rule has one function for each class, and picks the class whose function is largest."""

    def __init__(self, functions: Sequence[F], full_lead: float) -> None:
        self.functions, self.full_lead = functions, full_lead
        self.costly = any(function.costly for function in functions)

    def scores(self, xy: Floats) -> Floats:
        return self.functions[0].each_at(self.functions, xy)

    def field(self, xs: Floats, ys: Floats) -> Field:
        field = Field.from_each((f.on(xs, ys) for f in self.functions), (len(ys), len(xs)))
        if doubt := max(function.doubt(xs, ys) for function in self.functions):
            rows, columns = np.nonzero(field.lead <= min(2 * doubt, 1e30))
            exact = self.scores(np.column_stack([xs[columns], ys[rows]]))
            field.winners[rows, columns] = exact.argmax(axis=1)
        return field

    def explain(self, point: Floats, box: Box) -> Explanation:
        winner = int(self.scores(point[None]).argmax())
        return self.functions[winner].explain(point, "the winning class's score")


class LargestQuadraticRule(LargestRule[Q]):
    """This rule picks the largest of functions of degree at most 2, one for each class.

    It finds the winners on a grid without storing a grid of scores.
    """

    def field(self, xs: Floats, ys: Floats) -> Field:
        x_parts, y_parts = zip(
            *(function.parts(xs, ys) for function in self.functions), strict=True
        )
        field = Field.blank(xs, ys)
        _jit.fields.quadratic_argmax(
            np.array(x_parts), np.array(y_parts), field.winners, field.lead
        )
        return field


class LargestAffineRule(LargestQuadraticRule[Affine]):
    """This rule picks the largest of affine functions, one for each class."""


def class_pairs(n_classes: int) -> list[tuple[int, int]]:
    return list(itertools.combinations(range(n_classes), 2))


class DuelRule(Rule):
    """This rule holds a *duel* between each pair of classes, and picks the class that wins most.

    There is one function for each of the `class_pairs`, and it is positive for the higher class.

    The winner scores half its closest duel (0 if it lost one) and every other class minus half
    its duel with the winner. Where one class wins all its duels, the lead is the closest of them.
    """

    _CHUNK = 16_384

    def __init__(self, functions: Sequence[Function], n_classes: int, full_lead: float) -> None:
        self.n_classes, self.full_lead = n_classes, full_lead
        self.duels = dict(zip(class_pairs(n_classes), functions, strict=True))
        self.costly = any(function.costly for function in functions)

    def scores(self, xy: Floats) -> Floats:
        starts = range(0, max(len(xy), 1), self._CHUNK)
        return np.vstack([self._scores(xy[start : start + self._CHUNK]) for start in starts])

    def _scores(self, xy: Floats) -> Floats:
        duels = np.full((self.n_classes, self.n_classes, len(xy)), np.inf)
        wins = np.zeros((self.n_classes, len(xy)), np.uint8)
        for (lower, upper), function in self.duels.items():
            values = function.at(xy)
            duels[upper, lower], duels[lower, upper] = values, -values
            wins[upper] += values > 0
            wins[lower] += values <= 0
        winners, points = wins.argmax(axis=0), np.arange(len(xy))
        against = duels[winners, :, points]
        scores: Floats = -abs(against) / 2
        scores[points, winners] = np.maximum(against.min(axis=1) / 2, np.finfo(float).tiny)
        return scores

    def field(self, xs: Floats, ys: Floats) -> Field:
        shape = self.n_classes, len(xs) * len(ys)
        wins, worst = np.zeros(shape, np.uint8), np.full(shape, 1e30, np.float32)
        for (lower, upper), function in self.duels.items():
            _jit.fields.record_duel(function.on(xs, ys).ravel(), lower, upper, wins, worst)
        field = Field.blank(xs, ys)
        _jit.fields.crown(wins, worst, field.winners.ravel(), field.lead.ravel())
        return field

    def explain(self, point: Floats, box: Box) -> Explanation:
        lower, upper = sorted(np.argsort(self.scores(point[None])[0])[-2:].tolist())
        return self.duels[lower, upper].explain(point, "the winner's closest duel")
