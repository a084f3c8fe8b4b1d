"""This module saves and loads `.sltl` files, which hold a lesson and its steps' points as JSON."""

import json
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from slt_core.common.editions import name_from_saved, saved_name
from slt_core.common.errors import InputError
from slt_core.io.documents import SavedRecord, heading, is_document, parse, validate, write_document
from slt_core.io.files import read_file
from slt_core.io.scene_file import scene_from_json, scene_to_json
from slt_core.io.version_1 import upgraded_lesson
from slt_core.lessons.flow.carrying import check_carried
from slt_core.lessons.flow.display import Addition, StepDisplay, check_display
from slt_core.lessons.flow.limits import (
    LONGEST_TEXT,
    MOST_ADDITIONS,
    MOST_CHECKS,
    MOST_FEEDBACK,
    MOST_HINTS,
    MOST_MOVES,
    SavedId,
    SavedLine,
    SavedNames,
    SavedProse,
)
from slt_core.lessons.flow.prediction import PICTURE, Prediction
from slt_core.lessons.goals import Check, Feedback, Goal
from slt_core.lessons.hiding import check_parts
from slt_core.lessons.model import MOST_STEPS, Claim, Lesson, LessonStep, slug
from slt_core.lessons.quantities import check_name
from slt_core.lessons.recipes import Recipe
from slt_core.lessons.step_controls import FIRST_TOOLS, check_names
from slt_core.scene import Scene

SUFFIX = ".sltl"
VERSION = 2
_MOST_TEXT = 1_000_000  # characters in all; the worst Markdown takes seconds for so many
_MOST_DRAWN = 2_000_000  # about what a saved lesson has room for

_Checks = Annotated[list[SavedLine], Field(min_length=1, max_length=MOST_CHECKS)]


class _Feedback(SavedRecord):
    when: _Checks
    say: SavedProse


class _Goal(SavedRecord):
    text: SavedProse
    checks: _Checks
    solution: dict[str, Any] = Field(default_factory=dict)
    hints: Annotated[tuple[SavedProse, ...], Field(max_length=MOST_HINTS)] = ()
    feedback: Annotated[tuple[_Feedback, ...], Field(max_length=MOST_FEEDBACK)] = ()


class _Claim(SavedRecord):
    checks: _Checks
    after: dict[str, Any] = Field(default_factory=dict)


class _Step(SavedRecord):
    name: SavedId | None = None
    title: SavedLine
    text: SavedProse = ""
    controls: SavedNames = ()
    curtain: bool = False
    hides: SavedNames = ()
    question: SavedProse = ""
    answer: SavedProse = ""
    notes: SavedProse = ""
    goal: _Goal | None = None
    claims: tuple[_Claim, ...] = ()
    setup: dict[str, Any] = Field(default_factory=dict)
    scene: dict[str, Any] | None = None
    replay: int | None = None
    panes: SavedNames = ()
    tiles: SavedNames | None = None
    chart: Annotated[int, Field(ge=1, le=3)] | None = None
    theorem: bool = True
    additions: Annotated[tuple[Addition, ...], Field(max_length=MOST_ADDITIONS)] = ()
    predict: Prediction | None = None
    instruction: SavedProse = ""
    done: Annotated[tuple[SavedLine, ...], Field(max_length=MOST_CHECKS)] = ()
    explanation: SavedProse = ""
    typed: bool = False
    strip: Annotated[tuple[SavedProse, ...], Field(max_length=MOST_MOVES)] = ()
    move: Annotated[int, Field(ge=1)] | None = None
    carry: SavedNames = ()
    tool: SavedLine = ""


class _Lesson(SavedRecord):
    name: SavedId
    title: SavedLine
    summary: SavedLine = ""
    reading: SavedLine = ""
    student_edition: bool = False
    setup: dict[str, Any] = Field(default_factory=dict)
    steps: Annotated[list[Any], Field(min_length=1, max_length=MOST_STEPS)]


def _text_lengths(step: LessonStep) -> list[int]:
    return [len(text) for text in (*step.sources, step.notes)]


def _check_total_text(steps: Iterable[LessonStep]) -> None:
    if sum(sum(_text_lengths(step)) for step in steps) > _MOST_TEXT:
        raise InputError(f"the texts have more than {_MOST_TEXT:,} characters in all")


def check_step(step: LessonStep) -> None:
    """Raises `InputError` for whatever would go wrong when it is played."""
    check_names(step.controls)
    check_parts(step.hides)
    if max(_text_lengths(step)) > LONGEST_TEXT:
        raise InputError(f"a text has more than {LONGEST_TEXT:,} characters")
    _ = step.texts, step.scene
    check_display(step.display, step.additions)
    check_parts(part for addition in step.additions for part in addition.uncovers)
    check_carried(step.carry)
    if step.tool and step.tool not in FIRST_TOOLS:
        raise InputError(f"a step cannot begin with a tool called {step.tool[:60]!r}")
    if step.move and step.move > len(step.strip):
        raise InputError(f"the strip has no move {step.move}")
    if predict := step.predict:
        check_parts(part for part in predict.hides if part != PICTURE)
        if predict.quantity:
            check_name(predict.quantity)


def lesson_from_document(document: object, *, trusted: bool = False) -> Lesson:
    """Build a lesson from plain data. A `trusted` one's scenes are made only when needed."""
    saved = validate(_Lesson, document)
    steps: dict[str, LessonStep] = {}
    drawn = 0
    for number, entry in enumerate(saved.steps, 1):
        try:
            step = _step(validate(_Step, entry), saved.setup, number)
            if step.move and not step.strip:
                strips = [each.strip for each in steps.values() if each.strip]
                step = replace(step, strip=strips[-1] if strips else ())
            if step.name in steps:
                raise InputError(f"an earlier step has the name {step.name!r} too")
            if not trusted:
                _check_total_text([*steps.values(), step])
                check_step(step)
                if step.source is not step.scene:
                    scenes = step.scene, *step.scene.pinned_scenes
                    drawn += sum(len(each.sample.points) for each in scenes)
            if drawn > _MOST_DRAWN:
                raise InputError(f"the setups draw more than {_MOST_DRAWN:,} points in all")
        except InputError as error:
            title = entry.get("title") if isinstance(entry, dict) else None
            called = f" (“{title[:60]}”)" if isinstance(title, str) and title else ""
            raise InputError(f"step {number}{called}: {error}") from None
        steps[step.name] = step
    about = saved.summary, saved.reading, saved.student_edition
    return Lesson(saved.name, saved.title, tuple(steps.values()), *about)


def _checks(texts: Iterable[str]) -> tuple[Check, ...]:
    return tuple(map(Check.parse, texts))


def _goal(saved: _Goal) -> Goal:
    feedback = tuple(Feedback(_checks(each.when), each.say) for each in saved.feedback)
    return Goal(saved.text, _checks(saved.checks), saved.solution, saved.hints, feedback)


def _step(saved: _Step, shared: Recipe, number: int) -> LessonStep:
    if saved.scene is not None and saved.setup:
        raise InputError("it has both a scene and a setup")
    name = saved.name if saved.name else slug(saved.title)
    source: Scene | tuple[Recipe, ...]
    if saved.scene is None:
        source = shared, saved.setup
    else:
        source = replace(scene_from_json(saved.scene), step=saved.replay)
    return LessonStep(
        name=name if name else str(number),
        source=source,
        goal=_goal(saved.goal) if saved.goal else None,
        display=StepDisplay(saved.panes, saved.tiles, saved.chart, saved.theorem),
        additions=saved.additions,
        predict=saved.predict,
        done=_checks(saved.done),
        claims=tuple(Claim(_checks(each.checks), each.after) for each in saved.claims),
        hides=tuple(dict.fromkeys(saved.hides)),
        **saved.model_dump(include={*_AS_THEY_ARE, *_IF_GIVEN}),
    )


_AS_THEY_ARE = ("title", "text", "controls", "curtain", "question", "answer", "notes")
_IF_GIVEN = ("instruction", "explanation", "typed", "strip", "move", "carry", "tool")


def _given(**values: Any) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value}


def _goal_to_json(goal: Goal) -> dict[str, Any]:
    feedback = [{"when": list(map(str, each.when)), "say": each.say} for each in goal.feedback]
    checks = list(map(str, goal.checks))
    return {"text": goal.text, "checks": checks, **_given(hints=goal.hints, feedback=feedback)}


def _step_to_json(step: LessonStep) -> dict[str, Any]:
    display = step.display
    return {
        "name": step.name,
        **{key: getattr(step, key) for key in _AS_THEY_ARE},
        **_given(
            hides=step.hides,
            panes=display.panes,
            chart=display.chart,
            additions=[each.model_dump(exclude_defaults=True) for each in step.additions],
            predict=step.predict.model_dump() if step.predict else None,
            done=list(map(str, step.done)),
            **{key: getattr(step, key) for key in _IF_GIVEN},
        ),
        **({} if display.tiles is None else {"tiles": display.tiles}),
        **({} if display.theorem else {"theorem": False}),
        "goal": _goal_to_json(step.goal) if step.goal else None,
        "replay": step.scene.step,
        "scene": scene_to_json(step.scene),
    }


def dumps(lesson: Lesson) -> bytes:
    """Write the lesson as JSON, with one key to a line."""

    def lines(document: dict[str, Any], indent: str) -> str:
        return ",\n".join(
            f'{indent}"{key}": {json.dumps(value, ensure_ascii=False)}'
            for key, value in document.items()
        )

    about = {key: getattr(lesson, key) for key in ("name", "title", "summary", "reading")}
    about |= _given(name=saved_name(lesson.name), student_edition=lesson.student_edition)
    steps = ",\n".join(f"  {{\n{lines(_step_to_json(step), '   ')}\n  }}" for step in lesson.steps)
    text = f'{{\n{lines(heading("lesson", VERSION) | about, " ")},\n "steps": [\n{steps}\n ]\n}}\n'
    return text.encode(errors="backslashreplace")


def is_same(lesson: Lesson, other: Lesson) -> bool:
    """Say whether the two lessons would be saved as the same file."""
    return dumps(lesson) == dumps(other)


def loads(content: bytes, name: str) -> Lesson:
    try:
        document = parse(content, name, "lesson", VERSION, upgraded_lesson)
    except InputError as error:
        raise InputError(f"{error}{_broken_step(content, error)}") from None
    try:
        lesson = lesson_from_document(document)
    except InputError as error:
        raise InputError(f"{name} is damaged: {error}") from None
    return replace(lesson, name=name_from_saved(lesson.name))


def _broken_step(content: bytes, error: InputError) -> str:
    """Where JSON that does not parse goes wrong, going by the layout that `dumps` gives."""
    cause = error.__context__
    if not isinstance(cause, json.JSONDecodeError):
        return ""
    begun = content.splitlines()[: cause.lineno].count(b"  {")
    return f" (in step {begun})" if begun else ""


def suggested_path(lesson: Lesson, suffix: str = SUFFIX) -> Path:
    return Path((slug(lesson.title) or "lesson") + suffix)


def save_lesson(lesson: Lesson, path: Path) -> bytes:
    """Write the lesson if it could be read again, and return what was written."""
    _check_total_text(lesson.steps)
    content = dumps(lesson)
    write_document(path, content)
    return content


def load_lesson(path: Path) -> Lesson:
    return loads(read_file(path), path.name)


def is_lesson(path: Path) -> bool:
    return is_document(path, "lesson", SUFFIX)
