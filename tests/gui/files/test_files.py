import os
import signal
import subprocess
import sys
import textwrap

import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication, QFileDialog
from sklearn.naive_bayes import GaussianNB

import slt_gui
from gui_support import User
from slt_core.common.paths import state_folder
from slt_core.io import tables
from slt_core.io.scene_file import load_scene, save_scene
from slt_core.labs import open_lab
from slt_gui.files import dialogs
from slt_gui.files.dialogs import Button
from slt_gui.files.figure_dialog import FigureDialog
from slt_gui.preferences import recent_files
from slt_gui.window import Window
from support import sample

TABLE = "id;größe;b;c;kind\n1;1,5;2;9;<b>x</b>\n2;2,5;1;7;=1+1\n3;NA;4;8;=1+1\n4;0,5;3;2;<b>x</b>\n"


@pytest.fixture
def asked(monkeypatch):
    """Collects the message boxes, and answers them with `asked.answer`."""

    class Questions(list):
        answer = Button.Cancel

    questions = Questions()

    def ask(_parent, text, _buttons):
        questions.append(text)
        return questions.answer

    monkeypatch.setattr(dialogs, "ask", ask)
    return questions


@pytest.fixture
def save_to(monkeypatch):
    return lambda path: monkeypatch.setattr(
        QFileDialog, "getSaveFileName", lambda *_: (str(path), "")
    )


def preview_of(user):
    user.wait(lambda: user.window.files.importer.dialog is not None)
    dialog = user.window.files.importer.dialog
    user.wait(lambda: bool(dialog.status.text()))
    return dialog


def pick(user, dialog, menu, text):
    menu.setCurrentText(text)
    dialog.status.clear()
    menu.activated.emit(menu.currentIndex())
    user.wait(lambda: bool(dialog.status.text()))


def test_a_dropped_table_is_previewed_changed_and_imported(user, tmp_path):
    (path := tmp_path / "table.txt").write_text(TABLE, encoding="utf-8")
    data, before = QMimeData(), user.scene
    data.setUrls([QUrl.fromLocalFile(path)])
    held = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    user.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, *held))
    dialog = preview_of(user)
    assert (dialog.form.x_menu.currentText(), dialog.form.label_menu.currentText()) == (
        "größe",
        "kind",
    )
    assert dialog.status.text().startswith("3 points in 2 classes. Skipped 1 row")
    pick(user, dialog, dialog.form.encoding_menu, "windows-1252")
    assert dialog.form.x_menu.currentText() == "grÃ¶ÃŸe"
    pick(user, dialog, dialog.form.y_menu, "c")
    user.click(dialog.ok)
    assert user.scene.sample.points.xy.tolist() == [[1.5, 9], [2.5, 7], [0.5, 2]]
    assert list(user.scene.class_names.values()) == ["<b>x</b>", "=1+1"]
    assert "Skipped 1 row" in user.page.data.skipped.text() and user.page.data.skipped.isVisible()
    assert user.page.data.columns.isVisible()
    user.store.undo()
    assert user.scene == before


def test_pasted_cells_are_imported(user):
    QApplication.clipboard().setText("x\ty\tclass\n0\t1\ta\n1\t0\tb\n")
    user.press("Ctrl+V")
    user.click(preview_of(user).ok)
    assert len(user.scene.sample.points) == 2


def test_a_long_table_is_offered_as_a_subsample(user, tmp_path):
    rows = np.column_stack(sample(n=100_050))
    np.savetxt(path := tmp_path / "long.csv", rows, "%.5f,%.5f,%d")
    user.window.open_path(path)
    dialog = preview_of(user)
    assert dialog.form.subsample.isChecked()
    user.click(dialog.ok)
    assert len(user.scene.sample.points) == 100_000


def test_a_slow_import_shows_progress_and_can_be_cancelled(user, tmp_path, monkeypatch):
    def endless(_path, progress):
        while True:
            progress(0.5)

    monkeypatch.setattr(tables, "read_table", endless)
    before, progress_task = user.scene, user.window.files.importer.progress_task
    user.window.open_path(tmp_path / "slow.csv")
    user.wait(lambda: progress_task.dialog is not None)
    assert progress_task.dialog.value() == 50
    progress_task.dialog.canceled.emit()
    assert not progress_task.busy
    assert user.scene is before


@pytest.mark.parametrize("name", tables.BUNDLED)
def test_bundled_data_opens_from_the_gallery(user, name):
    user.click(user.page.data.gallery.tiles[name])
    user.wait(lambda: user.scene.table_name == name)
    assert user.settle().training_error < 0.25


@pytest.mark.parametrize(("name", "content"), [("a.csv", b"a,b\nc,d\n"), ("a.slt", b'{"format"')])
def test_a_bad_file_gets_one_message_and_changes_nothing(user, tmp_path, asked, name, content):
    before = user.scene
    (tmp_path / name).write_bytes(content)
    user.window.open_path(tmp_path / name)
    user.wait(lambda: len(asked) == 1)
    assert user.scene is before


def test_save_clears_the_mark_and_reopens(user, tmp_path, save_to, asked):
    user.press("R")
    assert user.window.isWindowModified()
    save_to(tmp_path / "lecture")
    user.press("Ctrl+S")
    saved, path = user.scene, tmp_path / "lecture.slt"
    assert not user.window.isWindowModified()
    assert recent_files() == [path]
    user.press("Ctrl+N")
    assert len(user.scene.sample.points) == 0
    user.window.open_path(path)
    user.wait(lambda: user.scene == saved)
    assert user.window.windowTitle().startswith("lecture.slt")
    assert not asked


def test_a_scene_with_an_open_lab_opens_on_it(user, tmp_path):
    save_scene(open_lab(user.scene, "losses"), path := tmp_path / "lab.slt")
    user.window.open_path(path)
    user.wait(user.window.labs.isVisible)
    assert user.scene.lab == "losses"


def test_unsaved_work_is_kept_unless_it_is_given_up(user, tmp_path, save_to, asked):
    user.press("R")
    edited = user.scene
    user.press("Ctrl+N")
    assert not user.window.close()
    asked.answer = Button.Save
    save_to(tmp_path / "missing" / "scene.slt")
    assert not user.window.close()
    assert asked[-1].startswith("Cannot write")
    assert user.scene is edited
    asked.answer = Button.Discard
    assert user.window.close()
    assert not list(state_folder().glob("autosave/*"))


def test_autosave_brings_back_two_windows_after_a_kill(open_window):
    script = """
        from slt_core import sources
        from slt_gui.app import application
        from slt_gui.window import Window
        app = application()
        for seed in (41, 42):
            store = Window(sources.opening_scene()).workspace.store
            store.apply("Reseed", lambda scene: sources.reseed(scene, seed))
        app.exec()
    """
    user = open_window()
    with subprocess.Popen([sys.executable, "-c", textwrap.dedent(script)]) as process:
        try:
            user.wait(lambda: len(list(state_folder().glob("autosave/*.slt"))) == 2)
            user.window.start(None)
            assert user.scene.seed == 7  # their owner is alive
        finally:
            os.kill(process.pid, getattr(signal, "SIGKILL", signal.SIGTERM))
    user.window.start(None)
    assert sorted(window.workspace.scene.seed for window in Window.opened) == [41, 42]
    assert all(window.isWindowModified() for window in Window.opened)
    assert {load_scene(path).seed for path in state_folder().glob("autosave/*.slt")} == {41, 42}


@pytest.mark.parametrize("keys", ["Ctrl+E", "Ctrl+Shift+E"])
@pytest.mark.parametrize(
    ("suffix", "start"), [("png", b"\x89PNG"), ("svg", b"<?xml"), ("pdf", b"%PDF")]
)
def test_figures_are_exported(user, tmp_path, save_to, keys, suffix, start):
    save_to(path := tmp_path / f"figure.{suffix}")
    user.press(keys)
    user.click(user.window.findChild(FigureDialog).save)
    user.wait(path.exists)
    assert path.read_bytes().startswith(start)
    assert b'"non-scaling-stroke" points' not in path.read_bytes()


def test_the_canvas_and_the_code_go_to_the_clipboard(user):
    clipboard = QApplication.clipboard()
    clipboard.clear()
    user.press("Ctrl+C")
    user.wait(lambda: not clipboard.image().isNull())
    assert clipboard.image().height() == 1140
    user.window.files.exporter.copy_script()
    user.wait(lambda: "SVC(" in clipboard.text())


def test_points_and_risks_are_exported(user, tmp_path, save_to):
    save_to(points := tmp_path / "points.csv")
    user.window.files.exporter.save_points(held=False)
    user.wait(points.exists)
    assert len(pd.read_csv(points)) == 300
    save_to(risks := tmp_path / "risks.csv")
    user.window.files.exporter.save_risks()
    user.wait(risks.exists)
    assert pd.read_csv(risks, index_col=0).value["True risk"] == pytest.approx(
        user.settle().true_risk
    )


def test_explore_refits_any_classifier_under_a_drag(open_window, qtbot):
    xy, labels = sample(n=200)
    frame = pd.DataFrame(xy, columns=["left", "up"])
    user = User(qtbot, slt_gui.explore(frame, pd.Series(labels), GaussianNB(), block=False))
    user.settle()
    user.drag(user.scene.sample.training.xy[0], (0.5, 0.5))
    result, training = user.settle(), user.scene.sample.training
    expected = GaussianNB().fit(training.xy, training.labels).predict(xy)
    assert np.array_equal(result.fit.predict(xy), expected)
    assert user.scene.sample.frame.axes[0].name == "left"
    assert all((v.value is not None) == ("holdout" in v.bound.name) for v in result.verdicts)
