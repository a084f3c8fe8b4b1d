"""This module shows the view `bayes/costs`, which compares the two answers at one place."""

import numpy as np

from slt_core.common.arrays import Floats, floats, ints
from slt_core.figure import Chart, Curve, Dots, Guide, Handles, Regions, Scale
from slt_core.generators import Generator
from slt_core.labs.base import Number, Outcome
from slt_core.labs.bayes.plane import bayes_line, eta_and_density, eta_at, unit_sample
from slt_core.labs.bayes.text import costs_reading
from slt_core.labs.drawing import (
    UNIT_BOX,
    border,
    class_points,
    dot,
    extent_of,
    knob,
    plane,
    sign_field,
    text,
)
from slt_core.theory.bayes.costs import mistakes

_CHANCES = (-0.05, 1.05)


def outcome(generator: Generator, costs: Floats, place: Floats, seed: int) -> Outcome:
    """The `costs` are those of a false +1 and of a false −1."""
    threshold, eta = costs[0] / costs.sum(), eta_at(generator, place[:1], place[1:]).item()
    made = mistakes(generator, floats([threshold, 0.5]))
    least, plain = (costs @ made).tolist()
    charts = (
        _rule_chart(generator, threshold, place, eta, seed),
        _answers_chart(costs, threshold, eta),
        _thresholds_chart(generator, costs, threshold, least),
    )
    numbers = (
        Number("threshold", threshold, "threshold t"),
        Number("cost", round(least, 9), "least mean cost"),
        Number("plain_cost", round(plain, 9), "mean cost with t = ½", "muted"),
        Number("bayes_risk", round(made[:, 1].sum(), 9), "Bayes risk R*", "bayes"),
        Number("risk", made[:, 0].sum()),
        Number("eta", eta, meaning="chance of +1 at the place x"),
    )
    return Outcome(charts, numbers, costs_reading(eta, *costs.tolist()))


def _rule_chart(
    generator: Generator, threshold: float, place: Floats, eta_here: float, seed: int
) -> Chart:
    (eta, density), (x, y) = eta_and_density(generator), place.tolist()
    beside = float(np.clip(x, -0.7, 0.7)), y + (0.14 if y < 0.75 else -0.14)
    equal = threshold == 0.5
    boundary = "Bayes boundary" if equal else "your costs"
    layers = (
        Regions(ints(eta > threshold), extent_of(UNIT_BOX), 0.15 + 0.6 * density**0.5),
        *class_points(unit_sample(generator, 120, seed), 7, named=True),
        *(() if equal else (bayes_line(generator, "equal costs"),)),
        Curve(*border(sign_field(eta - threshold)), width=3, name=boundary),
        text(*beside, f"η(x) = {eta_here:.3f}", "risk", bold=True, box="solid"),
        dot(x, y, "risk", size=9),
        Handles("place", place[:1], place[1:]),
    )
    return plane("The Bayes rule" if equal else "The cheapest rule", layers)


def _answers_chart(costs: Floats, threshold: float, eta: float) -> Chart:
    ends, (fp, fn) = floats([0, 1]), costs.tolist()
    layers = (
        Curve(ends, fn * ends, width=3, colour=0, name="say −1"),
        Curve(ends, fp * (1 - ends), width=3, colour=1, name="say +1"),
        Guide(threshold, dashed=True, name="t"),
        Guide(eta, colour="risk", name="x"),
        Dots(floats([eta, eta]), costs * [1 - eta, eta], 8, colour="risk"),
        knob("cost_fp", 0, fp, "y", 0.1),
        knob("cost_fn", 1, fn, "y", 0.1),
    )
    scales = Scale("chance η of +1", _CHANCES), Scale("mean cost", (-0.6, 10.8))
    return Chart(*scales, layers, "The two answers at x")


def _thresholds_chart(generator: Generator, costs: Floats, threshold: float, least: float) -> Chart:
    tried = np.linspace(0.004, 0.996, 249)
    means = costs @ mistakes(generator, tried)
    layers = (
        Curve(tried, means, colour="muted", name="exact"),
        Guide(threshold, dashed=True, name="t"),
        dot(threshold, least),
    )
    top = max(1.15 * means[12:-12].max(), 1.5 * least, 0.01)
    scales = Scale("threshold on η", _CHANCES), Scale("mean cost", (0, top))
    return Chart(*scales, layers, "No other threshold is cheaper")
