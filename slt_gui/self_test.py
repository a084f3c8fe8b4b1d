"""`slt-explorer --self-test`: every registered feature, once, in a real window.

It shows that a build holds all that the app needs; that the numbers are right is the test
suite's business. A build also runs it to find out what to compile in advance.
"""

import logging
import os
import sys
import tempfile
import time
import traceback
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication, QMessageBox

from slt_core import sources
from slt_core.bounds import BOUNDS
from slt_core.generators import GENERATORS
from slt_core.io import exports, tables
from slt_core.io.scene_file import load_scene, save_scene
from slt_core.io.script import script_of
from slt_core.labs import LABS, open_lab
from slt_core.learners import LEARNERS
from slt_core.lessons.library import built_in
from slt_core.pipeline import Result
from slt_core.scene import OVERLAYS, Scene
from slt_core.warmup import compilations
from slt_gui.about import About, icon
from slt_gui.export.figures import FORMATS, Figure, save_figure
from slt_gui.lessons.handout import save_handout
from slt_gui.plots.plane_figure import plane_figure
from slt_gui.state.jobs import Job
from slt_gui.tabs import TABS
from slt_gui.tabs.tune import Tuner
from slt_gui.widgets.formula import Formula, typeset
from slt_gui.window import Window

log = logging.getLogger(__name__)

Check = tuple[str, Callable[[], object]]

_PATIENCE = 900  # seconds; it may be compiling, on a slow machine
_ROWS = [("1", "2", "café"), ("2", "1", "thé"), ("3", "5", "café"), ("4", "3", "thé")]


def self_test(*, may_compile: bool) -> int:
    """Prints a line for each check, and gives the exit status."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.environ["SLT_STATE_DIR"] = str(Path(folder, "state"))
        errors, tour = _Errors(), _Tour(Path(folder))
        if not errors.passes("window", tour.open):
            return 1
        checks = [*tour.checks(), ("close", tour.close)]
        if not may_compile:
            checks.append(("nothing compiled", lambda: _expect(not compilations(), compilations())))
        outcomes = [errors.passes(*check) for check in checks]
    print(f"Self-test: {sum(outcomes)} passed, {outcomes.count(False)} failed", flush=True)
    return 0 if all(outcomes) else 1


def _expect(holds: object, otherwise: object) -> None:
    if not holds:
        raise AssertionError(otherwise)


class _Errors(logging.Handler):
    """Whatever goes wrong during a check: raised, logged by a worker, or shown in a box."""

    def __init__(self) -> None:
        super().__init__(logging.ERROR)
        self._found: list[str] = []
        logging.getLogger("slt_gui").addHandler(self)
        sys.excepthook = lambda _kind, error, _trace: log.error("Uncaught", exc_info=error)
        self._watch = QTimer(interval=200)
        self._watch.timeout.connect(self._dismiss_box)
        self._watch.start()

    def emit(self, record: logging.LogRecord) -> None:
        self._found.append(self.format(record))

    def passes(self, name: str, check: Callable[[], object]) -> bool:
        start = time.monotonic()
        try:
            check()
        except Exception:
            self._found.append(traceback.format_exc())
        found, self._found = self._found, []
        headline = f"{'FAILED' if found else 'ok':<7}{name} ({time.monotonic() - start:.1f} s)"
        # A console may lack Greek letters.
        print("\n".join([headline, *found]).encode("ascii", "replace").decode(), flush=True)
        return not found

    def _dismiss_box(self) -> None:
        if isinstance(box := QApplication.activeModalWidget(), QMessageBox):
            self._found.append(box.text())
            box.reject()


class _Tour:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._applied: dict[str, Scene] = {}
        """For each bound, a scene in which it has a value."""

    def open(self) -> None:
        self._window = Window(sources.opening_scene())
        self._workspace, self._page = self._window.workspace, self._window.playground
        self._window.show()
        self._wait(lambda: self._workspace.preparation.ready)
        self._settle()

    def checks(self) -> Iterator[Check]:
        yield from ((f"generator {name}", partial(self._generator, name)) for name in GENERATORS)
        yield from ((f"learner {name}", partial(self._learner, name)) for name in LEARNERS)
        yield from ((f"bound {name}", partial(self._bound, name)) for name in BOUNDS)
        yield "tuning", self._tune
        yield from ((f"tab {title}", partial(self._tab, title)) for title in TABS)
        yield from ((f"lab {name}", partial(self._lab, name)) for name in LABS)
        yield "pages", self._pages
        yield from ((f"table {name}", partial(self._bundled, name)) for name in tables.BUNDLED)
        yield "import .csv", partial(self._import, "table.csv", _write_csv)
        yield "import .ods", partial(self._import, "table.ods", _write_workbook)
        yield "scene file", self._scene_file
        yield from ((f"export {suffix}", partial(self._canvas, suffix)) for suffix in FORMATS)
        yield "export points, risks and code", self._exports
        yield "presenter mode", self._present
        yield "about", self._about
        yield "lessons and a handout", self._lessons

    def close(self) -> None:
        self._workspace.store.history.setClean()
        _expect(self._window.close(), "the window stayed open")

    def _wait(self, condition: Callable[[], object]) -> None:
        deadline, loop = time.monotonic() + _PATIENCE, QEventLoop()
        while not condition():
            _expect(time.monotonic() < deadline, "it never finished")
            QTimer.singleShot(5, loop.quit)
            loop.exec()

    def _busy(self) -> bool:
        return (
            not self._workspace.runner.idle
            or any(job.running for job in self._window.findChildren(Job))
            or not all(formula.ready for formula in self._window.findChildren(Formula))
        )

    def _settle(self) -> Result:
        self._wait(lambda: not self._busy())
        self._window.repaint()
        frame = self._workspace.frame
        if not frame or not frame.result.fit:
            raise AssertionError(frame.result.refusal if frame else "there is no frame")
        result = frame.result.completed()
        for verdict in result.verdicts:
            if verdict.value is not None:
                self._applied.setdefault(verdict.bound.name, result.scene)
        return result

    def _show(self, scene: Scene) -> Result:
        self._workspace.store.reset(scene)
        return self._settle()

    def _generator(self, name: str) -> None:
        result = self._show(_scene(name))
        _expect(result.true_risk is not None and result.bayes_risk is not None, "no true risk")

    def _learner(self, name: str) -> None:
        kind = LEARNERS[name]
        typeset(kind.objective, 16, "black")
        for scene in (_scene("moons"), _scene("separable"), _scene("gaussians", classes=3)):
            result = self._show(replace(scene, learner=kind()))
        for learner in kind.variants():
            result = self._show(replace(_scene("moons"), learner=learner))
            if fit := result.fit:
                fit.explain([0.1, 0.2])
                if fit.steps:
                    fit.steps(lambda: None).at(0).rule.field(*result.scene.shown.grid(16))

    def _bound(self, name: str) -> None:
        _expect(name in self._applied, "it applied in none of the scenes tried")
        self._show(self._applied[name])
        self._workspace.spotlight.choose_bound(name)
        self._settle()

    def _tune(self) -> None:
        self._show(_scene("moons"))
        tuner = Tuner(self._workspace)
        tuner.setParent(self._window)
        tuner.show()
        self._wait(lambda: not tuner.job.running)
        _expect(tuner.choices, "nothing was chosen")
        tuner.close()

    def _tab(self, title: str) -> None:
        self._show(_scene("moons"))
        self._page.dock.open(title)
        self._settle()
        self._page.dock.open(next(iter(TABS)))

    def _lab(self, name: str) -> None:
        page = self._window.labs
        for view in LABS[name].views:
            self._workspace.store.reset(open_lab(_scene("moons"), name, view=view))
            self._window.book.turn_to(page)
            self._settle()
            _expect(page.figures(), f"{view}: {page.view.runner.failure or 'nothing was drawn'}")
        for suffix in FORMATS:
            self._save(page.figures()[0], suffix)

    def _pages(self) -> None:
        self._show(_scene("moons"))
        for position in reversed(range(self._window.tabs.count())):
            self._window.tabs.setCurrentIndex(position)
            self._settle()

    def _bundled(self, name: str) -> None:
        self._window.files.importer.open_bundled(name)
        _expect(self._settle().scene.table_name == name, "it was not opened")
        table = tables.bundled_table(name)
        tables.to_dataset(table, replace(tables.choose_columns(table), principal_components=True))

    def _import(self, name: str, write: Callable[[Path], None]) -> None:
        write(self._folder / name)
        self._show(Scene(sample=_scene("moons").sample))
        self._window.open_path(self._folder / name)
        names = set(self._settle().scene.class_names.values())
        _expect(names == {"café", "thé"}, f"the classes were read as {names}")

    def _scene_file(self) -> None:
        scene, path = _scene("spirals"), self._folder / "scène.slt"
        save_scene(scene, path)
        _expect(load_scene(path) == scene, "it came back changed")

    def _canvas(self, suffix: str) -> None:
        self._save(plane_figure(self._show(_scene("moons"))), suffix)

    def _save(self, figure: Figure, suffix: str) -> None:
        path = self._folder / f"figure{suffix}"
        save_figure(figure, path)
        _expect(path.stat().st_size > 1000, f"{path.name} is empty")

    def _exports(self) -> None:
        result = self._show(_scene("moons"))
        files = [exports.points_file(result.scene, suffix) for suffix in (".csv", ".libsvm")]
        files += [exports.risks_file(result, suffix) for suffix in (".csv", ".tex")]
        _expect(all(files) and script_of(result), "an export is empty")

    def _present(self) -> None:
        for _ in ("start", "stop"):
            self._window.presenter.toggle()
            self._settle()

    def _lessons(self) -> None:
        _expect(built_in(), "there are none")
        for lesson in built_in().values():
            self._window.course.open(lesson)
            self._wait(lambda: not self._busy())
        handout = self._folder / "handout.pdf"
        save_handout(next(iter(built_in().values())), handout, lambda _: None, answers=True)
        _expect(handout.stat().st_size > 1000, "the handout is empty")
        self._window.course.close()

    def _about(self) -> None:
        _expect(not icon().pixmap(32).isNull(), "the icon is missing")
        box = About(self._window)
        box.show()
        box.close()


def _scene(generator: str, **settings: object) -> Scene:
    blank = Scene(overlays=frozenset(OVERLAYS))
    return sources.generate(blank, GENERATORS.create(generator, **settings), n=60, holdout=20)


def _write_csv(path: Path) -> None:
    """In a legacy encoding, which has to be guessed."""
    path.write_bytes("\n".join(map(",".join, [("x", "y", "label"), *_ROWS])).encode("cp1252"))


def _write_workbook(path: Path) -> None:
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = "".join(
        f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>"
        for row in [("x", "y", "label"), *_ROWS]
    )
    with zipfile.ZipFile(path, "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest/>")
        book.writestr("content.xml", f'<table:table table:name="Points">{rows}</table:table>')
