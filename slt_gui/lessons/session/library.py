"""This module has the lessons on offer, and how far the user has come in each."""

import json
import logging
import threading
import time
from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace

from PySide6.QtCore import QLockFile, QObject, QTimer, Signal

from slt_core.common.errors import InputError
from slt_core.common.paths import state_folder
from slt_core.lessons.authoring import own_copy
from slt_core.lessons.files import is_same
from slt_core.lessons.library import LessonFolder, built_in
from slt_core.lessons.model import Lesson
from slt_gui.preferences import preferences

log = logging.getLogger(__name__)

_DELAY_MS = 700
_LOCK_WAIT_MS = 3000
_RETRY_SECONDS = 5


@dataclass(frozen=True)
class LessonProgress:
    """Steps are known by their names."""

    at: str = ""
    seen: frozenset[str] = frozenset()
    met: frozenset[str] = frozenset()


def progress_in(lesson: Lesson) -> LessonProgress:
    try:
        at, seen, met = json.loads(str(preferences().value(f"lessons/{lesson.name}")))
        names = frozenset(step.name for step in lesson.steps)
        return LessonProgress(at if at in names else "", names & set(seen), names & set(met))
    except (ValueError, TypeError):
        return LessonProgress()


def remember(lesson: Lesson, progress: LessonProgress) -> None:
    stored = json.dumps([progress.at, sorted(progress.seen), sorted(progress.met)])
    preferences().setValue(f"lessons/{lesson.name}", stored)


def carry_progress(old: Lesson, new: Lesson) -> None:
    """In a new issue of a lesson, a goal stays reached only if its task is the same."""
    goals = {step.name: (step.scene, step.goal and step.goal.checks) for step in old.steps}
    same = {s.name for s in new.steps if goals.get(s.name) == (s.scene, s.goal and s.goal.checks)}
    known = progress_in(old)
    remember(new, replace(known, met=known.met & same))


@dataclass
class _Write:
    """This is a write that has not yet succeeded."""

    run: Callable[[], str]
    warning: str
    failed_at: float | None = None


class DeferredWriter(QObject):
    """This writes files in the background. Of many versions in quick succession, it writes the
    last, and it tries a failed write again until that succeeds."""

    noticed = Signal(str)
    """A write failed, or found something that the user should know."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.last_error = ""
        self._due: dict[Hashable, _Write] = {}
        self._guard = threading.Lock()
        self._lock_path = str(state_folder() / "lessons.lock")
        self._writer = ThreadPoolExecutor(1, "lessons")  # one thread keeps the order
        self._round: Future[None] | None = None
        self._timer = QTimer(self, interval=_DELAY_MS)
        self._timer.timeout.connect(self._begin_round)

    @property
    def unwritten(self) -> set[Hashable]:
        """The keys of the writes that are waiting, are under way or have failed."""
        with self._guard:
            return set(self._due)

    def schedule(self, key: Hashable, write: Callable[[], str], warning: str) -> None:
        """Have `write` called in place of any earlier one with this key. It may return a notice."""
        with self._guard:
            self._due[key] = _Write(write, warning)
        if not self._timer.isActive():
            self._timer.start()

    def cancel(self, key: Hashable) -> None:
        with self._guard:
            self._due.pop(key, None)

    def flush(self) -> None:
        """Try every write now, and wait until that is done."""
        if self.unwritten or (self._round and not self._round.done()):
            self._writer.submit(self._write_all, 0).result()

    def close(self) -> None:
        self._timer.stop()
        self.flush()
        self._writer.shutdown()

    def _begin_round(self) -> None:
        if not self.unwritten:
            self._timer.stop()
        elif not self._round or self._round.done():
            self._round = self._writer.submit(self._write_all, _RETRY_SECONDS)

    def _write_all(self, retry_seconds: float) -> None:
        with self._guard:
            due = list(self._due.items())
        # The lock keeps other windows from writing between a check of a file and its replacement.
        # Where it cannot be had, as on a full disk, the write is still worth trying.
        lock = QLockFile(self._lock_path)
        for key, write in due:
            if write.failed_at is None or time.monotonic() >= write.failed_at + retry_seconds:
                lock.tryLock(_LOCK_WAIT_MS)
                self._write(key, write)
                lock.unlock()

    def _write(self, key: Hashable, write: _Write) -> None:
        try:
            notice = write.run()
        except Exception as error:
            if not isinstance(error, InputError):
                log.exception("A write to the app's folder failed")
            notice = f"{write.warning}: {error}" if write.failed_at is None else ""
            write.failed_at, self.last_error = time.monotonic(), str(error)
        else:
            with self._guard:
                if self._due.get(key) is write:
                    del self._due[key]
        if notice:
            self.noticed.emit(notice)


@dataclass(frozen=True)
class Draft:
    """This is text from the editor that a lesson cannot hold as it stands, and the reason."""

    text: str
    reason: str


class LessonLibrary(QObject):
    """This holds the user's own lessons, and has them written to disk as they change."""

    changed = Signal()

    def __init__(self, writer: DeferredWriter) -> None:
        super().__init__(writer)
        self._writer, self._folder = writer, LessonFolder()
        self._own: dict[str, Lesson] | None = None  # not read until needed, for a quick start
        self.problems: list[str] = []
        self.drafts: dict[tuple[str, str, str], Draft] = {}
        """By the names of the lesson, the step and the editor's field."""

    @property
    def own(self) -> dict[str, Lesson]:
        if self._own is None:
            self._folder.refresh()
            self._own, self.problems = self._folder.lessons, self._folder.problems
        return self._own

    @property
    def unwritten(self) -> list[Lesson]:
        """The lessons whose latest changes are not yet on disk."""
        return [self.own[name] for name in self._waiting() if name in self.own]

    def find(self, name: str) -> Lesson | None:
        return built_in().get(name) or self.own.get(name)

    def refresh(self) -> None:
        """Take up what other windows have written, except in lessons with unwritten changes."""
        old, held = self.own, self._waiting() | {name for name, _, _ in self.drafts}
        self._folder.refresh(apart_from=held)
        own = {name: lesson for name, lesson in self._folder.lessons.items() if name not in held}
        own |= {name: old[name] for name in held if name in old}
        before, self._own, self.problems = self.problems, own, self._folder.problems
        for lesson in self._folder.damaged:
            if lesson.name not in held:  # this window may have the only good copy
                self.keep(lesson)
        if own != old or self.problems != before:
            self.changed.emit()

    def keep(self, lesson: Lesson) -> None:
        self.own[lesson.name] = lesson
        self._write(lesson.name, lambda: self._folder.keep(lesson))

    def keep_copy(self, lesson: Lesson, remark: str) -> Lesson:
        """Keep a copy under a new name, unless the same copy is on the shelf already."""
        copy = own_copy(lesson, remark)
        for other in self.own.values():
            if other.title == copy.title and is_same(replace(other, name=copy.name), copy):
                return other
        self.keep(copy)
        return copy

    def forget(self, name: str) -> None:
        self.own.pop(name, None)
        self.forget_drafts(name)
        self._write(name, lambda: self._folder.forget(name))

    def forget_drafts(self, *names: str) -> None:
        """Drop the drafts of a lesson, or of a lesson's step."""
        self.drafts = {key: each for key, each in self.drafts.items() if key[: len(names)] != names}

    def _waiting(self) -> set[str]:
        return {key for key in self._writer.unwritten if isinstance(key, str)}

    def _write(self, name: str, write: Callable[[], Lesson | None]) -> None:
        def write_and_report() -> str:
            if other := write():
                return f"This lesson was changed elsewhere too. That is kept as “{other.title}”."
            return ""

        self._writer.schedule(
            name, write_and_report, "Your lesson is not being kept, so save it as a file"
        )
        self.changed.emit()
