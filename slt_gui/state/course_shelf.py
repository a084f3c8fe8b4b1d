"""The lessons on offer, and how far the user has come in each."""

import functools
import json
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


class Shelf(QObject):
    """The user's own lessons are written to disk as they change, so none is ever unsaved."""

    changed = Signal()
    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._unwritten: set[str] = set()
        self._writer = ThreadPoolExecutor(1, "lessons")  # one thread keeps the order
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._timer.timeout.connect(self._flush)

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
        self._note(lesson.name)

    def forget(self, name: str) -> None:
        self.own.pop(name, None)
        self._note(name)

    def close(self) -> None:
        self._timer.stop()
        self._flush()
        self._writer.shutdown()

    def _note(self, name: str) -> None:
        self._unwritten.add(name)
        if not self._timer.isActive():
            self._timer.start()
        self.changed.emit()

    def _flush(self) -> None:
        while self._unwritten:
            name = self._unwritten.pop()
            self._writer.submit(self._write, name, self.own.get(name))

    def _write(self, name: str, lesson: Lesson | None) -> None:
        try:
            library.keep(lesson) if lesson else library.forget(name)
        except InputError as error:
            self.failed.emit(f"Your lesson is not being kept, so save it as a file: {error}")
