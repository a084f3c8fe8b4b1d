"""This module lets a view show one draw before a thousand.

A *draw* is one run of a view's random experiment. Draws are numbered, and each has a random stream
of its own, so the picture and the histogram follow from the lab's settings alone. The picture shows
the latest draw. The histogram holds those made since it was last cleared, and so never counts a
draw that was already on show when the user changed the experiment.
"""

import math
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, TypeVar

import numpy as np

from slt_core.common.arrays import Floats, Mask, floats
from slt_core.common.formatting import format_number
from slt_core.common.memo import Memo
from slt_core.figure import Band, Bars, Chart, Colour, Curve, Dots, Guide, Layer, Scale, round_step
from slt_core.labs.base import Context, Lab, Number
from slt_core.labs.drawing import bars, strokes, text
from slt_core.labs.recall import is_recalled, recalled

T = TypeVar("T")
Measure = Callable[[list[np.random.Generator]], Floats]
"""Makes one draw from each random stream, and returns an array with one row for each draw."""

_HEADROOM = 1.25
_measured = Memo[list[Floats]](size=8)


def draw_stream(lab: Lab, number: int | None = None) -> np.random.Generator:
    """Returns the random stream of a draw, which by default is the one on show."""
    number = lab.earlier_draws + lab.draws if number is None else number
    return np.random.default_rng([lab.seed, number, 1])


def measured_draws(
    lab: Lab, key: Hashable, measure: Measure, context: Context, at_once: int = 200
) -> Iterator[tuple[Floats, float]]:
    """Yields the rows of the draws in the histogram, ever more of them, with the progress.

    The key must name the experiment and hold all of its inputs, since rows are remembered.
    `at_once` draws should take no more than about 50 ms.
    """
    first = lab.earlier_draws + 1
    kept = _measured.get((key, lab.seed, first), lambda: [measure([draw_stream(lab, first)])])
    rows = kept[0]
    while len(rows) < lab.draws:
        context.checkpoint()
        numbers = range(first + len(rows), first + min(len(rows) + at_once, lab.draws))
        rows = kept[0] = np.concatenate([rows, measure([draw_stream(lab, k) for k in numbers])])
        if len(rows) < lab.draws:
            yield rows, len(rows) / lab.draws
    yield rows[: lab.draws], 1.0


def with_reference(
    stages: Iterator[tuple[Floats, float]],
    key: Hashable,
    compute: Callable[[], T],
    context: Context,
    *,
    quick: bool = False,
) -> Iterator[tuple[Floats, T | None, float]]:
    """Joins the stages of `measured_draws` to a result that does not depend on the user's draws.

    The result is remembered under the key. Unless it is `quick`, None stands in for it at first.
    """
    known = recalled(key, compute) if quick or is_recalled(key) else None
    for rows, progress in stages:
        yield rows, known, progress if known is not None else 0.9 * progress
    if known is None:
        context.checkpoint()
        yield rows, recalled(key, compute), 1.0


@dataclass(frozen=True, eq=False)
class Tally:
    """A tally holds the values that one quantity took in the draws, and in the draw on show."""

    name: str
    values: Floats
    latest: float
    colour: Colour = "risk"

    @property
    def mean(self) -> float | None:
        return float(self.values.mean()) if len(self.values) else None

    @property
    def standard_error(self) -> float | None:
        count = len(self.values)
        return float(self.values.std(ddof=1)) / math.sqrt(count) if count > 1 else None

    @property
    def mean_text(self) -> str:
        """The mean ± 2 standard errors, with as many decimals as the error justifies."""
        mean, error = self.mean, self.standard_error
        if mean is None or not error or error < 1e-9:
            return "–" if mean is None else format_number(mean)
        decimals = max(math.ceil(math.log10(1 / error)), 0)
        return f"{round(mean, decimals) + 0:.{decimals}f} ± {2 * error:.{decimals}f}".replace(
            "-", "−"
        )

    def numbers(self, key: str, label: str) -> tuple[Number, Number]:
        """Returns the mean as the tile `key`, and its standard error as `key_error`."""
        colour = "risk" if self.colour == "bound" else self.colour  # which is too pale for text
        return (
            Number(key, self.mean, label, colour, self.mean_text),
            Number(f"{key}_error", self.standard_error, meaning=f"standard error of the {label}"),
        )


def draws_chart(
    title: str,
    scale: Scale,
    edges: Floats,
    tallies: Sequence[Tally],
    over: Sequence[Layer] = (),
    *,
    law: Floats | None = None,
    marked: tuple[str, Mask] | None = None,
    mean_within: tuple[str, float, float] | None = None,
) -> Chart:
    """Returns the histograms of one or two tallies, side by side in each bin.

    The draw on show hangs above its value, and each mean lies under the bars with two standard
    errors to either side. Values beyond the edges count in the outer bins. `over` is for guides.

    The `law` gives each bin's exact chance, which is drawn behind the bars, and in red in the bins
    that are `marked`. `mean_within` names a range that a theorem promises for the true mean.
    """
    counts = [np.histogram(each.values.clip(edges[0], edges[-1]), edges)[0] for each in tallies]
    top = max(4, *(int(each.max()) for each in counts))
    layers: list[Layer] = []
    if law is not None:
        total = max(len(tallies[0].values), 10 * math.ceil(0.4 / law.max()))
        top = max(top, math.ceil(total * law.max()))
        layers += _law(total * law, edges, f"expected counts in {total:,} draws", marked)
    if mean_within:
        name, *ends = mean_within
        low, high = floats([-top, -top]), np.zeros(2)
        layers.append(Band(floats(ends), low, high, colour="bayes", name=name))
    margin = 0.22 if law is not None else 0.08 * (len(tallies) > 1)
    shares = np.linspace(margin, 1 - margin, len(tallies) + 1)
    for place, (tally, count) in enumerate(zip(tallies, counts, strict=True)):
        layers.append(_bars(tally, count, edges, shares[place : place + 2]))
        layers += _mean(tally, -top * (0.09 + 0.13 * place))
    for place, tally in enumerate(tallies, 1):
        layers += _latest(tally, np.max(counts, axis=0), edges, top, len(tallies) - place)
    if law is None and not len(tallies[0].values):
        taken = [each.value for each in over if isinstance(each, Guide) and each.vertical]
        x = _clearest_place(edges, [*taken, *(each.latest for each in tallies)])
        layers.append(text(x, 0.75 * top, "No draws yet", "muted", 12))
    step = round_step(max(top / 3.5, 1))
    ticks = tuple((float(k), format_number(k)) for k in np.arange(0, top + 0.5, step))
    up = Scale("draws", (-top * (0.06 + 0.13 * len(tallies)), _HEADROOM * top), ticks=ticks)
    note = "The dot is the latest draw. Under the bars is the mean ± 2 standard errors."
    return Chart(scale, up, (*layers, *over), title, note=note)


def above_bars(chart: Chart, share: float) -> float:
    """Returns the height in a `draws_chart` that is this share of its tallest bar's."""
    assert chart.y.limits
    return share * chart.y.limits[1] / _HEADROOM


def with_layers(chart: Chart, *layers: Layer) -> Chart:
    return replace(chart, layers=(*chart.layers, *layers))


def _clearest_place(edges: Floats, lines: list[float]) -> float:
    """Returns the middle of the widest stretch of the axis that none of the lines crosses."""
    stops = np.sort(np.clip([edges[0], *lines, edges[-1]], edges[0], edges[-1]))
    widest = int(np.diff(stops).argmax())
    return float(stops[widest : widest + 2].mean())


def _law(heights: Floats, edges: Floats, name: str, marked: tuple[str, Mask] | None) -> list[Layer]:
    layers: list[Layer] = [bars(edges, heights, "line", name)]
    return [*layers, bars(edges, heights * marked[1], "error", marked[0])] if marked else layers


def _bars(tally: Tally, counts: Floats, edges: Floats, shares: Floats) -> Bars:
    """Returns bars that span these shares of each bin."""
    sides = edges[:-1, None] + np.diff(edges)[:, None] * shares
    tops = np.column_stack([counts, 0 * counts]).ravel()[:-1].astype(float)
    return Bars(sides.ravel(), 0 * tops, tops, colour=tally.colour, name=tally.name)


def _latest(tally: Tally, counts: Floats, edges: Floats, top: float, later: int) -> list[Layer]:
    """Returns a mark for the draw on show, at its own value and above its bin.

    It is large enough to show round the marks of the `later` tallies, and the last is smaller than
    a knob, since it cannot be dragged.
    """
    own = int(np.clip(edges.searchsorted(tally.latest, "right") - 1, 0, len(counts) - 1))
    x, colour = float(np.clip(tally.latest, edges[0], edges[-1])), tally.colour
    shape: Literal["dot", "circle"] = "dot" if len(tally.values) else "circle"  # if not counted
    place, size = (floats([x]), floats([1.15 * top])), 8 + 6 * later
    return [
        Curve(*strokes([x, x], [counts[own], 1.1 * top]), "dotted", 1.5, colour=colour),
        Dots(*place, size, shape, colour=colour, name="this draw"),
    ]


def _mean(tally: Tally, height: float) -> list[Layer]:
    if tally.mean is None:
        return []
    reach, colour = 2 * (tally.standard_error or 0), tally.colour
    ends = floats([tally.mean + reach, tally.mean - reach])
    return [
        Curve(ends, floats([height, height]), width=2.5, colour=colour),
        Dots(floats([tally.mean]), floats([height]), 8, colour=colour, measure="mean"),
    ]
