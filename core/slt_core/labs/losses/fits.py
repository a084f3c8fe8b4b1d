"""This module runs the view `losses/fits`, where the user edits a score function by its steps."""

import numpy as np

from slt_core.common.arrays import Floats, floats
from slt_core.data.points import Points
from slt_core.figure import Band, Chart, Curve, Dots, Guide, Handles, Layer, Scale, Shapes
from slt_core.labs.base import Number, Outcome
from slt_core.labs.drawing import class_points, dot, text
from slt_core.labs.losses import text as words
from slt_core.labs.losses.loss_chart import loss_chart
from slt_core.theory.cuts import noise_constant
from slt_core.theory.losses.steps import LARGEST_SCORE, BinnedSamples, StepCosts

_PLACE, _REACH, _MOST_SHOWN = Scale("place x", (-1, 1)), 1.25 * LARGEST_SCORE, 150
_LEAST_RISK, _LEAST_LOSS = 1e-3, 3e-7


def _steps(costs: StepCosts, samples: BinnedSamples, scores: Floats, title: str) -> Chart:
    edges, some = (
        np.linspace(-1, 1, len(scores) + 1),
        slice(None, None, len(samples.x) // _MOST_SHOWN + 1),
    )
    x, signs = samples.x[some], samples.signs[some]
    shown = Points(np.column_stack([x, 0.93 * _REACH * signs]), (signs > 0) * 1)
    wrong = _REACH * costs.wrong(scores)
    layers = (
        Band(costs.x, -wrong, wrong, colour="error", name="wrong sign"),
        Guide(0, vertical=False, colour="muted"),
        *class_points(shown, 8, named=True),
        Curve(costs.x, costs.loss.best_score(costs.s), True, colour="bayes", name="best score"),
        Curve(edges.repeat(2)[1:-1], scores.repeat(2), width=3, name="f"),
        Handles("scores", (edges[1:] + edges[:-1]) / 2, scores, "y", 0.1),
    )
    return Chart(_PLACE, Scale("score", (-_REACH, _REACH)), layers, title)


def _places(costs: StepCosts, scores: Floats) -> Chart:
    paid, price = costs.paid(scores), costs.price(scores)
    layers = (
        Curve(costs.x, paid, width=2.6, colour="risk", name="paid"),
        Shapes(
            np.pad(costs.x, 1, "edge"),
            np.pad(price, 1),
            0.6,
            colour="error",
            name="price of a wrong sign",
        ),
    )
    up = Scale("excess loss", (0, 1.1 * max(float(paid.max()), 0.1)))
    return Chart(_PLACE, up, layers[::-1], "1. At each place")


def _averages(costs: StepCosts, risks: Floats, losses: Floats) -> Chart:
    """Draws ψ under the fits. The last risk and loss are those of the function on show."""
    deltas = np.linspace(0, costs.largest_excess_risk, 60)
    psi = costs.loss.psi(deltas)
    top = max(1.3 * psi[-1], 1.3 * losses[-1], 0.1)
    layers = (
        Band(deltas, 0 * psi, psi, colour="error", name="impossible"),
        Dots(risks[:-1], losses[:-1], 4, opacity=0.35, colour="muted", name="other fits"),
        Curve(deltas, psi, width=2.6, colour="error", name="ψ"),
        *_own_mark(risks[-1], losses[-1]),
    )
    across = Scale("excess risk Δ", (-0.03 * deltas[-1], 1.03 * deltas[-1]))
    return Chart(across, Scale("excess loss L", (-0.05 * top, top)), layers, "2. On average")


def _own_mark(risk: float, loss: float) -> tuple[Layer, Layer]:
    return dot(risk, loss, "risk", size=13), text(
        risk, loss, "f", "risk", 15, bold=True, shift=(0, 15)
    )


def _two_limits(costs: StepCosts, risk: float, loss: float) -> tuple[Chart, str]:
    """Returns a chart of both limits, on log axes since they part at a small Δ, and its reading."""
    deltas = np.geomspace(_LEAST_RISK, costs.largest_excess_risk, 200)
    psi, second = (
        each.clip(0.1 * _LEAST_LOSS)
        for each in (costs.loss.psi(deltas), costs.low_noise_floor(deltas))
    )
    layers = (
        Curve(deltas, psi, width=2.6, colour="error", name="ψ"),
        Curve(deltas, second, True, 2.6, colour="holdout", name="low noise"),
        *_own_mark(max(risk, _LEAST_RISK), max(loss, _LEAST_LOSS)),
    )
    scales = (
        Scale("excess risk Δ", (0.8 * _LEAST_RISK, 1), log=True),
        Scale("excess loss L", (_LEAST_LOSS, max(5, 30 * loss)), log=True),
    )
    better = deltas[second > 1.001 * psi]
    reading = words.low_noise_reading(
        noise_constant(costs.noise), float(better.max()) if len(better) else None
    )
    return Chart(*scales, layers, "2. On average"), reading


def outcome(
    costs: StepCosts, samples: BinnedSamples, own: Floats | None, *, drawn: bool, low_noise: bool
) -> Outcome:
    """Shows the user's `own` scores, or else the last fit. A `drawn` loss is shown as well."""
    loss, functions = costs.loss, samples.fits(costs.loss)
    title = f"The score function f, fitted to {len(samples.x):,} points"
    if own is not None:
        functions, title = floats([*functions[:-1], own]), "Your score function f"
    scores, risks, losses = (
        functions[-1],
        costs.excess_risk(functions),
        costs.excess_loss(functions),
    )
    floors, price = loss.psi(risks), float(costs.price(scores).mean())
    wrong = float(costs.wrong(scores).mean())
    if low_noise:
        averages, reading = _two_limits(costs, risks[-1], losses[-1])
    else:
        averages = _averages(costs, risks, losses)
        reading = words.fits_reading(wrong, floors[-1], losses[-1], calibrated=loss.calibrated)
    charts = (
        _steps(costs, samples, scores, title),
        loss_chart("1. Your loss", loss, None) if drawn else _places(costs, scores),
        averages,
    )
    numbers = (
        Number("excess_risk", round(risks[-1], 12), "excess risk Δ"),
        Number("psi", round(floors[-1], 12), "least loss, ψ(Δ)", "error"),
        Number("price", round(price, 12), "mean price", "error"),
        Number(
            "excess_loss", round(losses[-1], 12), "excess loss L", "risk", meaning="excess loss"
        ),
        Number("violations", int((floors > losses + 1e-6).sum()), meaning="fits below ψ"),
    )
    return Outcome(charts, numbers, reading)
