"""This lab shows every labelling of a few points, and whether a class of rules can produce it."""

import math
from collections.abc import Iterator
from typing import Annotated

import numpy as np
from pydantic import Field

from slt_core.common.arrays import Floats, Mask, floats
from slt_core.common.formatting import counted
from slt_core.data.geometry import Box
from slt_core.data.points import Points
from slt_core.figure import Chart, Curve, Dots, Handles, Labels, Layer, Regions, Scale, Shapes
from slt_core.labs.base import (
    Action,
    Changes,
    Context,
    Coordinate,
    Lab,
    Number,
    Outcome,
    View,
    view_setting,
)
from slt_core.labs.drawing import border, class_points, diagram, plane, sign_field, strokes
from slt_core.spec import choice
from slt_core.theory.growth import log_growth_sauer
from slt_core.theory.separation import FAMILIES, Score, labellings

_VIEWS = {
    "wall": View(
        "All labellings",
        ("family",),
        "The Vapnik–Sauer lemma",
        "If no V + 1 points can be labelled in every way, the number of labellings grows only as a "
        "power of n:",
        (r"\Gamma(n)\leq\sum_{i=0}^{V}\binom{n}{i}\leq(n+1)^V",),
        "Blanchard, Definition 6.18 and Theorem 6.19",
        "Drag the points, or click to add one. They snap to a grid, so they can be put exactly "
        "in line.",
        results={"sauer": ("curve.Sauer, V = 3",), "vc_dimension": ("curve.Sauer, V = 3",)},
    )
}
_MOST, _SNAP, _PIXELS = 8, 0.05, 384
_TILE = 0.47  # half its side; a cell of the wall is 1 wide
_SEEN = 1.15  # half the side of the part of the plane that a tile shows


def _snapped(value: float) -> float:
    return round(round(value / _SNAP) * _SNAP, 2)


def _ring(n: int) -> tuple[tuple[float, float], ...]:
    angles = [0.2 + 2 * math.pi * i / n for i in range(n)]
    return tuple((_snapped(0.7 * math.cos(a)), _snapped(0.7 * math.sin(a))) for a in angles)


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

    def moved(self, key: str, index: int, x: float, y: float) -> Changes:
        return super().moved(key, index, _snapped(x), _snapped(y))

    def added(self, key: str, x: float, y: float) -> Changes:
        return super().added(key, _snapped(x), _snapped(y))

    def actions(self) -> dict[str, Action]:
        points, n = self.points, len(self.points)
        spare = next(place for place in [(0.0, 0.0), *_ring(_MOST)] if place not in points)
        line = tuple((_snapped(0.2 * i - 0.1 * n), _snapped(0.1 * i - 0.05 * n)) for i in range(n))
        arrangements = {
            "more": ("Add a point", f"At most {_MOST}.", (*points, spare)[:_MOST]),
            "fewer": ("Remove one", "The last one goes.", points[:-1] or points),
            "ring": ("In a ring", "Put the points in convex position.", _ring(n)),
            "line": ("In a line", "Put the points on one straight line.", line),
        }
        return {key: Action(a, b, {"points": to}) for key, (a, b, to) in arrangements.items()}

    def show_wall(self, context: Context) -> Iterator[Outcome]:
        family, xy = FAMILIES[self.family], floats(self.points)
        n, wanted, v = len(xy), labellings(len(xy)), family.vc_dimension
        rules = [family.separate(xy, positive) for positive in wanted]
        context.checkpoint()
        realised = np.flatnonzero([rule is not None for rule in rules])
        counts = [len(np.unique(realised % 2**m)) for m in range(1, n + 1)]
        sizes = np.arange(1.0, 13)
        sauer = np.exp([log_growth_sauer(int(m), v) for m in sizes]).round()
        growth = (
            Curve(sizes, 2**sizes, dashed=True, colour="muted", name="2ⁿ"),
            Curve(sizes, sauer, width=2.6, colour="risk", name=f"Sauer, V = {v}"),
            Dots(sizes[:n], floats(counts), 10, name="your first n points"),
        )
        order = Labels(xy[:, 0], xy[:, 1], tuple(str(i + 1) for i in range(n)))
        held = (
            Dots(xy[:, 0], xy[:, 1], 22, colour="line"),
            order,
            Handles("points", xy[:, 0], xy[:, 1], step=_SNAP),
        )
        charts = (
            _wall(xy, wanted, rules),
            plane("Your points", held, adds="points"),
            Chart(
                Scale("points n", (0, 12)),
                Scale("labellings", (1, 4096), log=True),
                growth,
                "Growth",
            ),
        )
        numbers = (
            Number("realised", len(realised), "realised"),
            Number("labellings", 2**n, "labellings, 2ⁿ", "muted"),
            Number("sauer", sauer[n - 1], "Sauer's bound", "risk"),
            Number("vc_dimension", v, "VC dimension", "bayes"),
            Number("shattered", len(realised) == 2**n),
            Number("n", n),
        )
        if len(realised) == 2**n:
            verdict = f"all of them: the set is shattered, so the VC dimension is at least {n}."
        elif n <= v:
            verdict = f"{len(realised)}. Another arrangement of {n} points is shattered: find it."
        else:
            verdict = f"{len(realised)}. No arrangement of more than {v} points is shattered."
        reading = (
            f"Of the {2**n} labellings of {counted(n, 'point')}, {family.title.lower()} realise "
            f"{verdict}"
        )
        notice = "Points that coincide always get the same label." * (len(set(self.points)) < n)
        yield Outcome(charts, numbers, reading, notice)


def _wall(xy: Floats, wanted: Mask, rules: list[Score | None]) -> Chart:
    """One tile for each labelling, from the top left."""
    columns = math.ceil(math.sqrt(len(rules)))
    rows, side = math.ceil(len(rules) / columns), _PIXELS // columns
    down, across = np.divmod(np.arange(len(rules)), columns)
    centres = np.column_stack([across, rows - 1 - down]) + 0.5
    offsets = (np.arange(side) + 0.5) / side - 0.5
    places = offsets * (_SEEN / _TILE)
    scores, drawn = np.zeros((columns * side,) * 2), np.zeros((columns * side,) * 2, bool)
    for (left, bottom), rule in zip(centres.astype(int) * side, rules, strict=True):
        if rule:
            cell = np.s_[bottom : bottom + side, left : left + side]
            scores[cell] = rule(places[None, :], places[:, None])
            drawn[cell] = np.maximum.outer(abs(offsets), abs(offsets)) < _TILE
    xs, ys = border(sign_field(scores), Box(columns / 2, columns / 2, columns / 2))
    # The tracer also finds the seams between tiles.
    seam = np.maximum(abs(xs % 1 - 0.5), abs(ys % 1 - 0.5)) > min(_TILE, 0.5 - 0.6 / side)
    failed = centres[[rule is None for rule in rules]]
    corners = _TILE * np.array([[-1, 1, 1, -1, -1], [-1, -1, 1, 1, -1]])
    frames = strokes(failed[:, :1] + corners[0], failed[:, 1:] + corners[1])
    copies = (centres[:, None] + xy * (_TILE / _SEEN)).reshape(-1, 2)
    layers: list[Layer] = [
        Regions(np.where(drawn, scores > 0, -1), (0, columns, 0, columns), 0.35),
        Curve(
            np.where(seam, np.nan, xs),
            ys,
            width=2 if columns < 8 else 1,
            name="a rule that does it",
        ),
        Shapes(*frames, 0.1, colour="error"),
        Curve(*frames, width=1.5, colour="error", name="no rule does"),
        *class_points(
            Points(copies, wanted.ravel().astype(int)), min(14, 2.5 + 36 / columns), named=True
        ),
    ]
    return diagram("Every labelling", layers, columns, rows)
