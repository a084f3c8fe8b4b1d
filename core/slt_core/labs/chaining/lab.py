"""This lab shows how a few rules can stand in for an infinite class, at every scale at once."""

import math
from collections.abc import Iterator
from typing import Annotated

import numpy as np
from pydantic import Field

from slt_core.common.formatting import counted, format_number
from slt_core.data.points import Points
from slt_core.figure import (
    Band,
    Chart,
    Curve,
    Guide,
    Scale,
)
from slt_core.labs.base import (
    Changes,
    Context,
    Lab,
    Number,
    Outcome,
    View,
    view_setting,
    within,
)
from slt_core.labs.chaining import ghost_sample as ghosts
from slt_core.labs.chaining.half_planes import SeenClass
from slt_core.labs.chaining.maps import cover, generic_chain
from slt_core.labs.comparison import comparison
from slt_core.labs.drawing import knob, plane
from slt_core.labs.inputs import data_setting, delta_setting, points_of
from slt_core.labs.recall import key_of, recalled
from slt_core.spec import choice, number
from slt_core.theory import covering
from slt_core.theory.covering import MOST_POINTS, REACH, Patterns

_SOURCE = "Bousquet, lecture 1"
_VIEWS = {
    "cover": View(
        "A cover",
        ("data", "n", "epsilon", "seed"),
        "Covering numbers",
        "Two rules are near if they differ on few of the points. N(ε) rules come within ε of "
        "all the others. For VC dimension V, however large n is:",
        (
            r"d(f,g)^2=\frac{1}{n}\,|\{i : f(x_i)\neq g(x_i)\}|",
            r"N(\varepsilon)\leq e(V+1)(2e/\varepsilon^2)^V",
        ),
        _SOURCE + "; the bound is Haussler's",
        "Drag ε along the curve, and your rule about the map.",
        results={"haussler": ("curve.Haussler",)},
    ),
    "dudley": View(
        "Dudley's integral",
        ("data", "n", "start", "seed"),
        "Chaining",
        "Reach each rule through ever finer covers. A step of size u costs only u·√(ln N(u)), "
        "and those below a can be left out. For rules with values ±1:",
        (r"\mathrm{Rad}\leq 8a+\frac{24}{\sqrt{n}}\int_a^1\sqrt{\ln N(u)}\,du",),
        _SOURCE + " (Dudley)",
        "Drag the knob to choose where the integral starts. N(u) is the size of a greedy cover.",
        results={
            "average": ("chart.The average and its bounds",),
            "dudley_bound": ("chart.The average and its bounds",),
            "finite_class_bound": (
                "curve.no cover: all patterns",
                "chart.The average and its bounds",
            ),
        },
    ),
    "generic": View(
        "Generic chaining",
        ("data", "n", "bet", "seed"),
        "Generic chaining",
        "Split the class into nested cells of diameter ½, ¼, …, with a prior π on each level. A "
        "is the cell of f. Then √n·Rad is at most a constant times:",
        (r"\sup_f\,\sum_j 2^{-j}\sqrt{\ln\frac{1}{\pi_j(A_j(f))}}",),
        _SOURCE + " (Talagrand)",
        "Drag your rule about the map, and bet on its cells.",
        results={"functional": ("curve.dearest",), "integral": (), "even": ()},
    ),
    "ghost": View(
        "A double sample",
        ("data", "family", "pairs", "levels", "delta", "seed"),
        "Transductive priors",
        "On a sample and its ghost the class has a finite set S of patterns. A union bound over "
        "S is enough. With probability 1 − δ, every rule has:",
        (r"\hat{R}_{\mathrm{ghost}}-\hat{R}\leq\sqrt{\frac{2\ln(|S|/\delta)}{n}}",),
        _SOURCE + "; the constant is Hoeffding's",
        "Drag the knob to move n. Γ is the worst case, which a fine grid reaches.",
        results={"growth": ("curve.ln Γ(2n)",), "bound": ("curve.bound",)},
    ),
}
_Angle = Annotated[float, Field(ge=0, le=360)]
_Offset = Annotated[float, Field(ge=-REACH, le=REACH)]


class ChainingLab(Lab):
    """This lab covers the class of half-planes, and chains the covers into a bound.

    A cover of radius ε is a set of rules that comes within ε of every rule of the class. Chaining
    approaches each rule through ever finer covers.
    """

    name = "chaining"
    title = "Covers and chaining"
    synonyms = "metric entropy", "ε-nets"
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
            return {key: (within(x, 0, 360, 1), within(y, -REACH, REACH, 3))}
        return self.slid(key, x)

    def _class(self, context: Context) -> SeenClass:
        points = points_of(self.data, self.n, self.seed, context)
        key = self.name, key_of(points), self.seed
        return recalled(key, lambda: SeenClass(Patterns.on(points.xy), self.seed))

    def show_cover(self, context: Context) -> Iterator[Outcome]:
        yield cover(self._class(context), self.rule, self.epsilon)

    def show_dudley(self, context: Context) -> Iterator[Outcome]:
        seen, start = self._class(context), self.start
        (radii, sizes), n, starts = seen.staircase(), seen.patterns.n, np.linspace(0, 1, 101)
        heights, area = np.sqrt(np.log(sizes)), covering.entropy_area(seen.sizes, start).item()
        bounds = covering.dudley(seen.sizes, starts)
        bound = covering.dudley(seen.sizes, start).item()
        finite = math.sqrt(math.log(len(seen.patterns)) / (2 * n))
        # Those are for the values 0 and 1. Everywhere else rules take ±1, which doubles them.
        average, dudley, least, counting = (
            2 * each for each in (seen.rademacher, bound, float(bounds.min()), finite)
        )
        curve = (
            Band(np.maximum(radii, start), 0 * radii, heights, colour="risk", name="the integral"),
            Guide(heights[0], vertical=False, dashed=True, colour=4, name="no cover: all patterns"),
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
                    ("measured", average, "ink"),
                    ("finite class", counting, 4),
                    ("Dudley", dudley, "risk"),
                ],
            ),
        )
        numbers = (
            Number("average", average, "Rademacher average"),
            Number("integral", area, "the integral", "muted"),
            Number("dudley_bound", dudley, "Dudley's bound", "risk"),
            Number("finite_class_bound", counting, "finite-class bound", 4),
            Number("best_dudley_bound", least),
            # Saved lessons may read these, which are for the values 0 and 1.
            Number("rademacher", seen.rademacher),
            Number("dudley", bound),
            Number("finite_class", finite),
            Number("best_dudley", bounds.min()),
        )
        reading = (
            "With more points the left end of the curve rises as √(ln n), but the area under it "
            "stays bounded: chaining removes the ln n. Its constant 24 makes it far the weaker "
            f"bound on {counted(n, 'point')}, where no a gets it below {format_number(least)}."
        )
        yield Outcome(charts, numbers, reading)

    def show_generic(self, context: Context) -> Iterator[Outcome]:
        yield generic_chain(self._class(context), self.rule, self.bet)

    def show_ghost(self, context: Context) -> Iterator[Outcome]:
        points = points_of(self.data, MOST_POINTS, self.seed, context)
        cells = np.floor((points.xy + 1) / 2 * self.levels).clip(0, self.levels - 1)
        points = Points((2 * cells + 1) / self.levels - 1, points.labels)
        yield ghosts.outcome(points, self.family, self.pairs, self.delta, self.seed)
