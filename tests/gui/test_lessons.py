import re
import shutil
import subprocess
from concurrent.futures import wait
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox, QLineEdit, QPlainTextEdit, QPushButton

from gui_support import LEFT
from slt_core.io.scene_file import load_scene, save_scene
from slt_core.labs import open_lab
from slt_core.lessons import files, library
from slt_core.lessons.library import built_in
from slt_core.lessons.recipes import follow
from slt_core.lessons.text import parse_text
from slt_core.scene import Scene
from slt_core.wording import risk_text
from slt_gui.files import dialogs
from slt_gui.glossary import TERMS, Glossary
from slt_gui.lessons import LessonText, prose
from slt_gui.lessons.handout import save_handout
from slt_gui.state.course_shelf import progress_in
from slt_gui.state.workspace import Tool
from slt_gui.style.appearance import appearance
from slt_gui.style.sheet import dress
from slt_gui.style.theme import theme

FIXTURE = Path(__file__).parents[1] / "fixtures" / "lesson-v1.sltl"


@pytest.fixture(autouse=True)
def questions(monkeypatch):
    """Those that were asked. Each gets its last button, such as Discard or No."""
    asked = []

    def ask(_parent, text, buttons):
        asked.append(text)
        return next(b for b in (dialogs.Button.Discard, dialogs.Button.No, buttons) if b & buttons)

    monkeypatch.setattr(dialogs, "ask", ask)
    return asked


def begin(user, name, position=0):
    user.window.course.open(built_in()[name], position)
    return settled(user)


def settled(user):
    view = user.window.lessons.view
    user.wait(lambda: user.window.course.gauge.settled and view.text.ready)
    return view.text


def change(user, recipe):
    user.store.apply("Change", lambda scene: follow(scene, recipe))


def open_file(user, path):
    user.window.open_path(path)
    user.wait(lambda: not user.window.files.importer.background.busy)


def test_a_student_goes_through_a_lesson(user, questions):
    window, course = user.window, user.window.course
    window.tabs.setCurrentIndex(2)
    user.click(window.lessons.gallery.cards["best-guess"])
    user.press("PgDown")
    user.press("PgDown")
    text = settled(user)
    assert (course.position, text.title.text()) == (2, "A perfect memory")
    assert "200 points its training error is 0.000" in text.body.plain
    assert user.workspace.curtain and not text.answer.isVisible() and "Worse: ?" in course.notes
    user.click(text.reveal)
    settled(user)
    assert f"Worse: {risk_text(user.settle().true_risk)}," in text.answer.plain
    change(user, {"n": 50})
    assert "these 50 points" in settled(user).body.plain
    user.press("PgUp")
    user.press("PgDown")
    assert user.scene.draws == 50
    user.click(window.lessons.buttons.reset)
    assert user.scene == built_in()["best-guess"].start(2) and user.workspace.curtain
    course.go(5)
    user.click(window.lessons.view.next)
    assert (course.lesson.name, course.position, questions) == ("decisions", 0, [])
    user.click(window.lessons.buttons.back)
    assert window.lessons.gallery.isVisible() and user.scene.exercise is None


def test_goals_and_the_place_are_remembered(user, open_window):
    lesson, course = built_in()["occam"], user.window.course
    text = begin(user, "occam", 1)
    assert text.verdict.text == "Not yet"
    change(user, {"learner.max_depth": 5, "delta": 0.5})
    assert "does not let you change δ" in settled(user).checks.text()
    assert not course.progress.met
    change(user, {"delta": 0.05})
    settled(user)
    assert course.gauge.mark.met and progress_in(lesson).met == {"pay-by-the-leaf"}
    later = open_window()
    later.window.tabs.setCurrentIndex(2)
    card = later.window.lessons.gallery.cards["occam"]
    assert card.standing == "1 of 5 steps · 1 of 3 goals"
    later.click(card)
    assert settled(later).verdict.text == "Reached before"


def test_a_goal_in_a_lab_and_its_handles_by_keyboard(user):
    text = begin(user, "capacity", 1)
    assert "produce 10 of the 16" in text.body.plain
    user.window.lessons.view.stage.lab.charts.views[1].setFocus()
    before = user.scene
    user.press("Ctrl+PgDown")
    user.press("Left")
    assert user.window.course.position == 1 and user.scene != before
    change(user, user.window.course.step.goal.solution)
    assert "produce 16 of the 16" in settled(user).body.plain
    assert user.window.course.gauge.mark.met


def test_a_lab_keeps_its_theorem_and_reading_until_the_answer_is_shown(user):
    steps = [step for lesson in built_in().values() for step in lesson.steps]
    assert all(step.curtain for step in steps if step.question and step.scene.lab)
    user.window.resize(1024, 768)
    begin(user, "decisions", 1)
    lab = user.window.lessons.view.stage.lab
    user.wait(lambda: lab.runner.outcome is not None)
    assert "curtain" in lab.findings.reading and not lab.theorem.isVisible()
    user.press("Ctrl+Return")
    assert "easier than estimating" in lab.findings.reading and not lab.statement.isVisible()
    user.click(lab.theorem)
    assert lab.statement.isVisible() and not lab.charts.isVisible()


def test_arrows_choose_a_lesson_and_tab_follows_the_layout(user):
    window = user.window
    window.resize(1024, 768)
    window.tabs.setCurrentIndex(2)
    cards = window.lessons.gallery.cards
    user.wait(lambda: cards["best-guess"].hasFocus() and cards["lines"].x() > 0)
    for key in ("Down", "Right", "Right", "Return", "PgDown", "PgDown"):
        user.press(key)
    assert window.course.title == "Break a bound, then mend it: Mend it"
    reached = []
    for _ in range(6):
        user.press("Tab")
        reached.append(window.focusWidget().accessibleName())
    assert reached[::2] == ["Classifiers N", "Points n", "Failure chance δ"]
    window.course.close()
    user.wait(window.lessons.gallery.cards["selection"].hasFocus)


def test_a_goal_follows_a_drag(user):
    begin(user, "lines", 2)
    course, canvas = user.window.course, user.window.lessons.view.stage.canvas
    change(user, {"side_by_side": False})
    settled(user)
    start, end = (canvas.viewport.point(np.array([x, 0.0])).toPoint() for x in (-0.15, 0.9))
    QTest.mousePress(canvas, LEFT, pos=start)
    QTest.mouseMove(canvas, end)
    user.wait(lambda: course.gauge.mark.met)
    assert not course.progress.met
    QTest.mouseRelease(canvas, LEFT, pos=end)
    assert "least squares 0.071" in settled(user).body.plain and course.progress.met


def test_a_rehearsed_lab_gives_its_numbers_and_then_follows_changes(user):
    begin(user, "capacity", 0)
    user.wait(lambda: user.window.course.gauge._rehearsed is not None)
    user.window.course.next()
    assert "produce 10 of the 16" in settled(user).body.plain
    change(user, {"lab.family": "half_planes"})
    assert "produce 14 of the 16" in settled(user).body.plain


def test_a_lesson_outlives_a_change_of_theme(user):
    begin(user, "occam", 1)
    change(user, {"learner.max_depth": 3})
    scene, page = user.scene, user.window.lessons
    appearance().choose_scheme("dark")
    assert user.window.lessons is not page and user.window.course.active
    assert "With 7 leaves" in settled(user).body.plain and user.scene is scene


def test_unsaved_work_waits_with_its_history_and_its_autosave(user, tmp_path, questions):
    window, scenes = user.window, [user.scene]
    save_scene(user.scene, tmp_path / "mine.slt")
    open_file(user, tmp_path / "mine.slt")
    for n in (40, 50, 60):
        change(user, {"n": n})
        scenes.append(user.scene)
    user.store.undo()
    begin(user, "perceptron")
    change(user, {"n": 33})
    window.course.next()
    assert window.files.document.path is None
    assert scenes[2] in [load_scene(f) for f in (tmp_path / "state" / "autosave").glob("*.slt")]
    window.tabs.setCurrentIndex(0)
    assert (user.scene, window.files.document.path) == (scenes[2], tmp_path / "mine.slt")
    assert window.isWindowModified() and not window.course.active and user.scene.step is None
    user.store.redo()
    assert user.scene == scenes[3]
    for _ in range(3):
        user.store.undo()
    assert user.scene == scenes[0] and not window.isWindowModified() and not questions
    user.store.redo()
    window.tabs.setCurrentIndex(2)
    assert user.scene.exercise == ("perceptron", "novikov-s-bound")
    window.close()
    assert questions == ["Save the changes to mine.slt?"]


def test_opening_a_scene_in_a_lesson_asks_about_the_work_set_aside(user, tmp_path, questions):
    change(user, {"n": 40})
    begin(user, "occam")
    save_scene(Scene(), tmp_path / "other.slt")
    open_file(user, tmp_path / "other.slt")
    assert (len(questions), user.scene, user.window.course.active) == (1, Scene(), False)


def test_an_answer_reopens_at_its_step(user, open_window, tmp_path, monkeypatch):
    monkeypatch.setattr(dialogs, "file_to_write", lambda *_: tmp_path / "answer.slt")
    begin(user, "occam", 1)
    change(user, {"learner.max_depth": 5})
    words = settled(user).body.plain
    user.click(user.window.lessons.buttons.save)
    marker = open_window()
    open_file(marker, tmp_path / "answer.slt")
    assert settled(marker).body.plain == words and marker.window.course.gauge.mark.met


def test_work_on_a_step_outlasts_the_window_until_it_is_forgotten(user, open_window, questions):
    begin(user, "best-guess", 1)
    change(user, {"add": [[0.1, 0.2, 1]]})
    drawn = user.scene
    begin(user, "occam", 1)
    change(user, {"learner.max_depth": 5})
    assert user.window.close() and not questions
    later = open_window()
    begin(later, "best-guess", 1)
    assert later.scene == drawn and "as you left it" in later.workspace.message
    later.window.course.forget_progress(built_in()["best-guess"])
    begin(later, "occam", 1)
    assert later.window.course.gauge.mark.met
    later.window.course.reset()
    assert later.window.close()
    assert library.kept_work("best-guess", drawn.exercise[1]) is None
    assert library.kept_work("occam", "pay-by-the-leaf") is None


def test_work_on_a_step_is_written_at_once_and_may_be_damaged(user, open_window, tmp_path):
    begin(user, "occam", 1)
    change(user, {"learner.max_depth": 5})
    user.wait(lambda: library.kept_work("occam", "pay-by-the-leaf") == user.scene)
    next((tmp_path / "state" / "steps").glob("*.slt")).write_text("{")
    later = open_window()
    begin(later, "occam", 1)
    assert later.scene == built_in()["occam"].start(1)
    assert "cannot be read" in later.workspace.message


def test_undo_brings_back_the_work_that_an_answer_replaced(user, tmp_path):
    begin(user, "occam", 1)
    save_scene(follow(user.scene, {"learner.max_depth": 2}), tmp_path / "theirs.slt")
    change(user, {"learner.max_depth": 5})
    open_file(user, tmp_path / "theirs.slt")
    assert user.scene.learner.max_depth == 2
    user.store.undo()
    assert user.scene.learner.max_depth == 5


def test_the_editor_offers_a_changed_stage_and_keeps_a_goals_words(user):
    course = user.window.course
    user.press("Ctrl+L")
    editor = user.window.lessons.view.editor
    assert not editor.use.isVisible()
    change(user, {"n": 40})
    user.click(editor.use)
    assert course.step.scene.draws == 40 and not editor.use.isVisible()
    user.wait(editor.goal.add.isEnabled)
    editor.words["answer"].entered.emit()
    editor.numbers.activated.emit(editor.numbers.findText("Width σ"))
    assert course.step.answer == "{{learner.sigma}}"
    editor.goal.text.setPlainText("Halve it.")
    assert course.step.goal.text == "Halve it."


def test_writing_a_lesson(user, tmp_path, monkeypatch):
    window, course, first = user.window, user.window.course, user.scene
    user.press("Ctrl+L")
    editor = window.lessons.view.editor
    user.type(editor.words["title"], "Moons")
    QTest.keyClicks(editor.words["text"], "There are {{nn}}")
    assert "unknown quantity 'nn'" in editor.problem.text()
    assert parse_text(course.step.text).plain(str) == "There are {{nn}}"
    editor.words["text"].setPlainText("There are {{n}} points.")
    editor.tabs.setCurrentIndex(3)
    user.wait(editor.goal.add.isEnabled)
    user.click(editor.goal.add)
    user.type(editor.goal.rows[0].other, "0,001")
    editor.controls.item(0).setCheckState(Qt.CheckState.Unchecked)
    window.tabs.setCurrentIndex(1)
    user.store.apply("Open", lambda scene: open_lab(scene, "shattering"))
    user.press("Ctrl+L")
    assert (course.active, course.position, len(course.lesson.steps)) == (True, 1, 2)
    editor.tabs.setCurrentIndex(0)
    user.click(editor.up)
    monkeypatch.setattr(dialogs, "file_to_write", lambda *_: tmp_path / "mine.sltl")
    user.click(editor.save)
    user.wait(lambda: not window.files.importer.background.busy)
    lesson = files.load_lesson(tmp_path / "mine.sltl")
    lab, moons = lesson.steps
    assert (lab.scene.lab, moons.scene, moons.title) == ("shattering", first, "Moons")
    assert list(map(str, moons.goal.checks)) == ["training_error < 0.001"]
    assert "learner.kernel" not in moons.controls and "learner.C" in moons.controls
    user.wait(lambda: library.own_lessons()[0] == {lesson.name: lesson})
    course.next()
    user.click(window.lessons.buttons.edit)
    assert settled(user).body.plain == "There are 300 points."
    for kind in (QPushButton, QComboBox, QLineEdit, QPlainTextEdit):
        assert all(each.accessibleName() and each.toolTip() for each in editor.findChildren(kind))


def test_lesson_files_never_overwrite_unasked(user, tmp_path, questions):
    course = user.window.course
    open_file(user, FIXTURE)
    open_file(user, FIXTURE)
    assert (course.title, questions) == ("Two steps: Memory", [])
    files.save_lesson(replace(course.lesson, summary="Newer"), tmp_path / "new.sltl")
    open_file(user, tmp_path / "new.sltl")
    assert [each.summary for each in course.shelf.own.values()] == ["A scene and a lab.", "Newer"]
    (tmp_path / "bad.sltl").write_bytes(FIXTURE.read_bytes().replace(b"lab.n >=", b"lab.n is"))
    open_file(user, tmp_path / "bad.sltl")
    assert "step 2 (“Shatter”)" in questions[-1]


def test_every_step_fits_a_small_projector(user, qtbot):
    course = user.window.course
    text = LessonText(course, presenting=True)
    qtbot.addWidget(text)
    dress(text, theme())
    text.setFixedSize(290, 768)
    text.show()
    overflowing = []
    for lesson in built_in().values():
        for position, step in enumerate(lesson.steps):
            wait(prose.prepare(step.texts))
            course.lesson, course.position = lesson, position  # the words alone, off the stage
            course.show_answer()
            qtbot.wait(5)
            if text.area.verticalScrollBar().maximum():
                overflowing.append((step.title, text.area.verticalScrollBar().maximum()))
    assert overflowing == []


def test_every_formula_of_the_course_is_typeset(user):
    texts = [text for lesson in built_in().values() for step in lesson.steps for text in step.texts]
    assert all(job.result() for job in prose.prepare(texts))


@pytest.mark.parametrize("latex", [r"\frac{", "x^^", r"x\hspace{99999em}x", r"\quad"])
def test_a_bad_formula_is_no_failure(user, qtbot, latex):
    widget = prose.Prose(14)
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


def test_the_glossary(user):
    user.press("Shift+F1")
    glossary = user.window.findChild(Glossary)
    user.wait(lambda: glossary.table.ready)
    assert all(term.name in glossary.table.plain for term in TERMS)
    QTest.keyClicks(glossary.search, "growth")
    assert r"\Gamma(\mathcal{F},n)" in glossary.table.plain
    assert "Vacuous" not in glossary.table.plain
    glossary.close()


def test_the_playground_gets_its_tool_back(user):
    user.workspace.choose_tool(Tool.ERASE)
    user.window.course.open(built_in()["capacity"], 0)
    user.window.book.turn_to(user.window.playground)
    assert user.workspace.tool == Tool.ERASE
