"""This random user writes lessons, draws and opens answers in two windows, and records all of it.

Run as a script, it is a second instance of the app. It reads a number of actions from each line of
its input, makes them, closes its windows, and prints its ledger.
"""

import json
import os
import random
import sys
from contextlib import contextmanager
from dataclasses import asdict, replace
from pathlib import Path

import pytest
from PySide6.QtCore import QCoreApplication, QEvent, QLockFile
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from gui_support import PATIENCE
from lesson_support import Disk, write_homework
from slt_core.common.paths import state_folder
from slt_core.io import scene_file
from slt_core.io.files import write_atomically
from slt_core.lessons import files
from slt_core.lessons.library import built_in
from slt_core.lessons.recipes import follow
from slt_core.scene import Scene
from slt_gui.app import application
from slt_gui.files import dialogs
from slt_gui.files.dialogs import Button
from slt_gui.state.warmup import Warmup
from slt_gui.window import Window
from work_ledger import Ledger, text_of, work_files

SMALL = {"generator": "moons", "n": 12, "learner": "tree"}
TOO_LONG = " and so on" * 550


class RandomAuthor:
    def __init__(self, documents, instance, seed, monkeypatch):
        """The user's files go into the folder `documents`. Each instance has its own number."""
        self.documents, self.instance = documents, instance
        self.random = random.Random(f"{seed} {instance}")
        self.ledger, self.disk = Ledger(), Disk(monkeypatch)
        self.windows, self.window, self.count, self.agreed = [], None, 0, False
        self.weights = {
            self.draw: 20, self.type: 14, self.switch_window: 10, self.page: 8, self.open_lesson: 8,
            self.edit: 5, self.open_issue: 4, self.open_answer: 4, self.save: 4, self.open_saved: 3,
            self.turn_tab: 3, self.add_step: 2, self.use_view: 3, self.reset: 2, self.pause: 2,
            self.change_scene_file: 3, self.change_kept_work: 2, self.change_lesson_file: 2,
            self.type_too_much: 1, self.begin_clean: 1, self.restore: 2, self.new_lesson: 1,
            self.close_lesson: 2, self.close_window: 1, self.fill_disk: 1, self.delete_step: 0.5,
            self.remove_lesson: 0.3,
        }  # fmt: skip
        monkeypatch.setattr(dialogs, "ask", self.answer)
        monkeypatch.setattr(QFileDialog, "getSaveFileName", self.name_file)

    def work(self, actions):
        """Open two windows, make the actions, and close the windows."""
        self.windows = [self.open_window(), self.open_window()]
        self.window = self.windows[0]
        self.open_issue()
        for _ in range(actions):
            self.random.choices(list(self.weights), list(self.weights.values()))[0]()
            QTest.qWait(self.random.choice([0, 0, 5]))
        while self.windows:
            self.window = self.windows.pop()
            while not self.window.close():
                pass  # a question was cancelled
            self.window.deleteLater()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        self.disk.full = False

    def open_window(self):
        window = Window(follow(Scene(), SMALL))
        window.resize(1024, 700)
        window.show()
        return window

    @property
    def session(self):
        return self.window.session

    @property
    def scene(self):
        return self.window.workspace.scene

    def answer(self, _parent, text, buttons):
        """Give any answer, and note what is given up by it."""
        if "could not be kept" in text:  # the ledger cannot tell which pieces these hold
            return self.random.choice([Button.Save, Button.Save, Button.Cancel])
        offered = Button.Save, Button.Discard, Button.Yes, Button.No, Button.Cancel, Button.Ok
        chosen = self.random.choice([button for button in offered if button & buttons])
        self.agreed = chosen == Button.Yes
        if chosen == Button.Discard:
            self.ledger.discarded.append(scene_file.dumps(self.scene).decode())
        elif self.agreed and "Replace it with your version" in text:
            self.ledger.discarded.append(text_of([self.window.files.document.path]))
        return chosen

    def name_file(self, _parent, _title, suggested, _kinds):
        return str(self.new_path("saved", Path(suggested).suffix)), ""

    def new_number(self):
        self.count += 1
        return f"{self.instance}{self.count:05}"

    def new_path(self, kind, suffix):
        return self.documents / f"{kind}-{self.new_number()}{suffix}"

    def any_file(self, folder, pattern):
        found = sorted(folder.glob(pattern))
        return self.random.choice(found) if found else None

    def note(self, piece, how, lesson=None):
        self.ledger.made[piece] = f"{how} by instance {self.instance}"
        self.ledger.lessons[piece] = lesson

    def new_word(self, how, lesson):
        self.note(word := f"word{self.new_number()}", how, lesson)
        return f" {word}"

    def with_new_point(self, scene, how):
        changed = follow(scene, {"add": [[float(f"0.4{self.new_number()}7"), 0.1, 1]]})
        before, after = (set(each.sample.points.xy[:, 0].tolist()) for each in (scene, changed))
        (piece,) = map(repr, after - before)
        self.note(piece, how, scene.exercise and scene.exercise[0])
        return changed

    def open_file(self, path):
        self.window.open_path(path)
        for _ in range(PATIENCE // 5):
            if not self.window.files.importer.progress_task.busy:
                return
            QTest.qWait(5)
        raise TimeoutError(path)

    def draw(self):
        place = self.session.title if self.session.active else "the playground"
        store = self.window.workspace.store
        store.apply("Draw", lambda scene: self.with_new_point(scene, f"drawn in {place}"))

    def type(self, padding=""):
        if not (self.session.active and self.session.editing):
            self.edit()
        if self.session.active and self.session.editing:
            field = self.window.lessons.view.editor.words[self.random.choice(["text", "notes"])]
            word = self.new_word(f"typed in {self.session.title}", self.session.lesson.name)
            field.setPlainText(field.toPlainText() + word + padding)

    def type_too_much(self):
        self.type(TOO_LONG)

    def switch_window(self):
        self.window = self.random.choice(self.windows)

    def close_window(self):
        if self.window.close():
            self.windows.remove(self.window)
            self.window = self.open_window()
            self.windows.append(self.window)

    def page(self):
        lesson = self.session.lesson
        if lesson and self.session.active:
            self.session.go(self.random.randrange(min(len(lesson.steps), 3)))

    def turn_tab(self):
        self.window.tabs.setCurrentIndex(self.random.choice([0, 2]))

    def open_lesson(self):
        lesson_library = self.session.library
        names = ["homework"] * 6 + ["best-guess", *lesson_library.own][
            :4
        ]  # so that windows meet often
        if lesson := lesson_library.find(self.random.choice(names)):
            self.session.open(lesson, 0)

    def close_lesson(self):
        self.session.close()

    def new_lesson(self):
        self.window.lessons_menu.new()

    def edit(self):
        self.window.lessons_menu.edit()

    def add_step(self):
        self.window.lessons_menu.add_view()

    def use_view(self):
        self.window.lessons_menu.use_view()

    def reset(self):
        self.session.reset()

    def begin_clean(self):
        self.session.begin_clean()

    def restore(self):
        menu, lesson = self.window.lessons_menu.earlier, self.session.lesson
        menu.aboutToShow.emit()
        # A former step's work goes to the playground, where only Undo has what it replaces.
        entries = [each for each in menu.actions() if not each.text().startswith("A former")]
        if lesson and entries:
            self.random.choice(entries).trigger()

    def delete_step(self):
        if self.session.active and self.session.editing:
            lesson, editor = self.session.lesson, self.window.lessons.view.editor
            step = files.dumps(replace(lesson, steps=(self.session.step,))).decode()
            typed = [editor.words[key].toPlainText() for key in ("text", "notes")]
            self.agreed = False
            editor.remove.click()
            if self.agreed:
                self.ledger.discarded += [step, *typed]

    def remove_lesson(self):
        if (lesson := self.session.lesson) and lesson.name not in built_in():
            self.session.writer.flush()
            held = files.dumps(lesson).decode() + text_of(work_files(lesson.name))
            held += "".join(scene_file.dumps(s).decode() for s in self.session.work.unwritten())
            self.window.lessons_menu.remove()
            if not self.session.lesson:
                self.ledger.discarded.append(held)
                self.ledger.removed.append(lesson.name)

    def save(self):
        self.window.files.document.save()

    def open_saved(self):
        if path := self.any_file(self.documents, f"saved-{self.instance}*.slt"):
            self.open_file(path)

    def open_issue(self):
        """The teacher hands out the same lesson again, with other points or fewer steps."""
        steps = self.random.choice([["first", "second"], ["first", "second"], ["first"]])
        seed = self.random.randrange(3)
        self.open_file(write_homework(self.new_path("issue", ".sltl"), seed=seed, steps=steps))

    def open_answer(self):
        """Look at a student's answer to the open step."""
        if self.session.active:
            start, path = (
                self.session.lesson.start(self.session.position),
                self.new_path("answer", ".slt"),
            )
            scene_file.save_scene(self.with_new_point(start, "handed in"), path)
            self.open_file(path)

    def change_scene_file(self):
        """Another program adds a point to the open scene's file, or to any other."""
        path = self.window.files.document.path
        if path := path or self.any_file(self.documents, f"saved-{self.instance}*.slt"):
            scene = self.with_new_point(scene_file.load_scene(path), f"added to {path.name}")
            scene_file.save_scene(scene, path)

    @contextmanager
    def kept_file(self, folder, pattern):
        """Take the app's own lock, or this outside change could itself wipe out a write."""
        lock = QLockFile(str(state_folder() / "lessons.lock"))
        locked = not self.disk.full and lock.tryLock(1000)
        yield self.any_file(state_folder() / folder, pattern) if locked else None
        lock.unlock()

    def change_kept_work(self):
        with self.kept_file("steps", "*.slt") as path:
            if path:
                scene = self.with_new_point(scene_file.load_scene(path), f"added to {path.name}")
                scene_file.save_scene(scene, path)

    def change_lesson_file(self):
        with self.kept_file("lessons", "lesson-homework.sltl") as path:
            if path:
                lesson = files.load_lesson(path)
                step = lesson.steps[0]
                word = self.new_word(f"added to {path.name}", lesson.name)
                changed = lesson.spliced(0, 1, replace(step, notes=step.notes + word))
                write_atomically(path, files.dumps(changed))

    def fill_disk(self):
        self.disk.full = not self.disk.full

    def pause(self):
        """Wait long enough for the background writes."""
        QTest.qWait(800)


def serve(documents, seed):
    application()
    Warmup._process_is_ready = True
    author, failures = RandomAuthor(Path(documents), 2, seed, pytest.MonkeyPatch()), []
    sys.excepthook = lambda *error: (failures.append(error), sys.__excepthook__(*error))
    for line in sys.stdin:
        author.work(int(line))
        assert not failures
        print(json.dumps(asdict(author.ledger)), flush=True)
        author.ledger = Ledger()
    os._exit(0)  # a compilation may still be running


if __name__ == "__main__":
    serve(*sys.argv[1:])
