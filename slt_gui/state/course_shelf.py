"""The lessons on offer, and how far the user has come in each."""

import functools
import json
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from slt_core.errors import InputError
from slt_core.lessons import library
from slt_core.lessons.model import Lesson
from slt_core.paths import state_folder
from slt_gui.state.preferences import preferences

_DELAY_MS = 700


@dataclass(frozen=True)
class Progress:
    """Steps are known by their names."""

    at: str = ""
    seen: frozenset[str] = frozenset()
    met: frozenset[str] = frozenset()


def progress_in(lesson: Lesson) -> Progress:
    try:
        at, seen, met = json.loads(str(preferences().value(f"lessons/{lesson.name}")))
        names = frozenset(step.name for step in lesson.steps)
        return Progress(at if at in names else "", names & set(seen), names & set(met))
    except (ValueError, TypeError):
        return Progress()


def remember(lesson: Lesson, progress: Progress) -> None:
    stored = json.dumps([progress.at, sorted(progress.seen), sorted(progress.met)])
    preferences().setValue(f"lessons/{lesson.name}", stored)


@functools.cache
def _own(_folder: Path) -> tuple[dict[str, Lesson], list[str]]:
    """One list for all windows."""
    return library.own_lessons()


class Scribe(QObject):
    """Writes files in the background: of many versions in quick succession, only the last."""

    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._due: dict[Hashable, tuple[Callable[[], None], str]] = {}
        self._writer = ThreadPoolExecutor(1, "lessons")  # one thread keeps the order
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._timer.timeout.connect(self._flush)

    def soon(self, key: Hashable, write: Callable[[], None], warning: str) -> None:
        self._due[key] = write, warning
        if not self._timer.isActive():
            self._timer.start()

    def close(self) -> None:
        self._timer.stop()
        self._flush()
        self._writer.shutdown()

    def _flush(self) -> None:
        while self._due:
            self._writer.submit(self._write, *self._due.popitem()[1])

    def _write(self, write: Callable[[], None], warning: str) -> None:
        try:
            write()
        except InputError as error:
            self.failed.emit(f"{warning}: {error}")


class Shelf(QObject):
    """The user's own lessons are written to disk as they change, so none is ever unsaved."""

    changed = Signal()

    def __init__(self, scribe: Scribe) -> None:
        super().__init__(scribe)
        self._scribe = scribe

    @property
    def own(self) -> dict[str, Lesson]:
        return _own(state_folder())[0]

    @property
    def problems(self) -> list[str]:
        return _own(state_folder())[1]

    def find(self, name: str) -> Lesson | None:
        return library.built_in().get(name) or self.own.get(name)

    def keep(self, lesson: Lesson) -> None:
        self.own[lesson.name] = lesson
        self._write(lesson.name, functools.partial(library.keep, lesson))

    def forget(self, name: str) -> None:
        self.own.pop(name, None)
        self._write(name, functools.partial(library.forget, name))

    def _write(self, name: str, write: Callable[[], None]) -> None:
        self._scribe.soon(name, write, "Your lesson is not being kept, so save it as a file")
        self.changed.emit()
