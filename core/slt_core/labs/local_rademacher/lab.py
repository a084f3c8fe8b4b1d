"""This lab shows that only the rules of small risk matter, and that there are few of them."""

import math
from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from slt_core.labs.base import Action, Changes, Context, Lab, Outcome, View, view_setting
from slt_core.labs.inputs import breaking_switch, data_setting, delta_setting, points_of
from slt_core.labs.local_rademacher import ball, kernel, normalised, peeling, text
from slt_core.labs.local_rademacher.charts import SMALLEST
from slt_core.spec import choice, number

_VIEWS = {
    "ball": text.BALL["shrink"],  # which has the most settings
    "normalised": text.NORMALISED,
    "peeling": text.PEELING,
    "kernel": text.KERNEL,
}


class LocalRademacherLab(Lab):
    """This lab measures local Rademacher averages and finds their fixed point.

    A local average ψ(r) takes in only the functions whose mean square is at most r, and its fixed
    point is the r at which ψ(r) = r.
    """

    name = "local_rademacher"
    title = "Local Rademacher averages"
    synonyms = "localisation", "star hull", "sub-root functions"
    question = "Why pay for the whole class, when only its good rules matter?"
    views = _VIEWS

    view: str = view_setting(_VIEWS)
    move: str = choice(
        "shrink", "Show", "The argument, or where its curve ψ comes from.", text.MOVES
    )
    data: str = data_setting("separable")
    n: int = number(150, "Points n", "In the sample.", (10, 800), log=True)
    sigma: float = number(1.0, "Kernel width σ", "Of the Gaussian kernel.", (0.02, 5), log=True)
    axis: int = number(4, "Second pattern", "Which one is drawn upwards.", (2, kernel.MOST_AXES))
    r: float = number(
        0.15, "Ball's size r", "The largest mean square in the ball.", (SMALLEST, 1), log=True
    )
    steps: int = number(0, "Steps taken", "How often r is replaced by ψ(r).", (0, 10))
    shells: int = number(5, "Shells K", "Each ends at half the risk of the one before.", (1, 7))
    delta: float = delta_setting()
    copies: bool = breaking_switch("copied points", "Fill the sample with copies of a few points.")
    no_variance: bool = breaking_switch("no variance term", "Leave that term out of each bound.")
    heading: Annotated[float, Field(ge=-180, le=180)] = 30.0
    """The direction of the signs in the slice of the view `kernel`, in degrees."""

    @property
    def current(self) -> View:
        return text.BALL[self.move] if self.view == "ball" else self.views[self.view]

    def moved(self, key: str, index: int, x: float, y: float) -> Changes:
        if key == "peel":
            return self.slid("shells", 1 - math.log2(max(x, SMALLEST)))
        if key == "heading":
            return {key: round(math.degrees(math.atan2(y, x)), 1)}
        radii = {"r": x, "level": y, "edge": max(x, 0) ** 2, "rim": max(-y - kernel.STALK, 0) ** 2}
        # The ball would not follow the knob if the steps from the old r were kept.
        return self.slid("r", radii[key]) | ({"steps": 0} if self.view == "ball" else {})

    def actions(self) -> dict[str, Action]:
        if self.view != "ball":
            return super().actions()
        other = Action("What is ψ?", "Measure it with random signs.", {"move": "measure"})
        if self.move == "measure":
            other = Action("Shrink the ball", "Go back to the argument.", {"move": "shrink"})
        return {"other_move": other, **super().actions()}

    def pressed(self, key: str, index: int) -> Changes:
        return self.slid("steps", self.steps + 1)

    def show_ball(self, context: Context) -> Iterator[Outcome]:
        return ball.outcomes(self, context)

    def show_normalised(self, context: Context) -> Iterator[Outcome]:
        return normalised.outcomes(self, context)

    def show_peeling(self, context: Context) -> Iterator[Outcome]:
        return peeling.outcomes(self, context)

    def show_kernel(self, context: Context) -> Iterator[Outcome]:
        points = points_of(self.data, self.n, self.seed, context)
        yield kernel.outcome(points, self.sigma, self.axis, self.r, self.heading, self.seed)
