"""A goal is a few comparisons, to be met with the step's own controls and no others."""

import math
import operator
from collections.abc import Callable, Collection
from dataclasses import dataclass, field

from slt_core.common.errors import InputError
from slt_core.common.typed_numbers import parse_number
from slt_core.lessons.fouls import find_fouls
from slt_core.lessons.quantities import QuantityReader, Readings, check_name
from slt_core.lessons.recipes import Recipe

COMPARISONS: dict[str, Callable[[float, float], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    "=": math.isclose,
    ">=": operator.ge,
    ">": operator.gt,
}


@dataclass(frozen=True)
class Check:
    """A check compares a quantity with a number or another quantity, as in `true_risk < 0.2`."""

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
        number = parse_number(other)
        if math.isnan(number) and other.lower() != "nan":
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
class GoalResult:
    """This says how a scene does against a goal."""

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
    """A goal holds the task that a step sets, and the checks that must all pass to meet it."""

    text: str
    checks: tuple[Check, ...]
    solution: Recipe = field(default_factory=dict)
    """One way there from the step's scene. It is left out of a file that is handed out."""

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(name for check in self.checks for name in check.names))

    def mark(self, reader: QuantityReader, controls: Collection[str]) -> GoalResult:
        readings = reader.read(self.names)
        passed = tuple(check.holds(readings) for check in self.checks)
        return GoalResult(readings, passed, find_fouls(reader.scene, reader.start, controls))
