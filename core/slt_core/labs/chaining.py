"""An infinite class is nearly a small one, at every scale at once."""

import math
from collections.abc import Iterator
from typing import Annotated

import numpy as np
from pydantic import Field

from slt_core.arrays import floats
from slt_core.figure import (
    Band,
    Bars,
    Chart,
    Colour,
    Curve,
    Dots,
    Guide,
    Heat,
    Layer,
    Regions,
    Scale,
)
from slt_core.labs import chaining_ghosts as ghosts
from slt_core.labs.base import Changes, Context, Lab, Number, Outcome, View, view_setting
from slt_core.labs.chaining_class import SeenClass
from slt_core.labs.comparison import comparison
from slt_core.labs.drawing import dot, fan, knob, plane
from slt_core.labs.inputs import data_setting, delta_setting, points_of
from slt_core.labs.recall import key_of, recalled
from slt_core.points import Points
from slt_core.spec import choice, number
from slt_core.theory import covering
from slt_core.theory.covering import MOST_POINTS, REACH, Patterns
from slt_core.wording import counted, figure

_SOURCE = "Bousquet, lecture 1"
_VIEWS = {
    "cover": View(
        "A cover",
        ("data", "n", "epsilon", "seed"),
        "Covering numbers",
        "Two rules are near if they differ on few of the points. N(ε) rules come within ε of "
        "all the others, however large n is:",
        (
            r"d(f,g)^2=\frac{1}{n}\sum_i(f(x_i)-g(x_i))^2",
            r"N(\varepsilon)\leq e(V+1)(2e/\varepsilon^2)^V",
        ),
        _SOURCE + "; the bound is Haussler's",
        "Drag ε along the curve, and your rule about the map.",
    ),
    "dudley": View(
        "Dudley's integral",
        ("data", "n", "start", "seed"),
        "Chaining",
        "Reach each rule through ever finer covers. A step of size u costs only u·√(ln N(u)), "
        "and the steps below a can be left out:",
        (r"\mathrm{Rad}\leq 4a+\frac{12}{\sqrt{n}}\int_a^1\sqrt{\ln N(u)}\,du",),
        _SOURCE + " (Dudley)",
        "Drag the knob to choose where the integral starts. N(u) is the size of a greedy cover.",
    ),
    "generic": View(
        "Generic chaining",
        ("data", "n", "bet", "seed"),
        "Generic chaining",
        "Split the class into nested cells of diameter ½, ¼, …, with a prior on each level. Up "
        "to a constant, √n·Rad is at most:",
        (r"\sup_f\,\sum_j 2^{-j}\sqrt{\ln\frac{1}{\pi_j(A_j(f))}}",),
        _SOURCE + " (Talagrand)",
        "Drag your rule about the map, and bet on its cells.",
    ),
    "ghost": View(
        "A double sample",
        ("data", "family", "pairs", "levels", "delta", "seed"),
        "Transductive priors",
        "On a sample and its ghost the class has a finite set S of patterns. A prior may be even "
        "on them. With probability 1 − δ, every rule has:",
        (r"\hat{R}_{\mathrm{ghost}}-\hat{R}\leq\sqrt{\frac{2\ln(|S|/\delta)}{n}}",),
        _SOURCE + "; the constant is Hoeffding's",
        "Drag the knob to move n. Γ is the worst case, which a fine grid reaches.",
    ),
}
_MAP = (0.0, 360.0, -REACH, REACH)
_Angle = Annotated[float, Field(ge=0, le=360)]
_Offset = Annotated[float, Field(ge=-REACH, le=REACH)]


class Chaining(Lab):
    name = "chaining"
    title = "Covers and chaining"
    question = "How few rules can stand in for a whole class?"
    views = _VIEWS

    view: str = view_setting(_VIEWS)
    data: str = data_setting("checkerboard")
    family: str = choice(
        "half_planes", "Rules", "The class whose patterns are counted.", ghosts.FAMILIES
    )
    n: int = number(40, "Points n", "They decide which rules are near.", (2, MOST_POINTS))
    pairs: int = number(20, "Points n", "In the sample, and in its ghost.", (1, MOST_POINTS // 2))
    levels: int = number(
        10,
        "Values per axis",
        "The points are rounded to a grid. A coarse one allows fewer patterns.",
        (2, 1000),
        log=True,
    )
    epsilon: float = number(0.45, "Radius ε", "Near rules differ on a share ε² at most.", (0.05, 1))
    start: float = number(0.2, "Finest scale a", "Where the integral starts.", (0, 1))
    bet: float = number(
        0.3, "Bet on your rule", "Each prior's extra weight on its cell.", (0, 0.99)
    )
    delta: float = delta_setting()
    rule: tuple[_Angle, _Offset] = (60.0, 0.2)

    def moved(self, key: str, index: int, x: float, y: float) -> Changes:
        if key == "rule":
            return {key: (round(min(max(x, 0), 360), 1), round(min(max(y, -REACH), REACH), 3))}
        return self.slid(key, x)

    def _class(self, context: Context) -> SeenClass:
        points = points_of(self.data, self.n, self.seed, context)
        key = self.name, key_of(points), self.seed
        return recalled(key, lambda: SeenClass(Patterns.on(points.xy), self.seed))

    def _yours(self, seen: SeenClass) -> tuple[int, Curve]:
        angle, offset = math.radians(self.rule[0]), self.rule[1]
        line = fan(floats([[math.cos(angle), math.sin(angle), -offset]]))
        pattern = int(seen.patterns.find([angle], [offset])[0, 0])
        return pattern, Curve(*line, width=3.4, name="your rule")

    def _map(self, title: str, *layers: Layer) -> Chart:
        quarters = tuple((float(angle), f"{angle}°") for angle in range(0, 361, 90))
        scales = Scale("angle", _MAP[:2], ticks=quarters), Scale("offset", _MAP[2:])
        return Chart(
            *scales, (*layers, dot(*self.rule, size=9), knob("rule", *self.rule, "xy")), title
        )

    def show_cover(self, context: Context) -> Iterator[Outcome]:
        seen, epsilon = self._class(context), self.epsilon
        patterns, owners = seen.patterns, seen.covers[seen.level(epsilon)]
        (yours, line), centres = self._yours(seen), seen.centres(epsilon)
        apart = patterns.xy[patterns.values[yours] != patterns.values[owners[yours]]]
        picture = (
            seen.lines(epsilon),
            Curve(
                *fan(patterns.weights([owners[yours]])), width=3.4, colour=4, name="its stand-in"
            ),
            line,
            seen.points(),
            Dots(apart[:, 0], apart[:, 1], 13, colour="error", name="they differ"),
        )
        cells = centres.searchsorted(owners)[seen.map]
        tints = Regions(cells % 10, _MAP, 1 - 0.25 * (cells // 10 % 3))
        marks = np.degrees(patterns.angles[centres]), patterns.offsets[centres]
        radii, bound = np.linspace(0.05, 1, 60), covering.haussler(3, epsilon).item()
        counts = (
            Curve(radii, covering.haussler(3, radii), width=2.6, colour="muted", name="Haussler"),
            Curve(*seen.staircase(), width=3, colour="risk", name="found"),
            knob("epsilon", epsilon, len(centres)),
        )
        charts = (
            plane("A cover of the half-planes", picture),
            self._map(
                "Each half-plane, by stand-in", tints, Dots(*marks, 5 if len(centres) < 200 else 2)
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
        yield Outcome(charts, numbers, reading)

    def show_dudley(self, context: Context) -> Iterator[Outcome]:
        seen, start = self._class(context), self.start
        (radii, sizes), n, starts = seen.staircase(), seen.patterns.n, np.linspace(0, 1, 101)
        heights, area = np.sqrt(np.log(sizes)), covering.entropy_area(seen.sizes, start).item()
        bounds, bound = (
            covering.dudley(seen.sizes, starts),
            covering.dudley(seen.sizes, start).item(),
        )
        finite = math.sqrt(math.log(len(seen.patterns)) / (2 * n))
        curve = (
            Band(np.maximum(radii, start), 0 * radii, heights, colour="risk", name="the integral"),
            Guide(heights[0], upright=False, dashed=True, colour=4, name="no cover: all patterns"),
            Curve(radii, heights, width=3, colour="risk", name="√(ln N(u))"),
            Guide(start, dashed=True, colour="muted"),
            knob("start", start, 0.5),
        )
        charts = (
            Chart(Scale("scale u", (-0.03, 1.03)), Scale("", (0, 3.1)), curve, "Metric entropy"),
            plane("The cover at scale a", (seen.lines(start), seen.points())),
            comparison(
                "The average and its bounds",
                [
                    ("measured", seen.rademacher, "ink"),
                    ("finite class", finite, 4),
                    ("integral/√n", area / math.sqrt(n), "bound"),
                    ("Dudley", bound, "risk"),
                ],
            ),
        )
        numbers = (
            Number("rademacher", seen.rademacher, "Rademacher average"),
            Number("integral", area, "the integral", "muted"),
            Number("dudley", bound, "Dudley's bound", "risk"),
            Number("finite_class", finite, "finite-class bound", 4),
            Number("best_dudley", bounds.min()),
        )
        reading = (
            "With more points the left end of the curve rises as √(ln n), but the area under it "
            "stays bounded: chaining removes the ln n. Its constant 12 makes it far the weaker "
            f"bound on {counted(n, 'point')}, where no a gets it below {figure(bounds.min())}."
        )
        yield Outcome(charts, numbers, reading)

    def show_generic(self, context: Context) -> Iterator[Outcome]:
        seen = self._class(context)
        (yours, line), partitions = self._yours(seen), seen.partitions
        links = covering.chain_links(partitions, yours, self.bet)
        costs, even = (
            links.sum(axis=0),
            float(covering.chain_links(partitions, yours, 0)[:, 0].sum()),
        )
        area = covering.entropy_area(seen.sizes, 0).item()
        # The more of its cells a rule shares with yours, the cheaper its chain.
        shared = floats((partitions == partitions[:, yours, None]).sum(axis=0))
        cells = np.unique(partitions[0], return_inverse=True)[1][seen.map]
        nested = np.where(shared > 0, shared, np.nan)[seen.map]
        colours: tuple[Colour, ...] = (0, 4, "bayes")
        chain = [
            Curve(
                *fan(seen.patterns.weights([row[yours]])), width=2.6, colour=colour, name=f"j = {j}"
            )
            for j, (row, colour) in enumerate(zip(partitions[:-1], colours, strict=False), 1)
        ]
        levels = floats(range(len(links) + 1)) + 0.5
        names = tuple((float(j), f"{j}" + "+" * (j == len(links))) for j in range(1, len(levels)))
        dearest = Dots(
            levels[:-1] + 0.5, links[:, costs.argmax()], 11, colour="error", name="dearest"
        )
        terms = (
            Bars(levels, 0 * links[:, 0], links[:, yours], colour="bound", name="yours"),
            dearest,
        )
        charts = (
            self._map(
                "The cells of diameter ½",
                Regions(cells % 10, _MAP, 0.6),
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
            Number("scaled_rademacher", scaled, "√n·Rad"),
            Number("even", even),
        )
        reading = (
            f"With even priors every rule pays {figure(even)}, which is Dudley's integral up to a "
            f"constant. Your bet makes it {figure(costs[yours])} for your rule and up to "
            f"{figure(costs.max())} for others. Uneven priors pay off for a class that is denser "
            "in some parts."
        )
        yield Outcome(charts, numbers, reading)

    def show_ghost(self, context: Context) -> Iterator[Outcome]:
        points = points_of(self.data, MOST_POINTS, self.seed, context)
        cells = np.floor((points.xy + 1) / 2 * self.levels).clip(0, self.levels - 1)
        points = Points((2 * cells + 1) / self.levels - 1, points.labels)
        yield ghosts.outcome(points, self.family, self.pairs, self.delta, self.seed)
