"""This module computes the chaining lab's views that follow one rule on a map of half-planes.

The map places each half-plane by its angle and its offset.
"""

import math

import numpy as np

from slt_core.common.arrays import floats
from slt_core.common.formatting import counted, format_number
from slt_core.figure import Bars, Chart, Colour, Curve, Dots, Heat, Layer, Regions, Scale
from slt_core.labs.base import Number, Outcome
from slt_core.labs.chaining.half_planes import SeenClass
from slt_core.labs.drawing import dot, fan, knob, plane
from slt_core.theory import covering
from slt_core.theory.covering import REACH

HalfPlane = tuple[float, float]
"""A half-plane's angle in degrees, and its offset."""

_MAP = (0.0, 360.0, -REACH, REACH)


def _yours(seen: SeenClass, rule: HalfPlane) -> tuple[int, Curve]:
    angle, offset = math.radians(rule[0]), rule[1]
    line = fan(floats([[math.cos(angle), math.sin(angle), -offset]]))
    pattern = int(seen.patterns.find([angle], [offset])[0, 0])
    return pattern, Curve(*line, width=3.4, name="your rule")


def _map(title: str, rule: HalfPlane, *layers: Layer) -> Chart:
    quarters = tuple((float(angle), f"{angle}°") for angle in range(0, 361, 90))
    scales = Scale("angle", _MAP[:2], ticks=quarters), Scale("offset", _MAP[2:])
    return Chart(*scales, (*layers, dot(*rule, size=9), knob("rule", *rule, "xy")), title)


def cover(seen: SeenClass, rule: HalfPlane, epsilon: float) -> Outcome:
    patterns, owners = seen.patterns, seen.covers[seen.level(epsilon)]
    (yours, line), centres = _yours(seen, rule), seen.centres(epsilon)
    apart = patterns.xy[patterns.values[yours] != patterns.values[owners[yours]]]
    picture = (
        seen.lines(epsilon),
        Curve(*fan(patterns.weights([owners[yours]])), width=3.4, colour=4, name="its stand-in"),
        line,
        seen.points(),
        Dots(apart[:, 0], apart[:, 1], 13, colour="error", name="they differ"),
    )
    cells = centres.searchsorted(owners)
    tints = Regions((cells % 10)[seen.map], _MAP, (1 - 0.25 * (cells // 10 % 3))[seen.map])
    marks = np.degrees(patterns.angles[centres]), patterns.offsets[centres]
    radii, bound = np.linspace(0.05, 1, 60), covering.haussler(3, epsilon).item()
    counts = (
        Curve(radii, covering.haussler(3, radii), width=2.6, colour="muted", name="Haussler"),
        Curve(*seen.staircase(), width=3, colour="risk", name="found"),
        knob("epsilon", epsilon, len(centres)),
    )
    charts = (
        plane("A cover of the half-planes", picture),
        _map(
            "Each half-plane, by stand-in",
            rule,
            tints,
            Dots(*marks, 5 if len(centres) < 200 else 2),
        ),
        Chart(Scale("ε", (0, 1.04)), Scale("rules", (0.5, 1e8), log=True), counts, "Size"),
    )
    numbers = (
        Number("cover", len(centres), "rules in the cover", "risk"),
        Number("patterns", len(patterns), "patterns in all"),
        Number("distance", math.sqrt(len(apart) / patterns.n), "to your stand-in", 4),
        Number("haussler", bound, "Haussler's bound", "muted"),
    )
    reading = (
        f"Each half-plane differs on at most {seen.level(epsilon)} of the {patterns.n} points "
        f"from one of these {counted(len(centres), 'rule')}. They were picked greedily, so "
        "their number is between N(ε) and N(ε/2). A constant rule has no line to draw."
    )
    return Outcome(charts, numbers, reading)


def generic_chain(seen: SeenClass, rule: HalfPlane, bet: float) -> Outcome:
    (yours, line), partitions = _yours(seen, rule), seen.partitions
    links = covering.chain_links(partitions, yours, bet)
    costs = links.sum(axis=0)
    even = float(covering.chain_links(partitions, yours, 0)[:, 0].sum())
    area = covering.entropy_area(seen.sizes, 0).item()
    # The more of its cells a rule shares with yours, the cheaper its chain.
    shared = floats((partitions == partitions[:, yours, None]).sum(axis=0))
    cells = (np.unique(partitions[0], return_inverse=True)[1] % 10)[seen.map]
    nested = np.where(shared > 0, shared, np.nan)[seen.map]
    colours: tuple[Colour, ...] = (0, 4, "bayes")
    chain = [
        Curve(*fan(seen.patterns.weights([row[yours]])), width=2.6, colour=colour, name=f"j = {j}")
        for j, (row, colour) in enumerate(zip(partitions[:-1], colours, strict=False), 1)
    ]
    levels = floats(range(len(links) + 1)) + 0.5
    names = tuple((float(j), f"{j}" + "+" * (j == len(links))) for j in range(1, len(levels)))
    dearest = Dots(levels[:-1] + 0.5, links[:, costs.argmax()], 11, colour="error", name="dearest")
    terms = (Bars(levels, 0 * links[:, 0], links[:, yours], colour="bound", name="yours"), dearest)
    charts = (
        _map(
            "The cells of diameter ½",
            rule,
            Regions(cells, _MAP, 0.6),
            Heat(nested, _MAP, (-1, len(links)), colour="risk", name="your nested cells"),
        ),
        plane("Your rule's chain", (*chain, line, seen.points())),
        Chart(
            Scale("level j", ticks=names),
            Scale("", (0, max(1.6, 1.1 * links.max()))),
            terms,
            "Terms of the sum",
        ),
    )
    scaled = seen.rademacher * math.sqrt(seen.patterns.n)
    numbers = (
        Number("functional", costs.max(), "the supremum", "error"),
        Number("yours", costs[yours], "the sum for your rule", "risk"),
        Number("integral", area, "Dudley's integral", "muted"),
        Number("even", even, "with even priors"),
        Number("scaled_average", 2 * scaled),
        Number("scaled_rademacher", scaled),  # for the values 0 and 1, as saved lessons read it
    )
    reading = (
        f"With even priors every rule pays {format_number(even)}. That is a sum over the scales, "
        f"of the same order as Dudley's integral, {format_number(area)}, but not equal to it. Your "
        f"bet makes it {format_number(costs[yours])} for your rule, but the bound uses the largest "
        f"sum, {format_number(costs.max())}."
    )
    return Outcome(charts, numbers, reading)
