"""This module marks students' answers. A file gives the scene, and each number is computed anew."""

import csv
import io
from collections.abc import Iterable, Mapping
from dataclasses import astuple, dataclass, fields, replace
from pathlib import Path

from slt_core.common.errors import InputError
from slt_core.io.scene_file import load_scene
from slt_core.io.tables.cells import escape, is_number, needs_escape
from slt_core.labs import open_lab
from slt_core.lessons.fouls import find_fouls, fixed_lab_parts
from slt_core.lessons.goals import Goal
from slt_core.lessons.model import Lesson, LessonStep
from slt_core.lessons.quantities import QuantityReader
from slt_core.scene import Scene


@dataclass(frozen=True)
class AnswerRow:
    """This is one answer's row in the table of marks."""

    file: str
    lesson: str = ""
    step: int | None = None
    title: str = ""
    result: str = "error"
    """Or "met", "not met" or "no goal"."""
    value: float | None = None
    """Of the goal's first quantity. An answer that breaks the rules has none."""
    goal: str = ""
    remarks: str = ""


def mark_answer(path: Path, lessons: Mapping[str, Lesson]) -> AnswerRow:
    """Mark one answer. Whatever is wrong with it goes into its own row, and stops no other."""
    row = AnswerRow(str(path))
    try:
        scene = load_scene(path)
        if not scene.exercise:
            raise InputError("this scene was not saved from a lesson")
        name, step_name = scene.exercise
        if name not in lessons:
            raise InputError(f"its lesson, {name!r}, is not known; name the lesson's file too")
        position = lessons[name].position(step_name)
        step = lessons[name].steps[position]
        row = AnswerRow(str(path), lessons[name].title, position + 1, step.title)
        return _marked(row, scene, step, step.goal) if step.goal else replace(row, result="no goal")
    except InputError as error:
        return replace(row, remarks=str(error))
    except Exception as error:
        return replace(row, remarks=f"marking failed with {type(error).__name__}: {error}")


def _marked(row: AnswerRow, scene: Scene, step: LessonStep, goal: Goal) -> AnswerRow:
    """The rules come first, so that an answer which breaks them is never fitted."""
    row = replace(row, result="not met", goal="; ".join(map(str, goal.checks)))
    if fouls := find_fouls(scene, step.scene, step.controls):
        return _with_fouls(row, fouls)
    mark = goal.mark(QuantityReader(scene, step.scene), step.controls)
    if parts := fixed_lab_parts(scene, step.scene, step.controls):
        # They may have been dragged under other settings, which is no foul if it has no effect.
        restored = QuantityReader(open_lab(scene, scene.lab, **parts), step.scene)
        if restored.read(goal.names) != mark.readings:
            return _with_fouls(row, (f"“{key}”" for key in parts))
    remarks = []
    for check, passed in zip(goal.checks, mark.passed, strict=True):
        if not passed:
            reading = mark.readings[check.quantity]
            shown = "undefined" if reading is None else format(reading, ".6g")
            remarks.append(f"{check.quantity} is {shown}")
    result = "met" if mark.met else "not met"
    value = mark.readings[goal.checks[0].quantity]
    return replace(row, result=result, value=value, remarks="; ".join(remarks))


def _with_fouls(row: AnswerRow, fouls: Iterable[str]) -> AnswerRow:
    return replace(row, remarks="; ".join(f"changed {foul}" for foul in fouls))


def to_csv(rows: Iterable[AnswerRow]) -> str:
    """Write CSV, with an apostrophe before text that a spreadsheet would run or misread."""

    def cell(value: object) -> object:
        unsafe = isinstance(value, str) and value and (needs_escape(value) or is_number(value))
        return escape(str(value)) if unsafe else value

    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
    writer.writerow(each.name for each in fields(AnswerRow))
    writer.writerows(map(cell, astuple(row)) for row in rows)
    return text.getvalue()
