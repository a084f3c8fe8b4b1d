"""This module draws a loss against the margin, with the knobs that reshape it."""

import numpy as np

from slt_core.common.arrays import Floats, floats
from slt_core.figure import Chart, Curve, Handles, Layer, Scale
from slt_core.labs.drawing import text
from slt_core.theory.losses.surrogates import KNOTS, Loss

TOP, REACH = 4.0, 2.5
"""The chart shows losses up to `TOP`, and margins within ±`REACH`."""


def knot_heights(loss: Loss) -> Floats:
    return loss.phi(KNOTS).clip(0, TOP)


def loss_chart(title: str, loss: Loss, other: Loss | None, *over: Layer) -> Chart:
    z, step = np.linspace(-REACH, REACH, 101), floats([-REACH, 0, 0, REACH])
    layers: list[Layer] = [
        Curve(step, floats([1, 1, 0, 0]), width=1.5, colour="muted", name="0/1 loss"),
        Curve(z, loss.phi(z), width=3, name=loss.title),
    ]
    if other:
        layers.append(Curve(z, other.phi(z), True, 1.5, colour=4, name=other.title))
    layers += [
        *over,
        text(REACH, 0.94 * TOP, "Drag the rings to bend the loss", "risk", 12, align="right"),
        Handles("heights", KNOTS, knot_heights(loss), "y", 0.1),
    ]
    scales = Scale("margin: label × score", (-REACH, REACH)), Scale("loss φ", (-0.85, TOP))
    return Chart(*scales, tuple(layers), title)
