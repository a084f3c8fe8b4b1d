"""This module draws the view `boolean_networks/growth`, which counts labellings unit by unit."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from slt_core.common.arrays import Floats, floats
from slt_core.common.formatting import counted
from slt_core.figure import RAISED, Band, Chart, Curve, Guide, Handles, Layer, Scale, Shapes
from slt_core.labs.base import Context, Number, Outcome
from slt_core.labs.boolean_networks.text import growth_reading
from slt_core.labs.drawing import CLASS_NAMES, board, knob, strokes, text
from slt_core.labs.inputs import batches
from slt_core.labs.recall import resumed
from slt_core.theory.boolean_networks import counting
from slt_core.theory.boolean_networks.circuits import Circuit, all_inputs

if TYPE_CHECKING:
    from slt_core.labs.boolean_networks.lab import BooleanNetworksLab

_MOST_ROWS, _CELLS_ACROSS, _MOST_SPACED, _NETWORKS = 3, 64, 24, 6000


def shown_units(width: int) -> list[int]:
    """Returns the units that have a row in the picture. The output unit is −1."""
    return [*range(min(width, _MOST_ROWS)), *([-1] if width > 1 else [])]


def _power(base: int, exponent: int) -> str:
    return f"{base}{str(exponent).translate(RAISED)}"


def _strips(answers: Floats) -> list[Layer]:
    """Draws a strip for each row of answers, with a cell for each input. Long strips wrap."""
    count, n = answers.shape
    across = min(n, _CELLS_ACROSS)
    line, column = np.divmod(np.arange(n), across)
    height = 0.32 / (line[-1] + 1)
    xs = np.tile(2 * (column[:, None] + floats([0.06, 0.94, 0.94, 0.06])) / across - 1, (count, 1))
    ys = -0.26 - height * (line[:, None] + floats([0, 0, 0.9, 0.9]))
    ys = (ys - np.arange(count)[:, None, None]).reshape(-1, 4)
    says = (answers.ravel() > 0).astype(int)
    return [
        Shapes(*strokes(xs[says == k], ys[says == k]), 0.9, colour=k, name=f"says {name}")
        for k, name in enumerate(CLASS_NAMES)
    ]


def _units_chart(circuit: Circuit, width: int, values: Floats) -> Chart:
    """Gives each unit a row: its factor in the bound, its strip, and the track of its offset."""
    shown, n = shown_units(width), len(values)
    layers, shares = _strips(values[:, circuit.inputs :][:, shown].T), []
    for row, number in enumerate(shown):
        unit, track = circuit.units[number], -row - 0.74
        reach, weights = counting.offset_reach(unit), len(unit.weights) + 1
        marks = counting.turning_offsets(unit, values) / reach
        name = "Output" if number < 0 or width == 1 else f"Unit {number + 1}"
        read = counted(weights - 1, "unit" if number < 0 else "bit")
        factor = f"at most {_power(n + 1, weights)} strips"
        shares.append(unit.offset / reach)
        layers += [
            text(
                -1, -row - 0.13, f"{name} reads {read}: {weights} weights", bold=True, align="left"
            ),
            text(1, -row - 0.13, factor, "risk", bold=True, align="right"),
            text(np.clip(shares[-1], -0.94, 0.94), track, "offset", "risk", 12, shift=(0, -17)),
            Curve(floats([-1, 1]), floats([track, track]), width=1, colour="muted"),
            Curve(
                *strokes(marks[:, None], [track - 0.06, track + 0.06]),
                width=1.2,
                name="offsets at which a cell flips",
            ),
        ]
    first = _power(n + 1, circuit.inputs + 1)
    factors = (
        [first] * width if width <= _MOST_ROWS else [f"({first}){str(width).translate(RAISED)}"]
    )
    product = " × ".join([*factors, _power(n + 1, width + 1)]) + " = " if width > 1 else ""
    total = f"In all, at most {product}{_power(n + 1, circuit.weight_count)} strips"
    layers += [
        text(0, -len(shown) - 0.12, total, "risk", bold=True, box="tint"),
        Handles("offsets", floats(shares), floats(-np.arange(len(shown)) - 0.74), "x"),
    ]
    title = f"The answers to {counted(n, 'input')}, one cell each"
    if width > _MOST_ROWS:
        title = f"The answers of {len(shown)} of the {width + 1} units"
    return board(title, layers, (-1.06, 1.06), (-len(shown) - 0.35, 0))


def _sweep_chart(n: int, flipped: int) -> Chart:
    """Stacks all the strips that the first unit's offset can make, and frames the one on show."""
    counts = np.arange(n + 1.0)[:, None]
    spaced = n <= _MOST_SPACED
    ys = counts + (0.4 if spaced else 0.5) * floats([-1, -1, 1, 1])
    left = floats([1, 0, 0, 1])
    frame = floats([-0.02, 1.02, 1.02, -0.02, -0.02]) * n, flipped + floats([-1, -1, 1, 1, -1]) / 2
    layers: list[Layer] = [
        Shapes(*strokes(counts * (1 - left), ys), 0.9, colour=1),
        Shapes(*strokes(counts * left + n * (1 - left), ys), 0.9, colour=0),
    ]
    if spaced:
        layers.append(Curve(*strokes(counts, [-0.5, n + 0.5]), width=1, colour="line"))
    layers.append(Curve(*frame, width=2.6, name="the strip on show"))
    up = Scale("cells flipped", (-0.5 - 0.04 * n, 1.04 * n + 0.5), ticks=((0.0, "0"), (n, str(n))))
    across = Scale("", (-0.04 * n, 1.04 * n), ticks=())
    return Chart(across, up, tuple(layers), f"One offset: {n + 1} strips")


def _bits_chart(n: int, most: int, weights: int, shattered: int) -> Chart:
    ns = np.unique(np.linspace(0, most, 129).round())
    bits = counting.bound_in_bits(ns, weights)
    layers = (
        Band(ns, np.minimum(bits, ns), ns, colour="error", name="out of reach"),
        Curve(ns, ns, dashed=True, colour="muted", name="all 2ⁿ"),
        Curve(ns, bits, width=3, colour="risk", name="the bound"),
        Guide(shattered, dashed=True, colour="bayes", name="VC limit"),
        knob("inputs", n, n, step=1),
    )
    scales = Scale("inputs n", (-0.04 * most, 1.04 * most)), Scale("log₂ of the count")
    return Chart(*scales, layers, "How many strips?")


def _search(d: int, width: int, seed: int, context: Context) -> Iterator[tuple[int | None, float]]:
    """Counts the functions that random networks compute, which scripts can hold to the bound."""
    tables: set[bytes] = set()
    yield None, 0.9  # the picture does not wait for it
    for rng, count in batches(_NETWORKS, 400, 1000, seed, context):
        tables |= counting.random_tables(rng, d, width, count)
    yield len(tables), 1.0


def outcomes(lab: BooleanNetworksLab, context: Context) -> Iterator[Outcome]:
    d, width, rng = lab.length, lab.hidden, np.random.default_rng(lab.seed)
    rows = rng.permutation(all_inputs(d))
    n, circuit = min(lab.inputs, len(rows)), counting.adjustable_network(rng, d, width, lab.offsets)
    values, weights = circuit.values(rows[:n]), circuit.weight_count
    # In this order, the first unit's cells flip from left to right as its offset rises.
    values = values[np.argsort(-rows[:n] @ floats(list(circuit.units[0].weights.values())))]
    shattered = counting.most_shattered(weights)
    bits, bits_for_all = counting.bound_in_bits([n, len(rows)], weights).tolist()
    charts = (
        _units_chart(circuit, width, values),
        _sweep_chart(n, int((values[:, d] > 0).sum())),
        _bits_chart(n, len(rows), weights, shattered),
    )
    reading = growth_reading(n, d, shattered)
    for found, progress in resumed(
        ("tables", d, width, lab.seed), _search(d, width, lab.seed, context)
    ):
        numbers = (
            Number("weights", weights, "weights W"),
            Number("labelled", n, "possible strips, 2ⁿ", "muted", _power(2, n), "inputs labelled"),
            Number(
                "bits",
                bits,
                f"the bound, {_power(n + 1, weights)}",
                "risk",
                _power(2, int(np.ceil(bits))),
                "log₂ of the bound",
            ),
            Number("vc_bound", shattered, "VC dimension at most", "bayes"),
            Number("found", found, meaning=f"functions found by {_NETWORKS:,} random networks"),
            Number("log2_bound", bits_for_all, meaning="log₂ of the bound on all inputs"),
        )
        yield Outcome(charts, numbers, reading, progress=progress)
