"""A dialog that opens while presenting belongs to the window in use."""

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QFileDialog

from slt_gui.files import dialogs
from slt_gui.help.glossary import Glossary


@pytest.fixture
def window(open_window):
    window = open_window(size=(1024, 768)).window
    window.presenter.start()
    return window


def test_every_kind_of_dialog_opens_over_the_projection(window, monkeypatch, tmp_path):
    parents = []

    def choose_nothing(parent, *_):
        parents.append(parent)
        return "", ""

    def dismiss():
        parents.append(QApplication.activeModalWidget().parent())
        QApplication.activeModalWidget().close()

    for name in ("getOpenFileName", "getSaveFileName"):
        monkeypatch.setattr(QFileDialog, name, choose_nothing)
    dialogs.file_to_open(window, "Tables (*.csv)")
    dialogs.file_to_write(window, "Save", tmp_path / "points", {".csv": "Table"})
    QTimer.singleShot(0, dismiss)
    dialogs.complain(window, "It failed.")
    exporter = window.files.exporter
    exporter.progress_task._show_progress()
    parents.append(exporter.progress_task.dialog.parent())
    exporter.progress_task.stop()
    preview = exporter.open_preview([], canvas_first=True)
    parents.append(preview.parent())
    preview.reject()
    assert parents == [window.presenter.projection] * 5


def test_a_dialog_outlives_the_projection(window):
    glossary = Glossary(window)
    glossary.show()
    window.presenter.stop()
    assert glossary.parent() is window and glossary.isWindow() and glossary.isVisible()


def test_with_two_displays_the_class_sees_no_dialog(window, monkeypatch):
    monkeypatch.setattr(type(window.presenter), "has_own_screen", True)
    assert Glossary(window).parent() is window


def test_a_save_is_confirmed_beside_a_chart_that_stands_alone(window, qtbot):
    notice, workspace = window.presenter.projection.stage.notice, window.workspace
    workspace.staged.show_panes("ROC")
    workspace.messages.show("Wrote figure.png.")
    qtbot.waitUntil(notice.isVisible)
    assert notice.text() == "Wrote figure.png."
    workspace.messages.show("")
    assert notice.isHidden()
