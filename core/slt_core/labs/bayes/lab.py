"""This lab shows the best possible rule, and what it costs to fall short of it."""

from collections.abc import Iterator
from typing import Annotated

import numpy as np
from pydantic import Field

from slt_core.common.arrays import Floats, floats, ints
from slt_core.common.formatting import format_number
from slt_core.figure import Band, Chart, Curve, Dots, Guide, Handles, Heat, Regions, Scale
from slt_core.labs.base import (
    Action,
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
from slt_core.labs.bayes.plane import PIXELS, bayes_line, eta_and_density, unit_sample
from slt_core.labs.bayes.tradeoff import MOST_CELLS, tradeoff
from slt_core.labs.comparison import comparison
from slt_core.labs.drawing import (
    UNIT_BOX,
    border,
    class_points,
    dot,
    extent_of,
    knob,
    plane,
    sign_field,
)
from slt_core.labs.inputs import data_setting, distribution_of
from slt_core.spec import number
from slt_core.theory.costs import TESTED, mistakes
from slt_core.theory.population import population_of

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
        results={
            "cost": ("chart.Say +1 if η > t",),
            "plain_cost": ("chart.Say +1 if η > t",),
            "bayes_risk": ("curve.equal costs",),
        },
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
        results={
            "excess_risk": ("curve.excess risk", "chart.From the identity to the bounds"),
            "l1_bound": ("chart.From the identity to the bounds",),
            "l2_bound": ("chart.From the identity to the bounds",),
            "bayes_risk": (),
        },
    ),
    "tradeoff": View(
        "Approximation and estimation",
        ("data", "n", "cells", "seed"),
        "Two kinds of error",
        "A class H that contains another comes at least as near to the Bayes rule, but its best "
        "rule is harder to find. For ERM:",
        (
            r"\mathrm{approx.}=\inf_H R-R^{*}",
            r"\mathrm{estim.}=R(\hat{h})-\inf_H R",
            r"\mathrm{estim.}\leq 2\sup_H|R-\hat{R}|",
        ),
        "Blanchard, section 1.4 and Proposition 3.13; Bousquet, lecture 1",
        "Drag the knob to change the number of cells.",
        results={
            "approximation": ("curve.approximation", "curve.their sum"),
            "estimation": ("curve.estimation", "curve.their sum"),
            "estimation_bound": ("curve.2·sup gap",),
            "best_cells": ("curve.their sum",),
        },
    ),
}
_BUMP_WIDTH = 0.25
_KNOTS = (0.0, 0.25, 0.5, 0.75, 1.0)
_Chance = Annotated[float, Field(ge=0, le=1)]


class BayesLab(Lab):
    """This lab shows the Bayes rule, which has the least risk of all rules.

    Its views cover unequal costs of errors, rules that plug in an estimate of η(x) = P(Y = +1 | x),
    and the trade between approximation error and estimation error.
    """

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
    cells: int = number(6, "Cells per axis J", "Of the histogram.", (1, MOST_CELLS))
    centre: OnePlace = ((-0.25, -0.05),)
    bend: tuple[_Chance, _Chance, _Chance, _Chance, _Chance] = (0.0, 0.25, 0.5, 0.75, 1.0)

    def moved(self, key: str, index: int, x: float, y: float) -> Changes:
        if key == "bend":
            return {key: replaced(self.bend, index, within(y, 0, 1, 2))}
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
        eta, density = eta_and_density(generator)
        picture = (
            Regions(
                ints(eta > best), extent_of(UNIT_BOX), 0.15 + 0.85 * density**0.5, measure="density"
            ),
            *class_points(unit_sample(generator, 200, self.seed), 7, named=True),
            bayes_line(generator, "equal costs"),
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
        nodes, (eta, density) = population_of(generator), eta_and_density(generator)
        guess = self._estimate(nodes.eta, *nodes.xy.T)
        risk = float(np.where(guess > 0.5, nodes.joint[0], nodes.joint[1]).sum())
        differs = (guess > 0.5) != (nodes.eta > 0.5)
        excess = round(risk - nodes.bayes_risk, 12)
        weighted = float(nodes.mass @ (abs(2 * nodes.eta - 1) * differs))
        first = 2 * float(nodes.mass @ abs(guess - nodes.eta).round(12))
        second = 2 * float(nodes.mass @ (guess - nodes.eta).round(12) ** 2) ** 0.5
        xs, ys = UNIT_BOX.grid(PIXELS)
        seen = self._estimate(eta, xs[None, :], ys[:, None])
        price = np.where((seen > 0.5) != (eta > 0.5), abs(2 * eta - 1) * density, np.nan)
        picture = (
            Regions(
                ints(seen > 0.5), extent_of(UNIT_BOX), 0.15 + 0.85 * density**0.5, measure="density"
            ),
            Heat(price, extent_of(UNIT_BOX), (-0.08, 1), colour="error", name="excess risk"),
            bayes_line(generator),
            Curve(*border(sign_field(seen - 0.5)), width=3, name="plug-in rule"),
            dot(*self.centre[0], name="bump", size=8),
            Handles("centre", *floats(self.centre).T),
        )
        knots, chances = floats(_KNOTS), (-0.07, 1.07)
        bend = (
            Curve(knots, knots, dashed=True, colour="bayes", name="true η"),
            Guide(0.5, vertical=False, dashed=True, colour="muted"),
            Curve(knots, floats(self.bend), width=3, name="estimate"),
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
            f"which adds {format_number(excess)} to the risk. An error in η that stays on the "
            "right side of ½ is free, though both bounds charge for it: classifying is easier than "
            "estimating."
        )
        yield Outcome(charts, numbers, reading)

    def show_tradeoff(self, context: Context) -> Iterator[Outcome]:
        return tradeoff(distribution_of(self.data, context), self.n, self.cells, self.seed, context)
