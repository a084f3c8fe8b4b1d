"""This module runs the view `noise_rates/finite`, which shows the cuts that ERM cannot pick."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from slt_core.common.arrays import Floats, floats
from slt_core.figure import Chart, Curve, Dots, Guide, Layer, Scale, Shapes
from slt_core.labs.base import Context, Number, Outcome
from slt_core.labs.drawing import arrows, dot, knob, text
from slt_core.labs.noise_rates import text as words
from slt_core.labs.noise_rates.shared import TRIALS, learnt_cuts
from slt_core.labs.recall import is_recalled, resumed
from slt_core.theory import cuts
from slt_core.theory.noise_rates import learning
from slt_core.theory.noise_rates.learning import RULES, SIZES

if TYPE_CHECKING:
    from slt_core.labs.noise_rates.lab import NoiseRatesLab

_THETAS, _SPAN = floats(np.linspace(-1, 1, 401)), np.geomspace(SIZES[0], 1e6, 50)


def _bounds(lab: NoiseRatesLab, sizes: Floats) -> tuple[Floats, Floats]:
    fast = cuts.fast_rate_bound(lab.noise, RULES, sizes, lab.delta)
    return fast, cuts.slow_rate_bound(RULES, sizes, lab.delta)


def _floors(lab: NoiseRatesLab, sample: cuts.Samples, picked: float, fast: float) -> Chart:
    """Draws the true and the training excess of each cut, over the floor for the latter."""
    thetas = np.append(_THETAS, [lab.theta, picked])
    excess, seen = cuts.excess_risk(lab.noise, thetas), learning.training_excess(sample, thetas)
    floor, line = excess - learning.allowance(lab.noise, thetas, lab.n, lab.delta), slice(-2)
    top = 1.05 * float(excess.max())
    bottom = -max(min(-1.6 * float(floor.min()), 2 * top), 0.08 * top)
    sides, outwards = (
        floats([bottom, top, top, bottom]),
        -1 if -0.75 < lab.theta <= 0 or lab.theta > 0.75 else 1,
    )
    tip = max(floor[-2], bottom)
    if lab.no_bayes:  # ERM's S may now be above 0, so the floor rules out no cut
        band = Shapes(
            floats([-1, lab.lowest_cut]).repeat(2), sides, colour="muted", name="left out"
        )
    else:
        ends = _THETAS[floor[line] <= 0][[0, -1]]
        band = Shapes(ends.repeat(2), sides, colour="risk", name="ERM might pick")
    layers: list[Layer] = [
        band,
        Guide(0, vertical=False, colour="muted"),
        Guide(fast, vertical=False, dashed=True, colour="risk", name="fast bound"),
        Curve(_THETAS, floor[line], width=1.6, colour="risk", name="floor"),
        Curve(_THETAS, excess[line], width=2.6, colour="bayes", name="true Δ"),
        Curve(_THETAS, seen[line], width=1.3, name="sample's S"),
        arrows((lab.theta, excess[-2]), (lab.theta, tip), "holdout", width=3.5),
        dot(picked, seen[-1], "error", "ERM's pick"),
        text(lab.theta, tip, "luck", "holdout", bold=True, shift=(outwards * 22, -8)),
        knob("theta", lab.theta, excess[-2]),
    ]
    scales = Scale("cut θ", (-1, 1)), Scale("errors beyond the Bayes rule's", (bottom, top))
    return Chart(*scales, tuple(layers), f"Every cut, on one sample of {lab.n:,} points")


def outcomes(lab: NoiseRatesLab, context: Context) -> Iterator[Outcome]:
    bounds = floats(_bounds(lab, np.concatenate([[lab.n], _SPAN, SIZES])))
    (fast, slow), (fasts, slows) = bounds[:, 0].tolist(), bounds[:, 1 : -len(SIZES)]
    limits = bounds[0, -len(SIZES) :]
    sample = cuts.Samples.draw(lab.noise, np.random.default_rng([lab.seed, 1, 1]), 1, lab.n)
    picked = learning.best_of_finite_class(sample, lab.lowest_cut).item()
    own = float(cuts.excess_risk(lab.noise, picked))
    hidden = learning.allowance(lab.noise, floats([lab.theta]), lab.n, lab.delta).item()
    picture = _floors(lab, sample, picked, fast)
    excess_here = float(cuts.excess_risk(lab.noise, lab.theta))
    reading = words.finite_reading(excess_here, hidden, own if lab.no_bayes else None, fast)

    def outcome(high: Floats, missed: float | None, progress: float) -> Outcome:
        layers = (
            Curve(_SPAN, slows, True, 2, colour=4, name="slow"),
            Curve(_SPAN, fasts, width=2.6, colour="risk", name="fast"),
            Dots(
                SIZES[: len(high)],
                high,
                7,
                colour="error",
                name=f"ERM, in {1 - lab.delta:.0%} of samples",
            ),
            Guide(lab.n, dashed=True, colour="muted"),
            knob("n", lab.n, 3e-4),
        )
        scales = Scale("points n", (10, 1e6), log=True), Scale("Δ", (1e-4, 3), log=True)
        share, largest = "" if missed is None else f"{missed:.1%}", high[-1] if len(high) else None
        failures = "simulated failures"
        numbers = (
            Number("picked_excess", own, "ERM's Δ on this sample", "error"),
            Number("fast_bound", fast, "fast bound", "risk"),
            Number("slow_bound", slow, "slow bound", 4),
            Number("misses", missed, failures if lab.no_bayes else "", "error", share, failures),
            Number("quantile", largest, meaning=f"1 − δ quantile at n = {SIZES[-1]:,.0f}"),
        )
        charts = picture, Chart(*scales, layers, "The bounds as n grows")
        return Outcome(charts, numbers, reading, progress=progress)

    key = "learnt cuts", lab.noise, lab.seed, lab.lowest_cut
    if not is_recalled(key):  # so that the picture follows a drag without waiting for samples
        yield outcome(np.empty(0), None, 0.0)
    for thetas in resumed(key, learnt_cuts(lab, learning.best_of_finite_class, context)):
        excess = cuts.excess_risk(lab.noise, thetas)
        missed = float((excess > limits).mean(axis=0).max())
        yield outcome(np.quantile(excess, 1 - lab.delta, axis=0), missed, len(thetas) / TRIALS)
