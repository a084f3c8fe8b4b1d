"""Homework goes from a student edition, through hand-in files, to a table of marks."""

import csv
import io
import shutil
from dataclasses import replace

import pytest

from slt_core.common.errors import Cancelled
from slt_core.io.scene_file import save_scene
from slt_core.lessons import files
from slt_core.lessons.flow.prediction import Prediction
from slt_core.lessons.homework import hand_in
from slt_core.lessons.homework.hand_in import HandIn, load_hand_in, save_hand_in
from slt_core.lessons.homework.mark_book import mark_folder
from slt_core.lessons.homework.mark_tables import book_csv
from slt_core.lessons.homework.student_edition import student_edition
from slt_core.lessons.recipes import follow
from slt_core.scene import StepResponse
from slt_gui.cli import main
from support import ROOT

FIXTURES = ROOT / "tests" / "fixtures"
LESSON = files.load_lesson(FIXTURES / "homework-v2.sltl")
ZOE = load_hand_in(FIXTURES / "hand-in-v1.slth")


def typed(text):
    return replace(LESSON.start(3), response=StepResponse(typed=text))


def hand(folder, student, **work):
    path = folder / hand_in.suggested_path(LESSON, student)
    save_hand_in(HandIn(LESSON.name, LESSON.title, student, work), path)
    return path


def table(folder, lesson=LESSON):
    *_, book = mark_folder(folder, {lesson.name: lesson})
    return list(csv.DictReader(io.StringIO(book_csv(book))))


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "in").mkdir()
    return tmp_path / "in"


def test_a_student_edition_has_no_answers_and_marks_alike(folder):
    content = files.dumps(student_edition(LESSON))
    assert files.dumps(LESSON).count(b"SECRET") == 4
    assert b"SECRET" not in content and b'"correct": 2' not in content
    edition = files.loads(content, "edition")
    assert edition.student_edition and edition.steps[1].goal.hints and edition.steps[1].asked
    assert edition.steps[0].explanation == LESSON.steps[0].explanation
    hand(folder, "Zoë", **ZOE.work)
    assert table(folder, edition) == table(folder)


@pytest.mark.parametrize(("after", "stays"), [({"learner.k": 25}, False), ({"n": 40}, True)])
def test_a_prediction_cannot_carry_a_goals_solution(after, stays):
    predict = Prediction(kind="number", question="Risk?", quantity="true_risk", after=after)
    lesson = replace(LESSON, steps=(replace(LESSON.steps[1], predict=predict),))
    assert student_edition(lesson).steps[0].predict == (predict if stays else None)


def test_the_saved_hand_in_opens_whole():
    again = hand_in.loads(hand_in.dumps(ZOE), "again")
    assert again == ZOE and again.student == "Zoë Müller"
    assert again.work["vote"].response == StepResponse(committed=True, choice="Rise", hints=1)
    assert again.work["why"].response.typed == "The rule was chosen on those points."


@pytest.mark.parametrize(
    ("student", "ending"),
    [
        ("Zoë Müller", "Zoë-Müller"),
        ("../../a\\b:c\0", "a-b-c"),
        ("..", "student"),
        ("李" * 99, "李" * 33),
    ],
)
def test_the_file_is_safely_named_after_the_lesson_and_the_student(student, ending):
    assert str(hand_in.suggested_path(LESSON, student)) == f"Neighbours-noise_{ending}.slth"


def test_the_table_has_totals_missing_steps_and_typed_answers(folder):
    hand(folder, "Zoë", **ZOE.work)
    hand(folder, "=Ann", vote=follow(LESSON.start(1), {"learner.k": 25, "n": 31}), why=typed("@x"))
    ann, zoe = table(folder)
    assert (zoe["goals met"], zoe["goals"], zoe["missing steps"]) == ("2", "2", "")
    assert (zoe["Step 2: prediction"], zoe["Step 4: Say why"]) == ("Rise", "typed")
    assert (ann["goals met"], ann["missing steps"]) == ("0", "step 3")
    assert (ann["Step 2: Let more vote"], ann["Step 3: Spoil the rule"]) == ("not met", "not done")
    assert (ann["student"], ann["Step 4: typed answer"]) == ("'=Ann", "'@x")


def test_copies_are_flagged_and_equal_settings_are_not(folder):
    vote, spoil = ZOE.work["vote"], ZOE.work["spoil"]
    for student, x in (("Ann", 0.31), ("Bob", 0.32)):
        resampled = follow(LESSON.start(2), {"seed": 2, "add": [[x, 0.5, 1]]})
        hand(folder, student, vote=vote, spoil=resampled, why=typed("It overfits."))
    hand(folder, "Cy", why=typed("It was  chosen on them."))
    hand(folder, "Di", why=typed("it was chosen\non them. "))
    hand(folder, "Ed", spoil=spoil)
    hand(folder, "Flo", spoil=follow(spoil, {"add": [[0.7, 0.7, 0]]}))
    shutil.copy(hand(folder, "Gus", vote=vote), folder / "other.slth")
    for name in ("h.slt", "i.slt"):
        save_scene(vote, folder / name)
    flags = [row["flags"] for row in table(folder)]
    assert flags[:2] == flags[8:] == ["", ""]
    assert flags[2:4] == [f"step 4: the same typed text as {other}" for other in ("Di", "Cy")]
    assert flags[4:6] == [f"step 3: the same hand-placed points as {x}" for x in ("Flo", "Ed")]
    assert all(each.startswith("the same file as Gus (in/") for each in flags[6:8])


def test_a_damaged_or_foreign_file_is_one_row_with_its_reason(folder):
    good = hand(folder, "Zoë", **ZOE.work)
    (folder / "a.slth").write_bytes(good.read_bytes()[:500])
    (folder / "b.pdf").write_bytes(b"%PDF")
    save_hand_in(replace(ZOE, lesson="other", title="Other", student="c"), folder / "c.slth")
    files.save_lesson(LESSON, folder / "d.sltl")
    (folder / "._a.slth").write_bytes(b"\0")
    zoe, *others = table(folder)
    assert zoe["goals met"] == "2"
    reasons = "is damaged", "not a hand-in", "“Other”, is not known", "this is a lesson"
    for row, reason in zip(others, reasons, strict=True):
        assert reason in row["remarks"] and row["goals met"] == ""


def test_marking_can_be_stopped_and_says_what_it_has_not_marked(folder):
    hand(folder, "Zoë", **ZOE.work)
    books = []

    def checkpoint():
        if books and books[-1].submissions:
            raise Cancelled

    with pytest.raises(Cancelled):
        for book in mark_folder(folder, {LESSON.name: LESSON}, checkpoint=checkpoint):
            books.append(book)
    (row,) = csv.DictReader(io.StringIO(book_csv(books[-1])))
    assert (row["goals met"], row["Step 2: Let more vote"]) == ("", "not marked")


def test_slt_check_marks_hand_ins_and_keeps_its_columns(folder, capsys):
    path = hand(folder, "Zoë", vote=ZOE.work["vote"], why=typed("=1\x1b[2J"))
    lesson = str(FIXTURES / "homework-v2.sltl")
    assert main(["check", lesson, str(folder)]) == 0
    rows = list(csv.DictReader(io.StringIO(capsys.readouterr().out)))
    assert (
        ",".join(rows[0]) == "file,lesson,step,title,result,value,goal,remarks,student,typed,flags"
    )
    assert [(row["step"], row["result"], row["student"], row["typed"]) for row in rows] == [
        ("2", "met", "Zoë", ""),
        ("3", "not done", "Zoë", ""),
        ("4", "no goal", "Zoë", "'=1?[2J"),
    ]
    before = (other := shutil.copy(path, folder.parent / "other.slth")).read_bytes()
    assert main(["check", lesson, str(folder), "-o", str(other)]) == 2
    assert other.read_bytes() == before


def test_a_prediction_that_was_not_committed_is_a_missing_step(folder):
    guess = replace(LESSON.steps[1], name="guess", title="Guess", goal=None)
    lesson = replace(LESSON, steps=(guess,))
    for student, committed in (("Ann", True), ("Bob", False)):
        response = StepResponse(choice="Rise", committed=committed)
        hand(folder, student, guess=replace(lesson.start(0), response=response))
    hand(folder, "Cy")
    marks = [(row["missing steps"], row["Step 1: Guess"]) for row in table(folder, lesson)]
    assert marks == [("", "predicted"), ("step 1", "not done"), ("step 1", "not done")]
