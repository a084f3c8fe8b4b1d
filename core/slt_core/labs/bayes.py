"""The best possible rule, and the three ways of falling short of it."""

import functools
from collections.abc import Iterator
from typing import Annotated

import numpy as np
from pydantic import Field

from slt_core.arrays import Floats, floats, ints
from slt_core.figure import Band, Chart, Curve, Dots, Guide, Handles, Heat, Regions, Scale
from slt_core.generators import Generator
from slt_core.labs.base import (
    Action,
    Changes,
    Context,
    Coordinate,
    Lab,
    Number,
    Outcome,
    View,
    replaced,
    view_setting,
)
from slt_core.labs.comparison import comparison
from slt_core.labs.drawing import (
    UNIT_BOX,
    border,
    class_points,
    dot,
    extent_of,
    fit_layers,
    knob,
    plane,
    sign_field,
)
from slt_core.labs.inputs import batches, data_setting, distribution_of
from slt_core.labs.recall import resumed
from slt_core.learners.histogram import Histogram
from slt_core.points import Points
from slt_core.spec import number
from slt_core.theory.costs import TESTED, mistakes
from slt_core.theory.decomposition import best_risk, estimation
from slt_core.theory.population import population_of
from slt_core.wording import figure

_VIEWS = {
    "costs": View(
        "Costs",
        ("data", "cost_fp", "cost_fn", "seed"),
        "The Bayes rule",
        "At each place, give the answer that costs less on average. With η the chance of +1 "
        "there, say +1 when:",
        (r"\eta(x)>\frac{c_{FP}}{c_{FP}+c_{FN}}",),
        "Blanchard, Propositions 1.6 and 1.8",
        "Drag the two knobs up and down to set the costs.",
    ),
    "plug_in": View(
        "Plug-in",
        ("data", "bump"),
        "The plug-in inequality",
        "The rule h follows an estimate of η. It pays only where it leaves the Bayes rule, and "
        "little where η is near ½:",
        (
            r"R(h)-R^{*}=E\,|2\eta-1|\,1_{h\neq h^{*}}",
            r"\leq 2E|\hat{\eta}-\eta|\leq 2\sqrt{E(\hat{\eta}-\eta)^2}",
        ),
        "Blanchard, Proposition 1.14",
        "Drag the bump about the plane, and bend the curve.",
    ),
    "tradeoff": View(
        "Approximation and estimation",
        ("data", "n", "cells", "seed"),
        "Two kinds of error",
        "A larger class H comes nearer to the Bayes rule, but its best rule is harder to find. "
        "For ERM:",
        (
            r"\mathrm{approx.}=\inf_H R-R^{*}",
            r"\mathrm{estim.}=R(\hat{h})-\inf_H R",
            r"\mathrm{estim.}\leq 2\sup_H|R-\hat{R}|",
        ),
        "Blanchard, section 1.4 and Proposition 3.13; Bousquet, lecture 1",
        "Drag the knob to change the number of cells.",
    ),
}
_PIXELS, _TRIALS, _MOST_CELLS, _BUMP_WIDTH = 160, 100, 24, 0.25
_KNOTS = (0.0, 0.25, 0.5, 0.75, 1.0)
_CELLS = np.arange(1, _MOST_CELLS + 1)
_Chance = Annotated[float, Field(ge=0, le=1)]


@functools.lru_cache(maxsize=4)
def _picture(generator: Generator) -> tuple[Floats, Floats]:
    """η, and the density as a share of its largest value."""
    xs, ys = generator.box.grid(_PIXELS)
    x, y = xs[None, :], ys[:, None]
    weight = generator.class_weights(x, y).sum(axis=0) * generator.support(x, y)
    return generator.eta(x, y)[1], weight / weight.max()


def _sample(generator: Generator, n: int, seed: int) -> Points:
    points = generator.sample(n, seed)
    return Points(generator.box.to_unit(points.xy), points.labels)


def _bayes_line(generator: Generator, name: str = "Bayes rule") -> Curve:
    line = border(sign_field(_picture(generator)[0] - 0.5))
    return Curve(*line, dashed=True, width=2.4, colour="bayes", name=name)


class Bayes(Lab):
    name = "bayes"
    title = "The Bayes rule"
    question = "What is the best possible rule, and what does missing it cost?"
    views = _VIEWS

    view: str = view_setting(_VIEWS)
    data: str = data_setting("gaussians")
    cost_fp: float = number(1.0, "Cost of a false +1", "Paid for saying +1 to a −1.", (0.1, 10))
    cost_fn: float = number(8.0, "Cost of a false −1", "Paid for saying −1 to a +1.", (0.1, 10))
    bump: float = number(0.7, "Bump", "Added to the estimate of η round the handle.", (-1, 1))
    n: int = number(200, "Points n", "In each sample.", (10, 3000), log=True)
    cells: int = number(6, "Cells per axis J", "Of the histogram.", (1, _MOST_CELLS))
    centre: Annotated[
        tuple[tuple[Coordinate, Coordinate], ...], Field(min_length=1, max_length=1)
    ] = ((-0.25, -0.05),)
    bend: tuple[_Chance, _Chance, _Chance, _Chance, _Chance] = (0.0, 0.25, 0.5, 0.75, 1.0)

    def moved(self, key: str, index: int, x: float, y: float) -> Changes:
        if key == "bend":
            return {key: replaced(self.bend, index, round(min(max(y, 0), 1), 2))}
        if key.startswith("cost"):
            return self.slid(key, round(y, 1))
        return super().moved(key, index, x, y)

    def actions(self) -> dict[str, Action]:
        if self.view != "plug_in":
            return super().actions()
        timid = {"bump": 0.0, "bend": (0.4, 0.45, 0.5, 0.55, 0.6)}
        return {
            "exact": Action("Exact", "Estimate η without error.", {"bump": 0.0, "bend": _KNOTS}),
            "timid": Action("Timid", "A poor estimate, but always on the right side of ½.", timid),
        }

    def show_costs(self, context: Context) -> Iterator[Outcome]:
        generator, fp, fn = distribution_of(self.data, context), self.cost_fp, self.cost_fn
        costs, best, ends = floats([fp, fn]), fp / (fp + fn), floats([0, 1])
        made = mistakes(generator, floats([best, 0.5]))
        least, plain = (costs @ made).tolist()
        thresholds, tried = np.linspace(0.004, 0.996, 249), np.linspace(0.05, 0.95, 10)
        eta, density = _picture(generator)
        picture = (
            Regions(ints(eta > best), extent_of(UNIT_BOX), 0.15 + 0.85 * density**0.5),
            *class_points(_sample(generator, 200, self.seed), 7, named=True),
            _bayes_line(generator, "equal costs"),
            Curve(*border(sign_field(eta - best)), width=3, name="your costs"),
        )
        corner = floats([0, best, 1]), np.zeros(3), floats([0, fn * best, 0])
        answers = (
            Band(*corner, colour="bayes"),
            Curve(ends, fn * ends, width=3, colour=0, name="say −1"),
            Curve(ends, fp * (1 - ends), width=3, colour=1, name="say +1"),
            Guide(best, dashed=True),
            knob("cost_fp", 0, fp, "y", 0.1),
            knob("cost_fn", 1, fn, "y", 0.1),
        )
        simulated = costs @ mistakes(generator, tried, self.seed)
        curve = (
            Curve(thresholds, costs @ mistakes(generator, thresholds), colour="risk", name="exact"),
            Dots(tried, simulated, 8, colour="muted", name=f"on {TESTED:,} points"),
            Guide(best, dashed=True),
            dot(best, least),
        )
        chances, top = (-0.05, 1.05), 1.15 * max(simulated.max(), 1.5 * least, 0.01)
        charts = (
            plane("The cheapest rule", picture),
            Chart(Scale("η", chances), Scale("cost", (-0.6, 10.8)), answers, "At one place"),
            Chart(Scale("t", chances), Scale("mean cost", (0, top)), curve, "Say +1 if η > t"),
        )
        numbers = (
            Number("threshold", best, "threshold on η"),
            Number("cost", round(least, 9), "least mean cost", "risk"),
            Number("plain_cost", round(plain, 9), "cost of η > ½", "muted"),
            Number("bayes_risk", round(made[:, 1].sum(), 9), "Bayes risk R*", "bayes"),
            Number("risk", made[:, 0].sum()),
        )
        reading = (
            f"The cheapest rule says +1 once its chance passes {best:.1%}. It gives a false +1 to "
            f"{made[0, 0]:.1%} of all points and a false −1 to {made[1, 0]:.1%}. The rule "
            f"with the fewest errors gives {made[0, 1]:.1%} and {made[1, 1]:.1%}."
        )
        yield Outcome(charts, numbers, reading)

    def _estimate(self, eta: Floats, x: Floats, y: Floats) -> Floats:
        ((across, up),) = self.centre
        hill = np.exp(-((x - across) ** 2 + (y - up) ** 2) / (2 * _BUMP_WIDTH**2))
        return floats((np.interp(eta, _KNOTS, self.bend) + self.bump * hill).clip(0, 1))

    def show_plug_in(self, context: Context) -> Iterator[Outcome]:
        generator = distribution_of(self.data, context)
        nodes, (eta, density) = population_of(generator), _picture(generator)
        guess = self._estimate(nodes.eta, *nodes.xy.T)
        risk = float(np.where(guess > 0.5, nodes.joint[0], nodes.joint[1]).sum())
        differs = (guess > 0.5) != (nodes.eta > 0.5)
        excess = round(risk - nodes.bayes_risk, 12)
        weighted = float(nodes.mass @ (abs(2 * nodes.eta - 1) * differs))
        first = 2 * float(nodes.mass @ abs(guess - nodes.eta).round(12))
        second = 2 * float(nodes.mass @ (guess - nodes.eta).round(12) ** 2) ** 0.5
        xs, ys = UNIT_BOX.grid(_PIXELS)
        seen = self._estimate(eta, xs[None, :], ys[:, None])
        price = np.where((seen > 0.5) != (eta > 0.5), abs(2 * eta - 1) * density, np.nan)
        picture = (
            Regions(ints(seen > 0.5), extent_of(UNIT_BOX), 0.15 + 0.85 * density**0.5),
            Heat(price, extent_of(UNIT_BOX), (-0.08, 1), colour="error", name="excess risk"),
            _bayes_line(generator),
            Curve(*border(sign_field(seen - 0.5)), width=3, name="plug-in rule"),
            dot(*self.centre[0], name="bump", size=8),
            Handles("centre", *floats(self.centre).T),
        )
        knots, chances = floats(_KNOTS), (-0.07, 1.07)
        bend = (
            Curve(knots, knots, dashed=True, colour="bayes"),
            Guide(0.5, upright=False, dashed=True, colour="muted"),
            Curve(knots, floats(self.bend), width=3),
            Handles("bend", knots, floats(self.bend), "y"),
        )
        charts = (
            plane("Where the estimate misleads", picture),
            Chart(Scale("η", chances), Scale("estimate", chances), bend, "Before the bump"),
            comparison(
                "From the identity to the bounds",
                [
                    ("R − R*", excess, "error"),
                    ("E |2η−1|·1", weighted, "error"),
                    ("2·mean error", first, "risk"),
                    ("2·RMS error", second, "bound"),
                ],
            ),
        )
        numbers = (
            Number("excess_risk", excess, "excess risk", "error"),
            Number("l1_bound", first, "twice the mean error", "risk"),
            Number("l2_bound", second, "twice the RMS error", "muted"),
            Number("bayes_risk", round(nodes.bayes_risk, 9), "Bayes risk R*", "bayes"),
            Number("weighted_disagreement", weighted),
        )
        reading = (
            f"The plug-in rule leaves the Bayes rule on {nodes.mass @ differs:.1%} of the points, "
            f"which adds {figure(excess)} to the risk. An error in η that stays on the right side "
            "of ½ is free, though both bounds charge for it: classifying is easier than estimating."
        )
        yield Outcome(charts, numbers, reading)

    def _simulate(self, generator: Generator, context: Context) -> Iterator[Floats]:
        """Shape (trials so far, sizes of histogram, 2)."""
        found = []
        for rng, count in batches(_TRIALS, 2, 8, self.seed, context):
            for seed in rng.integers(2**31, size=count).tolist():
                points = _sample(generator, self.n, seed)
                found.append([estimation(generator, points, j) for j in _CELLS.tolist()])
            yield floats(found)

    def show_tradeoff(self, context: Context) -> Iterator[Outcome]:
        generator, at, sizes = distribution_of(self.data, context), self.cells - 1, floats(_CELLS)
        floor, points = population_of(generator).bayes_risk, _sample(generator, self.n, self.seed)
        approximation = floats([best_risk(generator, j) - floor for j in _CELLS.tolist()]).round(12)
        fit = Histogram(cells=self.cells).fit(points, UNIT_BOX)
        picture = (
            *fit_layers(fit, size=self.cells * (200 // self.cells)),
            *class_points(points.first(500), 6),
            _bayes_line(generator),
        )
        key = self.name, generator, self.n, self.seed
        for found in resumed(key, self._simulate(generator, context)):
            errors, gaps = found.mean(axis=0).T
            total, across = approximation + errors, Scale("cells per axis J", (0.4, 24.6))
            top = max(1.5 * total[3:].max(), 0.01)
            curves = (
                Band(sizes, 0 * sizes, approximation, colour=0),
                Band(sizes, approximation, total, colour=4),
                Curve(sizes, approximation, width=2.6, colour=0, name="approximation"),
                Curve(sizes, errors, width=2.6, colour=4, name="estimation"),
                Curve(sizes, total, width=3.4, name="their sum"),
                Guide(self.cells, dashed=True, colour="muted"),
                knob("cells", self.cells, min(total[at], 0.97 * top), step=1),
            )
            bound = (
                Curve(sizes, 2 * gaps, width=3, colour="risk", name="2·sup gap"),
                Curve(sizes, errors, width=3, colour=4, name="estimation"),
            )
            charts = (
                Chart(across, Scale("mean excess risk", (0, top)), curves, "ERM over histograms"),
                plane("One fit", picture),
                Chart(across, Scale("mean"), bound, "The bound"),
            )
            best = int(total.argmin()) + 1
            numbers = (
                Number("approximation", approximation[at], "approximation", 0),
                Number("estimation", errors[at], "estimation", 4),
                Number("estimation_bound", 2 * gaps[at], "its bound", "risk"),
                Number("best_cells", best, "best J"),
                Number("violations", (found[..., 0] > 2 * found[..., 1] + 1e-12).sum()),
            )
            reading = (
                f"Over {len(found)} samples of {self.n:,} points, J = {self.cells} is "
                f"{figure(total[at])} above the Bayes risk, and J = {best} does best. More points "
                "lower the estimation error only, and so favour finer cells."
            )
            yield Outcome(charts, numbers, reading, progress=len(found) / _TRIALS)
