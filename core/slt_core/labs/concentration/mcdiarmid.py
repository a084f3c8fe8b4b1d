"""This module computes the concentration lab's view of McDiarmid's inequality."""

from collections.abc import Iterator

import numpy as np

from slt_core.common.arrays import floats
from slt_core.common.formatting import format_number
from slt_core.figure import Chart, Curve, Guide, Layer, Scale
from slt_core.generators.tsybakov import Tsybakov
from slt_core.labs.base import Context, Number, Outcome
from slt_core.labs.drawing import histogram, knob
from slt_core.labs.inputs import batches
from slt_core.theory import binomial, cuts

_TRIALS = 4000


def largest_gap(n: int, t: float, seed: int, context: Context) -> Iterator[Outcome]:
    """Simulates the largest gap between true risk and training error over the rules x > θ."""
    noise = Tsybakov(h=0.6, alpha=0.6)
    thetas, gaps, width = np.linspace(-1, 1, 81), np.empty(0), 2.2 / np.sqrt(n)
    ts, risks = np.linspace(0, max(width, t), 80), list[Layer]()
    for rng, count in batches(_TRIALS, 100, 200_000 // n, seed, context):
        samples = cuts.Samples.draw(noise, rng, count, n)
        gaps = np.append(gaps, samples.largest_gaps(noise))
        risks = risks or [
            *(
                Curve(*samples.staircase(i), width=1, colour="bound", name="other samples")
                for i in range(1, 6)
            ),
            Curve(*samples.staircase(), name="training errors"),
            Curve(thetas, cuts.true_risk(noise, thetas), width=3, colour="risk", name="true risk"),
        ]
        mean, bound = gaps.mean(), float(binomial.tail_hoeffding(n, 0, t))
        share = float((gaps - mean >= t).mean())
        tails = (
            Curve(ts, floats((gaps - mean >= ts[:, None]).mean(axis=1)), name="simulated"),
            Curve(ts, binomial.tail_hoeffding(n, 0, ts), colour="risk", name="McDiarmid"),
            Guide(t, dashed=True, colour="muted"),
            knob("t", t, max(bound, 1e-4)),
        )
        law = histogram(gaps, np.linspace(-width / 3, width, 41)), Guide(mean, name="mean")
        chance = Scale("probability", (1e-4, 1), log=True)
        charts = (
            Chart(
                Scale("cut θ", (-1, 1)), Scale("risk"), tuple(risks), "Rules x > θ on six samples"
            ),
            Chart(Scale("Z"), Scale("share"), law, f"The largest gap Z, {len(gaps):,} times"),
            Chart(Scale("deviation t", (0, ts[-1])), chance, tails, "Z beyond its mean"),
        )
        numbers = (
            Number("mean_gap", mean, "mean of Z"),
            Number("tail_simulated", share, "t or more above it"),
            Number("tail_mcdiarmid", bound, "McDiarmid", "risk"),
        )
        reading = (
            f"Z is a maximum over infinitely many rules, yet it concentrates like one average: "
            f"it exceeded its mean by {format_number(t)} or more in {share:.2%} of the samples, "
            f"and the inequality allows {bound:.2%}. What is left to bound is the mean itself."
        )
        yield Outcome(charts, numbers, reading, progress=len(gaps) / _TRIALS)
