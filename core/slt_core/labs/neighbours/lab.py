"""This lab shows where the risk of k nearest neighbours settles as the sample grows."""

from collections.abc import Callable, Iterator
from typing import Annotated

import numpy as np
from pydantic import Field

from slt_core.common.arrays import Floats, floats
from slt_core.common.formatting import counted, risk_text
from slt_core.experiments.trials import trial_seeds
from slt_core.figure import Chart, Curve, Dots, Guide, Scale
from slt_core.generators import Generator
from slt_core.labs.base import (
    Changes,
    Context,
    Lab,
    Number,
    OnePlace,
    Outcome,
    View,
    replaced,
    view_setting,
    within,
)
from slt_core.labs.drawing import class_points, fit_layers, knob, plane
from slt_core.labs.inputs import data_setting, distribution_of, points_of
from slt_core.labs.neighbours.cones import cones_outcome, five_clusters
from slt_core.labs.neighbours.limits import cover_hart, vote_chart
from slt_core.learners.knn import NearestNeighbours
from slt_core.risk.true_risk import truth_of
from slt_core.spec import number, switch
from slt_core.theory.nearest import limit_risk

_VIEWS = {
    "fixed": View(
        "A fixed k",
        ("data", "k", "n", "seed"),
        "The limit for a fixed k",
        "As n grows the neighbours close in on x, and their vote becomes k tosses of a coin of "
        "bias η(x):",
        (
            r"E\,R\to E\,\alpha_k(\eta(X))",
            r"\alpha_k(\eta)=\eta\,Q+(1-\eta)(1-Q)",
            r"Q=P(\mathrm{Bin}(k,\eta)\leq k/2)",
        ),
        "Blanchard, Theorem 4.1",
        "Drag the knob to move n.",
        results={"limit": ("curve.limit", "curve.your k"), "bayes_risk": ("curve.Bayes",)},
    ),
    "cover_hart": View(
        "Cover–Hart",
        ("k",),
        "The Cover–Hart inequality",
        "Whatever the distribution, one neighbour ends up within twice the Bayes risk:",
        (r"R^{*}\leq E\,\alpha_1(\eta)\leq 2R^{*}(1-R^{*})",),
        "Blanchard, §4.2",
        "Drag the knobs to set η on five equally likely parts of the space.",
        results={
            "bayes_risk": ("curve.k = 1", "curve.your k"),
            "limit": ("curve.your k",),
            "limit_one": ("curve.k = 1",),
            "cover_hart": ("curve.2R*(1 − R*)", "curve.possible for k = 1"),
        },
    ),
    "growing": View(
        "A growing k",
        ("data", "power", "n", "seed"),
        "Universal consistency",
        "Let the vote grow but stay local, as k = n to a power β between 0 and 1 does. Then for "
        "every distribution, as n grows without end:",
        (r"k\to\infty,\quad k/n\to 0", r"\Rightarrow\quad R\to R^{*}"),
        "Blanchard, Theorem 4.4",
        "Drag the knob to move n.",
        results={"bayes_risk": ("curve.Bayes",), "limit": ("curve.1-NN",)},
    ),
    "cones": View(
        "Stone's cones",
        ("data", "k", "crowd", "surround", "seed"),
        "Stone's lemma",
        "In a cone of 60°, a far point is closer to a near one than to the tip. So only the k "
        "nearest in each cone can choose the tip:",
        (r"|\{i : x\in\mathrm{NN}_k(x_i)\}|\leq 6k",),
        "Blanchard, Lemmas 4.6 and 4.7",
        "Drag the point at the tip of the cones.",
        results={"stone": ("curve.6k",)},
    ),
}
_SIZES, _ROUNDS, _PARTS = 2 ** np.arange(4, 13), 10, 5


class NeighboursLab(Lab):
    """This lab compares the risk of k nearest neighbours with the Bayes risk.

    Its views cover a fixed k, the Cover–Hart inequality, a k that grows with n, and Stone's lemma.
    """

    name = "neighbours"
    title = "Nearest neighbours"
    synonyms = ("k-NN",)
    question = "Does asking the neighbours reach the Bayes risk?"
    views = _VIEWS

    view: str = view_setting(_VIEWS)
    data: str = data_setting("tsybakov")
    k: int = number(3, "Neighbours k", "How many points vote.", (1, 15))
    power: float = number(
        0.5, "Power β", "k is the odd number nearest to n to the power β.", (0, 0.8)
    )
    n: int = number(200, "Points n", "The size of the sample that is shown.", (16, 4096), log=True)
    crowd: int = number(40, "Points n", "How many other points there are.", (2, 300), log=True)
    surround: bool = switch(
        False, "Five clusters of k", "In place of the data: nearly the worst case."
    )
    etas: Annotated[
        tuple[Annotated[float, Field(ge=0, le=1)], ...], Field(min_length=_PARTS, max_length=_PARTS)
    ] = (0.05, 0.2, 0.45, 0.8, 0.9)
    tip: OnePlace = ((0.0, 0.0),)

    def idle_settings(self) -> frozenset[str]:
        replaced_by_clusters = self.view == "cones" and self.surround
        return super().idle_settings() | ({"data", "crowd"} if replaced_by_clusters else set())

    def moved(self, key: str, index: int, x: float, y: float) -> Changes:
        if key == "etas":
            return {key: replaced(self.etas, index, within(y, 0, 1, 2))}
        return super().moved(key, index, x, y)

    def _learn(
        self, generator: Generator, k_of: Callable[[int], int], limit: Guide, context: Context
    ) -> Iterator[tuple[tuple[Chart, Chart], Floats]]:
        """The charts of the fit and of the risks, and the risks so far; shape (rounds, sizes)."""
        truth, box, points = truth_of(generator), generator.box, generator.sample(self.n, self.seed)
        fit = NearestNeighbours(k=k_of(self.n)).fit(points, box)
        layers = (
            *fit_layers(fit, box, 300),
            *class_points(points, max(round(32 * self.n**-0.26), 4)),
        )
        picture = plane(
            f"{counted(k_of(self.n), 'neighbour')} among {self.n:,} points", layers, box
        )
        risks, own = np.empty((0, len(_SIZES))), truth.risk(fit, coarse=True)
        for seed in [None, *trial_seeds(self.seed, _ROUNDS).tolist()]:
            if seed is not None:
                drawn = generator.sample(_SIZES[-1], seed)
                fits = (
                    NearestNeighbours(k=k_of(n)).fit(drawn.first(n), box) for n in _SIZES.tolist()
                )
                risks = np.vstack(
                    [
                        risks,
                        [truth.risk(f, coarse=True, checkpoint=context.checkpoint) for f in fits],
                    ]
                )
            sizes = floats(_SIZES if len(risks) else [])
            curve = (
                Dots(np.tile(sizes, len(risks)), risks.ravel(), 5, opacity=0.4, colour="muted"),
                Guide(truth.bayes_risk, vertical=False, colour="bayes", name="Bayes"),
                limit,
                Curve(
                    sizes, risks.mean(axis=0) if len(risks) else sizes, width=2.6, name="mean risk"
                ),
                knob("n", self.n, own),
            )
            yield (
                (
                    picture,
                    Chart(
                        Scale("points n", (13, 5000), log=True),
                        Scale("true risk"),
                        curve,
                        "As n grows",
                    ),
                ),
                risks,
            )

    def show_fixed(self, context: Context) -> Iterator[Outcome]:
        generator = distribution_of(self.data, context)
        limit, bayes = limit_risk(self.k, generator), truth_of(generator).bayes_risk
        line = Guide(limit, vertical=False, dashed=True, colour="risk", name="limit")
        votes = vote_chart(self.k)
        for charts, risks in self._learn(generator, lambda _: self.k, line, context):
            numbers = (
                _last_mean(risks),
                Number("limit", limit, "its limit", "risk", risk_text(limit), "limit of the risk"),
                Number("bayes_risk", bayes, "Bayes risk", "bayes", risk_text(bayes)),
            )
            moral = (
                f"That is {limit - bayes:.3f} above the Bayes risk, and no amount of data closes "
                "the gap. A larger k narrows it, and a k that grows with n closes it."
                if limit - bayes >= 5e-4
                else "Here a vote of k loses next to nothing to the Bayes rule."
            )
            reading = f"With k = {self.k} the risk settles on {limit:.3f}. {moral}"
            yield Outcome((*charts, votes), numbers, reading, progress=len(risks) / _ROUNDS)

    def _growing_k(self, n: int) -> int:
        return 2 * int(n**self.power / 2) + 1

    def show_growing(self, context: Context) -> Iterator[Outcome]:
        generator = distribution_of(self.data, context)
        limit, bayes = limit_risk(1, generator), truth_of(generator).bayes_risk
        line = Guide(limit, vertical=False, dashed=True, colour=4, name="1-NN")
        ns = np.geomspace(16, 4096, 60).round()
        ks = floats([self._growing_k(n) for n in ns])
        counts = (
            Curve(ns, ks, width=2.6, colour="risk", name="k"),
            Curve(ns, ks / ns, width=2.6, colour=0, name="k/n"),
        )
        growth = Chart(
            Scale("points n", (13, 5000), log=True),
            Scale("", (1e-4, 1e3), log=True),
            counts,
            "A larger vote, a smaller share",
        )
        first, last = self._growing_k(_SIZES[0]), self._growing_k(_SIZES[-1])
        course = f"stays at {last}" if first == last else f"goes from {first} to {last}"
        reading = (
            f"In the chart k {course}, and a fixed vote of {last} would settle on "
            f"{limit_risk(last, generator):.3f}. As n grows without end so does k, while k/n "
            "shrinks, and the risk tends to the Bayes risk. For a small β that takes far more "
            "points than the chart shows."
            if self.power
            else "With β = 0, k stays at 1, and the risk settles on the limit of 1-NN."
        )
        for charts, risks in self._learn(generator, self._growing_k, line, context):
            numbers = (
                Number("k", self._growing_k(_SIZES[-1]), f"k at n = {_SIZES[-1]:,}", "risk"),
                _last_mean(risks),
                Number("bayes_risk", bayes, "Bayes risk", "bayes", risk_text(bayes)),
                Number("limit", limit, "limit of 1-NN", 4, risk_text(limit)),
            )
            yield Outcome((*charts, growth), numbers, reading, progress=len(risks) / _ROUNDS)

    def show_cover_hart(self, context: Context) -> Iterator[Outcome]:
        yield cover_hart(floats(self.etas), self.k)

    def show_cones(self, context: Context) -> Iterator[Outcome]:
        xy = (
            five_clusters(self.k)
            if self.surround
            else points_of(self.data, self.crowd, self.seed, context).xy
        )
        yield cones_outcome(xy, floats(self.tip[0]), self.k)


def _last_mean(risks: Floats) -> Number:
    mean = float(risks[:, -1].mean()) if len(risks) else None
    return Number("risk", mean, f"risk at n = {_SIZES[-1]:,}", text=risk_text(mean))
