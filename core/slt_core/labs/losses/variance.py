"""This module runs the view `losses/variance`, which weighs the two values of an excess loss."""

import numpy as np

from slt_core.common.arrays import floats
from slt_core.common.formatting import format_number
from slt_core.figure import Chart, Colour, Curve, Guide, Handles, Layer, Scale, Shapes
from slt_core.labs.base import Number, Outcome
from slt_core.labs.drawing import dot, knob, text, texts
from slt_core.labs.losses import text as words
from slt_core.theory.losses.surrogates import Loss

PANEL_STEP = 1.2
"""Each loss has a panel of width 1, and the panels begin this far apart."""
_COLOURS: tuple[Colour, Colour] = "risk", 4
_TOP = 30.0
_ETAS, _CHANCE = np.linspace(0.01, 0.99, 99), Scale("chance η of +1", (0, 1))


def _mean_square(mean: float, square: float) -> str:
    if mean < 1e-12:
        return f"E[D²] = {format_number(round(square, 12), 2)}"
    return f"E[D²] = {format_number(square / mean)} × E[D]"


def _blocks(losses: list[Loss], eta: float, score: float) -> Chart:
    """Draws each value of the excess loss as a block whose width is its chance."""
    s = 2 * eta - 1
    values = floats([loss.excess_values(s, score) for loss in losses])
    reach, starts = max(float(abs(values).max()), 1.5), PANEL_STEP * np.arange(len(losses))
    layers: list[Layer] = [Guide(0, vertical=False, colour="muted")]
    for loss, colour, start, (plus, minus) in zip(losses, _COLOURS, starts, values, strict=False):
        for label, low, high, value in ((1, 0, eta, plus), (0, eta, 1, minus)):
            xs, name = start + floats([low, low, high, high]), f"label {('−1', '+1')[label]}"
            layers.append(Shapes(xs, floats([0, value, value, 0]), 0.6, colour=label, name=name))
        mean, square = (float(each) for each in loss.excess_moments(s, score))
        moments = f"E[D] = {format_number(round(mean, 12), 2)}", _mean_square(mean, square)
        scores = (
            f"f = {format_number(score, 2)}, f* = {format_number(float(loss.best_score(s)), 2)}"
        )
        layers += [
            Curve(start + floats([1, 0]), np.full(2, mean), width=3, name="mean E[D]"),
            text(start + 0.5, 1.26 * reach, loss.title, colour, 14, bold=True),
            text(start + 0.5, 1.1 * reach, scores, colour),
            texts(start + 0.5, reach * floats([-1.12, -1.28]), moments, colour),
        ]
    layers.append(Handles("divider", starts + eta, 0 * starts, "x", 0.02))
    marks = (0, "0"), (0.5, "½"), (1, "1")
    ticks = tuple((float(start + x), name) for start in starts for x, name in marks)
    across = Scale(
        "chance: each block is as wide as its label is likely",
        (-0.05, starts[-1] + 1.05),
        ticks=ticks,
    )
    up = Scale("excess loss D", (-1.4 * reach, 1.38 * reach))
    return Chart(across, up, tuple(layers), "What your score loses or gains on each label")


def _constants(losses: list[Loss], eta: float) -> Chart:
    layers: list[Layer] = []
    for loss, colour in zip(losses, _COLOURS, strict=False):
        constants = loss.variance_constant(2 * _ETAS - 1).clip(max=10 * _TOP)
        here = min(float(loss.variance_constant(2 * eta - 1)), _TOP)
        layers += [
            Curve(_ETAS, constants, width=2.6, colour=colour, name=loss.title),
            dot(eta, here, colour),
        ]
    return Chart(_CHANCE, Scale("C", (0, 1.05 * _TOP)), tuple(layers), words.CONSTANTS)


def outcome(losses: list[Loss], eta: float, score: float) -> Outcome:
    s, bests, numbers = 2 * eta - 1, list[Layer](), list[Number]()
    for key, loss, colour in zip(("constant", "other_constant"), losses, _COLOURS, strict=False):
        constant = float(loss.variance_constant(s))
        best = loss.best_score(2 * _ETAS - 1)
        bests.append(Curve(_ETAS, best, width=2.6, colour=colour, name=loss.title))
        known = constant if np.isfinite(constant) else None
        label = f"{loss.title.lower()} loss: C, for the worst f"
        numbers.append(Number(key, known, label, colour, "∞" if known is None else ""))
    bests += [
        Guide(eta, dashed=True, colour="muted"),
        text(eta + (0.14 if eta < 0.5 else -0.14), score, "your f", box="tint"),
        knob("bounded_score", eta, score, "y"),
    ]
    ticks = tuple((float(k), format_number(k)) for k in range(-2, 3))
    charts = (
        _blocks(losses, eta, score),
        _constants(losses, eta),
        Chart(_CHANCE, Scale("score", (-2.2, 2.2), ticks=ticks), tuple(bests), "The best score f*"),
    )
    constants = {loss.title: each.value for loss, each in zip(losses, numbers, strict=True)}
    return Outcome(charts, tuple(numbers), words.variance_reading(constants))
