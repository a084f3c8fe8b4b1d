"""The lessons that come with the app, those that the user wrote or opened, and their work."""

import functools
import tomllib
from collections.abc import Mapping
from pathlib import Path

from slt_core.errors import InputError
from slt_core.io import scene_file
from slt_core.lessons.files import SUFFIX, lesson_from_document, load_lesson, save_lesson
from slt_core.lessons.model import Lesson
from slt_core.paths import state_folder
from slt_core.scene import Scene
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
    save_lesson(lesson, _with_folder(_place(lesson.name)))


def forget(name: str) -> None:
    _remove(_place(name))


def _work_place(lesson: str, step: str) -> Path:
    return state_folder() / "steps" / f"{lesson}+{step}{scene_file.SUFFIX}"


def kept_work(lesson: str, step: str) -> Scene | None:
    """The step's scene as the user left it, if they changed it."""
    path = _work_place(lesson, step)
    return scene_file.load_scene(path) if path.is_file() else None


def keep_work(lesson: str, step: str, scene: Scene) -> None:
    scene_file.save_scene(scene, _with_folder(_work_place(lesson, step)))


def forget_work(lesson: str, step: str) -> None:
    _remove(_work_place(lesson, step))


def _with_folder(path: Path) -> Path:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
    return path


def _remove(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot remove {path}: {error.strerror}") from None
