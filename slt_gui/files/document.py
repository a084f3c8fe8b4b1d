"""This module opens and saves a window's scene, and sees that unsaved work is never lost."""

import itertools
import os
from pathlib import Path

from PySide6.QtCore import QObject, Signal, SignalInstance
from PySide6.QtWidgets import QWidget

from slt_core.common.errors import InputError
from slt_core.io.files import fingerprint, has_changed, write_atomically
from slt_core.io.scene_file import SUFFIX, dumps
from slt_core.learners import LEARNERS
from slt_core.scene import Scene
from slt_gui.files import dialogs
from slt_gui.files.autosave import Autosave, AutosaveFile
from slt_gui.files.dialogs import Button
from slt_gui.preferences import recent_files, remember_file
from slt_gui.state.messages import Messages
from slt_gui.state.store import Store

ANSWER_STEM = "answer"


class Document(QObject):
    """This ties a window's scene to its file, and asks before either of them is replaced."""

    replaced = Signal()
    """Another scene has been opened, begun or recovered."""

    def __init__(
        self, store: Store, messages: Messages, closing: SignalInstance, window: QWidget
    ) -> None:
        super().__init__(window)
        self._store, self._messages, self._window = store, messages, window
        self.path: Path | None = None
        self.answer_stem = ANSWER_STEM
        """The name to suggest for an answer. The lesson that is open sets it."""
        self._fingerprints: dict[tuple[Path, object], str] = {}
        """Of each file as this window last read or wrote it, by its path and the lesson step
        that it answers: every step has a scene of its own, which leaves and comes back."""
        self._just_read: tuple[Scene, str] | None = None
        self._tables: set[Path] = set()
        self.autosave = Autosave(self._store, self)
        self.autosave.failed.connect(messages.show)
        for signal in (self._store.history.cleanChanged, self._store.history.indexChanged):
            signal.connect(self._mark_unsaved)
        closing.connect(self._close)
        self._set_path(None)

    @property
    def stem(self) -> str:
        """A name to suggest for anything saved from this scene."""
        scene = self._store.scene
        source = scene.generator.name if scene.generator else Path(scene.table_name).stem
        if self.path:
            return self.path.stem
        if scene.exercise:
            return self.answer_stem
        return source if source else "drawing"

    @property
    def tables(self) -> list[Path]:
        """The files that the scene's points may have come from, which nothing may write over.

        A saved scene knows only its table's name, so that is looked for beside the scene's file
        and among the recent files.
        """
        name = Path(self._store.scene.table_name).name
        beside = [self.path.parent / name] if self.path and name else []
        return [*self._tables, *beside, *(each for each in recent_files() if each.name == name)]

    def note_table(self, path: Path) -> None:
        self._tables.add(path.absolute())

    def note_read(self, scene: Scene, file_fingerprint: str) -> None:
        """Record what a scene was read from, for the case that `take` is then given it."""
        self._just_read = scene, file_fingerprint

    def take(self, scene: Scene, path: Path | None) -> None:
        """Replace the open scene, if the user agrees to part with it."""
        if self.may_discard():
            self._store.reset(scene)
            if self._just_read and self._just_read[0] is scene:
                self._set_path(path, self._just_read[1])
                self._just_read = None
            else:
                self._set_path(path)
            if path:
                remember_file(path)
            self.replaced.emit()

    def leave_file(self) -> bool:
        """Make the document untitled, unless the user cancels the question about unsaved work."""
        if self.path:
            if not self.may_discard():
                return False
            self._store.reset(self._store.scene)
            self._set_path(None)
        return True

    def recover(self, slot: AutosaveFile, scene: Scene, origin: Path | None) -> None:
        self.autosave.adopt(slot)
        self._store.reset(scene)
        self._store.history.resetClean()
        self._set_path(origin, slot.origin_fingerprint())
        self.replaced.emit()
        self._messages.show("Recovered your unsaved work.")

    def may_discard(self) -> bool:
        self._store.end()
        if not self._store.unsaved:
            return True
        question = f"Save the changes to {self.path.name if self.path else 'this scene'}?"
        answer = dialogs.ask(self._window, question, Button.Save | Button.Discard | Button.Cancel)
        return self.save() if answer == Button.Save else answer == Button.Discard

    def save(self) -> bool:
        return self._write(self.path) if self.path else self.save_as()

    def save_as(self) -> bool:
        return self._choose_file(self.path or Path(self.stem + SUFFIX))

    def _choose_file(self, suggested: Path) -> bool:
        kinds, title = (
            {SUFFIX: "Scene"},
            "Save answer" if self._store.scene.exercise else "Save scene",
        )
        path = dialogs.file_to_write(self._window, title, suggested, kinds, self.tables)
        return path is not None and self._write(path)

    def _write(self, path: Path) -> bool:
        self._store.end()
        if path.absolute() == self.path and has_changed(path, self.autosave.origin_fingerprint):
            question = (
                f"{path.name} is not as this window last saw it: another window or program may "
                "have changed it.\n\nReplace it with your version? Choose No to keep both, by "
                "saving yours under another name."
            )
            answer = dialogs.ask(self._window, question, Button.Yes | Button.No | Button.Cancel)
            if answer != Button.Yes:
                return answer == Button.No and self._choose_file(_unused_name(path))
        content = dumps(self._store.scene)
        try:
            write_atomically(path, content)
        except InputError as error:
            dialogs.complain(self._window, str(error))
            return False
        if self._store.scene.learner.name not in LEARNERS:
            self._messages.show("Saved without your estimator: a scene file holds no code.")
        self._store.history.setClean()
        self._set_path(path, fingerprint(content))
        remember_file(path)
        return True

    def _set_path(self, path: Path | None, seen: str | None = None) -> None:
        """`seen` is the file's fingerprint, if its content has just become known."""
        self.path = self.autosave.origin = path.absolute() if path else None
        self.autosave.origin_fingerprint = ""
        if self.path:
            key = self.path, self._store.scene.exercise
            if seen is not None:
                self._fingerprints[key] = seen
            self.autosave.origin_fingerprint = self._fingerprints.get(key, "")
        self._show_title()

    def _show_title(self) -> None:
        name = self.path.name.replace("[*]", "[*][*]") if self.path else "Untitled"
        self._window.setWindowTitle(f"{name}[*] – SLT Explorer")
        self._mark_unsaved()

    def _mark_unsaved(self) -> None:
        self._window.setWindowModified(self._store.unsaved)

    def _close(self) -> None:
        for signal in (self._store.history.cleanChanged, self._store.history.indexChanged):
            signal.disconnect(self._mark_unsaved)
        self.autosave.close()


def _unused_name(path: Path) -> Path:
    names = (path.with_name(f"{path.stem}-{number}{SUFFIX}") for number in itertools.count(2))
    return next(name for name in names if not os.path.lexists(name))
