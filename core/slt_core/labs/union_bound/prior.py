"""This module computes the union bound lab's view of a prior over the rules x > θ."""

from collections.abc import Iterator

import numpy as np

from slt_core.bounds.occam_hoeffding import OccamHoeffding
from slt_core.common.arrays import Floats, floats
from slt_core.common.formatting import bound_text, risk_text
from slt_core.figure import Band, Chart, Curve, Guide, Handles, Scale
from slt_core.generators.tsybakov import Tsybakov
from slt_core.labs.base import Context, Number, Outcome
from slt_core.labs.drawing import bars, dot, histogram
from slt_core.labs.inputs import batches
from slt_core.theory import cuts
from slt_core.theory.tails import hoeffding_width

KNOTS, DEPTH = np.linspace(-1, 1, 9), 10
"""A prior is given at the knots, as powers of 10 from −DEPTH to 0."""

_TRIALS, _THETAS, _NOISE = 2000, np.linspace(-1, 1, 41), Tsybakov(h=0.9, alpha=0.7)


def weighted_bounds(
    prior: Floats, n: int, delta: float, seed: int, context: Context
) -> Iterator[Outcome]:
    risks = cuts.true_risk(_NOISE, _THETAS)
    weights = 10 ** np.interp(_THETAS, KNOTS, prior)
    costs = np.log(weights.sum() / weights).clip(0)
    widths = floats([OccamHoeffding.value(0, n, cost, delta) for cost in costs])
    flat = OccamHoeffding.value(0, n, np.log(len(_THETAS)), delta)
    penalties = np.sqrt(costs / (2 * n))
    oracle = (risks + penalties).min() + 2 * hoeffding_width(delta / 2, n)
    shaping = (
        bars(np.append(_THETAS - 0.025, 1.025), weights),
        Handles("prior", KNOTS, 10**prior, "y"),
    )
    cut, errors = Scale("cut θ", (-1.025, 1.025)), np.empty((0, len(_THETAS)))
    for rng, count in batches(_TRIALS, 100, 200_000 // n, seed, context):
        errors = np.vstack([errors, cuts.Samples.draw(_NOISE, rng, count, n).errors_at(_THETAS)])
        chosen = (errors + penalties).argmin(axis=1)
        slack = (errors + widths - risks).min(axis=1)
        shown, pick, missed = errors[0], chosen[0], float((slack < 0).mean())
        bound = shown[pick] + widths[pick]
        edges = np.linspace(-0.6, 1.4, 41) * max(flat, slack.max() / 1.4)
        curves = (
            Band(_THETAS, shown, shown + widths, colour="bayes"),
            Curve(_THETAS, shown, name="training error"),
            Curve(_THETAS, risks, width=3, colour="risk", name="true risk"),
            Curve(_THETAS, shown + flat, dashed=True, colour="muted", name="uniform bound"),
            Curve(_THETAS, shown + widths, width=3, colour="bayes", name="your bound"),
            dot(_THETAS[pick], bound, 4, "regularised ERM", 14),
        )
        room = (
            histogram(slack, edges),
            bars(edges, histogram(slack[slack < 0], edges).tops * missed, "error"),
            Guide(0),
        )
        charts = (
            Chart(
                cut, Scale("risk", (0, 1)), curves, f"{len(_THETAS)} rules x > θ and their bounds"
            ),
            Chart(
                cut,
                Scale("relative weight", (10.0 ** -(DEPTH + 0.5), 3), log=True),
                shaping,
                "The prior",
            ),
            Chart(
                Scale("least of bound − risk"),
                Scale("share"),
                room,
                f"Room to spare, {len(errors):,} samples",
            ),
        )
        numbers = (
            Number("true_risk", risks[pick], "risk of the choice", "risk", risk_text(risks[pick])),
            Number("bound", bound, "its bound", "bayes", bound_text(bound)),
            Number(
                "uniform_bound",
                shown.min() + flat,
                "best uniform bound",
                "muted",
                bound_text(shown.min() + flat),
            ),
            Number("misses", missed, "some bound fails", "error", f"{missed:.1%}"),
            Number("oracle_bound", oracle),
            Number("oracle_misses", (risks[chosen] > oracle).mean()),
        )
        reading = (
            "Any prior fixed beforehand is valid, but only a good guess is tight: the chosen rule "
            f"pays ln(1/π) = {costs[pick]:.2f}, against {np.log(len(_THETAS)):.2f} under equal "
            f"weights. Its risk averages {risks[chosen].mean():.3f}, and the oracle inequality's "
            f"bound on it, with probability 1 − δ, is {bound_text(oracle)}."
        )
        yield Outcome(charts, numbers, reading, progress=len(errors) / _TRIALS)
