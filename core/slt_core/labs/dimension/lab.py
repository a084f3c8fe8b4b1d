"""This lab shows what happens to learning when the points have very many coordinates."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from slt_core.common.arrays import floats
from slt_core.labs.base import (
    Action,
    Changes,
    Context,
    Lab,
    OnePlace,
    Outcome,
    View,
    replaced,
    toggled,
    view_setting,
    within,
)
from slt_core.labs.dimension import descent, distances, idle, margin, ramp, shatter
from slt_core.labs.dimension.axes import MOST_DIMENSIONS
from slt_core.labs.dimension.descent import HIGHEST, MOST_WAVES, POINTS
from slt_core.labs.dimension.shatter import MOST_AXES
from slt_core.labs.dimension.text import SHATTER_WITH_CENTRE, VIEWS
from slt_core.labs.inputs import breaking_switch
from slt_core.spec import number

_Height = Annotated[float, Field(ge=-HIGHEST, le=HIGHEST)]
_Margin = Annotated[float, Field(ge=ramp.LOWEST, le=ramp.HIGHEST)]
_AS_DRAWN = (None,) * POINTS


class DimensionLab(Lab):
    """This lab adds coordinates or features, and shows which learners and bounds suffer from it."""

    name = "dimension"
    title = "High dimensions"
    synonyms = "curse of dimensionality", "double descent", "overparameterisation"
    question = "What happens at d = 100?"
    views = VIEWS

    view: str = view_setting(VIEWS)
    d: int = number(
        100, "Dimension d", "How many coordinates a point has.", (2, MOST_DIMENSIONS), log=True
    )
    k: int = number(5, "Neighbours k", "How many points vote.", (1, 15))
    n: int = number(100, "Points n", "The size of each sample.", (20, 300), log=True)
    axes: int = number(4, "Dimension d", "How many coordinates a point has.", (1, MOST_AXES))
    rho: float = number(0.25, "Margin ρ", "It is rounded to a multiple of 0.01.", (0.01, 1))
    features: int = number(
        POINTS, "Features p", "How many random waves the fit may use.", (1, MOST_WAVES), log=True
    )
    noise: float = number(0.2, "Noise", "The standard deviation of y round the target.", (0, 0.5))
    copied: bool = breaking_switch("copy coordinates", "Repeat the first two over and over.")
    centre: bool = breaking_switch("one point more", "Add the centre of the other points.")
    growing: bool = breaking_switch(
        "let the ball grow", "Do not shrink the coordinates as more are added."
    )
    ridge: bool = breaking_switch("penalise the weights", "Add 0.3‖w‖² to the sum of squares.")
    jumps: bool = breaking_switch("a loss that jumps", "Put the error in place of the ramp.")
    pair: Annotated[tuple[_Margin, ...], Field(min_length=2, max_length=2)] = (-0.05, 0.1)
    """The margins that two rules give to one point."""
    place: OnePlace = ((0.3, 0.2),)
    """The point whose neighbours are shown, as a share of the way to the picture's edge."""
    positive: Annotated[
        tuple[Annotated[int, Field(ge=0, lt=MOST_AXES + 2)], ...], Field(max_length=MOST_AXES + 2)
    ] = (1, 3)
    """The points to which the user has given the label +1."""
    heights: Annotated[tuple[_Height | None, ...], Field(min_length=POINTS, max_length=POINTS)] = (
        _AS_DRAWN
    )
    """The height to which each point has been dragged, or None if it lies where it was drawn."""

    @property
    def current(self) -> View:
        with_centre = self.view == "shatter" and self.centre
        return SHATTER_WITH_CENTRE if with_centre else self.views[self.view]

    def moved(self, key: str, index: int, x: float, y: float) -> Changes:
        if key == "heights":
            return {key: replaced(self.heights, index, within(y, -HIGHEST, HIGHEST, 3))}
        if key == "pair":
            return {key: replaced(self.pair, index, within(x, ramp.LOWEST, ramp.HIGHEST, 2))}
        if key == "place":
            x, y = x / idle.PLANE.half, y / idle.PLANE.half
        return super().moved(key, index, round(x, 2) if key == "rho" else x, y)

    def pressed(self, key: str, index: int) -> Changes:
        return {key: toggled(self.positive, index)}

    def actions(self) -> dict[str, Action]:
        """A new sample also puts back the points that were dragged."""
        return {
            key: replace(action, changes=action.changes | {"heights": _AS_DRAWN})
            for key, action in super().actions().items()
        }

    def show_distances(self, context: Context) -> Iterator[Outcome]:
        yield distances.outcome(self.d, self.seed, copied=self.copied)

    def show_idle(self, context: Context) -> Iterator[Outcome]:
        return idle.outcomes(self, context)

    def show_shatter(self, context: Context) -> Iterator[Outcome]:
        yield shatter.outcome(self.axes, self.positive, centre=self.centre)

    def show_margin(self, context: Context) -> Iterator[Outcome]:
        yield margin.outcome(self.d, self.rho, self.seed, growing=self.growing)

    def show_ramp(self, context: Context) -> Iterator[Outcome]:
        yield ramp.outcome(self.d, self.rho, floats(self.pair), self.seed, jumps=self.jumps)

    def show_descent(self, context: Context) -> Iterator[Outcome]:
        return descent.outcomes(self, context)
