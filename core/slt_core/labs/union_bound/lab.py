"""This lab shows what choosing among classifiers costs, and how a prior shares out that cost."""

from collections.abc import Iterator
from typing import Annotated

import numpy as np
from pydantic import Field

from slt_core.common.arrays import Floats, Ints, floats
from slt_core.figure import Chart, Curve, Dots, Guide, Scale
from slt_core.labs.base import (
    Action,
    Changes,
    Context,
    Lab,
    Number,
    Outcome,
    View,
    replaced,
    view_setting,
)
from slt_core.labs.drawing import bars, knob, strokes
from slt_core.labs.inputs import batches, delta_setting
from slt_core.labs.union_bound.prior import DEPTH, KNOTS, weighted_bounds
from slt_core.spec import number
from slt_core.theory import binomial

_VIEWS = {
    "best": View(
        "The best of N",
        ("rules", "n", "p", "delta", "seed"),
        "The union bound",
        "A bound that fails with chance δ for one classifier can fail far more often for the one "
        "that looks best. Let A be the failure of one bound, and give each δ/N:",
        (r"P(A_1\cup\dots\cup A_N)\leq\sum_j P(A_j)\leq N\cdot\frac{\delta}{N}",),
        "Blanchard, Proposition 3.11 and Corollary 3.12; Bousquet, lecture 1",
        "Drag the knob to move N.",
        results={
            "true_risk": ("curve.true risk",),
            "misses_single": ("curve.δ each", "curve.fails", "curve.the single bound fails"),
            "misses_union": ("curve.δ/N each", "curve.union bound"),
        },
    ),
    "prior": View(
        "A prior",
        ("n", "delta", "seed"),
        "The weighted union bound",
        "Fix weights π with sum 1 before seeing the data. With probability 1 − δ, for every "
        "rule h at once:",
        (r"R(h)\leq\hat R(h)+\sqrt{\frac{\ln\frac{1}{\pi(h)}+\ln\frac{1}{\delta}}{2n}}",),
        "Blanchard, Propositions 3.14 and 3.16; Bousquet, lecture 1",
        "Drag the knobs to reshape the prior. Shaping it to suit the sample on show voids the "
        "guarantee for that sample.",
        results={
            "true_risk": ("curve.true risk",),
            "bound": ("curve.your bound",),
            "uniform_bound": ("curve.uniform bound",),
            "misses": ("chart.Room to spare, 100 samples",),
        },
    ),
}
_TRIALS, _MOST_RULES = 2000, 1000


def _peak(at: float) -> tuple[float, ...]:
    return tuple((-8 * abs(KNOTS - at)).clip(-DEPTH).tolist())


class UnionBoundLab(Lab):
    """This lab simulates picking the best of many classifiers, with and without a union bound.

    The union bound splits the allowed chance of failure δ among the classifiers, equally or by a
    prior.
    """

    name = "union_bound"
    title = "The union bound"
    synonyms = "multiple testing", "Bonferroni"
    question = "Can you trust the score of the best of N classifiers?"
    views = _VIEWS

    view: str = view_setting(_VIEWS)
    rules: int = number(
        20, "Classifiers N", "How many are tested, independently.", (1, _MOST_RULES), log=True
    )
    n: int = number(100, "Points n", "The size of each sample.", (5, 2000), log=True)
    p: float = number(0.5, "True risk of each", "At 0.5 they all just guess.", (0.05, 0.5))
    delta: float = delta_setting()
    prior: Annotated[
        tuple[Annotated[float, Field(ge=-DEPTH, le=0)], ...],
        Field(min_length=len(KNOTS), max_length=len(KNOTS)),
    ] = _peak(0)
    """At each knot, the logarithm to base 10 of its weight before scaling."""

    def moved(self, key: str, index: int, x: float, y: float) -> Changes:
        if key != "prior":
            return self.slid(key, x)
        return {
            key: replaced(self.prior, index, round(float(np.log10(np.clip(y, 10.0**-DEPTH, 1))), 1))
        }

    def actions(self) -> dict[str, Action]:
        shapes = {
            "flat": Action(
                "Uniform", "The same weight for every rule.", {"prior": (0.0,) * len(KNOTS)}
            ),
            "lucky": Action("A good guess", "Most weight near the best rule.", {"prior": _peak(0)}),
            "unlucky": Action("A bad guess", "Most weight far from it.", {"prior": _peak(-0.75)}),
        }
        return (shapes if self.view == "prior" else {}) | super().actions()

    def _exact_misses(self, rules: Floats, share: Floats | float) -> Floats:
        """The chance that Clopper–Pearson at level `share` is below p for one of the rules."""
        cdf = np.append(0, binomial.at_most(np.arange(self.n + 1), self.n, self.p))
        return floats(1 - (1 - cdf[cdf.searchsorted(share) - 1]) ** rules)

    def show_best(self, context: Context) -> Iterator[Outcome]:
        n, p, rules, delta = self.n, self.p, self.rules, self.delta
        counts, sizes = np.arange(n + 1), np.unique(np.geomspace(1, _MOST_RULES, 60).round())
        single, union = (binomial.clopper_pearson(counts, n, d) for d in (delta, delta / rules))
        exact = [float(self._exact_misses(floats(rules), d)) for d in (delta, delta / rules)]
        best, contest = np.empty(0, int), None
        for rng, count in batches(_TRIALS, 250, 100_000 // rules, self.seed, context):
            errors = rng.binomial(n, p, (count, rules))
            best = np.append(best, errors.min(axis=1))
            contest = contest or self._contest(np.sort(errors[1]), single, union)
            missed = [float((bound[best] < p).mean()) for bound in (single, union)]
            seen = np.arange(max(best.min() - 1, 0), min(max(best.max(), int(n * p)) + 1, n) + 1)
            shares = np.bincount(best, minlength=n + 1)[seen] / len(best)
            edges = np.append(seen, seen[-1] + 1) - 0.5
            law = (
                bars(edges / n, shares),
                bars(edges / n, shares * (single[seen] < p), "error", "the single bound fails"),
                Guide(p, colour="risk", name="true risk"),
            )
            rates = (
                Curve(
                    sizes,
                    self._exact_misses(sizes, delta),
                    width=2.6,
                    colour="error",
                    name="δ each",
                ),
                Curve(
                    sizes,
                    self._exact_misses(sizes, delta / sizes),
                    width=2.6,
                    colour="bayes",
                    name="δ/N each",
                ),
                Guide(delta, vertical=False, dashed=True, name="δ"),
                knob("rules", rules, exact[0]),
            )
            across = Scale("classifiers N", (1, _MOST_RULES), log=True)
            charts = (
                contest,
                Chart(
                    Scale("test error"),
                    Scale("share"),
                    law,
                    f"The winner's score, {len(best):,} times",
                ),
                Chart(across, Scale("chance", (0, 1.02)), rates, "How often its bound fails"),
            )
            numbers = (
                Number("best_error", best.mean() / n, "winner's mean score"),
                Number("true_risk", p, "its true risk", "risk"),
                Number(
                    "misses_single", missed[0], "single bound fails", "error", f"{missed[0]:.1%}"
                ),
                Number("misses_union", missed[1], "union bound fails", "bayes", f"{missed[1]:.1%}"),
                Number("exact_single", exact[0], meaning="chance that it fails"),
                Number("exact_union", exact[1]),
            )
            reading = (
                "No classifier is better than another, so the winner was only lucky. Its "
                f"Clopper–Pearson bound fails with chance {exact[0]:.1%} where {delta:.1%} was "
                f"promised. With δ/{rules} for each, the chance is {exact[1]:.1%}. These are "
                f"exact, and the large figures count {len(best):,} simulated contests."
            )
            yield Outcome(charts, numbers, reading, progress=len(best) / _TRIALS)

    def _contest(self, errors: Ints, single: Floats, union: Floats) -> Chart:
        ranks = np.arange(1.0, self.rules + 1)
        scores = errors / self.n
        wrong = single[errors] < self.p
        size = float(np.clip(50 / np.sqrt(self.rules), 3, 11))
        layers = (
            Curve(
                *strokes(ranks[:, None], np.column_stack([scores, union[errors]])),
                width=size / 5,
                measure="from the score to its bound",
                colour="line",
            ),
            Guide(self.p, vertical=False, colour="risk", name="true risk"),
            Dots(ranks, scores, size, name="test error"),
            Dots(ranks[~wrong], single[errors][~wrong], size, colour="bound", name="single bound"),
            Dots(ranks[wrong], single[errors][wrong], size + 3, colour="error", name="fails"),
            Dots(ranks, union[errors], size, colour="bayes", name="union bound"),
        )
        across = Scale(
            "classifiers, best first",
            (0, self.rules + 1),
            ticks=((1, "1"),) if self.rules < 8 else None,
        )
        return Chart(across, Scale("risk"), layers, "One contest")

    def show_prior(self, context: Context) -> Iterator[Outcome]:
        return weighted_bounds(floats(self.prior), self.n, self.delta, self.seed, context)
