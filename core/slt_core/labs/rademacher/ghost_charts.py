"""This module draws the view `rademacher/ghost`: pairs of points, and their terms in the gap."""

from dataclasses import dataclass

import numpy as np

from slt_core.common.arrays import Floats, Ints, floats
from slt_core.common.formatting import counted, format_number
from slt_core.figure import Chart, Colour, Curve, Dots, Layer, Scale, Shapes
from slt_core.labs.drawing import board, buttons, strokes, text, texts

MOST_ROWS = 8
_LEFTS, _WIDTH, _BETWEEN = floats([3, 38]), 26.0, 33.5
_SIGN, _GHOST, _POINT, _TERM = 70.0, 79.0, 87.0, 96.5
"""The columns of the picture, in hundredths of its width."""


@dataclass(frozen=True, eq=False)
class ShownDraw:
    """This record holds the draw on show. Its arrays have the points' row, then the ghosts'."""

    x: Floats
    labels: Floats
    losses: Floats
    thetas: Floats
    """The cut that is drawn on each side."""
    signs: Floats


def signed(value: float) -> str:
    return ("+" if value > 0 else "") + format_number(value)


def pairs_chart(draw: ShownDraw, move: str, *, swappable: bool) -> Chart:
    """Returns the main picture: a row for each of the first pairs, and the sum over them all."""
    n = len(draw.signs)
    rows = -np.arange(min(n, MOST_ROWS), dtype=float)
    swapped = (draw.signs < 0) & (move == "swap")
    sides = (np.arange(2)[:, None] ^ swapped).astype(int)
    layers = [
        *_backdrop(draw, rows, move),
        *_points(draw, sides, rows),
        *(_halves(draw, rows) if move == "split" else _terms(draw, rows, move)),
        texts(1.2, rows, [str(k + 1) for k in range(len(rows))], "muted", 12),
    ]
    for side, title in enumerate(("Sample side", "Ghost side")):
        errors = counted(int(draw.losses[sides == side].sum()), "error")
        layers += [
            text(_LEFTS[side], 1.05, title, bold=True, align="left"),
            text(_LEFTS[side] + _WIDTH, 1.05, errors, "error", bold=True, align="right"),
        ]
    if move == "swap":
        key = "swaps" if swappable else ""
        layers += buttons(key, _BETWEEN, rows, ["↔"] * len(rows), swapped[: len(rows)], "bayes")
    title = "Each point has a ghost"
    if n > len(rows):
        title = f"The first {len(rows)} pairs; the counts and the gap are of all {n}"
    return board(title, layers, (0, 100), (-len(rows) - 0.65, 1.6))


def _place(x: Floats, sides: Ints) -> Floats:
    return floats(_LEFTS[sides] + _WIDTH * (0.5 + 0.44 * x))


def _backdrop(draw: ShownDraw, rows: Floats, move: str) -> list[Layer]:
    """Returns each side's two regions, and the cut between them."""
    cuts, low = _place(draw.thetas, np.arange(2)), rows[-1] - 0.5
    layers: list[Layer] = []
    for label, ends in enumerate((_LEFTS, _LEFTS + _WIDTH)):
        across = np.column_stack([ends, ends, cuts, cuts]).repeat(len(rows), axis=0)
        up = np.tile(rows[:, None] + [-0.46, 0.46, 0.46, -0.46], (2, 1))
        says = ("says −1", "says +1")[label]
        layers += [
            Shapes(*strokes(across, up), 0.13, colour=label),
            texts(ends, low - 0.55, [says] * 2, "muted", 12, align="right" if label else "left"),
        ]
    line = strokes(cuts[:, None], [low - 0.1, 0.55])
    name = "each side's own rule" if move == "split" else "rule with the largest gap"
    return [*layers, Curve(*line, width=2.4, name=name)]


def _points(draw: ShownDraw, sides: Ints, rows: Floats) -> list[Layer]:
    shown = slice(len(rows))
    x, y = _place(draw.x, sides)[:, shown], np.tile(rows, (2, 1))
    layers: list[Layer] = []
    for label, name in enumerate(("label −1", "label +1")):
        real, ghosts = (draw.labels[:, shown] > 0) == label
        layers.insert(label, Dots(x[0, real], rows[real], 11, "point", colour=label, name=name))
        layers.append(Dots(x[1, ghosts], rows[ghosts], 13, "hollow", colour=label, name="ghost"))
    wrong = draw.losses[:, shown] > 0
    # A cross hides no point, and stays on the same side of the cut as its point.
    beside = x + np.where(draw.x[:, shown] > draw.thetas[sides][:, shown], 2.2, -2.2)
    return [*layers, Dots(beside[wrong], y[wrong], 10, "error", name="error")]


def _terms(draw: ShownDraw, rows: Floats, move: str) -> list[Layer]:
    """Returns the sum written out: σ × (the ghost's loss − the point's) for each pair."""
    shown, terms = slice(len(rows)), draw.signs * (draw.losses[1] - draw.losses[0])
    columns: list[tuple[float, str, list[str], Colour]] = [
        (_GHOST, "ghost", [format_number(v) for v in draw.losses[1, shown]], "holdout"),
        (_POINT, "point", [format_number(v) for v in draw.losses[0, shown]], "ink"),
    ]
    between = {(_GHOST + _POINT) / 2: "−", 92.0: "="}
    if move != "ghost":
        columns.append((_SIGN, "sign", [signed(v) for v in draw.signs[shown]], "bayes"))
        between |= {74.5: "× (", 92.0: ") ="}
    layers: list[Layer] = []
    for x, title, values, colour in columns:
        layers += [text(x, 1.05, title, colour, 12), texts(x, rows, values, colour, 12, box="tint")]
    places, heights = np.meshgrid(list(between), rows)
    total = f"{format_number(terms.sum())}/{len(terms)}"
    return [
        *layers,
        texts(places.ravel(), heights.ravel(), [*between.values()] * len(rows), "muted", 12),
        texts(_TERM, [1.05, *rows], ["term", *map(signed, terms[shown])], "risk", 12, bold=True),
        text(
            84,
            rows[-1] - 1.1,
            f"gap = {total}",
            "risk",
            bold=True,
            box="tint",
        ),
    ]


def _halves(draw: ShownDraw, rows: Floats) -> list[Layer]:
    """Returns the signs between the two sides, and a sum of its own for each side."""
    shown, n, foot = slice(len(rows)), len(draw.signs), rows[-1] - 1.1
    layers: list[Layer] = [
        text(_BETWEEN, 1.05, "sign", "bayes", 12),
        texts(_BETWEEN, rows, [signed(v) for v in draw.signs[shown]], "bayes", 12, box="tint"),
    ]
    halves: tuple[tuple[float, str, Floats, Colour], ...] = (
        (72.0, "−sign × point", -draw.signs * draw.losses[0], "ink"),
        (86.0, "sign × ghost", draw.signs * draw.losses[1], "holdout"),
    )
    for (x, title, terms, colour), losses in zip(halves, draw.losses, strict=True):
        wrong = losses[shown] > 0
        counted_terms = [signed(v) for v in terms[shown][wrong]]
        layers += [
            text(x, 1.05, title, colour, 12),
            texts(x, rows[wrong], counted_terms, colour, 12, box="tint"),
            texts(x, rows[~wrong], ["0"] * int((~wrong).sum()), "muted", 12),
            text(x, foot, f"{format_number(round(terms.sum()))}/{n}", colour, bold=True),
        ]
    total = format_number(round(sum(terms.sum() for _, _, terms, _ in halves)))
    return [
        *layers,
        texts([79, 90.5], foot, ["+", "="], "muted"),
        text(95.5, foot + 1.1, "split sum", "risk", 12, bold=True),
        text(95.5, foot, f"{total}/{n}", "risk", bold=True, box="tint"),
    ]


def gap_bins(n: int) -> tuple[Scale, Floats]:
    """Returns the axis and the edges of the gaps' histogram. Gaps come in steps of 1/n."""
    most = min(n, int(np.ceil(3 * np.sqrt(n))))
    step = int(np.ceil(most / 24))
    edges = (np.arange(0, most + step + 1, step) - 0.5) / n
    shown = range(0, most + 1, 1 + n // 6)
    ticks = tuple((k / n, f"{k}/{n}" if k else "0") for k in shown) if n <= 12 else None
    return Scale("gap", (edges[0], edges[-1]), ticks=ticks), edges
