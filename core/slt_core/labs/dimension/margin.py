"""This module draws the view `dimension/margin`, which sets two bounds against the dimension."""

import math

import numpy as np

from slt_core.common.arrays import Floats, floats, ints
from slt_core.common.formatting import bound_text, risk_text
from slt_core.data.points import Points
from slt_core.figure import Chart, Curve, Dots, Guide, Scale, Shapes
from slt_core.labs.base import Number, Outcome
from slt_core.labs.dimension import text
from slt_core.labs.dimension.axes import ACROSS, DIMENSIONS, MOST_DIMENSIONS, STOPS, cursor
from slt_core.labs.drawing import class_points, knob
from slt_core.labs.recall import recalled
from slt_core.theory.dimension.margins import (
    MARGINS,
    BallSample,
    UnitRuleFit,
    dimension_bound,
    margin_bound,
)

_POINTS, _SHOWN, DELTA = 2000, 120, 0.05


def _bounds(fit: UnitRuleFit, d: int, rho: float) -> tuple[float, float]:
    by_dimension = dimension_bound(float((fit.margins <= 0).mean()), d, _POINTS, DELTA)
    return by_dimension, margin_bound(fit.margins, rho, fit.radius, DELTA)


def _ball_chart(labels: Floats, lengths: Floats, fit: UnitRuleFit, rho: float) -> Chart:
    """Draws each point at its score and at its true length, alternately above and below."""
    margins, r = fit.margins[:_SHOWN], fit.radius
    heights = np.sqrt((lengths**2 - margins**2).clip(0)) * (-1) ** np.arange(_SHOWN)
    xy, short = np.column_stack([labels * margins, heights]), margins < rho
    rim = r * np.exp(2j * np.pi * np.linspace(0, 1, 121))
    band = floats([-rho, rho, rho, -rho]), 1.1 * r * floats([-1, -1, 1, 1])
    layers = (
        Shapes(*band, 0.12, colour="risk", name="margin ρ"),
        Curve(rim.real, rim.imag, width=1.5, dashed=True, colour="muted", name="radius r"),
        Guide(0, name="the rule"),
        *class_points(Points(xy, ints(labels > 0)), 8),
        Dots(xy[short, 0], xy[short, 1], 9, "ring", colour="error", name="margin under ρ"),
        knob("rho", rho, 0, step=1 / MARGINS),
    )
    reach = max(1.1, 1.1 * float(abs(margins).max()))
    scales = (
        Scale("score ⟨w, x⟩", (-reach, reach)),
        Scale("all other directions, drawn as one", (-1.1 * r, 1.1 * r)),
    )
    return Chart(*scales, layers, f"{_SHOWN} of the {_POINTS:,} points", equal=r == 1)


def _bounds_chart(fits: list[UnitRuleFit], d: int, rho: float) -> Chart:
    bounds = floats([_bounds(*pair, rho) for pair in zip(fits, DIMENSIONS, strict=True)])
    layers = (
        Curve(STOPS, bounds[:, 0], width=2.6, colour=4, name="VC bound"),
        Curve(STOPS, bounds[:, 1], width=2.6, colour="risk", name="margin bound"),
        *cursor("d", d, 0.9),
    )
    return Chart(ACROSS, Scale("risk", (0, 1)), layers, "The two bounds")


def _coins_chart(fits: list[UnitRuleFit]) -> Chart:
    limits = floats([fit.radius for fit in fits]) / math.sqrt(_POINTS)
    real = floats([fit.margins.mean() for fit in fits])
    layers = (
        Curve(STOPS, real, width=2.6, colour="bayes", name="real labels"),
        Dots(STOPS, floats([fit.coin_fit for fit in fits]), 6, name="random labels"),
        Curve(STOPS, limits, width=2.6, colour="risk", name="their limit r/√n"),
    )
    up = Scale("mean margin", (0.008, 1.2), log=True)
    return Chart(ACROSS, up, layers, "Best fit to random labels")


def rounded(margin: float) -> float:
    """Returns the nearest of the margins that the bound holds for."""
    return round(margin * MARGINS) / MARGINS


def ball_sample(seed: int) -> BallSample:
    return recalled(
        ("ball sample", seed),
        lambda: BallSample.draw(np.random.default_rng(seed), _POINTS, MOST_DIMENSIONS),
    )


def outcome(d: int, margin: float, seed: int, *, growing: bool) -> Outcome:
    rho, sample = rounded(margin), ball_sample(seed)
    fits = recalled(
        ("ball fits", seed, growing), lambda: [sample.fit(k, growing=growing) for k in DIMENSIONS]
    )
    fit = sample.fit(d, growing=growing)
    (by_dimension, by_margin), short = _bounds(fit, d, rho), float((fit.margins < rho).mean())
    lengths = sample.lengths(_SHOWN, d, growing=growing)
    picture = _ball_chart(sample.labels[:_SHOWN], lengths, fit, rho)
    numbers = (
        Number("margin_error", short, "share with margin under ρ", "error", risk_text(short)),
        Number("margin_bound", by_margin, "margin bound", "risk", bound_text(by_margin)),
        Number("vc_bound", by_dimension, "VC bound", 4, bound_text(by_dimension)),
        Number("test_error", fit.test_error, "test error", "holdout", risk_text(fit.test_error)),
        Number("radius", fit.radius, meaning="radius of the ball"),
    )
    charts = picture, _bounds_chart(fits, d, rho), _coins_chart(fits)
    real, random = float(fit.margins.mean()), fit.coin_fit
    reading = text.margin_reading(d, real, random)
    return Outcome(charts, numbers, text.growing_reading(d, fit.radius) if growing else reading)
