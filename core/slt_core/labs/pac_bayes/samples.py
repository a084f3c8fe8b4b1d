"""This module shows the view `pac_bayes/samples`, which tunes a posterior to each new sample."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from slt_core import sources
from slt_core.bounds.pac_bayes_kl import PacBayesKl
from slt_core.bounds.pac_bayes_mcallester import McAllester
from slt_core.common.arrays import Floats, floats, ints
from slt_core.common.formatting import bound_text
from slt_core.data.points import Points
from slt_core.experiments.trials import stream_trials
from slt_core.figure import Chart
from slt_core.generators import Generator
from slt_core.labs.base import Context, Number, Outcome
from slt_core.labs.comparison import comparison
from slt_core.labs.drawing import UNIT_BOX, class_points, extent_of, plane, text
from slt_core.labs.draws import draw_stream, measured_draws, with_reference
from slt_core.labs.failures import failures_number, room_chart
from slt_core.labs.grids import cell_corner, grid_lines, tinted_cells
from slt_core.labs.pac_bayes.lines import MUS, fan_layers, fitted_weights, gibbs_risks
from slt_core.labs.pac_bayes.text import samples_reading
from slt_core.learners.logistic import Logistic
from slt_core.scene import Scene
from slt_core.theory.bayes.histograms import cell_masses, cell_shares, in_unit_box
from slt_core.theory.pac_bayes import cells, lines

if TYPE_CHECKING:
    from slt_core.labs.pac_bayes.lab import PacBayesLab

_TRIALS, _TRUSTS = 100, np.linspace(0.5, 1, 26)
_LONG_RUN = "gibbs_risk", "pac_bayes_kl", "pac_bayes_mcallester", "misses"
"""For lines, these readouts come from samples that are simulated apart from the user's draws."""


@dataclass(frozen=True, eq=False)
class _Tuned:
    """This record holds the posterior whose bound is least on one sample."""

    points: Points
    posterior: Floats
    """For lines it is the mean of the weights, and for cells each cell's chance of saying +1."""
    error: float
    divergence: float
    bound: float
    risk: float


def _least(
    lab: PacBayesLab, errors: Floats, costs: Floats
) -> tuple[int, tuple[float, float, float]]:
    """Returns the posterior with the least bound, and its error, divergence and bound."""
    costs = 0 * costs if lab.peek else costs
    bounds = [PacBayesKl.value(*pair, lab.n, lab.delta) for pair in zip(errors, costs, strict=True)]
    best = int(np.argmin(bounds))
    return best, (errors[best], costs[best], bounds[best])


def _tuned(lab: PacBayesLab, generator: Generator, rng: np.random.Generator) -> _Tuned:
    points = generator.sample(lab.n, int(rng.integers(2**31)))
    if lab.model == "cells":
        points = in_unit_box(generator, points)
        shares = cell_shares(points, lab.cells)
        chances = cells.chances_of_plus(shares, _TRUSTS)
        best, terms = _least(lab, cells.gibbs_errors(chances, shares), cells.divergences(chances))
        risks = cells.gibbs_errors(chances, cell_masses(generator, lab.cells))
        return _Tuned(points, chances[best], *terms, risks[best])
    fitted = fitted_weights(points, generator.box)
    weights = floats([1, 0, 0]) if fitted is None else fitted  # the bound holds for any line
    best, terms = _least(lab, lines.gibbs_errors(points, weights, MUS), lines.divergences(MUS))
    risk = gibbs_risks(generator, weights, MUS[[best]])[0]
    return _Tuned(points, MUS[best] * weights, *terms, risk)


def _picture(lab: PacBayesLab, generator: Generator, tuned: _Tuned) -> Chart:
    if lab.model == "lines":
        prior = tuned.posterior if lab.peek else np.zeros(3)
        fans = fan_layers(tuned.points, generator.box, tuned.posterior, prior)
        return plane("The posterior for this sample", fans, generator.box)
    lead = (2 * tuned.posterior - 1).reshape(lab.cells, lab.cells)
    corner = 2 / lab.cells - 1
    answers = ints(np.where(lead == 0, -1, lead > 0))
    layers = (
        tinted_cells(answers, extent_of(UNIT_BOX), 0.8 * float(abs(lead).max())),
        grid_lines(lab.cells),
        *class_points(tuned.points.first(600), 7, named=True),
        text(
            corner,
            corner,
            "drag to resize cells",
            "risk",
            12,
            bold=True,
            align="left" if corner < 0.5 else "right",
            box="tint",
            shift=(18, 0) if corner < 0.5 else (-18, -14),
        ),
        cell_corner(lab.cells),
    )
    return plane("The posterior: a blank cell still tosses a coin", layers)


def _long_run(lab: PacBayesLab, generator: Generator, context: Context) -> list[float | None]:
    scene = replace(Scene(), learner=Logistic(), delta=lab.delta, seed=lab.seed)
    scene = sources.generate(scene, generator, n=lab.n)
    *_, trials = stream_trials(scene, _TRIALS, checkpoint=context.checkpoint)
    tight, loose = (trials.records[bound.name] for bound in (PacBayesKl, McAllester))
    applied, columns = (
        np.isfinite(tight.values + loose.values + tight.truths),
        (tight.truths, tight.values, loose.values),
    )
    means = [float(each[applied].mean()) if applied.any() else None for each in columns]
    return [*means, tight.misses + loose.misses]


def outcomes(lab: PacBayesLab, generator: Generator, context: Context) -> Iterator[Outcome]:
    shown = _tuned(lab, generator, draw_stream(lab))
    picture = _picture(lab, generator, shown)
    sides = comparison(
        "This sample",
        [
            ("training error", shown.error, "muted"),
            ("true risk G", shown.risk, "bayes"),
            ("bound", np.ceil(1000 * shown.bound) / 1000, "holdout"),
        ],
    )
    reading = samples_reading(lab.model, shown.divergence, peek=lab.peek)

    def measure(streams: list[np.random.Generator]) -> Floats:
        tuned = (_tuned(lab, generator, rng) for rng in streams)
        return floats([each.bound - each.risk for each in tuned])

    key = lab.name, generator, lab.model, lab.cells, lab.n, lab.delta, lab.peek
    has_long_run = lab.model == "lines" and not lab.peek
    for rooms, long_run, progress in with_reference(
        measured_draws(lab, key, measure, context, at_once=20),
        (*key, lab.seed),
        lambda: _long_run(lab, generator, context) if has_long_run else [],
        context,
        quick=not has_long_run,
    ):
        room = shown.bound - shown.risk
        histogram = room_chart("Did the bound hold?", "bound − true risk", rooms, room, 0.5)
        numbers = (
            Number("own_risk", shown.risk, "true risk G", "bayes"),
            Number("own_bound", shown.bound, "its bound", "holdout", bound_text(shown.bound)),
            Number("own_kl", shown.divergence, "its KL"),
            failures_number(rooms),
            *(Number(name, long_run[k] if long_run else None) for k, name in enumerate(_LONG_RUN)),
        )
        yield Outcome((picture, sides, histogram), numbers, reading, progress=progress)
