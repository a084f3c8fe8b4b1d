"""This module draws the view `regression/oracle`, which compares kernel ridge with an oracle."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from slt_core.common.arrays import Floats, floats
from slt_core.common.formatting import format_number
from slt_core.figure import Band, Chart, Curve, Dots, Scale
from slt_core.labs.base import Context, Number, Outcome
from slt_core.labs.drawing import arrows, knob
from slt_core.labs.inputs import batches
from slt_core.labs.recall import resumed
from slt_core.labs.regression import text
from slt_core.labs.regression.charts import target_chart
from slt_core.theory.regression.oracle import oracle_curve, ridge_curve
from slt_core.theory.regression.smoothers import krr_oracle
from slt_core.theory.regression.target import PLACES

if TYPE_CHECKING:
    from slt_core.labs.regression.lab import RegressionLab

_SIZES, _TRIALS = 2 ** np.arange(3, 9), 100


def _proof_chart(costs: Floats, noise: float) -> Chart:
    """Draws each curve's true cost and its cost on the sample, with the gap between the two.

    The axis spans at least half of the noise's variance, so that the gaps are seen to shrink.
    """
    corners = np.column_stack([[0, 0, 1, 1], costs])
    low, high = float(costs.min()), float(costs.max())
    middle, reach = (low + high) / 2, max(0.62 * (high - low), noise**2 / 4, 1e-6)
    true, seen = corners[[0, 3]].T, corners[1:3].T
    layers = (
        Curve(true[0], true[1], name="true cost"),
        Curve(seen[0], seen[1], "dotted", colour="muted", name="on the sample"),
        Dots(true[0], true[1], 8, measure="true cost"),
        Dots(seen[0], seen[1], 8, colour="muted", measure="cost on the sample"),
        arrows(corners[[0, 2]], corners[[1, 3]], "error", "gaps", 3),
    )
    across = Scale("", (-0.25, 1.25), ticks=((0.0, "fit f"), (1.0, "oracle g")))
    up = Scale("cost J", (middle - reach, middle + reach))
    return Chart(across, up, layers, "f wins only on the sample")


def _simulated(lab: RegressionLab, lams: Floats, context: Context) -> Iterator[Floats]:
    """Yields the cost and the penalty of ever more fits; shape (samples, sizes, 2)."""
    target, found = lab.target, []
    for rng, count in batches(_TRIALS, 2, 8, lab.seed, context):
        for x, y in (target.draw(rng, _SIZES[-1]) for _ in range(count)):
            pairs = zip(_SIZES, lams, strict=True)
            fits = (ridge_curve(x[:n], y[:n], lab.width, lam) for n, lam in pairs)
            found.append([(fit.cost(target), fit.penalty) for fit in fits])
        yield floats(found)


def outcomes(lab: RegressionLab, context: Context) -> Iterator[Outcome]:
    target, n, sizes = lab.target, min(lab.size, int(_SIZES[-1])), floats(_SIZES)
    lam, lams, floor = lab.lam * n**-lab.decay, lab.lam * sizes**-lab.decay, target.noise**2
    x, y = target.draw(np.random.default_rng(lab.seed), n)
    fit, best = ridge_curve(x, y, lab.width, lam), oracle_curve(target, x, lab.width, lam)
    costs = floats(
        [fit.cost(target), fit.training_cost(y), best.training_cost(y), best.cost(target)]
    )
    least = floats([oracle_curve(target, x[:1], lab.width, each).cost(target) for each in lams])
    bound = krr_oracle(target.largest_y, lams[-1], sizes[-1], lab.delta).item()
    bound_here = krr_oracle(target.largest_y, lam, n, lab.delta).item()
    picture = target_chart(
        target,
        f"A fit to {n} points, with λ = {format_number(lam, 2)}",
        Band(PLACES, fit.values, best.values, colour="risk"),
        Dots(x, y, 7, opacity=0.7, colour="muted"),
        Curve(PLACES, fit.values, width=3, colour="risk", name="fit f"),
        over=[Curve(PLACES, best.values, dashed=True, width=2.6, colour=4, name="oracle g")],
    )
    reading = text.oracle_reading(lab.decay, costs[2] - costs[1], costs[0] - costs[3])
    proof = _proof_chart(costs, target.noise)
    key = "oracle", target, lab.width, lab.lam, lab.decay, lab.seed
    for found in resumed(key, _simulated(lab, lams, context)):
        excess, norms = found[..., 0] - least, np.sqrt(found[..., 1] / lams)
        high = np.quantile(excess, 1 - lab.delta, axis=0)
        above = (least + high - floor).clip(1e-9)
        layers = (
            Curve(sizes, (least - floor).clip(1e-9), True, 2.6, colour=4, name="oracle g"),
            Curve(
                sizes,
                above,
                width=2.6,
                colour="risk",
                name=f"fit f, in {1 - lab.delta:.0%} of samples",
            ),
            knob("size", n, float(np.exp(np.interp(np.log(n), np.log(sizes), np.log(above))))),
        )
        scales = Scale("points n", log=True), Scale("cost above the noise", log=True)
        numbers = (
            Number("lead", costs[2] - costs[1], "f's lead on the sample", "muted"),
            Number("shortfall", costs[0] - costs[3], "f's extra true cost", "risk"),
            Number("gaps", costs[0] - costs[1] + costs[2] - costs[3], "sum: the two gaps", "error"),
            Number("price", costs[3] - floor, colour=4, meaning="oracle's cost, J(g) − σ²"),
            Number("gaps_bound", bound_here, meaning="the worst-case bound on the gaps"),
            Number("excess", high[-1], meaning="1 − δ quantile of J − min J at n = 256"),
            Number("krr_oracle", bound, meaning="the theorem's bound at n = 256"),
            Number("norm", norms.max(), meaning="largest norm of a fit"),
            Number("norm_bound", target.largest_y / np.sqrt(lams[-1]), meaning="A/√λ"),
            Number("least_excess", excess.min()),
        )
        charts = picture, Chart(*scales, layers, "The cost as n grows"), proof
        yield Outcome(charts, numbers, reading, progress=len(found) / _TRIALS)
