"""This module runs the view `concentration/mcdiarmid`, in which the user changes one point."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from slt_core.common.arrays import Floats, floats
from slt_core.labs.base import Context, Number, Outcome
from slt_core.labs.concentration import mcdiarmid_charts as charts
from slt_core.labs.concentration import mcdiarmid_text
from slt_core.labs.draws import Tally, draw_stream, measured_draws, with_reference
from slt_core.labs.inputs import batches
from slt_core.theory import binomial
from slt_core.theory.concentration import largest_gap

if TYPE_CHECKING:
    from slt_core.labs.concentration.lab import ConcentrationLab

_TRIALS = 4000


def _repeating(lab: ConcentrationLab) -> float:
    return mcdiarmid_text.REPEATING if lab.repeated else 0


def _samples(lab: ConcentrationLab) -> tuple[Floats, Floats, int | None]:
    """Returns the sample as drawn and as changed, with the number of the changed point if any."""
    drawn = np.vstack(largest_gap.drawn_samples([draw_stream(lab)], lab.n, _repeating(lab)))
    if lab.changed is None:
        return drawn, drawn, None
    draw, index, x, label = lab.changed
    if draw != lab.earlier_draws + lab.draws or index >= lab.n:
        return drawn, drawn, None
    present = drawn.copy()
    present[:, index] = x, label
    return drawn, present, index


def _worst_deviation(gaps: Floats, n: int) -> float | None:
    """Returns the t at which the simulated tail most exceeds the bound, if it does anywhere."""
    ts = np.arange(1, 51) / 100
    tails = (gaps[:, None] - gaps.mean() >= ts).mean(axis=0)
    excess = tails - binomial.tail_hoeffding(n, 0, ts)
    return float(ts[excess.argmax()]) if excess.max() > 0 else None


def outcomes(lab: ConcentrationLab, context: Context) -> Iterator[Outcome]:
    n, t, repeating = lab.n, lab.t, _repeating(lab)
    drawn, present, changed = _samples(lab)
    before, after = (float(largest_gap.largest_gaps(s[:1], s[1:])[0]) for s in (drawn, present))
    index, places = changed or 0, np.linspace(-1, 1, int(np.clip(8000 // n, 12, 120)))
    reach = [largest_gap.gaps_as_one_moves(drawn[0], drawn[1], index, places, y) for y in (-1, 1)]
    forecast = None if lab.repeated else largest_gap.forecast(places, floats(reach))
    now = floats([present[0, index], after])
    pictures = (
        charts.sample_chart(drawn, present, changed),
        charts.reach_chart(places, floats(reach), before, n, now, forecast),
    )
    bound, shift = float(binomial.tail_hoeffding(n, 0, t)), after - before

    def measure(streams: list[np.random.Generator]) -> Floats:
        return largest_gap.largest_gaps(*largest_gap.drawn_samples(streams, n, repeating))

    def simulate() -> Floats:
        parts = batches(_TRIALS, 100, 200_000 // n, lab.seed, context)
        return np.concatenate([largest_gap.simulated_gaps(*part, n, repeating) for part in parts])

    key = "largest gap", n, repeating, lab.seed
    stages = measured_draws(lab, key, measure, context)
    for values, gaps, progress in with_reference(stages, key, simulate, context, quick=n <= 40):
        tally = Tally("yours", values, before)
        share = None if gaps is None else float((gaps - gaps.mean() >= t).mean())
        numbers = (
            Number("gap", after, "Z of this sample", "risk"),
            Number("shift", shift, meaning="change in Z"),
            Number("forecast", forecast, meaning="mean of Z over your point, given the others"),
            *tally.numbers("mean_drawn", "mean of your draws"),
            Number("mean_gap", None if gaps is None else gaps.mean(), meaning="mean of Z"),
            Number("tail_simulated", share, "simulated tail", "error"),
            Number("tail_mcdiarmid", bound, "McDiarmid"),
        )
        if lab.repeated and gaps is not None and share is not None:
            reading = mcdiarmid_text.broken_reading(share, bound, _worst_deviation(gaps, n))
        else:
            reading = mcdiarmid_text.reading(n, None if changed is None else shift, share, bound)
        histogram = charts.gaps_chart(tally, gaps, n, t)
        yield Outcome((*pictures, histogram), numbers, reading, progress=progress)
