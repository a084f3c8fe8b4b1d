"""Marking students' answers. A file gives the scene; every number is computed again."""

import csv
import io
from collections.abc import Iterable, Mapping
from dataclasses import astuple, dataclass, fields
from pathlib import Path

from slt_core.errors import InputError
from slt_core.io.scene_file import load_scene
from slt_core.io.tables.cells import escape, is_number, needs_escape
from slt_core.lessons.model import Lesson
from slt_core.lessons.quantities import Meter


@dataclass(frozen=True)
class Row:
    file: str
    lesson: str = ""
    step: int | None = None
    title: str = ""
    result: str = "error"
    """Or "met", "not met" or "no goal"."""
    value: float | None = None
    """Of the goal's first quantity."""
    goal: str = ""
    remarks: str = ""


def mark_answer(path: Path, lessons: Mapping[str, Lesson]) -> Row:
    try:
        scene = load_scene(path)
        if not scene.exercise:
            raise InputError("this scene was not saved from a lesson")
        name, step_name = scene.exercise
        if name not in lessons:
            raise InputError(f"its lesson, {name!r}, is not known; name the lesson's file too")
        lesson = lessons[name]
        position = lesson.position(step_name)
    except InputError as error:
        return Row(str(path), remarks=str(error))
    step = lesson.steps[position]
    where = str(path), lesson.title, position + 1, step.title
    if not (goal := step.goal):
        return Row(*where, "no goal")
    mark = goal.mark(Meter(scene, step.scene), step.controls)
    remarks = [
        f"{check.quantity} is {'undefined' if value is None else format(value, '.6g')}"
        for check, passed in zip(goal.checks, mark.passed, strict=True)
        for value in [mark.readings[check.quantity]]
        if not passed
    ]
    return Row(
        *where,
        "met" if mark.met else "not met",
        mark.readings[goal.checks[0].quantity],
        "; ".join(map(str, goal.checks)),
        "; ".join([*remarks, *(f"changed {foul}" for foul in mark.fouls)]),
    )


def to_csv(rows: Iterable[Row]) -> str:
    """Text that a spreadsheet would run, or read as a number, gets a leading apostrophe."""

    def cell(value: object) -> object:
        unsafe = isinstance(value, str) and value and (needs_escape(value) or is_number(value))
        return escape(str(value)) if unsafe else value

    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
    writer.writerow(each.name for each in fields(Row))
    writer.writerows(map(cell, astuple(row)) for row in rows)
    return text.getvalue()
