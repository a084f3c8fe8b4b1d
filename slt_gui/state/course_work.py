"""What the user has made of each step. It is kept between runs, so closing asks nothing."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from slt_core.errors import InputError
from slt_core.lessons import library
from slt_core.lessons.model import Lesson
from slt_core.scene import Scene
from slt_gui.state.course_shelf import Scribe


def is_changed(scene: Scene, start: Scene) -> bool:
    """Looking about, or replaying a fit, changes nothing."""
    return replace(scene, view=start.view, overlays=start.overlays, step=start.step) != start


class Work:
    def __init__(self, scribe: Scribe, say: Callable[[str], None]) -> None:
        self._scribe, self._say = scribe, say
        self._left: dict[tuple[str, str], tuple[Scene, Path | None] | None] = {}
        """By lesson and step: the scene and its answer's file, or None once forgotten."""
        self._written: dict[tuple[str, str], Scene] = {}

    def find(self, lesson: Lesson, position: int) -> tuple[Scene, Path | None]:
        """The step as it was left, and the file that it was saved to in this run."""
        key, start = (lesson.name, lesson.steps[position].name), lesson.start(position)
        if key in self._left:
            return self._left[key] or (start, None)
        try:
            kept = library.kept_work(*key)
        except InputError as error:
            self._say(f"Your earlier work on this step cannot be read: {error}")
            kept = None
        if kept:
            self._say("This step is as you left it last time. Reset puts it back as it began.")
        self._written[key] = scene = replace(kept, step=start.step) if kept else start
        return scene, None

    def keep(self, lesson: Lesson, position: int, scene: Scene, path: Path | None) -> None:
        key = lesson.name, lesson.steps[position].name
        self._left[key] = scene, path
        if key in self._written and not is_changed(scene, self._written[key]):
            return
        self._written[key] = scene
        if is_changed(scene, lesson.start(position)):
            self._write(key, partial(library.keep_work, *key, scene))
        else:
            self._write(key, partial(library.forget_work, *key))

    def forget(self, lesson: str, step: str) -> None:
        self._left[lesson, step] = None
        self._written.pop((lesson, step), None)
        self._write((lesson, step), partial(library.forget_work, lesson, step))

    def _write(self, key: tuple[str, str], write: Callable[[], None]) -> None:
        self._scribe.soon(key, write, "Your work on this step is not being kept, so save it")
