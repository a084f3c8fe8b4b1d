"""What networks of sign units can compute, and how many weights it takes."""

import itertools
import math
from collections.abc import Iterator
from typing import Annotated

import numpy as np
from pydantic import Field

from slt_core.arrays import Floats, Mask, floats
from slt_core.figure import RAISED, Chart, Curve, Dots, Guide, Handles, Labels, Layer, Scale, Shapes
from slt_core.labs.base import Action, Changes, Context, Lab, Number, Outcome, View, view_setting
from slt_core.labs.drawing import knob, strokes
from slt_core.labs.inputs import batches
from slt_core.spec import number
from slt_core.theory.circuits import Circuit, Unit, all_inputs, is_odd, parity_tree, two_layers
from slt_core.theory.growth import log_growth_ann
from slt_core.wording import counted, figure

_VIEWS = {
    "table": View(
        "Any function",
        ("bits",),
        "Two layers are enough",
        "Give each true row v a unit that fires on v alone, and take the OR of these m units:",
        (
            r"u_v=\mathrm{sign}(\langle v,x\rangle-d+1/2)",
            r"y=\mathrm{sign}(u_1+\dots+u_m+m-1/2)",
        ),
        "Blanchard, Propositions 6.22 and 6.23",
        "Click a value under “wanted” to switch it, or a row's number to feed it to the network.",
    ),
    "parity": View(
        "Depth",
        ("length",),
        "Depth saves units",
        "Parity is true on half of all rows, so one unit for each is costly. A tree of "
        "exclusive ors is not:",
        (r"2^{d-1}+1\quad\mathrm{against}\quad 3(d-1)",),
        "Blanchard, §6.7",
        "Click an input to switch it. Drag the knob to move d.",
    ),
    "growth": View(
        "Capacity",
        ("length", "hidden", "seed"),
        "Growth by the number of edges",
        "However its W weights are set, offsets included, a network of sign units labels n "
        "inputs in few ways:",
        (r"\Gamma(n)\leq(n+1)^W",),
        "Blanchard, Proposition 6.24",
    ),
}
_LONGEST, _NETWORKS = 8, 6000
_BARE = Scale("", (0, 1), ticks=())
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


class BooleanNetworks(Lab):
    name = "boolean_networks"
    title = "Boolean networks"
    question = "What can a network of sign units compute, and at what size?"
    views = _VIEWS

    view: str = view_setting(_VIEWS)
    bits: int = number(3, "Inputs d", "The table has a row for each pattern of them.", (1, 4))
    length: int = number(6, "Inputs d", "How many bits go in.", (2, _LONGEST))
    hidden: int = number(
        1, "Hidden units", "Each sees every input. One alone is a perceptron.", (1, 12)
    )
    table: Annotated[int, Field(ge=0, lt=2**16)] = 0b0110_1001_1001_0110
    """Bit r is set if row r is true."""
    row: Annotated[int, Field(ge=0, lt=2**_LONGEST)] = 2
    """The one that is fed to the network."""

    def pressed(self, key: str, index: int) -> Changes:
        if key == "input":
            d = self.bits if self.view == "table" else self.length
            return {"row": self.row ^ 1 << (d - 1 - index)}
        return {"row": index} | ({"table": self.table ^ 1 << index} if key == "table" else {})

    def actions(self) -> dict[str, Action]:
        rows = all_inputs(self.bits)
        tables = {
            "AND": (rows > 0).all(axis=1),
            "OR": (rows > 0).any(axis=1),
            "Majority": rows.sum(axis=1) > 0,
            "Parity": is_odd(rows),
        }
        return super().actions() | {
            title.lower(): Action(
                title, "Fill in the table.", {"table": int(true @ 2 ** np.arange(len(true)))}
            )
            for title, true in tables.items()
            if self.view == "table"
        }

    def show_table(self, context: Context) -> Iterator[Outcome]:
        rows = all_inputs(self.bits)
        wanted, row = (self.table >> np.arange(len(rows)) & 1).astype(bool), self.row % len(rows)
        circuit = two_layers(self.bits, wanted)
        values = circuit.values(rows)
        right = int(((values[:, -1] > 0) == wanted).sum())
        charts = (
            _network(f"The network, fed row {row + 1}", circuit, values[row], offsets=True),
            _table(rows, wanted, values[:, -1], row),
        )
        numbers = (
            Number("hidden_units", len(circuit.units) - 1, "hidden units"),
            Number("weights", circuit.weight_count, "weights", "risk"),
            Number("rows_right", right, "rows right", "bayes", f"{right} of {len(rows)}"),
        )
        fired = (
            "its own unit fires and the OR says +1"
            if wanted[row]
            else "no unit fires and the OR says −1"
        )
        reading = (
            f"Row {row + 1} is {'true' if wanted[row] else 'false'}, so {fired}. This works for "
            f"all {2 ** len(rows):,} tables, but it only memorises: the network is as large as "
            "the list of true rows."
        )
        yield Outcome(charts, numbers, reading)

    def show_parity(self, context: Context) -> Iterator[Outcome]:
        d, rows = self.length, all_inputs(self.length)
        deep, flat = parity_tree(d), two_layers(d, is_odd(rows))
        values, ds = [circuit.values(rows) for circuit in (deep, flat)], np.arange(2.0, 13)
        right = int(np.all([(each[:, -1] > 0) == is_odd(rows) for each in values], axis=0).sum())
        sizes = (
            Curve(ds, 2 ** (ds - 1) + 1, width=2.6, colour=4, name="two layers"),
            Curve(ds, 3 * (ds - 1), width=2.6, colour="risk", name="tree"),
            knob("length", d, len(flat.units), step=1),
        )
        row = self.row % len(rows)
        charts = (
            _network("Parity as a tree of exclusive ors", deep, values[0][row]),
            _network("Parity in two layers", flat, values[1][row], keyed=False),
            Chart(Scale("inputs d", (2, 12)), Scale("units", (1, 3000), log=True), sizes, "Size"),
        )
        numbers = (
            Number("tree_units", len(deep.units), "units in the tree", "risk"),
            Number("flat_units", len(flat.units), "in two layers", 4),
            Number("tree_depth", max(deep.depths()), "layers of the tree"),
            Number("rows_right", right, "rows both get right", "bayes", f"{right} of {len(rows)}"),
        )
        reading = (
            f"The tree has {deep.weight_count} weights and the table's network "
            f"{flat.weight_count:,}. Each further input adds three units to the one and doubles "
            "the other. Cleverer shallow networks exist for parity, but not for most functions."
        )
        yield Outcome(charts, numbers, reading)

    def _random_network(self, rng: np.random.Generator, count: int) -> tuple[Circuit, Mask]:
        """The first of `count` networks with random weights, and the tables of them all."""
        d, h = self.length, self.hidden
        first, second = rng.normal(size=(count, d + 1, h)), rng.normal(size=(count, h + 1, 1))
        fired = np.sign(all_inputs(d) @ first[:, :d] + first[:, d:])
        units = [Unit(dict(enumerate(w[:d])), w[d]) for w in first[0].T]
        if h == 1:
            return Circuit(d, tuple(units)), fired[..., 0] > 0
        output = Unit(dict(enumerate(second[0, :h, 0], d)), second[0, h, 0])
        return Circuit(d, (*units, output)), (fired @ second[:, :h] + second[:, h:])[..., 0] > 0

    def show_growth(self, context: Context) -> Iterator[Outcome]:
        d, rows, done = self.length, all_inputs(self.length), 0
        order = np.random.default_rng(self.seed).permutation(len(rows))
        seen: dict[int, set[bytes]] = {2**i: set() for i in range(d + 1)}
        circuit, _ = self._random_network(np.random.default_rng(self.seed), 1)
        picture = _network("One of the networks", circuit, circuit.values(rows[-1:])[0], live=False)
        w, ns = circuit.weight_count, np.geomspace(1, 2000, 60)
        largest = next(
            m for m in itertools.count(1) if log_growth_ann(m + 1, w) < (m + 1) * math.log(2)
        )
        bound = log_growth_ann(len(rows), w) / math.log(2)
        for rng, count in batches(_NETWORKS, 400, 1000, self.seed, context):
            tables, done = self._random_network(rng, count)[1][:, order], done + count
            for m, patterns in seen.items():
                patterns.update(map(bytes, np.packbits(tables[:, :m], axis=1)))
            counts = floats([len(patterns) for patterns in seen.values()])
            layers = (
                Curve(ns, ns, dashed=True, colour="muted", name="all 2ⁿ"),
                Curve(ns, w * np.log2(ns + 1), width=3, colour="risk", name="the bound"),
                Guide(largest, dashed=True, colour="bayes", name="no shattering beyond"),
                Dots(
                    floats(list(seen)),
                    np.log2(counts),
                    10,
                    name=f"found by {done:,} random networks",
                ),
            )
            scales = (
                Scale("inputs labelled, n", (0.9, 2000), log=True),
                Scale("log₂ of the labellings", (0.9, 2000), log=True),
            )
            numbers = (
                Number("weights", w, "weights W"),
                Number("vc_bound", largest, "VC dimension at most", "bayes"),
                Number("found", counts[-1], "functions found"),
                Number("log2_bound", bound, "log₂ of the bound", "risk"),
            )
            verdict = (
                "so most of them are out of its reach"
                if bound < len(rows) - 1
                else "so at this size the bound says little; try more inputs"
            )
            reading = (
                f"On {counted(d, 'bit')} there are {_power(len(rows))} functions, and this network "
                f"computes at most {_power(math.ceil(bound))}, {verdict}. Random weights find "
                "only some of those it can compute."
            )
            charts = Chart(*scales, layers, "How many labellings?"), picture
            yield Outcome(charts, numbers, reading, progress=done / _NETWORKS)


def _power(exponent: int) -> str:
    return "2" + str(exponent).translate(RAISED)


def _signs(values: Floats) -> tuple[str, ...]:
    return tuple("+" if value > 0 else "−" for value in values)


def _discs(x: Floats, y: Floats, values: Floats, size: float) -> list[Layer]:
    on = values > 0
    layers: list[Layer] = [Dots(x[~on], y[~on], size, colour=5), Dots(x[on], y[on], size, colour=1)]
    return [*layers, Labels(x, y, _signs(values), 0.7 * size)] if size >= 14 else layers


def _network(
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
    size, width = (
        float(np.clip((330 if keyed else 150) / crowd, 4, 30)),
        1.8 if len(edges) < 80 else 0.8,
    )
    positive, negative = ends[edges[:, 2] > 0], ends[edges[:, 2] < 0]
    layers: list[Layer] = [
        Curve(
            *strokes(x[negative], y[negative]),
            width=width,
            colour=0,
            name="negative weight" * keyed,
        ),
        Curve(*strokes(x[positive], y[positive]), width=width, colour=1, name="positive" * keyed),
        *_discs(x, y, values, size),
    ]
    if keyed:
        names = tuple(f"x{i + 1}".translate(_LOWERED) for i in range(d))
        layers.append(Labels(x[:d] - 0.09, y[:d], names, 15))
    if keyed and live:
        layers.append(Handles("input", x[:d], y[:d], ""))
    if offsets:
        texts = tuple(f"offset {figure(unit.offset)}" for unit in circuit.units)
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


def _table(rows: Floats, wanted: Mask, computed: Floats, chosen: int) -> Chart:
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
