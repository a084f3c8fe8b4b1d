"""This module defines a lesson and its steps. Like scenes, they never change."""

import functools
import re
import uuid
from dataclasses import dataclass, field, replace

from slt_core.common.errors import InputError
from slt_core.lessons.goals import Check, Goal
from slt_core.lessons.recipes import Recipe, follow
from slt_core.lessons.text import Text, parse_text
from slt_core.scene import Scene

MOST_STEPS = 200


def new_name() -> str:
    return uuid.uuid4().hex[:10]


def slug(title: str) -> str:
    return "-".join(re.findall(r"[a-z0-9]+", title.lower()))[:60]


@dataclass(frozen=True)
class Claim:
    """A claim is something that a step's text says, in a form that a test can check."""

    checks: tuple[Check, ...]
    after: Recipe = field(default_factory=dict)


@dataclass(frozen=True)
class LessonStep:
    """A step holds a scene, the text beside it, the controls on offer and perhaps a goal."""

    name: str
    """Answers and progress know the step by this, wherever it is moved."""
    title: str
    source: Scene | tuple[Recipe, ...]
    text: str = ""
    controls: tuple[str, ...] = ()
    curtain: bool = False
    question: str = ""
    answer: str = ""
    notes: str = ""
    goal: Goal | None = None
    claims: tuple[Claim, ...] = ()
    hides: tuple[str, ...] = ()
    """The names of the tiles, curves and sentences that are covered when the step begins."""

    @functools.cached_property
    def scene(self) -> Scene:
        if isinstance(self.source, Scene):
            return self.source
        return functools.reduce(follow, self.source, Scene())

    def begins_like(self, other: "LessonStep") -> bool:
        """Say whether the two steps have the same scene, replayed to the same point."""
        mine, theirs = self.scene, other.scene
        return mine is theirs or (mine == theirs and mine.step == theirs.step)

    @property
    def texts(self) -> list[Text]:
        goal = self.goal.text if self.goal else ""
        return [parse_text(each) for each in (self.text, self.question, self.answer, goal)]

    @property
    def live_names(self) -> list[str]:
        return list(dict.fromkeys(name for text in self.texts for name in text.names))


@dataclass(frozen=True)
class Lesson:
    """A lesson is a titled sequence of steps."""

    name: str
    title: str
    steps: tuple[LessonStep, ...]
    summary: str = ""
    reading: str = ""
    """Where the courses treat it."""

    def find(self, step: str) -> int | None:
        """Return the position of the step with this name, if there is one."""
        return next((k for k, each in enumerate(self.steps) if each.name == step), None)

    def position(self, step: str) -> int:
        position = self.find(step)
        if position is None:
            raise InputError(f"the lesson “{self.title}” has no step {step!r}")
        return position

    def start(self, position: int) -> Scene:
        """Return the step's scene, marked so that saving it makes an answer."""
        step = self.steps[position]
        return replace(step.scene, exercise=(self.name, step.name))

    def spliced(self, start: int, stop: int, *steps: LessonStep) -> "Lesson":
        """Return the lesson with these steps in place of those from `start` up to `stop`."""
        joined = (*self.steps[:start], *steps, *self.steps[stop:])
        if not 1 <= len(joined) <= MOST_STEPS:
            raise InputError(f"A lesson has between 1 and {MOST_STEPS} steps.")
        return replace(self, steps=joined)
