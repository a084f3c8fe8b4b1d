"""This module runs the views `tails`, `limits` and `intervals`, of one test of one rule."""

from __future__ import annotations

import functools
import math
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from slt_core.common.arrays import Floats, floats
from slt_core.figure import Chart, Curve
from slt_core.labs.base import Context, Number, Outcome
from slt_core.labs.concentration import binomial_charts as charts
from slt_core.labs.concentration import binomial_text as words
from slt_core.labs.draws import Tally, draw_stream, measured_draws
from slt_core.theory import binomial
from slt_core.theory.concentration import error_counts

if TYPE_CHECKING:
    from slt_core.labs.concentration.lab import ConcentrationLab

_BOUNDS = {
    "Chernoff": binomial.tail_chernoff,
    "Bennett": binomial.tail_bennett,
    "Bernstein": binomial.tail_bernstein,
    "Hoeffding": binomial.tail_hoeffding,
}
_PAIRS = {"chernoff": ("Chernoff", "Hoeffding"), "bernstein": ("Bennett", "Bernstein")}
_SEEDED_TESTS = 100

_upper_limits = functools.lru_cache(maxsize=6)(error_counts.upper_limits)


def _counted_errors(
    lab: ConcentrationLab, copies: int, context: Context
) -> Iterator[tuple[Floats, float]]:
    def measure(streams: list[np.random.Generator]) -> Floats:
        tests = (error_counts.errors_of_test(rng, lab.n, lab.p, copies) for rng in streams)
        return floats([wrong.sum() for wrong in tests])

    return measured_draws(lab, ("errors", lab.n, lab.p, copies), measure, context, at_once=1000)


def tail_outcomes(lab: ConcentrationLab, context: Context) -> Iterator[Outcome]:
    n, p, t, shown = lab.n, lab.p, lab.t_below, _PAIRS[lab.bounds]
    law = error_counts.count_law(n, p, lab.copies)
    below, cutoff = law.cumsum().clip(max=1), int(n * (p - t) + 1e-9)
    at = {name: float(tail(n, p, t)) for name, tail in _BOUNDS.items()}
    # The exact tail is a staircase, with a step at each possible count.
    steps, ts = np.arange(int(n * p + 1e-9), -1, -1), np.linspace(0, min(p, 0.5), 90)
    stairs = np.append(0, p - steps / n).repeat(2)[1:-1], below[steps].repeat(2)
    curves = {name: _BOUNDS[name](n, p, ts) for name in shown}
    wrong = error_counts.errors_of_test(draw_stream(lab), n, p, lab.copies)
    support = charts.points_chart(wrong), charts.tail_chart(ts, stairs, curves, t, below[cutoff])
    colours = dict(zip(shown, charts.BOUND_COLOURS, strict=True))
    bounds = [
        Number(f"tail_{name.lower()}", value, name, colours[name])
        if name in shown
        else Number(f"tail_{name.lower()}", value, meaning=name)
        for name, value in at.items()
    ]
    pair = {name: at[name] for name in shown}
    reading = words.tails_reading(p - t, below[cutoff], pair, copied=lab.copied)
    for errors, progress in _counted_errors(lab, lab.copies, context):
        tally = Tally("your tests", errors / n, wrong.mean())
        picture = charts.law_chart(law, error_counts.likely_counts(law), tally, p, t)
        numbers = (
            *Tally("", floats(errors <= cutoff), 0).numbers("tail_drawn", "share of your tests"),
            Number("tail_exact", below[cutoff], "exact chance", "error"),
            *bounds,
        )
        yield Outcome((picture, *support), numbers, reading, lab.clipping_notice, progress)


@functools.cache
def _routes() -> tuple[Curve, Curve]:
    """Returns the normal law's misfit as n grows with p fixed, and the Poisson's with np fixed."""
    sizes, p = np.geomspace(words.START_N, 2000, 30).round(), words.START_P
    to_normal = error_counts.distances_to_limits(sizes, np.full(len(sizes), p))[0]
    to_poisson = error_counts.distances_to_limits(sizes, words.START_N * p / sizes)[1]
    return (
        Curve(sizes, to_normal, width=3, colour=0, name="normal, p fixed"),
        Curve(sizes, to_poisson, width=3, colour=4, name="Poisson, np fixed"),
    )


def _route_charts(n: int, p: float) -> tuple[Chart, Chart]:
    (normal, poisson), mean = _routes(), words.START_N * words.START_P
    same_p, same_mean = math.isclose(p, words.START_P), math.isclose(n * p, mean, rel_tol=1e-4)
    return (
        charts.route_chart(
            f"Grow n, keep p = {words.START_P:g}", "larger", normal, n if same_p else 0
        ),
        charts.route_chart(f"Grow n, keep np = {mean:g}", "rarer", poisson, n if same_mean else 0),
    )


def limits_outcome(n: int, p: float) -> Outcome:
    law = error_counts.count_law(n, p)
    counts = error_counts.likely_counts(law)
    xs = np.linspace(counts[0] - 0.5, counts[-1] + 0.5, 120)
    bell = xs, error_counts.normal_density(xs, n, p)
    normal = error_counts.normal_mass(floats(counts), n, p)
    poisson = error_counts.poisson_mass(floats(counts), n * p)
    to_normal, to_poisson = error_counts.distances_to_limits(n, floats([p]))
    pictures = (
        charts.approximations_chart(counts, law[counts], bell, normal, poisson),
        *_route_charts(n, p),
    )
    numbers = (
        Number("expected_errors", n * p, "expected errors np"),
        Number("normal_distance", to_normal[-1], "misfit of the normal", 0),
        Number("poisson_distance", to_poisson[-1], "misfit of the Poisson", 4),
    )
    reading = words.limits_reading(n, p, to_normal[-1], to_poisson[-1])
    return Outcome(pictures, numbers, reading)


def interval_outcomes(lab: ConcentrationLab, context: Context) -> Iterator[Outcome]:
    n, p, delta, method = lab.n, lab.p, lab.delta, lab.method
    law, limits = error_counts.count_law(n, p), _upper_limits(method, n, delta)
    risks, missed = np.append(np.geomspace(0.002, 0.98, 240), p), limits < p
    coverage, counts = error_counts.coverage(limits, risks), error_counts.likely_counts(law, 2e-3)
    latest = int(error_counts.errors_of_test(draw_stream(lab), n, p).sum())
    picture = charts.limits_chart(limits, law, counts, p, latest)
    against_p = charts.coverage_chart(risks, coverage, method, delta)
    exact = []
    for key, title in words.METHODS.items():
        chance = error_counts.coverage(_upper_limits(key, n, delta), risks[-1:])[0]
        colour, meaning = charts.METHOD_COLOURS[key], f"{title} covers"
        label = "exact coverage" if key == method else ""
        exact.append(Number(f"coverage_{key}", chance, label, colour, f"{chance:.1%}", meaning))
    seeded = law.cumsum().searchsorted(np.random.default_rng(lab.seed).random(_SEEDED_TESTS))
    reading = words.intervals_reading(method, int(missed.sum()), coverage[-1], delta)
    for errors, progress in _counted_errors(lab, 1, context):
        tally = Tally("tests", errors, latest)
        covered = Tally("", floats(~missed[errors.astype(int)]), 0)
        share, doubt = covered.numbers("coverage_drawn", "share of your tests")
        numbers = (
            replace(share, text="" if share.value is None else f"{share.value:.1%}"),
            doubt,
            *exact,
            Number("promised", 1 - delta, "promised 1 − δ", text=f"{100 * (1 - delta):.6g}%"),
            Number("misses", missed[seeded].sum(), meaning=f"misses in {_SEEDED_TESTS} tests"),
        )
        pictures = picture, charts.results_chart(law, counts, missed[counts], tally), against_p
        yield Outcome(pictures, numbers, reading, progress=progress)
