"""This module charts the limit of k-NN's risk for a fixed k, which needs no simulation."""

import numpy as np

from slt_core.common.arrays import Floats
from slt_core.figure import Band, Chart, Curve, Dots, Handles, Layer, Scale
from slt_core.labs.base import Number, Outcome
from slt_core.labs.drawing import dot
from slt_core.labs.neighbours.text import COVER_HART_READING
from slt_core.theory.neighbours.votes import knn_alpha


def vote_chart(k: int, *extra: Layer) -> Chart:
    etas = np.linspace(0, 1, 101)
    one = Curve(etas, knn_alpha(1, etas), dashed=True, colour=4, name="k = 1")
    layers = (
        Curve(etas, np.minimum(etas, 1 - etas), width=2.4, colour="bayes", name="Bayes"),
        *([one] if k > 1 else []),
        Curve(etas, knn_alpha(k, etas), width=3, colour="risk", name="your k"),
        *extra,
    )
    return Chart(
        Scale("η, the chance of +1", (0, 1)),
        Scale("chance of error", (0, 0.56)),
        layers,
        "The error of a vote",
    )


def cover_hart(etas: Floats, k: int) -> Outcome:
    r, parts = np.linspace(0, 0.5, 51), np.arange(1.0, len(etas) + 1)
    bayes = np.minimum(etas, 1 - etas).mean()
    one = knn_alpha(1, etas).mean()
    own = knn_alpha(k, etas).mean()
    lens = (
        Band(r, r, 2 * r * (1 - r), colour=4, name="possible for k = 1"),
        Curve(r, r, width=2.4, colour="bayes", name="R*"),
        Curve(r, 2 * r * (1 - r), width=2.4, colour=4, name="2R*(1 − R*)"),
        dot(bayes, one, 4, "k = 1", 16),
        *([dot(bayes, own, "risk", "your k", 13)] if k > 1 else []),
    )
    steps = np.arange(0.5, len(etas) + 1).repeat(2)[1:-1]
    profile = (
        Band(steps, np.full(len(steps), 0.5), etas.repeat(2), colour="bayes"),
        Curve(steps, etas.repeat(2), colour="bayes", name="η"),
        Handles("etas", parts, etas, "y", 0.02),
    )
    charts = (
        Chart(
            Scale("Bayes risk R*", (0, 0.5)),
            Scale("limit of the risk", (0, 0.52)),
            lens,
            "No distribution takes 1-NN out of the lens",
        ),
        Chart(
            Scale(
                "part of the space",
                (0.5, len(etas) + 0.5),
                ticks=tuple((i, f"{i:.0f}") for i in parts),
            ),
            Scale("η", (0, 1)),
            profile,
            "Your distribution",
        ),
        vote_chart(k, Dots(etas, knn_alpha(k, etas))),
    )
    numbers = (
        Number("bayes_risk", bayes, "Bayes risk", "bayes"),
        Number("limit", own, f"limit for k = {k}", "risk"),
        Number("limit_one", one, "limit for k = 1", 4),
        Number("cover_hart", 2 * bayes * (1 - bayes), "2R*(1 − R*)", 4),
    )
    return Outcome(charts, numbers, COVER_HART_READING)
