"""This lab shows how far the error on n test points strays from the true risk."""

import math
from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from slt_core.common.arrays import floats
from slt_core.labs.base import (
    Action,
    Changes,
    Context,
    Coordinate,
    Lab,
    Outcome,
    View,
    view_setting,
    within,
)
from slt_core.labs.concentration import (
    binomial,
    binomial_text,
    chernoff,
    chernoff_text,
    mcdiarmid,
    mcdiarmid_text,
)
from slt_core.labs.concentration.binomial_text import START_N, START_P
from slt_core.labs.concentration.mcdiarmid_charts import LABEL_ROWS
from slt_core.labs.inputs import breaking_switch, delta_setting
from slt_core.spec import choice, number, switch
from slt_core.theory.concentration.chernoff import spread_out

_VIEWS = {
    "tails": binomial_text.TAILS["chernoff"],
    "chernoff": chernoff_text.CHERNOFF,
    "sub_gaussian": chernoff_text.SUB_GAUSSIAN,
    "limits": binomial_text.LIMITS,
    "intervals": binomial_text.INTERVALS["normal"],
    "mcdiarmid": mcdiarmid_text.VIEW,
}
_Count = Annotated[int, Field(ge=0)]
_Chance = Annotated[float, Field(ge=0, le=1)]


class ConcentrationLab(Lab):
    """This lab compares the binomial law of a test error with its bounds and approximations.

    Two views prove those bounds, and a last one applies McDiarmid's inequality to a class of rules.
    """

    name = "concentration"
    title = "Concentration"
    synonyms = "law of large numbers", "tail bounds"
    question = "How far can a test error stray from the true risk?"
    views = _VIEWS

    view: str = view_setting(_VIEWS)
    n: int = number(START_N, "Points n", "The size of each sample.", (2, 2000), log=True)
    p: float = number(START_P, "True risk p", "The chance of an error.", (0.002, 0.98), log=True)
    t: float = number(0.2, "Deviation t", "How far off counts as far.", (0.001, 0.5))
    slope: float = number(
        0.3, "Slope λ", "How steep the exponential is.", (0, chernoff_text.STEEPEST)
    )
    delta: float = delta_setting()
    method: str = choice(
        "normal", "Limit", "How the upper limit is computed.", binomial_text.METHODS
    )
    bounds: str = choice("chernoff", "Bounds", "Which two are shown.", binomial_text.BOUND_PAIRS)
    copied: bool = breaking_switch(
        "copy the points", f"Draw the points in groups of {binomial_text.COPIES} identical ones."
    )
    repeated: bool = breaking_switch("repeat one point", "Let some samples be one point, n times.")
    outlier: bool = breaking_switch("add a rare outlier", "Let X take a value far above 1.")
    terms: bool = switch(False, "Show why it is true", "Draw the terms of ψ, and list the proof.")
    chances: Annotated[tuple[_Chance, ...], Field(min_length=5, max_length=5)] = (
        0.15,
        0.4,
        0.25,
        0.12,
        0.08,
    )
    """In proportion to these, the variable X takes the values 0, ¼, ½, ¾ and 1."""
    tilt: Annotated[float, Field(ge=-8, le=8)] = 3.0
    """The slope λ at which the view `sub_gaussian` weighs the chances."""
    changed: tuple[_Count, _Count, Coordinate, Literal[-1, 1]] | None = None
    """The one point that the user has changed: its draw, its number, its place and its label."""

    @property
    def current(self) -> View:
        if self.view == "tails":
            return binomial_text.TAILS[self.bounds]
        if self.view == "intervals":
            return binomial_text.INTERVALS[self.method]
        if self.view == "sub_gaussian" and self.terms:
            return chernoff_text.SUB_GAUSSIAN_PROOF
        return self.views[self.view]

    @property
    def copies(self) -> int:
        return binomial_text.COPIES if self.copied else 1

    @property
    def t_below(self) -> float:
        """The deviation below p, which cannot take the test error under 0."""
        return min(self.t, self.p)

    @property
    def clipping_notice(self) -> str:
        return "An error cannot fall below 0, so t is taken to be p." if self.t > self.p else ""

    def moved(self, key: str, index: int, x: float, y: float) -> Changes:
        match key:
            case "cutoff":
                return self.slid("t", self.p - x)
            case "bend":
                return self.slid("slope", -math.log(max(y, 1e-9)))
            case "tilt":
                return {key: within(x, -8, 8, 1)}
            case "larger" | "rarer":
                n, p = self.slid("n", max(x, START_N))["n"], START_P
                return {"n": n, "p": p if key == "larger" else round(START_N * p / n, 9)}
            case "chances":
                return {key: self._with_chance(index, within(y, 0, 1, 2))}
            case "changed":
                label = 1 if y > LABEL_ROWS.mean() else -1
                return {key: (self.earlier_draws + self.draws, index, within(x, -1, 1, 3), label)}
        return self.slid(key, x)

    def actions(self) -> dict[str, Action]:
        if self.view != "sub_gaussian":
            return super().actions()
        spread = spread_out(floats(self.chances) / (sum(self.chances) or 1)).round(6)
        return {
            "spread": Action(
                "Spread it out",
                "Move one inner bar to 0 and 1, in such a way that the mean stays.",
                {"chances": tuple(spread.tolist())},
            ),
            "coin": Action(
                "A fair coin", "Give 0 and 1 the same chance.", {"chances": (0.5, 0, 0, 0, 0.5)}
            ),
        }

    def _with_chance(self, index: int, chance: float) -> tuple[float, ...]:
        """The other values share the remaining chance in the proportions that they had."""
        others = [0.0 if k == index else each for k, each in enumerate(self.chances)]
        if not sum(others):
            others = [float(k != index) for k in range(len(others))]
        shares = [round(each * (1 - chance) / sum(others), 6) for each in others]
        return (*shares[:index], chance, *shares[index + 1 :])

    def show_tails(self, context: Context) -> Iterator[Outcome]:
        return binomial.tail_outcomes(self, context)

    def show_chernoff(self, context: Context) -> Iterator[Outcome]:
        yield chernoff.method_outcome(self)

    def show_sub_gaussian(self, context: Context) -> Iterator[Outcome]:
        yield chernoff.sub_gaussian_outcome(self)

    def show_limits(self, context: Context) -> Iterator[Outcome]:
        yield binomial.limits_outcome(self.n, self.p)

    def show_intervals(self, context: Context) -> Iterator[Outcome]:
        return binomial.interval_outcomes(self, context)

    def show_mcdiarmid(self, context: Context) -> Iterator[Outcome]:
        return mcdiarmid.outcomes(self, context)
