"""The lessons that come with the app, and those that the user has written or opened."""

import functools
import tomllib
from collections.abc import Mapping
from pathlib import Path

from slt_core.errors import InputError
from slt_core.lessons.files import SUFFIX, lesson_from_document, load_lesson, save_lesson
from slt_core.lessons.model import Lesson
from slt_core.paths import state_folder
from slt_resources import FOLDER


@functools.cache
def built_in() -> Mapping[str, Lesson]:
    """In the order of the course."""
    lessons = (
        lesson_from_document(tomllib.loads(path.read_text(encoding="utf-8")), trusted=True)
        for path in sorted((FOLDER / "lessons").glob("*.toml"))
    )
    return {lesson.name: lesson for lesson in lessons}


def _place(name: str) -> Path:
    return state_folder() / "lessons" / f"lesson-{name}{SUFFIX}"


def own_lessons() -> tuple[dict[str, Lesson], list[str]]:
    """And what is wrong with each file that cannot be read."""
    lessons, problems = {}, []
    for path in sorted(_place("").parent.glob(f"*{SUFFIX}")):
        try:
            lesson = load_lesson(path)
            lessons[lesson.name] = lesson
        except InputError as error:
            problems.append(str(error))
    return lessons, problems


def keep(lesson: Lesson) -> None:
    path = _place(lesson.name)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
    save_lesson(lesson, path)


def forget(name: str) -> None:
    try:
        _place(name).unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot remove {_place(name)}: {error.strerror}") from None
