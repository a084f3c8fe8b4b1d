"""This module draws the view `dimension/ramp`, which shows why a margin bound uses a ramp."""

from typing import Any

import numpy as np

from slt_core.common.arrays import Floats, floats
from slt_core.common.formatting import bound_text, risk_text
from slt_core.figure import Band, Bars, Chart, Curve, Guide, Handles, Layer, Scale, Shapes
from slt_core.labs.base import Number, Outcome
from slt_core.labs.dimension import text as words
from slt_core.labs.dimension.margin import DELTA, ball_sample, rounded
from slt_core.labs.drawing import knob, text
from slt_core.labs.recall import recalled
from slt_core.theory.dimension.margins import MARGINS, gap_bound, ramp_loss

LOWEST, HIGHEST = -0.5, 1.0
_ACROSS = Scale("margin y⟨w, x⟩", (LOWEST, HIGHEST))
_EDGES, _TALLEST_BAR = np.linspace(LOWEST, HIGHEST, 61), 0.8
_LEVELS, _HIGHEST_SUM = floats([1, 1, 0, 0]), 0.8
_GUESSING = 0.5
"""This is the true risk of a rule that reads only noise."""


def _falling(start: float, end: float, **style: Any) -> Curve:
    """Returns a loss that is 1 up to the margin `start`, and 0 from the margin `end` on."""
    return Curve(floats([LOWEST, start, end, HIGHEST]), _LEVELS, **style)


def _mean_loss(margins: Floats, rho: float, *, jumps: bool) -> float:
    return float((margins <= 0 if jumps else ramp_loss(margins, rho)).mean())


def _three_losses(rho: float) -> list[Layer]:
    """The error is drawn wide, so that it still shows where the other two run along it."""
    return [
        _falling(0, 0, width=9, opacity=0.55, colour="muted", name="error"),
        _falling(rho, rho, dashed=True, colour="error", name="under ρ"),
        _falling(0, rho, width=4, colour="risk", name="ramp"),
    ]


def _jump_and_risk(rho: float, bound: float) -> list[Layer]:
    """Returns the loss that jumps, and the true risk that its bound fails to cover."""
    layers: list[Layer] = [
        _falling(0, rho, dashed=True, width=1.5, opacity=0.4, colour="muted", name="ramp"),
        _falling(0, 0, width=4, colour="risk", name="error"),
        Guide(_GUESSING, vertical=False, colour="holdout", name="true risk R"),
        Guide(min(bound, 1.1), vertical=False, name="bound on R"),
        text(0.11, 0.72, "← most margins: just past 0", size=12, align="left"),
    ]
    if bound >= _GUESSING:
        return layers
    between = Band(
        floats([LOWEST, HIGHEST]), np.full(2, bound), np.full(2, _GUESSING), colour="error"
    )
    verdict = "R is above its bound"
    return [
        between,
        *layers,
        text(0.6, _GUESSING, verdict, "error", bold=True, box="tint", shift=(0, 13)),
    ]


def _losses_chart(margins: Floats, rho: float, bound: float, *, jumps: bool) -> Chart:
    edges = _EDGES[::4] if jumps else _EDGES  # the jump would hide a narrow bar beside it
    counts = np.histogram(margins, edges)[0]
    heights = _TALLEST_BAR * counts / counts.max()
    layers = (
        Bars(edges, 0 * heights, heights, colour="line", name="where the points lie"),
        *(_jump_and_risk(rho, bound) if jumps else _three_losses(rho)),
        knob("rho", rho, 0, step=1 / MARGINS),
    )
    title = "A rule that memorises noise" if jumps else "Three ways to charge a point"
    return Chart(_ACROSS, Scale("loss", (-0.08, 1.15)), layers, title)


def _pair_chart(pair: Floats, losses: Floats, rho: float, *, jumps: bool) -> Chart:
    (left, right), (lower, upper) = np.sort(pair), np.sort(losses)
    limit = floats([right, left, left]), lower + floats([0, 0, (right - left) / rho])
    sides = (-1, 1) if pair[0] <= pair[1] else (1, -1)
    layers = (
        Shapes(*limit, 0.2, colour="bayes", name="limit"),
        _falling(0, 0 if jumps else rho, width=3, name="loss", colour="risk"),
        Curve(
            floats([left, left]), floats([lower, upper]), width=4, colour=4, name="change of loss"
        ),
        *(
            text(x, y, name, size=15, bold=True, shift=(13 * side, 11 * side))
            for x, y, name, side in zip(pair, losses, "ab", sides, strict=True)
        ),
        Handles("pair", pair, losses, "x", 1 / MARGINS),
    )
    return Chart(_ACROSS, Scale("loss", (-0.2, 1.6)), layers, "A margin moves from a to b")


def _balance_chart(margins: Floats, rho: float, bound: float, *, jumps: bool) -> Chart:
    """Returns what a gentler ramp costs on the sample, beside what it saves on the gap."""
    rhos = np.arange(1, MARGINS + 1, 3) / MARGINS
    means = floats([_mean_loss(margins, each, jumps=jumps) for each in rhos])
    gaps = floats([gap_bound(each, 1, len(margins), DELTA) for each in rhos])
    layers = (
        Curve(rhos, means, colour="risk", name="mean error" if jumps else "ramp loss"),
        Curve(rhos, gaps, colour=0, name="bound on the gap"),
        Curve(rhos, means + gaps, width=3, colour="ink", name="bound on R"),
        *[Guide(_GUESSING, vertical=False, colour="holdout", name="true risk R")] * jumps,
        knob("rho", rho, min(bound, _HIGHEST_SUM), step=1 / MARGINS),
    )
    scales = Scale("margin ρ", (0, 1)), Scale("loss", (0, _HIGHEST_SUM))
    return Chart(*scales, layers, "The bound on R for each ρ")


def outcome(d: int, margin: float, pair: Floats, seed: int, *, jumps: bool) -> Outcome:
    """Computes the view. If the loss `jumps`, it shows a rule that takes advantage of the jump."""
    rho, sample = rounded(margin), ball_sample(seed)
    if jumps:
        margins = recalled(("memorised margins", seed), sample.memorised_margins)
    else:
        margins = sample.fit(d, growing=False).margins
    losses = floats(pair <= 0) if jumps else ramp_loss(pair, rho)
    change, limit = float(np.ptp(losses)), float(np.ptp(pair)) / rho
    mean, error = (_mean_loss(margins, rho, jumps=each) for each in (False, True))
    gap = gap_bound(rho, 1, len(margins), DELTA)
    bound, shown = mean + gap, (error if jumps else mean) + gap
    risk, ramps = _GUESSING if jumps else None, not jumps
    numbers = (
        Number("ramp_loss", mean, "mean ramp loss" * ramps, "risk", risk_text(mean)),
        Number("ramp_bound", bound, "bound on R: the sum" * ramps, "ink", bound_text(bound)),
        Number("true_risk", risk, "true risk R" * jumps, "holdout"),
        Number("false_bound", shown if jumps else None, "its “bound”" * jumps),
        Number("change", round(change, 9), "change of loss, a to b", 4),
        Number("limit", round(limit, 9), "its limit, |a − b|/ρ", "bayes"),
        Number(
            "margin_error",
            float((margins < rho).mean()),
            meaning="share of points with a margin under ρ",
        ),
        Number("training_error", error, meaning="training error"),
    )
    charts = (
        _losses_chart(margins, rho, shown, jumps=jumps),
        _pair_chart(pair, losses, rho, jumps=jumps),
        _balance_chart(margins, rho, shown, jumps=jumps),
    )
    reading = words.ramp_reading(float(np.ptp(pair)), change, gap)
    if jumps:
        reading = words.jump_reading(sample.noise.shape[1], error, mean, fails=shown < _GUESSING)
    return Outcome(charts, numbers, reading)
