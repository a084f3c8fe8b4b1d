"""These tests save and load lessons, and check that damaged files are refused."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from slt_core.common.errors import InputError
from slt_core.lessons import files, library
from slt_core.lessons.quantities import QuantityReader
from slt_core.lessons.text import TextFormula, parse_text

FIXTURE = Path(__file__).parents[2] / "fixtures" / "lesson-v1.sltl"


def test_the_first_format_still_opens():
    lesson = files.load_lesson(FIXTURE)
    first, second = lesson.steps
    assert (lesson.title, first.curtain, second.scene.lab) == ("Two steps", True, "shattering")
    assert QuantityReader(first.scene, first.scene).read(first.live_names) == {
        "n": 12,
        "training_error": 0,
    }
    assert list(map(str, second.goal.checks)) == ["lab.shattered = 1", "lab.n >= 3"]


@pytest.mark.parametrize("name", library.built_in())
def test_a_saved_lesson_has_its_points_and_no_solutions(name):
    lesson = library.built_in()[name]
    content = files.dumps(lesson)
    assert b'"solution"' not in content and b'"setup"' not in content
    for before, after in zip(lesson.steps, files.loads(content, name).steps, strict=True):
        goal = before.goal and replace(before.goal, solution={})
        assert after == replace(before, source=before.scene, goal=goal, claims=())
        assert after.scene.step == before.scene.step


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"controls": ["bogus"]}, "bogus"),
        ({"text": "{{__import__}}"}, "unknown quantity"),
        ({"text": r"$\def\a{\a\a}\a$"}, "cannot define commands"),
        ({"answer": "$" + "x" * 500 + "$"}, "more than 400"),
        ({"text": 3}, "text: Input should be"),
        ({"goal": {"text": "", "checks": ["open('x') < 1"]}}, "unknown quantity"),
        ({"goal": {"text": "", "checks": ["n < inf"]}}, "not a finite number"),
        ({"goal": {"text": "", "checks": ["n < nan"]}}, "'nan'"),
        ({"goal": {"text": "", "checks": ["n < 1 or 1"]}}, "not a comparison"),
        ({"goal": {"text": "", "checks": []}}, "at least 1"),
        ({"scene": {"points": []}}, "Field required"),
        ({"scene": None, "setup": {"n": 10}}, "generator must be named"),
        ({"scene": None, "setup": {"generator": "moons", "n": 10**9}}, "n must be between"),
        ({"scene": None, "setup": {"learner.colour": 1}}, "no setting 'colour'"),
        ({"scene": None, "setup": {"lab.n": 1}}, "unknown lab"),
        ({"scene": None, "setup": {"points": [[0, 0, 7]]}}, "class 7"),
        ({"scene": None, "setup": {"pinned": [{}]}}, "unknown learner"),
        ({"name": "first"}, "earlier step"),
    ],
)
def test_damage_names_its_step(changes, cause):
    document = json.loads(FIXTURE.read_bytes())
    document["steps"][1] |= changes
    with pytest.raises(InputError, match=rf"^x is damaged: step 2 \(“Shatter”\): .*{cause}"):
        files.loads(json.dumps(document).encode(), "x")


def test_broken_json_names_its_step_too():
    content = FIXTURE.read_bytes()
    with pytest.raises(InputError, match=r"damaged at line .* \(in step 2\)"):
        files.loads(content[:-40], "x")
    with pytest.raises(InputError, match=r"\(in step 1\)"):
        files.loads(content.replace(b'"curtain": true', b'"curtain": yes'), "x")


@pytest.mark.parametrize(
    ("changes", "cause"),
    [({"version": 99}, "upgrade"), ({"name": "../up"}, "name: "), ({"steps": []}, "steps: ")],
)
def test_other_refusals(changes, cause):
    with pytest.raises(InputError, match=cause):
        files.loads(json.dumps(json.loads(FIXTURE.read_bytes()) | changes).encode(), "x")


def test_the_library_keeps_lessons_and_survives_a_damaged_one(tmp_path):
    lesson, folder = files.load_lesson(FIXTURE), library.LessonFolder()
    folder.keep(lesson)
    (tmp_path / "state" / "lessons" / "bad.sltl").write_text("{")
    lessons, problems = library.own_lessons()
    assert lessons == {lesson.name: lesson} and "bad.sltl is damaged" in problems[0]
    folder.forget(lesson.name)
    assert library.own_lessons()[0] == {}


def summaries():
    return sorted(lesson.summary for lesson in library.own_lessons()[0].values())


def test_a_version_that_was_not_seen_is_neither_replaced_nor_removed():
    lesson = files.load_lesson(FIXTURE)
    first, second = library.LessonFolder(), library.LessonFolder()
    first.keep(lesson)
    second.refresh()
    assert first.keep(replace(lesson, summary="first")) is None
    assert second.keep(replace(lesson, summary="second")).title == "Two steps (other version)"
    assert summaries() == ["first", "second"]
    assert first.forget(lesson.name).summary == "second"
    assert summaries() == ["first", "second"] and lesson.name not in library.own_lessons()[0]


def test_the_same_lesson_from_two_windows_makes_no_copy():
    for _ in range(2):
        assert library.LessonFolder().keep(files.load_lesson(FIXTURE)) is None
    assert len(summaries()) == 1


def test_a_lesson_put_in_the_folder_by_hand_does_not_hide_later_writing(tmp_path):
    (tmp_path / "state" / "lessons").mkdir(parents=True)
    (tmp_path / "state" / "lessons" / "zebra.sltl").write_bytes(FIXTURE.read_bytes())
    folder = library.LessonFolder()
    folder.refresh()
    folder.keep(replace(files.load_lesson(FIXTURE), summary="later"))
    assert summaries() == ["later"]


def test_text_has_formulas_and_numbers_in_order():
    text = parse_text("**A** $a*b*c$ costs $5 or $6, `{{n}}` is {{ n }}\n$$x<1$$\n\n- \\$y\\$")
    assert text.holes == (TextFormula("a*b*c", False), "n", TextFormula("x<1", True))
    assert text.plain(lambda name: "<7>").split() == (
        ["A", "a*b*c", "costs", "$5", "or", "$6,", "{{n}}", "is", "<7>", "x<1", "$y$"]
    )


@pytest.mark.parametrize(
    "source",
    [
        '<img src="picture.png"> <a href="other.slt">x</a> <style>p {}</style>',
        "![x](picture.png) [x](other.slt) <file:other.slt>\n\n[x]: other.slt",
        "&lt;img src=picture.png&gt; \0",
    ],
)
def test_markup_stays_text(source):
    (markup,) = parse_text(source).pieces
    assert "<" not in markup.replace("<p>", "").replace("</p>", "")


def test_version_2_holds_the_same_lesson_as_version_1():
    old, new = (files.load_lesson(FIXTURE.with_name(f"lesson-v{n}.sltl")) for n in (1, 2))
    assert [(s.name, s.text, s.scene) for s in old.steps] == [
        (s.name, s.text, s.scene) for s in new.steps
    ]
