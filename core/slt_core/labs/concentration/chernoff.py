"""This module runs the views `chernoff` and `sub_gaussian`, which prove Hoeffding's inequality."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from slt_core.common.arrays import floats
from slt_core.common.errors import InputError
from slt_core.common.formatting import format_number
from slt_core.labs.base import Number, Outcome
from slt_core.labs.concentration import chernoff_charts as charts
from slt_core.labs.concentration import chernoff_text as words
from slt_core.labs.concentration.binomial_charts import tail_chart
from slt_core.theory import binomial
from slt_core.theory.concentration import chernoff, error_counts

if TYPE_CHECKING:
    from slt_core.labs.concentration.lab import ConcentrationLab

_PARTS = 4
"""The values of X are multiples of one part in this many."""
_OUTLIER, _OUTLIER_CHANCE = 10, 0.02


def method_outcome(lab: ConcentrationLab) -> Outcome:
    n, p, t, slope = lab.n, lab.p, lab.t_below, lab.slope
    law, cutoff = error_counts.count_law(n, p), n * (p - t)
    likely = error_counts.likely_counts(law, 5e-3)
    counts = np.arange(max(int(cutoff) - len(likely) // 3, 0), likely[-1] + 1)
    weighted = chernoff.weighted_chances(law, cutoff, slope)
    slopes = np.append(np.linspace(0, words.STEEPEST, 120), slope)
    bounds, looser = chernoff.coin_bound(n, p, t, slopes), chernoff.sub_gaussian_bound(n, t, slopes)
    exact, least = float(binomial.tail_exact(n, p, t)), float(binomial.tail_chernoff(n, p, t))
    best = chernoff.best_slope(p, t)
    pictures = (
        charts.exponential_chart(counts, cutoff, slope),
        charts.products_chart(counts, weighted[counts], law[counts] * (counts <= cutoff + 1e-9)),
        charts.slopes_chart(slopes, bounds, looser, exact),
    )
    numbers = (
        Number("tail_exact", exact, "exact tail", "error"),
        Number("bound", bounds[-1], "your bound", "risk"),
        Number("best_bound", least, "with the best λ"),
        Number("sub_gaussian_bound", looser[-1], "yours, with λ²/8", 0),
        Number("best_slope", best, meaning="best λ"),
    )
    reading = words.chernoff_reading(slope, best, bounds[-1], least)
    return Outcome(pictures, numbers, reading, lab.clipping_notice)


def sub_gaussian_outcome(lab: ConcentrationLab) -> Outcome:
    if not sum(lab.chances):
        raise InputError("At least one value of X must have a chance above 0.")
    n, steps, chances = lab.n, np.arange(_PARTS + 1), floats(lab.chances) / sum(lab.chances)
    if lab.outlier:
        steps = np.append(steps, _OUTLIER * _PARTS)
        chances = np.append(chances * (1 - _OUTLIER_CHANCE), _OUTLIER_CHANCE)
    values, slopes = steps / _PARTS, np.linspace(-8, 8, 160)  # an even count leaves out λ = 0
    psi, mean = chernoff.log_moment(values, chances, slopes), float(values @ chances)
    proxy = max(round(float((2 * psi / slopes**2).max()), 9), 0)
    ts, tail = np.linspace(0, 0.5, 200), np.append(chernoff.upper_tail(steps, chances, n), 0)
    reached = np.ceil(_PARTS * n * (mean + np.append(ts, lab.t)) - 1e-9).astype(int)
    exact = tail[reached.clip(max=len(tail) - 1)].round(11)
    bounds = binomial.tail_hoeffding(n, 0, np.append(ts, lab.t))
    pictures = (
        charts.variable_chart(values, chances, lab.tilt if lab.terms else None),
        charts.log_moment_chart(slopes, psi, lab.tilt),
        tail_chart(ts, (ts, exact[:-1]), {"Hoeffding": bounds[:-1]}, lab.t, exact[-1]),
    )
    variance = round(float(chances @ (values - mean) ** 2), 9)
    at_knob = round(float(chernoff.log_moment(values, chances, floats([lab.tilt]))[0]), 9)
    versus = f"{format_number(at_knob)} {'>' if at_knob > lab.tilt**2 / 8 else '≤'} "
    numbers = (
        Number("variance", variance, "variance of X"),
        Number("variance_proxy", proxy, meaning="least s² for which s²λ²/2 covers ψ"),
        Number(
            "psi",
            at_knob,
            "ψ and λ²/8 at the knob",
            "risk",
            versus + format_number(lab.tilt**2 / 8),
        ),
        Number("tail_exact", exact[-1], "exact tail", "error", "" if exact[-1] else "< 10⁻¹¹"),
        Number("tail_hoeffding", bounds[-1], "Hoeffding", 0),
    )
    crosses = bool((exact > bounds + 1e-9).any())
    reading = words.sub_gaussian_reading(variance, outlier=lab.outlier, crosses=crosses)
    return Outcome(pictures, numbers, reading)
