"""This module simulates the three steps of symmetrisation, for the rules x > θ on a line.

The ghost is a second, independent sample that stands in for the true risk.
"""

from collections.abc import Iterator

import numpy as np

from slt_core.common.arrays import floats
from slt_core.common.formatting import format_number
from slt_core.figure import Chart, Colour, Curve, Layer, Scale
from slt_core.generators.tsybakov import Tsybakov
from slt_core.labs.base import Context, Number, Outcome
from slt_core.labs.inputs import batches
from slt_core.theory import cuts

_TRIALS = 3000


def ghost_outcomes(n: int, seed: int, context: Context) -> Iterator[Outcome]:
    noise, thetas = Tsybakov(h=0.6, alpha=0.6), np.linspace(-1, 1, 81)
    kinds: dict[str, Colour] = {
        "to the true risk": "risk",
        "to the ghost": 4,
        "Rademacher": "bayes",
    }
    found, example = np.empty((0, 3)), None
    for rng, count in batches(_TRIALS, 200, 100_000 // n, seed, context):
        both = cuts.Samples.draw(noise, rng, count, 2 * n)
        halves = rng.permuted(np.tile([False, True], (count, n)), axis=1)
        real, ghost = (
            cuts.Samples(both.x[h].reshape(-1, n), both.signs[h].reshape(-1, n))
            for h in (~halves, halves)
        )
        flipped = cuts.Samples(real.x, 2.0 * rng.integers(0, 2, (count, n)) - 1)
        gaps = (
            real.largest_gaps(noise),
            both.errors(4.0 * halves - 2).max(axis=1),
            1 - 2 * flipped.errors().min(axis=1),
        )
        found = np.vstack([found, np.column_stack(gaps)])
        example = example or (
            Curve(thetas, cuts.true_risk(noise, thetas), width=3, colour="risk", name="true risk"),
            Curve(*real.staircase(), name="sample"),
            Curve(*ghost.staircase(), colour=4, name="ghost sample"),
        )
        means = found.mean(axis=0)
        counts = np.unique(np.geomspace(1, len(found), 80).astype(int))
        running = found.cumsum(axis=0)[counts - 1] / counts[:, None]
        shares = np.linspace(0, 1, 101)
        laws, settling = list[Layer](), list[Layer]()
        for i, (title, colour) in enumerate(kinds.items()):
            laws.append(Curve(np.quantile(found[:, i], shares), shares, colour=colour, name=title))
            settling.append(
                Curve(floats(counts), running[:, i], width=2.6, colour=colour, name=title)
            )
        charts = (
            Chart(
                Scale("cut θ", (-1, 1)),
                Scale("risk"),
                example,
                "Rules x > θ on a sample and its ghost",
            ),
            Chart(
                Scale("samples", (1, _TRIALS), log=True),
                Scale("mean"),
                tuple(settling),
                "The largest gap, on average",
            ),
            Chart(
                Scale("largest gap"),
                Scale("share below", (0, 1.02)),
                tuple(laws),
                "Its distribution",
            ),
        )
        keys = "true_gap", "ghost_gap", "average"
        numbers = tuple(map(Number, keys, means, kinds, kinds.values()))
        reading = (
            f"The largest gap averages {format_number(means[0])}, but measuring it needs the true "
            "risk. The ghost needs only more data, and the Rademacher average, "
            f"{format_number(means[2])}, needs only the sample and a coin."
        )
        yield Outcome(charts, numbers, reading, progress=len(found) / _TRIALS)
