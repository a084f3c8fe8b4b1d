"""This module defines `Learner`, the `Task` that it is given and the `Fit` that it gives back."""

from abc import abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike

from slt_core.capacity import Capacity
from slt_core.common.arrays import Floats, Ints, floats, ints
from slt_core.common.errors import InputError
from slt_core.common.formatting import counted, format_number
from slt_core.common.limits import MAX_POINTS
from slt_core.common.progress import Checkpoint, Progress, never_cancel
from slt_core.data.geometry import Box, extent
from slt_core.data.points import Points
from slt_core.learners.kernel_sum import KernelSum
from slt_core.learners.steps import Steps
from slt_core.rules.base import ConstantRule, Rule
from slt_core.rules.combined import LargestAffineRule, SignRule
from slt_core.rules.explanation import Explanation, LinkFunction
from slt_core.rules.functions import Affine
from slt_core.rules.marks import Mark
from slt_core.spec import Spec, number

_LEAST_SPREAD = 1e-120


@dataclass(frozen=True, eq=False)
class Task:
    """A task holds the points that a learner trains on, and all else that the training may use."""

    xy: Floats
    labels: Ints
    """0 … n_classes − 1, each of them present."""
    n_classes: int
    possible_classes: int
    """How many classes a new point could have. Capacities count these, not the ones seen."""
    box: Box
    checkpoint: Checkpoint
    warm_start: object
    """While a drag lasts, the last fit's `memory`; else None, and the fit must be exact."""
    progress: Progress | None
    classes: Ints
    """The scene's class number behind each of the labels."""
    in_file_units: Callable[[Floats], Floats]
    """Turns the learner's coordinates back into those of the user's own data."""

    def advance(self, fraction: float) -> None:
        """Reports the fraction of the work that is done, and stops if the fit was cancelled."""
        self.checkpoint()
        if self.progress:
            self.progress(fraction)

    @property
    def binary(self) -> bool:
        return self.possible_classes == 2

    @property
    def span(self) -> float:
        """The longer side of the rectangle round the points."""
        low, high = extent(self.xy)
        return float((high - low).max())

    def signs(self, positive: int = 1) -> Floats:
        return np.where(self.labels == positive, 1.0, -1.0)

    def each_against_the_rest(self) -> list[Floats]:
        """Returns the labels as ±1 for each class against the rest.

        With two classes one such problem is enough, and the second class is +1 in it.
        """
        if self.n_classes == 2:
            return [self.signs(1)]
        return [self.signs(label) for label in range(self.n_classes)]


@dataclass(frozen=True, eq=False)
class Fit:
    """A fit is the result of training: a rule that classifies, and what is known about it.

    Its `capacity` tells the bounds how rich the class of rules was. Its summary, marks and notices
    are shown to the user.
    """

    rule: Rule
    summary: str
    capacity: Capacity = field(default_factory=Capacity)
    marks: tuple[Mark, ...] = ()
    notices: tuple[str, ...] = ()
    margin_level: float | None = None
    """The lead that the learner aims for, drawn on each side of the boundary."""
    converged: bool = True
    memory: object = None
    """Handed to the next fit of a drag, as its warm start."""
    provisional: bool = False
    """A warm start or another short cut made it differ from what a fresh start gives."""
    classes: Ints = field(default_factory=lambda: np.empty(0, np.int64))
    """The class number behind each of the rule's scores. `Learner.fit` fills it in."""
    box: Box = field(default_factory=Box)
    """`Learner.fit` fills it in."""
    link: LinkFunction | None = None
    steps: Callable[[Checkpoint], Steps] | None = None
    """Replays the training. Nothing is computed until it is called."""
    kernel_sums: tuple[KernelSum, ...] = ()
    """A kernel machine's scores, each as a sum with one term for each training point."""

    @property
    def affine(self) -> tuple[Affine, ...]:
        """The binary score f, or one score per class; empty unless they are affine."""
        if isinstance(self.rule, SignRule) and isinstance(self.rule.function, Affine):
            return (self.rule.function,)
        return tuple(self.rule.functions) if isinstance(self.rule, LargestAffineRule) else ()

    def explain(self, point: ArrayLike) -> Explanation:
        place = floats(point)
        eta = self.link(self.rule.scores(place[None])[0]) if self.link else None
        return replace(self.rule.explain(place, self.box), eta=eta)

    def predict(self, xy: Floats) -> Ints:
        return ints(self.classes.take(self.rule.scores(xy).argmax(axis=1)))


class Learner(Spec):
    """A learner is a frozen set of settings, with a method that fits a classifier to points.

    A subclass writes `train`. Callers use `fit`, which checks the points and renumbers their
    classes from 0 first.
    """

    about: ClassVar[str]
    """A sentence or two for its help card."""
    objective: ClassVar[str]
    """In LaTeX."""
    source: ClassVar[str]
    max_points: ClassVar[int] = MAX_POINTS
    warmed_up: ClassVar[bool] = True
    """False for those that would import scikit-learn at every launch."""
    learns: ClassVar[bool] = True
    """False for the rules in `learners/fixed`, which are the same whatever the points."""

    @property
    def new_points_role(self) -> str:
        """Says what a new sample is for: it trains a learner, but can only test a fixed rule."""
        return "training" if self.learns else "test"

    def brief_settings(self) -> dict[str, Any]:
        """Returns the settings that a report shows, which leaves out any that hold bulk data."""
        return self.settings()

    def check_size(self, n: int) -> None:
        if n > self.max_points:
            raise InputError(
                f"{self.title} takes at most {counted(self.max_points, 'point')}, "
                f"and there are {n:,}"
            )

    @abstractmethod
    def train(self, task: Task) -> Fit:
        """Fits the task, which has two or more classes.

        It must give a fit, however awkward the points are.
        """

    def finish(self, fit: Fit, task: Task) -> Fit:
        """Makes a last change to what `train` gives, for a whole family of learners at once."""
        return fit

    def fit(
        self,
        points: Points,
        box: Box,
        *,
        possible_classes: int = 0,
        checkpoint: Checkpoint = never_cancel,
        warm_start: object = None,
        progress: Progress | None = None,
        in_file_units: Callable[[Floats], Floats] = floats,
    ) -> Fit:
        if not len(points):
            raise InputError("there are no points to learn from")
        self.check_size(len(points))
        classes = points.classes()
        if len(classes) == 1:
            return _one_class_fit(classes)
        gapless = classes[-1] == len(classes) - 1
        labels = ints(points.labels) if gapless else classes.searchsorted(points.labels)
        possible = max(possible_classes, len(classes))
        xy = floats(points.xy)
        _check_spread(xy)
        task = Task(
            xy,
            labels,
            len(classes),
            possible,
            box,
            checkpoint,
            warm_start,
            progress,
            classes,
            in_file_units,
        )
        return replace(self.finish(self.train(task), task), classes=classes, box=box)


def _check_spread(xy: Floats) -> None:
    """Squares of differences must not underflow. Two points mostly settle that."""
    if abs(xy[-1] - xy[0]).min() < _LEAST_SPREAD:
        low, high = extent(xy)
        if ((low < high) & (high - low < _LEAST_SPREAD)).any():
            raise InputError(f"the points span less than {_LEAST_SPREAD:g}; rescale them")


def unit_notices(task: Task, *, small: bool, far: bool = False) -> Iterator[str]:
    """Yields a warning if the units of the points spoil the fit.

    Set `small` if the fit suffers when the points span very little, and `far` if it suffers when
    they lie far from the origin.
    """
    span = task.span
    if not span:
        return
    distance = float(abs(task.xy[0]).max()) if far else 0.0
    if distance > 1e3 * span:
        yield (
            f"The points lie {format_number(distance / span)} times their span from the origin, "
            "where this fit can hardly tell them apart; centre them."
        )
    elif small and span < 1e-3:
        yield (
            f"The points span only {format_number(span)}, and in these units the fit can hardly "
            "tell them apart; rescale them."
        )


def penalty_setting(default: float) -> Any:
    help = "The price of a large norm. A small λ fits the points more closely; 0 may be typed."
    return number(default, "Penalty λ", help, (0, 1e30), slider=(1e-7, 10), log=True, tuning="free")


def seed_setting(what: str) -> Any:
    return number(0, "Learner's seed", f"Decides {what}.", (0, 2**32 - 1), slider=(0, 100))


def _one_class_fit(classes: Ints) -> Fit:
    return Fit(
        ConstantRule(),
        "one class everywhere",
        Capacity.lacking("needs a second class"),
        notices=("There is only one class. Add points of a second class to see a boundary.",),
        classes=classes,
    )
