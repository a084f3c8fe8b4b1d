"""Unsaved work, kept on disk until it is saved or knowingly discarded.

Each window has a slot: a scene file and a lock. A scene file whose lock can be taken belongs
to a window that died.
"""

import contextlib
import logging
import uuid
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer, Signal

from slt_core.errors import InputError
from slt_core.io.files import write_atomically
from slt_core.io.scene_file import SUFFIX, load_scene, save_scene
from slt_core.paths import state_folder
from slt_core.scene import Scene
from slt_gui.state.store import Store

log = logging.getLogger(__name__)

_DELAY_MS = 700
_POINTS_PER_MS = 20  # a large scene is written less often


class Slot:
    def __init__(self, file: Path | None = None) -> None:
        self.file = file or state_folder() / "autosave" / f"{uuid.uuid4().hex}{SUFFIX}"
        self._origin = self.file.with_suffix(".origin")
        self._lock = QLockFile(str(self.file.with_suffix(".lock")))
        self._lock.setStaleLockTime(0)  # stale only once its process is gone

    def claim(self) -> bool:
        with contextlib.suppress(OSError):
            self.file.parent.mkdir(parents=True, exist_ok=True)
        return self._lock.isLocked() or self._lock.tryLock(0)

    def write(self, scene: Scene, origin: Path | None) -> None:
        self.claim()
        write_atomically(self._origin, str(origin or "").encode(errors="replace"))
        save_scene(scene, self.file)

    def read(self) -> tuple[Scene, Path | None]:
        origin = ""
        with contextlib.suppress(OSError, ValueError):
            origin = self._origin.read_text(encoding="utf-8")
        return load_scene(self.file), Path(origin) if origin else None

    def empty(self) -> None:
        for path in (self.file, self._origin):
            with contextlib.suppress(OSError):
                path.unlink()
        self.release()

    def release(self) -> None:
        self._lock.unlock()


def abandoned_slots() -> Iterator[Slot]:
    """Each is claimed as it is yielded."""
    for file in sorted((state_folder() / "autosave").glob(f"*{SUFFIX}")):
        if (slot := Slot(file)).claim():
            yield slot


class Autosave(QObject):
    failed = Signal(str)

    def __init__(self, store: Store, parent: QObject) -> None:
        super().__init__(parent)
        self._store, self.slot = store, Slot()
        self.origin: Path | None = None
        self._writer = ThreadPoolExecutor(1, "autosave")  # one thread keeps the order
        self._complained = False
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._save)
        store.changed.connect(self._schedule)
        store.history.cleanChanged.connect(self._schedule)

    def adopt(self, slot: Slot) -> None:
        """Go on in a recovered slot, so that the work is never off the disk."""
        self._writer.submit(self.slot.empty)
        self.slot = slot

    def close(self) -> None:
        self._timer.stop()
        self._store.changed.disconnect(self._schedule)
        self._store.history.cleanChanged.disconnect(self._schedule)
        self._writer.submit(self.slot.empty)
        self._writer.shutdown()

    def _schedule(self) -> None:
        if not self._timer.isActive():
            self._timer.start(_DELAY_MS + len(self._store.scene.sample.points) // _POINTS_PER_MS)

    def _save(self) -> None:
        if self._store.dragging:
            return  # its end schedules another
        if not self._store.unsaved:
            self._writer.submit(self.slot.empty)
        else:
            self._writer.submit(self._write, self.slot, self._store.scene, self.origin)

    def _write(self, slot: Slot, scene: Scene, origin: Path | None) -> None:
        try:
            slot.write(scene, origin)
        except InputError as error:
            log.warning("Autosave failed: %s", error)
            if not self._complained:
                self._complained = True
                self.failed.emit(f"Autosave is not working, so save your work: {error}")
