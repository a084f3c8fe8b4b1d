"""This lab shows what networks of sign units can compute, and how many weights it takes."""

import itertools
import math
from collections.abc import Iterator
from typing import Annotated

import numpy as np
from pydantic import Field

from slt_core.common.arrays import Mask, floats
from slt_core.common.formatting import counted
from slt_core.figure import RAISED, Chart, Curve, Dots, Guide, Scale
from slt_core.labs.base import Action, Changes, Context, Lab, Number, Outcome, View, view_setting
from slt_core.labs.boolean_networks.charts import network_chart, table_chart
from slt_core.labs.drawing import knob
from slt_core.labs.inputs import batches
from slt_core.spec import number
from slt_core.theory.circuits import (
    Circuit,
    Unit,
    all_inputs,
    is_odd,
    parity_by_counting,
    parity_tree,
    two_layers,
)
from slt_core.theory.growth import log_growth_ann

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
        results={"hidden_units": (), "weights": ()},
    ),
    "parity": View(
        "Depth",
        ("length",),
        "Three networks for parity",
        "Parity needs few units even without depth: one hidden layer can count the inputs that "
        "are +1. The numbers of units are:",
        (
            r"\mathrm{table:}\ 2^{d-1}+1",
            r"\mathrm{tree:}\ 3(d-1)",
            r"\mathrm{counting:}\ d+1",
        ),
        "Blanchard, §6.7",
        "Click an input to switch it. Drag the knob to move d.",
        results={
            "tree_units": ("curve.tree",),
            "counting_units": ("curve.counting", "chart.Parity by counting"),
            "flat_units": ("curve.table",),
        },
    ),
    "growth": View(
        "Capacity",
        ("length", "hidden", "seed"),
        "Growth by the number of edges",
        "However its W weights are set, offsets included, a network of sign units labels n "
        "inputs in few ways:",
        (r"\Gamma(n)\leq(n+1)^W",),
        "Blanchard, Proposition 6.24",
        results={"vc_bound": ("curve.no shattering beyond",), "log2_bound": ("curve.the bound",)},
    ),
}
_LONGEST, _NETWORKS = 8, 6000


class BooleanNetworksLab(Lab):
    """This lab builds networks of sign units for functions of a few bits.

    A sign unit outputs the sign of a weighted sum of its inputs plus an offset. The views build a
    network for any truth table, compare three networks for parity, and count the functions that
    random networks compute.
    """

    name = "boolean_networks"
    title = "Boolean networks"
    synonyms = "circuits", "threshold gates"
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
            network_chart(f"The network, fed row {row + 1}", circuit, values[row], offsets=True),
            table_chart(rows, wanted, values[:, -1], row),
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
        deep, counting, flat = parity_tree(d), parity_by_counting(d), two_layers(d, is_odd(rows))
        values, ds = [each.values(rows) for each in (deep, counting, flat)], np.arange(2.0, 13)
        right = int(np.all([(each[:, -1] > 0) == is_odd(rows) for each in values], axis=0).sum())
        sizes = (
            Curve(ds, 2 ** (ds - 1) + 1, width=2.6, colour=4, name="table"),
            Curve(ds, 3 * (ds - 1), width=2.6, colour="risk", name="tree"),
            Curve(ds, ds + 1, width=2.6, colour="bayes", name="counting"),
            knob("length", d, len(flat.units), step=1),
        )
        row = self.row % len(rows)
        charts = (
            network_chart("Parity as a tree of exclusive ors", deep, values[0][row]),
            network_chart("Parity by counting", counting, values[1][row], keyed=False),
            Chart(Scale("inputs d", (2, 12)), Scale("units", (1, 3000), log=True), sizes, "Size"),
        )
        numbers = (
            Number("tree_units", len(deep.units), "units in the tree", "risk"),
            Number("counting_units", len(counting.units), "by counting", "bayes"),
            Number("flat_units", len(flat.units), "by the table", 4),
            Number("rows_right", right, "rows all get right", text=f"{right} of {len(rows)}"),
            Number("tree_depth", max(deep.depths())),
            Number("tree_weights", deep.weight_count),
            Number("counting_weights", counting.weight_count),
        )
        reading = (
            f"Counting takes {len(counting.units)} units and the tree {len(deep.units)}. What the "
            f"tree saves is weights, from 6 inputs on: it has 9(d − 1) = {deep.weight_count}, and "
            f"counting has (d + 1)² = {counting.weight_count}. The table's network, with a unit "
            f"for each true row, has {flat.weight_count:,}."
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
        title = "One of the networks" if self.hidden > 1 else "One unit alone: a perceptron"
        picture = network_chart(title, circuit, circuit.values(rows[-1:])[0], live=False)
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
                f"computes at most {_power(math.ceil(bound))}, {verdict}. The dots can fall "
                f"short of the true count, as {done:,} networks find at most {done:,} functions."
            )
            charts = Chart(*scales, layers, "How many labellings?"), picture
            yield Outcome(charts, numbers, reading, progress=done / _NETWORKS)


def _power(exponent: int) -> str:
    return "2" + str(exponent).translate(RAISED)
