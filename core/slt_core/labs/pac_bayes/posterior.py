"""This module shows the view `pac_bayes/posterior`, in which the user narrows a fan of lines."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from slt_core.bounds.pac_bayes_kl import PacBayesKl
from slt_core.bounds.pac_bayes_mcallester import McAllester
from slt_core.common.arrays import floats
from slt_core.common.formatting import bound_text
from slt_core.figure import Chart, Curve, Dots, Guide, Handles, Scale
from slt_core.generators import Generator
from slt_core.labs.base import Number, Outcome
from slt_core.labs.drawing import fan, knob, plane
from slt_core.labs.pac_bayes.lines import MUS, aimed, fan_layers, gibbs_risks
from slt_core.labs.pac_bayes.text import posterior_reading
from slt_core.labs.recall import recalled
from slt_core.theory.pac_bayes.lines import divergences, gibbs_errors

if TYPE_CHECKING:
    from slt_core.labs.pac_bayes.lab import PacBayesLab


def outcome(lab: PacBayesLab, generator: Generator) -> Outcome:
    points, box, mus = generator.sample(lab.n, lab.seed), generator.box, np.append(MUS, lab.mu)
    weights, ends = aimed(points, box, floats(lab.ends))
    errors, costs = gibbs_errors(points, weights, mus), divergences(mus)
    loose, tight = (
        floats([bound.value(*pair, lab.n, lab.delta) for pair in zip(errors, costs, strict=True)])
        for bound in (McAllester, PacBayesKl)
    )
    marked, key = MUS[::3], (lab.name, generator, weights.tobytes())
    risks = recalled(key, lambda: gibbs_risks(generator, weights, marked))
    handles = "ends" if lab.ends else "ends " + " ".join(f"{value:.4g}" for value in ends.ravel())
    picture = (
        *fan_layers(points, box, lab.mu * weights, np.zeros(3)),
        Curve(*fan(weights[None], box), width=3, name="fan's centre"),
        Dots(ends[:, 0], ends[:, 1], 12),
        Handles(handles, ends[:, 0], ends[:, 1]),
    )
    curves = (
        Curve(MUS, loose[:-1], width=2.6, colour=4, name="McAllester"),
        Curve(MUS, tight[:-1], width=3, colour="holdout", name="kl bound"),
        Curve(MUS, errors[:-1], width=2.6, name="training error"),
        Dots(marked, risks, 9, colour="bayes", name="true risk G"),
        Guide(lab.mu, dashed=True, colour="muted"),
        knob("mu", lab.mu, 0.95),
    )
    scales = Scale("concentration μ", (0.08, 75), log=True), Scale("risk", (0, 1.02))
    charts = (
        plane("Lines drawn at random", picture, box),
        Chart(*scales, curves, "Fit against cost"),
    )
    best = tight[:-1].argmin()
    numbers = (
        Number("gibbs_error", errors[-1], "training error", meaning="Gibbs error"),
        Number("gibbs_risk", gibbs_risks(generator, weights, mus[-1:])[0], "true risk G", "bayes"),
        Number("pac_bayes_kl", tight[-1], "kl bound", "holdout", bound_text(tight[-1])),
        Number("pac_bayes_mcallester", loose[-1], "McAllester's bound", 4, bound_text(loose[-1])),
        Number("kl", costs[-1]),
        Number("best_mu", MUS[best]),
    )
    reading = posterior_reading(costs[-1], tight[-1], tight[best], too_wide=lab.mu < MUS[best])
    return Outcome(charts, numbers, reading)
