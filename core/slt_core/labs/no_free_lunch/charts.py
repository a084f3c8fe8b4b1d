"""This module draws the worlds of the lab `no_free_lunch`, and a learner's mean risk in them."""

import numpy as np

from slt_core.common.arrays import Floats, Mask, floats, ints
from slt_core.data.points import Points
from slt_core.figure import Band, Chart, Curve, Dots, Guide, Handles, Layer, Scale
from slt_core.labs.drawing import CLASS_NAMES, diagram, knob
from slt_core.labs.grids import tinted_cells
from slt_core.theory.no_free_lunch.worlds import MOST_DRAWN, lower_bound


def world_chart(
    title: str, world: Points, said: Mask, seen: Mask, key: str = "", *, pressable: bool = True
) -> Chart:
    """Returns the places, each on a square of the colour of the learner's answer there.

    With a key, this is the main picture and its places can be pressed if they are `pressable`.
    """
    side = int(np.ceil(len(world) ** 0.5))
    size, (x, y) = min((175 if key else 125) / side, 26), world.xy.T + 1
    answers = np.pad(ints(said), (0, side**2 - len(world)), constant_values=-1)
    layers: list[Layer] = [tinted_cells(answers.reshape(side, side), (0, 2, 0, 2), 0.4)]
    for label, name in enumerate(CLASS_NAMES):
        drawn, unseen = seen & (world.labels == label), ~seen & (world.labels == label)
        layers += [
            Dots(x[drawn], y[drawn], 0.9 * size, "point", colour=label, name=f"seen {name}"),
            Dots(x[unseen], y[unseen], 0.8 * size, "hollow", colour=label, name=f"unseen {name}"),
        ]
    wrong = said != world.labels
    layers.append(Dots(x[wrong], y[wrong], 1.7 * size, "circle", colour="error", name="error"))
    if key and pressable:
        layers.append(Handles(key, x, y, ""))
    return diagram(title, layers, 2, 2)


def risks_chart(m: int, n: int, sizes: Floats, risks: Floats) -> Chart:
    """Returns the bound and the learner's simulated mean risk against the number of draws."""
    smooth = np.geomspace(1, MOST_DRAWN, 120)
    layers = (
        Band(smooth, 0 * smooth, lower_bound(m, smooth), colour="risk"),
        Curve(smooth, lower_bound(m, smooth), width=3, colour="risk", name="lower bound"),
        Curve(sizes, risks, width=2.4, colour="error", name="this learner"),
        Guide(n, dashed=True, colour="muted"),
        knob("n", n, 0.58),
    )
    up = Scale("mean risk", (0, 0.64), ticks=tuple((k, f"{k:g}") for k in floats([0, 0.25, 0.5])))
    across = Scale("places drawn n", (0.85, 1.2 * MOST_DRAWN), log=True)
    return Chart(across, up, layers, "Mean risk, simulated")
