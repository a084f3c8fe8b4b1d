"""This module computes the neighbours lab's view of Stone's lemma.

The lemma limits how many points can have one given point among their k nearest neighbours.
"""

import numpy as np

from slt_core.common.arrays import Floats, Mask, floats
from slt_core.figure import Chart, Curve, Dots, Guide, Handles, Layer, Scale, Shapes
from slt_core.labs.base import Number, Outcome
from slt_core.labs.drawing import bars, dot, plane, strokes, texts
from slt_core.labs.neighbours.text import cones_reading
from slt_core.theory.neighbours.cones import (
    CONES,
    cone_numbers,
    most_votes,
    nearest_in_cones,
    neighbours_of,
)

_NAMES = "ABCDEF"


def _asked(xy: Floats, tip: Floats, ringed: Mask, asked: int | None) -> int:
    """Returns the point that the user clicked, or else the nearest that has no ring."""
    if asked is not None and asked < len(xy):
        return asked
    return int(np.where(ringed, np.inf, np.hypot(*(xy - tip).T)).argmin())


def _rivals(point: Floats, tip: Floats, nearer: Floats) -> list[Layer]:
    """Draws the disc round a point that reaches the tip, and joins it to its `nearer` choices."""
    rim = np.hypot(*(point - tip)) * np.exp(2j * np.pi * np.linspace(0, 1, 91))
    x, y = point[0] + rim.real, point[1] + rim.imag
    lines = np.stack([nearer, np.broadcast_to(point, nearer.shape)], axis=1)
    return [
        Shapes(x, y, 0.12, colour="bayes"),
        Curve(x, y, width=1.5, colour="bayes", measure="as far as the tip"),
        Curve(*strokes(lines[..., 0], lines[..., 1]), colour="bayes", name="closer than the tip"),
    ]


def _counts_chart(tip: Floats, fans: Floats, k: int) -> Chart:
    """Counts the points that choose the tip, cone by cone."""
    counts = np.bincount(cone_numbers(tip, fans), minlength=CONES)
    layers = (
        bars(np.arange(CONES + 1) + 0.5, counts, 4),
        Guide(k, vertical=False, colour="risk", name="at most k in each"),
    )
    top = max(k, int(counts.max())) + 1
    across = Scale(
        "cone", (0.4, CONES + 0.6), ticks=tuple((i + 1.0, _NAMES[i]) for i in range(CONES))
    )
    whole = tuple((float(i), str(i)) for i in range(0, top + 1, 1 + top // 5))
    up = Scale("choose the tip", (0, top), ticks=whole)
    return Chart(across, up, layers, "Six cones, k from each")


def _votes_chart(shares: Floats, bad: int) -> Chart:
    """Draws the share of the votes that the worst choice of misleading points would spoil."""
    across = np.linspace(0, 100, len(shares))
    layers = (
        Curve(floats([0, 100 / CONES]), floats([0, 100]), True, colour="risk", name="limit 6b"),
        Curve(across, 100 * shares, width=2.6, colour=4, name="at worst, here"),
        dot(across[bad], 100 * shares[bad], 4),
    )
    scales = (
        Scale("misleading points b, in %", (0, max(25, 1.1 * across[bad]))),
        Scale("spoilt votes, in %", (0, 100)),
    )
    return Chart(*scales, layers, "Few points spoil few votes")


def cones_outcome(xy: Floats, tip: Floats, k: int, asked: int | None) -> Outcome:
    chosen = neighbours_of(np.vstack([xy, tip]), k)
    degrees = np.bincount(chosen.ravel(), minlength=len(xy) + 1)
    ringed = nearest_in_cones(tip, xy, k)
    fans, able = xy[(chosen[:-1] == len(xy)).any(axis=1)], xy[ringed]
    angles = np.arange(CONES + 1) * 2 * np.pi / CONES
    rim = tip + 4 * np.column_stack([np.cos(angles), np.sin(angles)])
    wedges = np.array([[tip, rim[i], rim[i + 1]] for i in range(0, CONES, 2)])
    spokes = np.stack([fans, np.broadcast_to(tip, fans.shape)], axis=1)
    asked = _asked(xy, tip, ringed, asked)
    chooses = len(xy) in chosen[asked]
    choices = xy[chosen[asked][chosen[asked] < len(xy)]]
    nearer = choices[np.hypot(*(choices - xy[asked]).T) <= np.hypot(*(tip - xy[asked]))]
    middles = np.column_stack([np.cos(angles + np.pi / CONES), np.sin(angles + np.pi / CONES)])[:-1]
    room = ((np.sign(middles) - tip) / middles).min(axis=1)  # from the tip to the picture's edge
    names = tip + 0.9 * room[:, None] * middles
    layers = (
        Shapes(*strokes(wedges[..., 0], wedges[..., 1]), 0.25, colour="bound"),
        Curve(
            *strokes(spokes[..., 0], spokes[..., 1]),
            width=2.4,
            colour=4,
            measure="choice of the tip",
        ),
        texts(names[:, 0], names[:, 1], _NAMES, "risk", 15, bold=True),
        *_rivals(xy[asked], tip, nearer),
        Dots(xy[:, 0], xy[:, 1], 8, colour="muted"),
        Dots(able[:, 0], able[:, 1], 8, "ring", name="k nearest in a cone"),
        Dots(fans[:, 0], fans[:, 1], 10, colour=4, name="chooses the tip"),
        dot(xy[asked, 0], xy[asked, 1], "bayes", size=12),
        dot(tip[0], tip[1], "risk"),
        Handles("asked", xy[:, 0], xy[:, 1], ""),
        Handles("tip", tip[:1], tip[1:]),
    )
    shares, bad = most_votes(degrees), max(len(degrees) // 20, 1)
    picture = plane("Who has the tip as a neighbour?", layers)
    charts = picture, _counts_chart(tip, fans, k), _votes_chart(shares, bad)
    numbers = (
        Number("chosen_by", len(fans), "choose the tip", 4, meaning="points that choose the tip"),
        Number("candidates", len(able), "ringed: k nearest in a cone"),
        Number("most_chosen", degrees.max(), meaning="most that choose any point"),
        Number("stone", CONES * k, "Stone's limit, 6k", "risk"),
    )
    reading = cones_reading(k, bad, len(degrees), shares[bad], chooses=chooses)
    repeated = len(np.unique(xy, axis=0)) < len(xy)
    return Outcome(
        charts,
        numbers,
        reading,
        "Some points coincide, and the lemma is about distinct ones." * repeated,
    )
