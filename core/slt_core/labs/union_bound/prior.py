"""This module shows the view `union_bound/prior`, in which the user shares out δ among rules."""

from __future__ import annotations

import functools
import math
from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from slt_core.bounds.occam_hoeffding import OccamHoeffding
from slt_core.common.arrays import Floats, floats
from slt_core.common.formatting import bound_text
from slt_core.figure import Band, Chart, Curve, Handles, Scale
from slt_core.labs.base import Context, Number, Outcome
from slt_core.labs.drawing import bars, dot
from slt_core.labs.draws import draw_stream, measured_draws, with_reference
from slt_core.labs.failures import failures_number, room_chart
from slt_core.labs.inputs import batches
from slt_core.labs.union_bound.text import PROMISE, prior_reading
from slt_core.theory.tails import hoeffding_width
from slt_core.theory.union_bound import priors
from slt_core.theory.union_bound.priors import AT_KNOTS, KNOTS, RISKS, THETAS

if TYPE_CHECKING:
    from slt_core.labs.union_bound.lab import UnionBoundLab

_TRIALS, _FIRST_BATCH, _COPIES = 2000, 100, 10
_CUT = Scale("the rule's cut θ", (-1.08, 1.08))


def _different_points(lab: UnionBoundLab) -> int:
    return math.ceil(lab.n / _COPIES) if lab.copies else lab.n


@functools.lru_cache(maxsize=2)
def _opening_errors(n: int, seed: int) -> Floats:
    """Returns the errors on the long run's first sample, whose readouts saved files rely on."""
    return floats(priors.training_errors(np.random.default_rng([seed, 0]), _FIRST_BATCH, n)[0])


def _shown_errors(lab: UnionBoundLab) -> Floats:
    if not lab.draws + lab.earlier_draws:
        return _opening_errors(_different_points(lab), lab.seed)
    return floats(priors.training_errors(draw_stream(lab), 1, _different_points(lab))[0])


def cost_for_bound(lab: UnionBoundLab, knot: int, bound: float) -> float:
    """Returns the ln(1/π) at which the knot's rule has this bound on the sample on show."""
    width = max(bound - float(_shown_errors(lab)[AT_KNOTS][knot]), 0)
    return 2 * lab.n * width**2 + math.log(lab.delta)


def outcomes(lab: UnionBoundLab, context: Context) -> Iterator[Outcome]:
    n, size, delta, shown = lab.n, _different_points(lab), lab.delta, _shown_errors(lab)
    costs, flat_cost = priors.costs_of(floats(lab.prior)), math.log(len(THETAS))
    widths = floats([OccamHoeffding.value(0, n, cost, delta) for cost in costs])
    flat, penalties = OccamHoeffding.value(0, n, flat_cost, delta), np.sqrt(costs / (2 * n))
    oracle = (RISKS + penalties).min() + 2 * hoeffding_width(delta / 2, n)
    pick = int((shown + penalties).argmin())
    bound, uniform = shown[pick] + widths[pick], shown.min() + flat
    pictures = _bounds_chart(shown, widths, flat, pick, oracle), _weights_chart(np.exp(-costs))
    reading = prior_reading(costs[pick], flat_cost, uniform - bound, copies=lab.copies)

    def room(errors: Floats) -> Floats:
        return floats((errors + widths - RISKS).min(axis=-1))

    def measure(streams: list[np.random.Generator]) -> Floats:
        return np.vstack([priors.training_errors(rng, 1, size) for rng in streams])

    def long_run() -> Floats:
        parts = batches(_TRIALS, _FIRST_BATCH, 200_000 // size, lab.seed, context)
        return np.vstack([priors.training_errors(rng, count, size) for rng, count in parts])

    stages = measured_draws(lab, ("cuts", size), measure, context)
    for rows, many, progress in with_reference(stages, ("cuts", size, lab.seed), long_run, context):
        misses = oracle_misses = None
        if many is not None:
            misses = (room(many) < 0).mean()
            oracle_misses = (RISKS[(many + penalties).argmin(axis=1)] > oracle).mean()
        numbers = (
            Number("bound", bound, "chosen rule's bound", "bayes", bound_text(bound)),
            Number(
                "uniform_bound", uniform, "best with equal weights", "muted", bound_text(uniform)
            ),
            Number("oracle_bound", oracle, PROMISE, 4, bound_text(oracle)),
            failures_number(room(rows)),
            Number("true_risk", RISKS[pick], meaning="true risk of the chosen rule"),
            Number("misses", misses, meaning="simulated share of samples where a bound fails"),
            Number("oracle_misses", oracle_misses),
        )
        title, axis = "Did every bound hold?", "least of bound − true risk"
        histogram = room_chart(title, axis, room(rows), float(room(shown)), 1.5 * flat)
        yield Outcome((*pictures, histogram), numbers, reading, progress=progress)


def _bounds_chart(errors: Floats, widths: Floats, flat: float, pick: int, oracle: float) -> Chart:
    bounds, ends = errors + widths, (THETAS[pick] + floats([-0.15, 0.15])).clip(-1, 1)
    layers = (
        Band(THETAS, errors, bounds, colour="bayes"),
        Curve(THETAS, errors, name="training error"),
        Curve(THETAS, RISKS, width=3, colour="risk", name="true risk"),
        Curve(THETAS, errors + flat, dashed=True, colour="muted", name="equal weights"),
        Curve(THETAS, bounds, width=3, colour="bayes", name="your bound"),
        Curve(ends, np.full(2, min(oracle, 1)), width=3, colour=4, name=PROMISE),
        Curve(
            np.full(2, THETAS[pick]), floats([RISKS[pick], min(oracle, 1)]), "dotted", 1.5, colour=4
        ),
        dot(THETAS[pick], RISKS[pick], 4, "chosen rule ĥ", 13),
        Handles("bound", KNOTS, bounds[AT_KNOTS].clip(max=1), "y"),
    )
    return Chart(_CUT, Scale("risk", (0, 1.03)), layers, "Every rule and its bound, on one sample")


def _weights_chart(weights: Floats) -> Chart:
    layers = (
        bars(np.append(THETAS - 0.025, 1.025), weights),
        Handles("prior", KNOTS, weights[AT_KNOTS], "y"),
    )
    up = Scale("weight π", (10.0 ** -(priors.DEPTH + 2), 5), log=True)
    return Chart(_CUT, up, layers, "Each rule's share of δ")
