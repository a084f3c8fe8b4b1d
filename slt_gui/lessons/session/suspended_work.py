"""A scene is set aside here, with its history and its file, while another has the stage."""

from pathlib import Path

from PySide6.QtCore import QSignalBlocker

from slt_core.scene import Scene
from slt_gui.files.autosave import AutosaveFile
from slt_gui.files.document import Document
from slt_gui.state.store import Store


class SuspendedWork:
    """This is the scene that was in the store when it was made, ready to be brought back."""

    def __init__(self, store: Store, document: Document) -> None:
        self._store, self._document = store, document
        self._history, self._path = store.export_history(), document.path
        self._fingerprint = document.autosave.origin_fingerprint
        self.unsaved = store.unsaved
        self._slot: AutosaveFile | None = None

    @property
    def scene(self) -> Scene:
        return self._history.scene

    @property
    def file_is_behind(self) -> bool:
        """Whether the scene has a file, and was changed after that was written."""
        return self.unsaved and self._path is not None

    def discard(self) -> None:
        if self._slot:
            self._slot.empty()

    def autosave(self) -> None:
        """Unsaved work gets an autosave slot of its own, which outlasts a crash."""
        if self.unsaved:
            self._slot = AutosaveFile()
            self._slot.write(self._history.scene, self._path, self._fingerprint)

    def restore(self) -> None:
        with QSignalBlocker(self._store):
            replace_scene(self._store, self._document, self._history.scene, self._path)
        # The same file may have been opened meanwhile, but this scene has not seen that version.
        self._document.autosave.origin_fingerprint = self._fingerprint
        self._store.import_history(self._history)
        if self._slot:
            self._document.autosave.adopt(self._slot)


def replace_scene(store: Store, document: Document, scene: Scene, path: Path | None) -> None:
    """Without a question, for a caller that has kept what was there."""
    store.end()
    store.history.setClean()
    document.take(scene, path)
