"""Every import and export, through Python and through the window."""

import tempfile
from functools import partial
from pathlib import Path
from unittest import mock

from inputs import drawn, with_learner
from live import Live, seconds_from
from tables import write_tables
from timing import best, wanted, within

from slt_core.animation import through_range
from slt_core.io import exports
from slt_core.io.scene_file import load_scene, save_scene
from slt_core.io.script import script_of
from slt_core.io.tables import choose_columns, read_table, to_dataset
from slt_core.pipeline import Pipeline
from slt_gui.files import dialogs
from slt_gui.plots.animation import ANIMATION_FORMATS, AnimationFrames
from slt_gui.plots.export import FORMATS, save_figure
from slt_gui.plots.page import SIZES
from slt_gui.plots.plane.figure import plane_figure

BUDGETS = {200: 0.2, 100_000: 1}
"""Seconds, for so many points."""
ANIMATION_BUDGET = 30 * BUDGETS[200]
"""Each of its frames may take as long as a figure."""


def load(path):
    table = read_table(path)
    return to_dataset(table, choose_columns(table))


def imports(live, path):
    yield "Python", best(partial(load, path))
    live.show(with_learner(drawn("moons", 20), "lda"), rest=0)
    workspace = live.workspace
    opening = partial(live.window.files.importer.open_path, path, preview=False)
    yield (
        "window",
        seconds_from(opening, lambda: workspace.scene.table_name and workspace.runner.idle),
    )


def in_python(scene, folder):
    result, saved = Pipeline().run(scene), folder / "scene.slt"
    yield "scene.slt", partial(save_scene, scene, saved)
    yield "scene.slt, read back", partial(load_scene, saved)
    yield "script", partial(script_of, result)
    for suffix in (".csv", ".libsvm"):
        yield f"points{suffix}", partial(exports.points_file, scene, suffix)
    for suffix in (".csv", ".tex"):
        yield f"risks{suffix}", partial(exports.risks_file, result, suffix)
    for path in (folder / f"figure{suffix}" for suffix in FORMATS):
        yield path.name, lambda path=path: save_figure(plane_figure(result), path)


def in_the_window(files):
    exporter = files.exporter
    yield "scene.slt", files.document.save_as
    yield "points.csv", partial(exporter.save_points, held=False)
    yield "points.libsvm", partial(exporter.save_points, held=False)
    yield "risks.csv", exporter.save_risks
    yield "risks.tex", exporter.save_risks
    for suffix in FORMATS:
        yield f"figure{suffix}", lambda: exporter.open_preview([], canvas_first=True).save.click()


def exports_of(live, n, folder):
    scene = with_learner(drawn("spirals", n), "knn")
    live.show(scene)
    for name, work in in_python(scene, folder):
        if wanted(job := f"export: {name}, {n:,} points"):
            yield within("Python", job, best(work), BUDGETS[n])
    for name, command in in_the_window(live.window.files):
        if wanted(job := f"export: {name}, {n:,} points"):
            path = folder / f"window-{n}-{name}"
            with mock.patch.object(dialogs, "file_to_write", return_value=path):
                yield within("window", job, seconds_from(command, path.exists), BUDGETS[n])


def animate(scene, path):
    frames = AnimationFrames(through_range(scene, "sigma", 0.05, 1), SIZES["Slide"])
    return frames.file(path, 96, lambda _: None)


def animate_in_the_window(exporter):
    dialog = exporter.open_preview([], canvas_first=True)
    dialog.choices.variable.choose("learner.sigma")
    dialog.choices.variable.activated.emit(0)
    dialog.choices.start.show_value(0.05)
    dialog.choices.end.show_value(1)
    dialog.save.click()


def animations(live, folder):
    scene = with_learner(drawn("moons", 300), "svm")
    for path in (folder / f"animation{suffix}" for suffix in ANIMATION_FORMATS):
        if wanted(job := f"export: {path.name}, 30 slides of 300 points"):
            yield within("Python", job, best(partial(animate, scene, path)), ANIMATION_BUDGET)
            live.show(scene)
            command = partial(animate_in_the_window, live.window.files.exporter)
            with mock.patch.object(dialogs, "file_to_write", return_value=path):
                yield within("window", job, seconds_from(command, path.exists), ANIMATION_BUDGET)


def timings():
    with tempfile.TemporaryDirectory() as folder, Live() as live:
        for n, budget in BUDGETS.items():
            for path in write_tables(Path(folder), n):
                if wanted(job := f"import: {path.name}"):
                    for through, seconds in imports(live, path):
                        yield within(through, job, seconds, budget)
            yield from exports_of(live, n, Path(folder))
        yield from animations(live, Path(folder))
