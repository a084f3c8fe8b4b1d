"""This module defines `Lab`, the base of every lab, with what a lab is given and gives back."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field, model_validator

from slt_core.common.errors import InputError
from slt_core.common.formatting import format_number
from slt_core.common.progress import Checkpoint, never_cancel
from slt_core.figure import Chart, Colour
from slt_core.scene import MAX_SEED, Scene
from slt_core.spec import Spec, choice

Changes = dict[str, Any]
"""New values of some of a lab's settings."""
Coordinate = Annotated[float, Field(ge=-1, le=1)]
OnePlace = Annotated[tuple[tuple[Coordinate, Coordinate], ...], Field(min_length=1, max_length=1)]
"""A single point to drag."""

MOST_DRAWS, _MOST_EARLIER_DRAWS = 10_000, 10**9
DRAW_SETTINGS = frozenset({"draws", "earlier_draws"})
"""The draw buttons change these settings, which every lab has."""


@dataclass(frozen=True)
class Symbol:
    """A symbol of a statement, with its meaning and the colour of its mark in the picture.

    Both texts are plain, except that x_i and e^{−t} give a subscript and a superscript.
    """

    text: str
    meaning: str
    colour: Colour = "ink"


@dataclass(frozen=True)
class DrawButtons:
    """A view with these buttons runs its experiment once or many times, as `draws.py` explains."""

    once: str = "Draw once"
    many: int = 100
    unaffected_by: tuple[str, ...] = ()
    """A change of any other setting changes the experiment, and so clears the draws."""


@dataclass(frozen=True)
class View:
    """A view is one tab of a lab, with the statement that the tab puts to the test."""

    title: str
    settings: tuple[str, ...]
    """The settings that this view uses. With "seed" among them there is a Resample button."""
    theorem: str
    idea: str
    """The conclusion in words. It is shown after `assumes`."""
    formula: tuple[str, ...]
    r"""Lines of LaTeX, in which \textcolor{risk}{x} gives x a `Colour` of the theme."""
    source: str
    hint: str = ""
    """What can be dragged or pressed."""
    results: Mapping[str, tuple[str, ...]] = field(default_factory=dict, hash=False)
    """The keys of the numbers that the curtain hides, each with the parts that picture it.

    Such a part is "curve.NAME" for the layers of that name, or "chart.TITLE" for a whole chart.
    """
    assumes: str = ""
    """The theorem's hypotheses, in whole sentences."""
    symbols: tuple[Symbol, ...] = ()
    why: tuple[str, ...] = ()
    """The steps of the proof, a sentence or two each. They are numbered under the formula."""
    headline: str = ""
    """One line of LaTeX that stands above the picture, where a lesson and a projector show it."""
    wide: bool = False
    """The main picture takes the whole width, and the other charts go below it."""
    draws: DrawButtons | None = None
    broken_by: Mapping[str, str] = field(default_factory=dict, hash=False)
    """The switches that break a hypothesis, each with the warning shown while it is on."""


@dataclass(frozen=True)
class Number:
    """A number is one named result of a view, which the window can show and a script can read."""

    key: str
    """The name by which scripts and lessons read it."""
    value: float | None
    label: str = ""
    """Those with a label, four at most, are shown in large type."""
    colour: Colour = "ink"
    text: str = ""
    """What to show in place of the value to three digits."""
    meaning: str = ""
    """What a lesson's goal calls it, if the label says too little away from its neighbours."""

    @property
    def shown(self) -> str:
        return self.text or ("–" if self.value is None else format_number(self.value))


@dataclass(frozen=True, eq=False)
class Outcome:
    """An outcome is what a view shows at one moment: its charts, numbers and text."""

    charts: tuple[Chart, ...]
    """The main picture, and at most two that support it.

    The main picture of the first view is the lab's thumbnail.
    """
    numbers: tuple[Number, ...]
    reading: str
    """The present numbers in plain words, in about 250 characters at most."""
    notice: str = ""
    progress: float = 1.0

    @property
    def readouts(self) -> dict[str, float | None]:
        return {n.key: None if n.value is None else float(n.value) for n in self.numbers}


@dataclass(frozen=True)
class Action:
    """An action is a button that changes some of a lab's settings."""

    title: str
    help: str
    changes: Changes


@dataclass(frozen=True)
class Context:
    """A context gives a running lab the scene, and a checkpoint at which it can be cancelled."""

    scene: Scene
    """A lab may read only its points, distribution and learner: no other change reruns a lab."""
    checkpoint: Checkpoint = never_cancel


def view_setting(views: Mapping[str, View]) -> Any:
    """Declares a lab's `view` field, which is a choice among `views` that starts at the first."""
    titles = {key: view.title for key, view in views.items()}
    return choice(next(iter(views)), "View", "Which side of the question to look at.", titles)


class Lab(Spec):
    """A lab is a frozen set of settings, with one method to compute each of its views.

    A view named `tails` is computed by the method `show_tails(context)`, which yields ever more
    complete outcomes. An `InputError` that it raises is shown as a notice.
    """

    question: ClassVar[str]
    views: ClassVar[Mapping[str, View]]
    as_in_version_1: ClassVar[Mapping[str, Any]] = {}
    """The values of newer settings with which the lab behaves as it did before it had them."""

    view: str = ""
    seed: Annotated[int, Field(ge=0, le=MAX_SEED)] = 0
    draws: Annotated[int, Field(ge=0, le=MOST_DRAWS)] = 0
    """How many draws the histogram holds."""
    earlier_draws: Annotated[int, Field(ge=0, lt=_MOST_EARLIER_DRAWS)] = 0
    """How many draws have been cleared from it."""

    @model_validator(mode="after")
    def _check_menus(self) -> Self:
        for key, control in self._declared():
            if control.options and not control.parts and getattr(self, key) not in control.options:
                raise ValueError(f"{key} must be one of: {', '.join(control.options)}")
        return self

    @property
    def current(self) -> View:
        """The open view. A lab may override this to fit the statement to its settings."""
        return self.views[self.view]

    @property
    def warning(self) -> str:
        """This says which hypotheses the user has broken, if any."""
        return " ".join(text for key, text in self.current.broken_by.items() if getattr(self, key))

    def updated(self, /, **changes: Any) -> Self:
        """Returns a copy with these changes. A change of the experiment clears the draws."""
        lab = super().updated(**changes)
        if not self.draws or DRAW_SETTINGS & changes.keys():
            return lab
        harmless = self.current.draws.unaffected_by if self.current.draws else ()
        same = all(getattr(lab, key) == getattr(self, key) for key in changes.keys() - harmless)
        return lab if same else lab.updated(**self._cleared())

    def _cleared(self) -> Changes:
        earlier = (self.earlier_draws + self.draws) % _MOST_EARLIER_DRAWS
        return {"draws": 0, "earlier_draws": earlier}

    def draw_actions(self) -> dict[str, Action]:
        """Returns the view's draw buttons. One that can do nothing now has no changes."""
        if not (buttons := self.current.draws):
            return {}

        def more(count: int) -> Changes:
            return {"draws": min(self.draws + count, MOST_DRAWS)} if self.draws < MOST_DRAWS else {}

        many, clear = f"Draw {buttons.many:,} times", self._cleared() if self.draws else {}
        return {
            "once": Action(buttons.once, "Run the experiment once more, and count it.", more(1)),
            "many": Action(many, "Run it many times, and show the last.", more(buttons.many)),
            "clear": Action("Clear the draws", "Start counting afresh.", clear),
        }

    def idle_settings(self) -> frozenset[str]:
        return frozenset(self.controls()) - {"view", *self.current.settings}

    def run(self, context: Context) -> Iterator[Outcome]:
        outcomes: Iterator[Outcome] = getattr(self, f"show_{self.view}")(context)
        return outcomes

    def actions(self) -> dict[str, Action]:
        if "seed" not in self.current.settings:
            return {}
        following = {"seed": (self.seed + 1) % (MAX_SEED + 1)}
        return {"seed": Action("Resample", "Draw afresh, with the next seed.", following)}

    def moved(self, key: str, index: int, x: float, y: float) -> Changes:
        """Returns the changes for dragging a handle to (x, y).

        The handle's key names either a slider, which takes x, or a tuple of points in [−1,1]², of
        which the one at `index` moves.
        """
        value = getattr(self, key)
        if not isinstance(value, tuple):
            return self.slid(key, x)
        if index >= len(value):  # the chart may still show a point that has just been removed
            return {}
        return {key: replaced(value, index, (*_in_box(x, y), *value[index][2:]))}

    def pressed(self, key: str, index: int) -> Changes:
        """Returns the changes for a click on a handle that does not move."""
        return {}

    def added(self, key: str, x: float, y: float) -> Changes:
        points, (_, most) = getattr(self, key), self._lengths(key)
        if len(points) >= most:
            raise InputError(f"This lab takes at most {most} points.")
        return {key: (*points, _in_box(x, y))}

    def removed(self, key: str, index: int) -> Changes:
        points, (least, _) = getattr(self, key), self._lengths(key)
        if len(points) <= least:
            raise InputError("No more points can be removed.")
        return {key: points[:index] + points[index + 1 :]}

    def slid(self, key: str, value: float) -> Changes:
        """Returns the change that sets a slider to `value`, rounded and kept within its range."""
        control = self.controls()[key]
        low, high = control.slider
        value = float(f"{value:.3g}") if control.log else round(value, 3)
        value = min(max(value, low), high)
        return {key: round(value) if control.whole else value}

    @classmethod
    def _lengths(cls, key: str) -> tuple[float, float]:
        rules = cls.model_fields[key].metadata
        least = max((getattr(rule, "min_length", 0) for rule in rules), default=0)
        return least, min(
            (getattr(rule, "max_length", math.inf) for rule in rules), default=math.inf
        )


def replaced(items: tuple[Any, ...], index: int, item: object) -> tuple[Any, ...]:
    return (*items[:index], item, *items[index + 1 :])


def toggled(chosen: tuple[int, ...], index: int) -> tuple[int, ...]:
    """Adds the index to those that are chosen, or takes it out if it is there."""
    return tuple(sorted(set(chosen) ^ {index}))


def within(value: float, low: float, high: float, digits: int) -> float:
    """Clips a handle's coordinate to [low, high] and rounds it, so that it can be a setting."""
    return round(min(max(value, low), high), digits)


def _in_box(x: float, y: float) -> tuple[float, float]:
    return within(x, -1, 1, 3), within(y, -1, 1, 3)
