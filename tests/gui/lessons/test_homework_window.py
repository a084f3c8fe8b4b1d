"""A lecturer sets homework, a student hands it in, and the lecturer marks it, all in the window."""

import csv
import shutil
import subprocess
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtTest import QTest

from lesson_support import change, earlier_work, open_file, settled
from slt_core.common.paths import state_folder
from slt_core.curtain.hidden import NOTHING_HIDDEN
from slt_core.lessons import files
from slt_core.lessons.files import lesson_from_document
from slt_core.lessons.homework.hand_in import load_hand_in, save_hand_in
from slt_core.lessons.homework.mark_book import MarkBook
from slt_core.lessons.homework.student_edition import student_edition
from slt_core.lessons.homework.submissions import Submission
from slt_core.lessons.library import built_in
from slt_core.lessons.quantities import QuantityReader
from slt_gui.files import dialogs
from slt_gui.lessons.handout import save_handout
from slt_gui.lessons.homework.hand_in_dialog import HandInDialog
from slt_gui.lessons.homework.marks_table import MarksTable
from slt_gui.lessons.homework.marks_window import MarksWindow
from slt_gui.lessons.playing.next_bar import NextBar
from slt_gui.lessons.printing.numbers import step_numbers
from slt_gui.lessons.session.progress import progress_in
from support import ROOT

pytestmark = pytest.mark.usefixtures("questions")

LESSON_FILE = ROOT / "tests/fixtures/homework-v2.sltl"
HAND_IN = ROOT / "tests/fixtures/hand-in-v1.slth"
POINT = {"add": [[0.1, 0.2, 1]]}


@pytest.fixture(autouse=True)
def suggested_names_are_taken(monkeypatch, tmp_path):
    monkeypatch.setattr(dialogs, "file_to_write", lambda _, __, name, *___: tmp_path / name)


@pytest.fixture
def student(user, tmp_path):
    files.save_lesson(student_edition(files.load_lesson(LESSON_FILE)), tmp_path / "set.sltl")
    open_file(user, tmp_path / "set.sltl")
    return user


def words_of(dialog):
    return " ".join(QTextDocumentFragment.fromHtml(dialog.standing.text()).toPlainText().split())


def test_trying_the_student_edition_leaves_the_lecturers_lesson_alone(user, tmp_path):
    open_file(user, LESSON_FILE)
    session, menu = user.window.session, user.window.lessons_menu
    full = session.lesson
    menu.save_student_edition()
    user.wait((path := tmp_path / "neighbours-noise-for-students.sltl").exists)
    assert b"SECRET" not in path.read_bytes()
    open_file(user, path)
    menu.edit()
    assert session.lesson.student_edition and not session.editing
    assert not user.window.lessons.buttons.edit.isVisible()
    assert files.is_same(session.library.find(full.name), full)


def test_a_student_hands_in_and_goes_on(student, tmp_path, questions):
    session = student.window.session
    session.go(2)
    change(student, POINT)
    mine = student.scene
    student.click(student.window.lessons.buttons.hand_in)
    dialog = student.window.findChild(HandInDialog)
    student.wait(lambda: "3. Spoil the rule The goal is not reached." in words_of(dialog))
    assert "4. Say why Your answer is missing." in words_of(dialog)
    assert not dialog.save.isEnabled()
    QTest.keyClicks(dialog.name, "<b>Ann")
    QTest.keyClick(dialog.name, Qt.Key.Key_Return)
    path = tmp_path / "Neighbours-noise_b-Ann.slth"
    assert (load_hand_in(path).student, load_hand_in(path).work) == ("<b>Ann", {"spoil": mine})
    change(student, {"add": [[0.3, 0.3, 0]]})
    later = student.scene
    open_file(student, path)
    assert len(questions) == 1 and student.scene == later
    session.begin_clean()
    open_file(student, path)
    session.go(2)
    assert len(questions) == 1 and student.scene == mine and earlier_work(student)


def test_a_student_edition_offers_no_explanation_and_names_a_prediction_left_open(user, tmp_path):
    session, menu = user.window.session, user.window.lessons_menu
    predict = {"question": "Which?", "choices": ["Up", "Down"]}
    step = {"title": "<i>Guess", "predict": predict, "instruction": "Look.", "explanation": "So."}
    step["setup"] = {"generator": "moons", "n": 20, "seed": 1, "learner": "lda"}
    session.open(
        student_edition(lesson_from_document({"name": "g", "title": "G", "steps": [step]}))
    )

    def standing():
        dialog = HandInDialog(session, session.lesson, user.window)
        dialog.reject()
        return words_of(dialog)

    session.flow.respond(choice="Up")
    assert standing() == "1. <i>Guess Your prediction is not committed."
    session.flow.commit()
    assert standing() == "1. <i>Guess Your prediction is committed."
    assert settled(user).findChild(NextBar).explain.text() == "Show the outcome"
    session.open(built_in()["occam"])
    menu.save_student_edition()
    user.wait(lambda: "still read its answers" in user.workspace.messages.text)


def test_the_table_shows_answers_and_changes_nothing_of_the_lecturers(user, tmp_path):
    (folder := tmp_path / "in").mkdir()
    shutil.copy(HAND_IN, folder)
    save_hand_in(replace(load_hand_in(HAND_IN), student="<i>Al"), folder / "al.slth")
    (folder / "essay.pdf").write_bytes(b"%PDF")
    open_file(user, LESSON_FILE)
    session = user.window.session
    change(user, POINT)
    settled(user)
    session.writer.flush()

    def lecturers():
        kept = {path: path.read_bytes() for path in state_folder().rglob("steps/**/*.slt")}
        return user.scene, session.position, progress_in(session.lesson), kept

    before = lecturers()
    window = MarksWindow(session, folder, user.window)
    window.show()
    user.wait(lambda: not window.job.running)
    table = window.table
    assert [table.item(0, k).text() for k in range(5)] == ["<i>Al", "2 of 2", "", "2", "met"]
    assert "not a hand-in" in table.item(2, 1).text()
    user.click(table.viewport(), table.visualItemRect(table.item(1, 5)).center())
    user.wait(lambda: not window.preview.picture.pixmap().isNull())
    assert "the same hand-placed points as <i>Al" in window.preview.words.toPlainText()
    user.click(window.open_answer)
    settled(user)
    assert user.scene == load_hand_in(HAND_IN).work["spoil"] and not window.isVisible()
    session.answers.close()
    user.wait(window.isVisible)
    session.writer.flush()
    assert lecturers() == before
    user.click(window.save)
    with (tmp_path / "neighbours-noise-marks.csv").open(encoding="utf-8-sig") as stream:
        assert [row["student"] for row in csv.DictReader(stream)] == ["<i>Al", "Zoë Müller", ""]
    (folder / "essay.pdf").unlink()
    user.click(window.stop)
    user.wait(lambda: not window.job.running)
    assert table.rowCount() == 2
    window.close()


def test_the_table_gives_each_step_its_whole_title(qtbot):
    lesson = files.load_lesson(LESSON_FILE)
    titles = "Vote", "Why: infinitely many lines become a list", "Words and more words " * 5 + "end"
    steps = [replace(step, title=each) for step, each in zip(lesson.steps[1:], titles, strict=True)]
    lesson = replace(lesson, steps=tuple(steps))
    qtbot.addWidget(table := MarksTable())
    table.show_book(MarkBook(lesson, (Submission(HAND_IN, lesson=lesson),)))
    table.show()
    header = table.horizontalHeader()
    for number, title in enumerate(titles, 1):
        column = 3 + number
        assert table.horizontalHeaderItem(column).text().split() == f"{number}. {title}".split()
        needed = header.sectionSizeFromContents(column)
        assert needed.width() <= table.columnWidth(column) and needed.height() <= header.height()
    assert table.columnWidth(5) < 200


def test_the_proposed_file_names_say_which_step_or_lesson_is_in_them(user, monkeypatch):
    proposed = []
    monkeypatch.setattr(dialogs, "file_to_write", lambda _, *asked: proposed.append(asked[:2]))
    open_file(user, LESSON_FILE)
    user.window.session.go(2)
    user.click(user.window.lessons.buttons.save)
    for answers in (False, True):
        user.window.lessons_menu.export_handout(answers=answers)
    assert [(title, str(name)) for title, name in proposed] == [
        ("Save answer", "neighbours-noise-step-3.slt"),
        ("Export handout", "neighbours-noise.pdf"),
        ("Export handout with answers", "neighbours-noise-with-answers.pdf"),
    ]


def test_a_handout_keeps_the_case_of_a_tiles_symbol():
    step = {"title": "Slope", "setup": {"lab": "concentration", "lab.view": "sub_gaussian"}}
    (step,) = lesson_from_document({"name": "g", "title": "G", "steps": [step]}).steps
    reader = QuantityReader(step.scene, step.scene)
    lines = step_numbers(step, step.display, reader, NOTHING_HIDDEN)
    assert any(line.startswith("ψ and") for line in lines)


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs pdftotext")
@pytest.mark.parametrize("answers", [False, True])
def test_the_handout_has_charts_numbers_and_captions(qapp, tmp_path, answers):
    path = tmp_path / "handout.pdf"
    save_handout(files.load_lesson(LESSON_FILE), path, lambda _: None, answers=answers)
    text = subprocess.run(["pdftotext", path, "-"], capture_output=True, check=True).stdout.decode()
    assert "Figure 2. The margins" in text and "Training error: 0.000" in text
    assert text.count("SECRET") == (3 if answers else 0)
