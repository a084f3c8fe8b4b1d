"""This module draws the concentration lab's views of one test of one rule."""

from collections.abc import Mapping

import numpy as np

from slt_core.common.arrays import Floats, Ints, Mask, floats
from slt_core.common.formatting import counted
from slt_core.figure import Chart, Colour, Curve, Dots, Guide, Layer, Scale
from slt_core.labs.concentration.binomial_text import METHODS, START_N
from slt_core.labs.drawing import arrows, bars, diagram, knob, strokes, text, texts
from slt_core.labs.draws import Tally, above_bars, draws_chart, with_layers

BOUND_COLOURS: tuple[Colour, Colour] = (4, 0)
METHOD_COLOURS: dict[str, Colour] = {"normal": 4, "clopper_pearson": "risk", "hoeffding": 0}
RISKS = Scale("true risk p", (0.002, 1), log=True)
_FLOOR = 1e-5
_MOST_WRITTEN_ROWS = 22


def edges_of(counts: Ints) -> Floats:
    return floats(np.append(counts - 0.5, counts[-1] + 0.5))


def law_chart(law: Floats, counts: Ints, tally: Tally, p: float, t: float) -> Chart:
    """Returns the law of the test error with its tail in red, under the user's own tests."""
    n = len(law) - 1
    edges, in_tail = edges_of(counts) / n, counts <= n * (p - t) + 1e-9
    scale = Scale("test error", (min(edges[0], p - t), edges[-1]))
    title, marked = "Where a test's error lands", ("tail", in_tail)
    chart = draws_chart(title, scale, edges, [tally], law=law[counts], marked=marked)
    height = above_bars(chart, 1.04)
    return with_layers(
        chart,
        Guide(p, colour="bayes", name="p"),
        Guide(p - t, dashed=True, colour="error"),
        arrows([p, height], [p - t, height], "error"),
        text(p - t / 2, above_bars(chart, 1.08), "t", "error", 15, bold=True),
        knob("cutoff", p - t, above_bars(chart, 0.8)),
    )


def points_chart(wrong: Mask) -> Chart:
    """Returns the test on show, with a dot for each point."""
    n = len(wrong)
    across = 5 if n <= 20 else 10 if n <= 50 else int(np.ceil(np.sqrt(2 * n)))
    down = max(-(-n // across), across // 2)
    rows, columns = np.divmod(np.arange(n), across)
    x, y, size = columns + 0.5, down - 0.5 - rows, min(28, 220 / across)
    layers = (
        Dots(x[~wrong], y[~wrong], size, colour="line", name="right"),
        Dots(x[wrong], y[wrong], size, colour="error", name="error"),
    )
    return diagram(f"This test: {counted(int(wrong.sum()), 'error')}", layers, across, down)


def tail_chart(
    ts: Floats, exact: tuple[Floats, Floats], bounds: Mapping[str, Floats], t: float, at: float
) -> Chart:
    """Returns an exact tail and its bounds against t, with a knob at the height `at`."""
    colours = BOUND_COLOURS[-len(bounds) :]
    layers = (
        Curve(*exact, width=2.4, colour="error", name="Exact"),
        *(
            Curve(ts, values, colour=colour, name=name)
            for (name, values), colour in zip(bounds.items(), colours, strict=True)
        ),
        knob("t", t, max(at, _FLOOR)),
    )
    scales = Scale("deviation t", (0, ts[-1])), Scale("chance", (_FLOOR, 1), log=True)
    return Chart(*scales, layers, "The tail and its bounds")


def approximations_chart(
    counts: Ints, masses: Floats, bell: tuple[Floats, Floats], normal: Floats, poisson: Floats
) -> Chart:
    edges, size = edges_of(counts), 9 if len(counts) < 60 else 5
    layers = (
        bars(edges, masses, name="Binomial"),
        Curve(*bell, width=1.6, colour=0, name="Normal"),
        Dots(floats(counts), normal, size, colour=0, name="the bell's area at each count"),
        Dots(floats(counts), poisson, size, colour=4, name="Poisson"),
    )
    scale = Scale("errors S", (edges[0], edges[-1]), ticks=_whole_ticks(counts))
    return Chart(scale, Scale("chance"), layers, "The errors in a test of n points")


def route_chart(title: str, key: str, misfits: Curve, n: int) -> Chart:
    """Returns a limit's misfit on its route. For a smaller n, the knob waits at the start."""
    at = max(n, START_N)
    layers = misfits, knob(key, at, float(np.interp(at, misfits.x, misfits.y)))
    across = Scale("points n", (0.8 * misfits.x[0], 1.3 * misfits.x[-1]), log=True)
    return Chart(across, Scale("misfit", (0, 1.1 * float(misfits.y.max()))), layers, title)


def _whole_ticks(counts: Ints) -> tuple[tuple[float, str], ...] | None:
    return tuple((float(k), str(k)) for k in counts) if len(counts) <= 8 else None


def limits_chart(limits: Floats, law: Floats, counts: Ints, p: float, latest: int) -> Chart:
    """Returns a line from 0 to the upper limit for each likely number of errors."""
    left, rows, missed = 0.002, floats(counts), limits[counts] < p
    ends = np.column_stack([np.full(len(rows), left), limits[counts].clip(left * 1.03)])
    width = float(np.clip(110 / len(rows), 1, 5))
    kinds: dict[str, tuple[Mask, Colour]] = {
        "covers p": (~missed, "bound"),
        "misses": (missed, "error"),
    }
    layers: list[Layer] = []
    for name, (own, colour) in kinds.items():
        layers.append(
            Curve(*strokes(ends[own], rows[own, None]), width=width, colour=colour, name=name)
        )
        if len(rows) <= _MOST_WRITTEN_ROWS:
            chances = [f"{chance:.1%}" for chance in law[counts[own]]]
            ink: Colour = "error" if colour == "error" else "muted"
            layers.append(
                texts(
                    4.2,
                    rows[own],
                    chances,
                    ink,
                    12,
                    align="right",
                    box="tint" if len(rows) <= 18 else "",
                )
            )
    top = rows[-1] + max(1, 0.07 * len(rows))
    if len(rows) <= _MOST_WRITTEN_ROWS:
        layers.append(text(4.2, top - 0.2, "chance", "muted", 12, bold=True, align="right"))
    shown = floats([max(limits[latest], left)]), floats([latest])
    layers += [
        Guide(p, colour="bayes", name="p"),
        Dots(*shown, 12, colour="risk", name="this test's limit U"),
        knob("p", p, top - 0.2),
    ]
    ticks = tuple((risk, f"{risk:g}") for risk in (0.003, 0.01, 0.03, 0.1, 0.3, 1))
    across = Scale("risk, from 0 up to the limit", (left, 4.3), log=True, ticks=ticks)
    up = Scale("errors S in the test", (rows[0] - 0.6, top + 0.3), ticks=_whole_ticks(counts))
    return Chart(across, up, tuple(layers), "The limit after each possible result")


def results_chart(law: Floats, counts: Ints, missed: Mask, tally: Tally) -> Chart:
    edges = edges_of(counts)
    scale = Scale("errors S", (edges[0], edges[-1]), ticks=_whole_ticks(counts))
    return draws_chart(
        "Your tests", scale, edges, [tally], law=law[counts], marked=("miss", missed)
    )


def coverage_chart(risks: Floats, coverage: Floats, method: str, delta: float) -> Chart:
    """The last of the risks is the lab's own."""
    layers = (
        Curve(risks[:-1], coverage[:-1], colour=METHOD_COLOURS[method], name=METHODS[method]),
        Guide(1 - delta, vertical=False, dashed=True, name="1 − δ"),
        knob("p", risks[-1], coverage[-1]),
    )
    lowest = min(float(coverage.min()), 1 - 2 * delta)
    up = Scale("coverage", (lowest, 1 + 0.03 * (1 - lowest)))
    return Chart(RISKS, up, layers, "The chance of covering p")
