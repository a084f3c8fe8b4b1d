"""This module draws a network of sign units, and a truth table, as charts."""

import numpy as np

from slt_core.common.arrays import Floats, Mask, floats
from slt_core.common.formatting import format_number
from slt_core.figure import Chart, Curve, Dots, Handles, Labels, Layer, Scale, Shapes
from slt_core.labs.drawing import strokes
from slt_core.theory.circuits import Circuit

_BARE = Scale("", (0, 1), ticks=())
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def _signs(values: Floats) -> tuple[str, ...]:
    return tuple("+" if value > 0 else "−" for value in values)


def _discs(x: Floats, y: Floats, values: Floats, size: float) -> list[Layer]:
    on = values > 0
    layers: list[Layer] = [Dots(x[~on], y[~on], size, colour=5), Dots(x[on], y[on], size, colour=1)]
    return [*layers, Labels(x, y, _signs(values), 0.7 * size)] if size >= 14 else layers


def network_chart(
    title: str,
    circuit: Circuit,
    values: Floats,
    *,
    offsets: bool = False,
    keyed: bool = True,
    live: bool = True,
) -> Chart:
    depths, d = np.array(circuit.depths()), circuit.inputs
    x, y = 0.14 + 0.78 * depths / depths.max(), np.empty(len(depths))
    for depth in np.unique(depths):
        count = (depths == depth).sum()
        y[depths == depth] = 1 - (np.arange(count) + 0.5) / count
    edges = floats(
        [(a, b, w) for b, unit in enumerate(circuit.units, d) for a, w in unit.weights.items()]
    ).reshape(-1, 3)
    ends, crowd = edges[:, :2].astype(int), np.bincount(depths).max()
    size = float(np.clip((330 if keyed else 150) / crowd, 4, 30))
    width = 1.8 if len(edges) < 80 else 0.8
    positive, negative = ends[edges[:, 2] > 0], ends[edges[:, 2] < 0]
    layers: list[Layer] = [
        Curve(
            *strokes(x[negative], y[negative]),
            width=width,
            colour=0,
            name="negative weight" * keyed,
            measure="negative weight",
        ),
        Curve(
            *strokes(x[positive], y[positive]),
            width=width,
            colour=1,
            name="positive" * keyed,
            measure="positive weight",
        ),
        *_discs(x, y, values, size),
    ]
    if keyed:
        names = tuple(f"x{i + 1}".translate(_LOWERED) for i in range(d))
        layers.append(Labels(x[:d] - 0.09, y[:d], names, 15))
    if keyed and live:
        layers.append(Handles("input", x[:d], y[:d], ""))
    if offsets:
        texts = tuple(f"offset {format_number(unit.offset)}" for unit in circuit.units)
        shown = [0, -1] if len(texts) > 1 else [-1]  # the hidden units all have the same
        layers.append(
            Labels(
                x[d:][shown] - 0.02,
                np.full(len(shown), 1.03),
                tuple(texts[i] for i in shown),
                12,
                colour="muted",
            )
        )
    return Chart(_BARE, Scale("", (-0.02, 1.07), ticks=()), tuple(layers), title)


def table_chart(rows: Floats, wanted: Mask, computed: Floats, chosen: int) -> Chart:
    (count, d), y = rows.shape, -np.arange(len(rows), dtype=float)
    columns = floats([*range(1, d + 1), d + 1.6, d + 3.3])
    heads = (*(f"x{i + 1}".translate(_LOWERED) for i in range(d)), "wanted", "network")
    size, wanted_x = min(330 / count + 4, 30), np.full(count, columns[-2])
    layers = (
        Shapes(
            floats([-0.5, d + 4.2, d + 4.2, -0.5]),
            floats([-0.5, -0.5, 0.5, 0.5]) - chosen,
            0.35,
            colour="bound",
        ),
        Labels(columns, np.full(d + 2, 0.9), heads, 13, colour="muted"),
        Labels(0 * y, y, tuple(str(i + 1) for i in range(count)), 12, colour="muted"),
        Labels(np.tile(columns[:d], count), y.repeat(d), _signs(rows.ravel()), 16),
        *_discs(wanted_x, y, 2.0 * wanted - 1, size),
        Labels(np.full(count, columns[-1]), y, _signs(computed), 16),
        Handles("table", wanted_x, y, ""),
        Handles("row", 0 * y, y, ""),
    )
    scales = Scale("", (-0.5, d + 4.2), ticks=()), Scale("", (0.4 - count, 1.4), ticks=())
    return Chart(*scales, layers, "The truth table")
