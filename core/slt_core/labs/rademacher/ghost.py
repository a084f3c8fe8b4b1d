"""This module runs the view `rademacher/ghost`, in which the user makes the moves of a proof."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from slt_core.common.arrays import Floats, floats
from slt_core.labs.base import Context, Number, Outcome
from slt_core.labs.draws import Tally, draw_stream, draws_chart, measured_draws, with_reference
from slt_core.labs.inputs import batches
from slt_core.labs.rademacher import ghost_text
from slt_core.labs.rademacher.ghost_charts import ShownDraw, gap_bins, pairs_chart
from slt_core.theory.rademacher.symmetrisation import PairedSamples, three_suprema

if TYPE_CHECKING:
    from slt_core.labs.rademacher.lab import RademacherLab

_TRIALS = 3000
_LONG_RUN = {
    "true_gap": "mean gap to the true risk",
    "ghost_gap": "mean gap to the ghosts",
    "average": "mean Rademacher average",
}
"""These readouts are the theorem's three sides, simulated apart from the user's draws."""


def _signs(lab: RademacherLab, pairs: PairedSamples) -> Floats:
    if lab.move == "split":
        return pairs.coins
    if lab.move == "ghost":
        return np.ones(pairs.coins.shape)
    if lab.peek:
        return pairs.signs_after_looking()
    return np.ones(pairs.coins.shape) - 2 * np.isin(np.arange(lab.n), lab.swaps)


def _two_gaps(lab: RademacherLab, pairs: PairedSamples) -> Floats:
    """Returns the two sides of the lab's move; shape (draws, 2)."""
    signs = _signs(lab, pairs)
    gaps = pairs.gaps(signs)[0]
    if lab.move == "split":
        return np.column_stack([gaps, pairs.half(0, signs)[0] + pairs.half(1, signs)[0]])
    return np.column_stack([pairs.true_gaps() if lab.move == "ghost" else pairs.gaps()[0], gaps])


def _shown(lab: RademacherLab, pairs: PairedSamples) -> ShownDraw:
    signs = _signs(lab, pairs)
    if lab.move == "split":
        thetas = [pairs.half(side, signs)[1] for side in (0, 1)]
    else:
        thetas = [pairs.gaps(signs)[1]] * 2
    losses = floats([pairs.losses(theta)[0, side] for side, theta in enumerate(thetas)])
    return ShownDraw(pairs.x[0], pairs.labels[0], losses, np.concatenate(thetas), signs[0])


def outcomes(lab: RademacherLab, context: Context) -> Iterator[Outcome]:
    n, move, peek = lab.n, lab.move, lab.peek and lab.move == "swap"
    latest = PairedSamples.draw([draw_stream(lab)], n)
    picture = pairs_chart(_shown(lab, latest), move, swappable=not peek)
    gaps, swapped = _two_gaps(lab, latest)[0], sum(pair < n for pair in lab.swaps)

    def outcome(rows: Floats, long_run: Floats | None, progress: float) -> Outcome:
        names = ghost_text.SERIES[move]
        before = Tally(names[0], rows[:, 0], gaps[0], "muted")
        after = Tally(names[1], rows[:, 1], gaps[1], "risk")
        histogram = draws_chart(ghost_text.HISTOGRAMS[move], *gap_bins(n), (before, after))
        numbers = (
            *before.numbers("mean_before", f"mean gap, {before.name}"),
            *after.numbers("mean_after", f"mean gap, {after.name}"),
            Number("gap_before", gaps[0], meaning=f"this draw's gap, {before.name}"),
            Number("gap_after", gaps[1], meaning=f"this draw's gap, {after.name}"),
            Number("swapped", swapped, meaning="swapped pairs"),
            *(
                Number(key, None if long_run is None else long_run[k], meaning=meaning)
                for k, (key, meaning) in enumerate(_LONG_RUN.items())
            ),
        )
        reading = ghost_text.reading(move, before, after, swapped=swapped, peek=peek)
        return Outcome((picture, histogram), numbers, reading, progress=progress)

    def measure(streams: list[np.random.Generator]) -> Floats:
        return _two_gaps(lab, PairedSamples.draw(streams, n))

    def long_run() -> Floats:
        parts = batches(_TRIALS, 200, 100_000 // n, lab.seed, context)
        return floats(np.vstack([three_suprema(rng, size, n) for rng, size in parts]).mean(axis=0))

    stages = measured_draws(lab, ("ghost", n, move, lab.swaps, peek), measure, context)
    key = "symmetrisation", n, lab.seed
    for stage in with_reference(stages, key, long_run, context, quick=n <= 20):
        yield outcome(*stage)
