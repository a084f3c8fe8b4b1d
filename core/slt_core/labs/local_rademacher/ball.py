"""This module runs the view `local_rademacher/ball`, in which the user shrinks a ball of rules."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from slt_core.common.arrays import Floats, floats
from slt_core.data.points import Points
from slt_core.figure import Chart, Guide, Scale
from slt_core.labs.base import Context, Number, Outcome
from slt_core.labs.draws import Tally, draw_stream, draws_chart, measured_draws
from slt_core.labs.inputs import points_of
from slt_core.labs.local_rademacher import ball_charts, text
from slt_core.labs.local_rademacher.charts import RADII, SIGN_DRAWS, rates_chart
from slt_core.labs.recall import key_of, recalled
from slt_core.theory.local_rademacher.fixed_point import radii_from
from slt_core.theory.local_rademacher.lines import LINES, LocalLines

if TYPE_CHECKING:
    from slt_core.labs.local_rademacher.lab import LocalRademacherLab

_SIZES = (12, 25, 50, 100, 200, 400, 800)


def _lines_on(points: Points, seed: int) -> LocalLines:
    return LocalLines.on(points, np.random.default_rng(seed), SIGN_DRAWS)


def _rates(lab: LocalRademacherLab, context: Context) -> Chart:
    points = points_of(lab.data, _SIZES[-1], lab.seed, context)

    def compute() -> Chart:
        sizes, found = sorted({min(size, len(points)) for size in _SIZES}), []
        for size in sizes:
            context.checkpoint()
            lines = _lines_on(points.first(size), lab.seed)
            found.append((lines.plain(1).item(), lines.fixed_point()))
        return rates_chart(sizes, floats(found)[:, 0], floats(found)[:, 1])

    return recalled(("local rates", key_of(points), lab.seed), compute)


def _numbers(lines: LocalLines, radii: list[float], fixed: float) -> tuple[Number, ...]:
    """Returns the readouts. The `radii` go from the user's r to the ball on show, and one more."""
    n = lines.losses.shape[1]
    return (
        Number("radius", radii[-2], "the ball's r now"),
        Number("next_radius", radii[-1], "its ψ(r), simulated", "risk"),
        Number("fixed_point", fixed, "fixed point r*", "bayes"),
        Number("global", lines.plain(1).item(), colour=4, meaning="whole class, ψ(1)"),
        Number("local", radii[1], meaning="local average ψ(r) before any step"),
        Number("in_ball", (lines.errors <= radii[0]).sum(), meaning="lines in the first ball"),
        Number("fixed_point_bound", 2 * math.log(len(LINES) + 1) / n, meaning="bound on r*"),
    )


def outcomes(lab: LocalRademacherLab, context: Context) -> Iterator[Outcome]:
    points = points_of(lab.data, lab.n, lab.seed, context)

    def compute() -> tuple[LocalLines, Floats, float]:
        lines = _lines_on(points, lab.seed)
        return lines, lines.star(RADII), lines.fixed_point()

    key = "ball", key_of(points), lab.seed
    lines, psi, fixed = recalled(key, compute)
    steps = lab.steps if lab.move == "shrink" else 0
    radii = radii_from(lab.r, lambda r: lines.star(r).item(), steps + 1)
    inside = np.flatnonzero(lines.errors <= radii[-2])
    kept = np.flatnonzero(lines.errors <= radii[-1]) if lab.move == "shrink" else None
    plane, numbers = ball_charts.lines_chart(points, inside, kept), _numbers(lines, radii, fixed)
    if lab.move == "shrink":
        charts = ball_charts.steps_chart(psi, radii, fixed), plane, _rates(lab, context)
        yield Outcome(charts, numbers, text.shrink_reading(radii, fixed, empty=not len(inside)))
        return

    def agreements(streams: list[np.random.Generator]) -> Floats:
        return lines.agreements(floats([rng.choice([-1, 1], len(points)) for rng in streams]))

    def measure(streams: list[np.random.Generator]) -> Floats:
        return floats((agreements(streams) * lines.factors(lab.r)).max(axis=1, initial=0))

    rays = ball_charts.rays_chart(lines, agreements([draw_stream(lab)])[0], lab.r)
    best, top = measure([draw_stream(lab)])[0], ball_charts.highest_agreement(len(points))
    guide = Guide(radii[1], dashed=True, colour="risk", name="ψ(r)")
    hidden = [Number(each.key, each.value, meaning=each.meaning or each.label) for each in numbers]
    whole = replace(numbers[3], label=numbers[3].meaning)
    shown = Number("best", best, "the best, for these signs", "bayes"), numbers[1], whole
    numbers = (*shown, *(each for each in hidden if each.key not in {s.key for s in shown}))
    for values, progress in measured_draws(lab, (key, lab.r), measure, context):
        scale, edges = Scale("best agreement", (0, top)), np.linspace(0, top, 25)
        histogram = draws_chart(
            text.ITS_MEAN, scale, edges, [Tally("", values, best, "bayes")], [guide]
        )
        yield Outcome((rays, plane, histogram), numbers, text.MEASURE_READING, progress=progress)
