"""Writing a lesson, and handing it out."""

import re
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox, QLineEdit, QPlainTextEdit, QPushButton

from lesson_support import change, open_file, settled
from slt_core.labs import open_lab
from slt_core.lessons import files, library
from slt_core.lessons.library import built_in
from slt_core.lessons.text import parse_text
from slt_gui.files import dialogs
from slt_gui.lessons.handout import save_handout
from slt_gui.widgets import rich_text

FIXTURE = Path(__file__).parents[2] / "fixtures" / "lesson-v1.sltl"

pytestmark = pytest.mark.usefixtures("questions")


def test_the_editor_offers_a_changed_stage_and_keeps_a_goals_words(user):
    session = user.window.session
    user.press("Ctrl+L")
    editor = user.window.lessons.view.editor
    assert not editor.use.isVisible()
    change(user, {"n": 40})
    editor.show_part("Preview")
    assert not editor.use.isVisible()
    editor.show_part("Text")
    user.click(editor.use)
    assert session.step.scene.draws == 40 and not editor.use.isVisible()
    user.wait(editor.goal.conditions.add.isEnabled)
    editor.words["answer"].entered.emit()
    editor.numbers.activated.emit(editor.numbers.findText("Width σ"))
    assert session.step.answer == "{{learner.sigma}}"
    editor.goal.text.setPlainText("Halve it.")
    assert session.step.goal.text == "Halve it."


def test_writing_a_lesson(user, tmp_path, monkeypatch):
    window, session, first = user.window, user.window.session, user.scene
    user.press("Ctrl+L")
    editor = window.lessons.view.editor
    user.type(editor.words["title"], "Moons")
    QTest.keyClicks(editor.words["text"], "There are {{nn}}")
    assert "unknown quantity 'nn'" in editor.problem.text()
    assert parse_text(session.step.text).plain(str) == "There are {{nn}}"
    editor.words["text"].setPlainText("There are {{n}} points.")
    user.click(editor.parts["Goal"])
    user.wait(editor.goal.conditions.add.isEnabled)
    user.click(editor.goal.conditions.add)
    user.type(editor.goal.conditions.rows[0].other, "0,001")
    editor.controls.item(0).setCheckState(Qt.CheckState.Unchecked)
    window.tabs.setCurrentIndex(1)
    user.store.apply("Open", lambda scene: open_lab(scene, "shattering"))
    user.press("Ctrl+L")
    assert (session.active, session.position, len(session.lesson.steps)) == (True, 1, 2)
    user.click(editor.parts["Lesson"])
    user.click(editor.up)
    monkeypatch.setattr(dialogs, "file_to_write", lambda *_: tmp_path / "mine.sltl")
    user.click(editor.save)
    user.wait(lambda: not window.files.importer.progress_task.busy)
    lesson = files.load_lesson(tmp_path / "mine.sltl")
    lab, moons = lesson.steps
    assert (lab.scene.lab, moons.scene, moons.title) == ("shattering", first, "Moons")
    assert list(map(str, moons.goal.checks)) == ["training_error < 0.001"]
    assert "learner.kernel" not in moons.controls and "learner.C" in moons.controls
    user.wait(lambda: library.own_lessons()[0] == {lesson.name: lesson})
    session.next()
    user.click(window.lessons.buttons.edit)
    assert settled(user).body.plain == "There are 300 points."
    for kind in (QPushButton, QComboBox, QLineEdit, QPlainTextEdit):
        assert all(each.accessibleName() and each.toolTip() for each in editor.findChildren(kind))


def test_lesson_files_never_overwrite_unasked(user, tmp_path, questions):
    session = user.window.session
    open_file(user, FIXTURE)
    open_file(user, FIXTURE)
    assert (session.title, questions) == ("Two steps: Memory", [])
    files.save_lesson(replace(session.lesson, summary="Newer"), tmp_path / "new.sltl")
    open_file(user, tmp_path / "new.sltl")
    assert {each.title: each.summary for each in session.library.own.values()} == {
        "Two steps (previous version)": "A scene and a lab.",
        "Two steps": "Newer",
    }
    (tmp_path / "bad.sltl").write_bytes(FIXTURE.read_bytes().replace(b"lab.n >=", b"lab.n is"))
    open_file(user, tmp_path / "bad.sltl")
    assert "step 2 (“Shatter”)" in questions[-1]


@pytest.mark.parametrize("latex", [r"\frac{", "x^^", r"x\hspace{99999em}x", r"\quad"])
def test_a_bad_formula_is_no_failure(user, qtbot, latex):
    widget = rich_text.Prose(14)
    qtbot.addWidget(widget)
    widget.show()
    widget.show_text(parse_text(f"a ${latex}$ b"))
    qtbot.waitUntil(lambda: widget.ready, timeout=20_000)
    assert parse_text(f"${latex}$").formulas and 0 < widget.height() < 200


@pytest.mark.parametrize("answers", [False, True])
def test_the_handout(user, tmp_path, answers):
    path = tmp_path / "handout.pdf"
    save_handout(built_in()["selection"], path, lambda _: None, answers=answers)
    assert len(re.findall(rb"/Type /Page\b", path.read_bytes())) >= 3
    if shutil.which("pdftotext"):
        words = subprocess.run(["pdftotext", path, "-"], capture_output=True, check=True).stdout
        assert b"Spend" in words and b"How well will it do" in words
        assert (b"Its risk is 0.500" in words) == answers
