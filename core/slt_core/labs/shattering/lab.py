"""This lab shows every labelling of a few points, and whether a class of rules can produce it."""

import itertools
import math
from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from slt_core.common.arrays import floats
from slt_core.labs.base import Action, Changes, Context, Coordinate, Lab, Outcome, view_setting
from slt_core.labs.shattering import labellings, sine, text
from slt_core.labs.shattering.charts import SNAP, tile_at
from slt_core.spec import choice, number
from slt_core.theory.separation import FAMILIES

_VIEWS = {"wall": text.WALL, "growth": text.GROWTH, "sine": text.SINE}
_MOST = 8
_Labelling = Annotated[int, Field(ge=0, lt=2**_MOST)]


def _snapped(value: float) -> float:
    return round(round(value / SNAP) * SNAP, 2)


def _ring(n: int) -> tuple[tuple[float, float], ...]:
    angles = [0.2 + 2 * math.pi * i / n for i in range(n)]
    return tuple((_snapped(0.7 * math.cos(a)), _snapped(0.7 * math.sin(a))) for a in angles)


def _spare_place(points: tuple[tuple[float, float], ...]) -> tuple[float, float]:
    """Returns a place off the points and their lines, since three in a row lose labellings."""
    pairs = list(itertools.combinations(set(points), 2))

    def clearance(place: tuple[float, float]) -> float:
        x, y = place
        to_lines = (
            abs((a - x) * (d - y) - (b - y) * (c - x)) / math.dist((a, b), (c, d))
            for (a, b), (c, d) in pairs
        )
        return min(0.1, *to_lines, *(math.dist(place, each) / 3 for each in points))

    inner = [(_snapped(x / 2), _snapped(y / 2)) for x, y in _ring(7)]
    return max([(0.0, 0.0), _ring(len(points) + 1)[-1], *_ring(_MOST), *inner], key=clearance)


class ShatteringLab(Lab):
    """This lab counts the labellings that a class of rules can give to the user's points.

    The class shatters n points if it can give all 2ⁿ labellings.
    """

    name = "shattering"
    title = "Shattering"
    synonyms = "VC dimension", "growth function"
    question = "In how many ways can a class of rules label n points?"
    views = _VIEWS

    view: str = view_setting(_VIEWS)
    family: str = choice(
        "half_planes",
        "Rules",
        "Rectangles have sides parallel to the axes. They and discs say +1 inside.",
        {key: family.title for key, family in FAMILIES.items()},
    )
    points: Annotated[
        tuple[tuple[Coordinate, Coordinate], ...], Field(min_length=1, max_length=_MOST)
    ] = _ring(4)
    chosen: _Labelling = 3
    """The tile of the wall that is enlarged."""
    count: int = number(4, "Points n", "How many points the sine must label.", (1, _MOST))
    k: _Labelling = 5
    """The sine's frequency is π(k + ½). Only the last `count` binary digits are used."""

    def pressed(self, key: str, index: int) -> Changes:
        return {key: self.k ^ (1 << index)}

    def moved(self, key: str, index: int, x: float, y: float) -> Changes:
        if key == "chosen":
            return {key: tile_at(2 ** len(self.points), x, y)}
        if key == "k":
            return {key: min(max(round(x), 0), 2**self.count - 1)}
        return super().moved(key, index, _snapped(x), _snapped(y))

    def added(self, key: str, x: float, y: float) -> Changes:
        if key == "chosen":  # a click on the wall puts the frame there
            return self.moved(key, 0, x, y)
        return super().added(key, _snapped(x), _snapped(y))

    def removed(self, key: str, index: int) -> Changes:
        return {key: 0} if key == "chosen" else super().removed(key, index)

    def actions(self) -> dict[str, Action]:
        if self.view == "sine":
            return {}
        points, n = self.points, len(self.points)
        spare = _spare_place(points)
        line = tuple((_snapped(0.2 * i - 0.1 * n), _snapped(0.1 * i - 0.05 * n)) for i in range(n))
        arrangements = {
            "more": ("Add a point", f"At most {_MOST}.", (*points, spare)[:_MOST]),
            "fewer": ("Remove one", "The last one goes.", points[:-1] or points),
            "ring": ("In a ring", "Put the points in convex position.", _ring(n)),
            "line": ("In a line", "Put the points on one straight line.", line),
        }
        return {key: Action(a, b, {"points": to}) for key, (a, b, to) in arrangements.items()}

    def show_wall(self, context: Context) -> Iterator[Outcome]:
        yield labellings.wall(FAMILIES[self.family], floats(self.points), self.chosen)

    def show_growth(self, context: Context) -> Iterator[Outcome]:
        yield labellings.growth(FAMILIES[self.family], floats(self.points))

    def show_sine(self, context: Context) -> Iterator[Outcome]:
        yield sine.outcome(self.count, self.k % 2**self.count)
