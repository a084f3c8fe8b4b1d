"""A goal is a few comparisons, to be met with the step's own controls and no others."""

import math
import operator
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field, replace

import numpy as np

from slt_core import sources
from slt_core.errors import InputError
from slt_core.labs import lab_of
from slt_core.lessons.quantities import Meter, Readings, check_name
from slt_core.lessons.recipes import Recipe
from slt_core.points import Points
from slt_core.scene import Scene
from slt_core.spec import Spec

COMPARISONS: dict[str, Callable[[float, float], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    "=": math.isclose,
    ">=": operator.ge,
    ">": operator.gt,
}
_DRAWING_AFRESH = ("generator", "data", "n", "resample")


@dataclass(frozen=True)
class Check:
    quantity: str
    comparison: str
    other: float | str
    """A number, or another quantity."""

    @classmethod
    def parse(cls, text: str) -> "Check":
        words = text.split()
        if len(words) != 3 or words[1] not in COMPARISONS:
            raise InputError(f"{text[:60]!r} is not a comparison such as 'true_risk < 0.2'")
        quantity, comparison, other = words
        check_name(quantity)
        try:
            number = float(other.replace("−", "-"))
        except ValueError:
            check_name(other)
            return cls(quantity, comparison, other)
        if not math.isfinite(number):
            raise InputError(f"{other[:60]!r} is not a finite number")
        return cls(quantity, comparison, number)

    def __str__(self) -> str:
        return f"{self.quantity} {self.comparison} {self.other}".removesuffix(
            ".0" if isinstance(self.other, float) else ""
        )

    @property
    def names(self) -> list[str]:
        return [each for each in (self.quantity, self.other) if isinstance(each, str)]

    def holds(self, readings: Readings) -> bool:
        value = readings[self.quantity]
        other = readings[self.other] if isinstance(self.other, str) else self.other
        if value is None or other is None:
            return False
        return COMPARISONS[self.comparison](value, other)


@dataclass(frozen=True)
class Mark:
    """How a scene does against a goal."""

    readings: Readings
    passed: tuple[bool, ...]
    """One for each check."""
    fouls: tuple[str, ...]
    """What was changed that the step offers no control for."""

    @property
    def met(self) -> bool:
        return all(self.passed) and not self.fouls


@dataclass(frozen=True)
class Goal:
    text: str
    checks: tuple[Check, ...]
    solution: Recipe = field(default_factory=dict)
    """One way there from the step's scene. It is left out of a file that is handed out."""

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(name for check in self.checks for name in check.names))

    def mark(self, meter: Meter, controls: Collection[str]) -> Mark:
        readings = meter.read(self.names)
        passed = tuple(check.holds(readings) for check in self.checks)
        return Mark(readings, passed, tuple(_fouls(meter.scene, meter.start, controls)))


def _fouls(scene: Scene, start: Scene, controls: Collection[str]) -> Iterator[str]:
    if scene.lab != start.lab:
        yield "the lab"
    elif (lab := lab_of(scene)) and (first := lab_of(start)):
        yield from _changed("lab", lab, first, controls)
        if lab.seed != first.seed and not {"lab.seed", "lab.*"} & set(controls):
            yield "the lab's seed"
    if scene.learner.name == start.learner.name:
        yield from _changed("learner", scene.learner, start.learner, controls)
    elif "learners" not in controls and f"learners.{scene.learner.name}" not in controls:
        yield "the learner"
    if type(scene.generator) is type(start.generator):
        yield from _changed("data", scene.generator, start.generator, controls)
    elif "generator" not in controls:
        yield "the distribution"
    others = {
        "delta": ("δ", scene.delta == start.delta),
        "n": ("n", scene.draws == start.draws),
        "resample": ("the seed", scene.seed == start.seed),
        "holdout": ("the hold-out", len(scene.sample.holdout) == len(start.sample.holdout)),
        "compare": ("the pinned learners", scene.pinned == start.pinned),
    }
    yield from (noun for name, (noun, same) in others.items() if not same and name not in controls)
    if not _points_are_fair(scene, start, controls):
        yield "the points"


def _changed(
    group: str, now: Spec | None, before: Spec | None, controls: Collection[str]
) -> Iterator[str]:
    """What has no control anywhere, such as a lab's points, is there to be dragged."""
    if now and before:
        values, old = now.settings(), before.settings()
        idle = now.idle_settings()
        for key, control in now.controls().items():
            free = f"{group}.{key}" in controls or f"{group}.*" in controls or key in idle
            if not free and old.get(key, values[key]) != values[key]:
                yield f"“{control.label}”"


def _points_are_fair(scene: Scene, start: Scene, controls: Collection[str]) -> bool:
    """The file's own word that its points were sampled counts for nothing: they are drawn again."""
    ours = scene.sample
    try:
        return any(
            ours.frame == fair.sample.frame
            and _alike(ours.holdout, fair.sample.holdout)
            and ("tools" in controls or _alike(ours.training, fair.sample.training))
            for fair in _fair_scenes(scene, start, controls)
        )
    except InputError:
        return False


def _fair_scenes(scene: Scene, start: Scene, controls: Collection[str]) -> Iterator[Scene]:
    """Each way in which the scene's settings could have given it its points."""
    size = len(scene.sample.holdout)
    same = (scene.generator, scene.draws, scene.seed) == (start.generator, start.draws, start.seed)
    if same:
        yield start
    if same or not scene.generator:
        yield sources.hold_out(replace(start, seed=scene.seed), size)
    redraws = any(name.partition(".")[0] in _DRAWING_AFRESH for name in controls)
    if scene.generator and (redraws or not same):
        yield sources.generate(start, scene.generator, n=scene.draws, seed=scene.seed, holdout=size)


def _alike(a: Points, b: Points) -> bool:
    """Another machine may draw the same sample with other last digits."""
    return np.array_equal(a.labels, b.labels) and np.allclose(a.xy, b.xy, rtol=0, atol=1e-9)
