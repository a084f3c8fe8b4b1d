"""This lab shows how a few rules can stand in for an infinite class, at every scale at once."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, ClassVar

import numpy as np
from pydantic import AfterValidator, Field

from slt_core.labs.base import (
    Action,
    Changes,
    Context,
    Lab,
    Outcome,
    View,
    toggled,
    view_setting,
    within,
)
from slt_core.labs.chaining import cover, dudley, generic, ghost, text
from slt_core.labs.chaining.ghost_charts import MOST_COLUMNS, MOST_ROWS
from slt_core.labs.inputs import breaking_switch, data_setting, delta_setting, points_of
from slt_core.labs.recall import key_of, recalled
from slt_core.spec import choice, number, switch
from slt_core.theory.chaining.half_planes import SeenClass, places_on, rule_through
from slt_core.theory.covering import MOST_POINTS, REACH

_VIEWS = {
    "cover": text.COVER,
    "dudley": text.DUDLEY,
    "generic": text.GENERIC["half_planes"],  # which has the most settings
    "ghost": text.GHOST,
}
_FAMILIES = {"stumps": "Stumps", "half_planes": "Half-planes"}
_FEWER_POINTS = (4, 8, 16, 32)
_LEAST_WEIGHT, _CLOSEST_GRIPS = 0.02, 0.05
_TOSSES = 1000


def _in_order(dividers: tuple[float, float]) -> tuple[float, float]:
    if not 0 < dividers[0] < dividers[1] < 1:
        raise ValueError("the dividers must lie between 0 and 1, with the smaller one first")
    return dividers


_Angle = Annotated[float, Field(ge=0, le=360)]
_Distance = Annotated[float, Field(ge=-REACH, le=REACH)]
_Weight = Annotated[float, Field(ge=1e-6, le=1)]


class ChainingLab(Lab):
    """This lab covers the class of half-planes, and chains the covers into a bound.

    A cover of radius ε is a set of rules that comes within ε of every rule of the class. Chaining
    approaches each rule through ever finer covers.
    """

    name = "chaining"
    title = "Covers and chaining"
    synonyms = "metric entropy", "ε-nets", "Dudley's integral", "transductive priors"
    question = "How few rules can stand in for a whole class?"
    views = _VIEWS
    as_in_version_1: ClassVar[Mapping[str, Any]] = {"chained": "half_planes", "areas": True}

    view: str = view_setting(_VIEWS)
    chained: str = choice("uneven", "Class", "The class that is split into cells.", text.CLASSES)
    data: str = data_setting("checkerboard")
    family: str = choice(
        "stumps",
        "Rules",
        "A stump cuts along one axis, and a half-plane along any line.",
        _FAMILIES,
    )
    n: int = number(64, "Points n", "They decide which rules are near.", (2, MOST_POINTS))
    pairs: int = number(14, "Points n", "In the sample, and in its ghost.", (1, MOST_POINTS // 2))
    levels: int = number(
        3,
        "Grid cells per axis",
        "A rule sees only the cell that a point is in. A coarse grid allows fewer labellings.",
        (2, 1000),
        log=True,
    )
    epsilon: float = number(0.5, "Radius ε", "Near rules differ on a share ε² at most.", (0.05, 1))
    start: float = number(0.5, "Go down to radius", "How far to follow the chain.", (0, 1))
    areas: bool = switch(False, "Show Dudley's integral", "Draw the prices as areas under a curve.")
    bet: float = number(
        0.3, "Extra weight for yours", "What each level adds to the cell of your rule.", (0, 0.99)
    )
    delta: float = delta_setting()
    any_labels: bool = breaking_switch("any labelling", "Let the class label points in every way.")
    unlike: bool = breaking_switch("unlike ghosts", "Label every point +1, and every ghost −1.")
    rule: tuple[_Angle, _Distance] = (60.0, 0.3)
    """The angle and the offset of the user's half-plane."""
    grips: tuple[_Distance, _Distance] = (-0.65, 0.65)
    """Where the two handles lie along its line."""
    dividers: Annotated[tuple[_Weight, _Weight], AfterValidator(_in_order)] = (0.4, 0.65)
    """The weight of the uneven class's first group, and that of the first two together."""
    swaps: Annotated[
        tuple[Annotated[int, Field(ge=0, lt=MOST_ROWS)], ...], Field(max_length=MOST_ROWS)
    ] = ()
    """The points that the user has swapped with their ghosts."""
    column: Annotated[int, Field(ge=0, lt=MOST_COLUMNS)] | None = None
    """The column whose rule is drawn. Without one, it is the rule with the largest gap."""
    toss: Annotated[int, Field(ge=0, lt=_TOSSES)] = 0
    """The number of the set of coins against which a link of the chain is shown."""

    @property
    def current(self) -> View:
        if self.view == "dudley" and self.areas:
            return text.DUDLEY_WITH_AREAS
        return text.GENERIC[self.chained] if self.view == "generic" else self.views[self.view]

    def moved(self, key: str, index: int, x: float, y: float) -> Changes:
        if key == "rule":
            ends = places_on(self.rule, self.grips)
            ends[index] = x, y
            ends = ends.clip(-1, 1)
            if np.hypot(*(ends[1] - ends[0])) < _CLOSEST_GRIPS:
                return {}
            return dict(zip(("rule", "grips"), rule_through(ends), strict=True))
        if key == "dividers":
            edges = [0, *self.dividers, 1]
            low, high = edges[index], edges[index + 2]
            room = min(_LEAST_WEIGHT, (high - low) / 2)
            edges[index + 1] = within(x, low + room, high - room, 9)
            return {key: tuple(edges[1:-1])}
        return self.slid(key, x)

    def actions(self) -> dict[str, Action]:
        if self.view != "dudley":
            return super().actions()
        following = {"toss": (self.toss + 1) % _TOSSES}
        toss = Action("Toss new signs", "Give each point a new sign from a fair coin.", following)
        return {"toss": toss, **super().actions()}

    def pressed(self, key: str, index: int) -> Changes:
        if key == "column":
            return {key: None if index == self.column else index}
        return {"start": 0.5**index} if key == "level" else {key: toggled(self.swaps, index)}

    def _classes(self, context: Context) -> list[SeenClass]:
        """Returns the half-planes as ever more of the points see them, and last as all do."""
        points = points_of(self.data, self.n, self.seed, context)
        counts = [*(n for n in _FEWER_POINTS if n < len(points)), len(points)]
        return recalled(
            (self.name, key_of(points), self.seed),
            lambda: [SeenClass(points.xy[:n], self.seed) for n in counts],
        )

    def show_cover(self, context: Context) -> Iterator[Outcome]:
        classes = self._classes(context)
        if self.any_labels:
            yield cover.any_labels_outcome(classes, self.epsilon, self.seed)
        else:
            yield cover.outcome(classes, self.rule, self.grips, self.epsilon)

    def show_dudley(self, context: Context) -> Iterator[Outcome]:
        yield dudley.outcome(
            self._classes(context)[-1],
            self.rule,
            self.grips,
            self.start,
            self.toss,
            areas=self.areas,
        )

    def show_generic(self, context: Context) -> Iterator[Outcome]:
        if self.chained == "uneven":
            yield generic.uneven_outcome(self.dividers, self.seed)
        else:
            seen = self._classes(context)[-1]
            yield generic.half_planes_outcome(seen, self.rule, self.grips, self.bet)

    def show_ghost(self, context: Context) -> Iterator[Outcome]:
        return ghost.outcomes(self, context)
