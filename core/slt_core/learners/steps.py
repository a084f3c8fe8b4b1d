"""How a fit came about, one step at a time."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from slt_core.common.arrays import Floats, Singles
from slt_core.rules.base import Rule
from slt_core.rules.marks import Mark


@dataclass(frozen=True, eq=False)
class TrainingStep:
    rule: Rule
    """Over the fit's classes."""
    caption: str
    marks: tuple[Mark, ...] = ()
    units: tuple[Singles, ...] = ()
    """Per hidden layer, shape (width, rows, columns): each unit over the box, rows going up."""


@dataclass(frozen=True, eq=False)
class TrainingCurve:
    """One point for each step."""

    x: Floats
    y: Floats
    x_title: str
    y_title: str
    level: float | None = None
    """A value of y to compare with."""
    level_title: str = ""

    @classmethod
    def by_step(cls, y: Floats, x_title: str, y_title: str, first: int = 0) -> "TrainingCurve":
        return cls(np.arange(first, first + len(y), dtype=float), y, x_title, y_title)


@dataclass(frozen=True, eq=False)
class Steps:
    """Any step can be asked for at any time, and is always the same. The last is the fit."""

    curve: TrainingCurve
    build: Callable[[int], TrainingStep]

    def __len__(self) -> int:
        return len(self.curve.y)

    def at(self, index: int) -> TrainingStep:
        """A negative index counts from the end."""
        return self.build(range(len(self))[index])

    def then(self, step: TrainingStep, point: tuple[float, float] | None = None) -> "Steps":
        """With one more step, which on the curve is at `point` or else repeats the last."""
        curve = self.curve
        x, y = point or (curve.x[-1], curve.y[-1])
        longer = replace(curve, x=np.append(curve.x, x), y=np.append(curve.y, y))
        return Steps(longer, lambda index: self.build(index) if index < len(self) else step)
