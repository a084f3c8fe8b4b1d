"""Opening an answer, or a lesson that was issued again, costs the user none of their own work."""

from dataclasses import replace

import pytest

from lesson_support import change, earlier_work, open_file, settled, write_homework
from slt_core.io.scene_file import load_scene, save_scene
from slt_core.lessons import files
from slt_core.lessons.kept_work import StepFile
from slt_core.lessons.recipes import follow
from slt_gui.files import dialogs
from slt_gui.files.dialogs import Button
from slt_gui.lessons.session.progress import progress_in
from support import mark_answer

pytestmark = pytest.mark.usefixtures("questions")

POINT = {"add": [[0.1, 0.2, 1]]}


@pytest.fixture
def session(user, tmp_path):
    open_file(user, write_homework(tmp_path / "first.sltl"))
    return user.window.session


@pytest.fixture
def answer(session, tmp_path):
    save_scene(follow(session.lesson.start(0), {"learner.max_depth": 1}), tmp_path / "theirs.slt")
    return tmp_path / "theirs.slt"


def test_looking_at_an_answer_changes_nothing_of_yours(user, session, answer, questions):
    change(user, POINT)
    mine, lesson = user.scene, session.lesson
    session.next()
    progress = progress_in(lesson)
    open_file(user, answer)
    settled(user)
    assert user.scene == load_scene(answer) and session.live_values.mark.met
    session.writer.flush()
    assert progress_in(lesson) == progress and StepFile(*mine.exercise).read() == mine
    user.click(user.window.lessons.view.close_answer)
    assert user.scene == mine and user.window.files.document.path is None
    open_file(user, answer)
    session.close()
    session.open(lesson, 0)
    assert user.scene == mine and not questions
    user.store.undo()
    assert user.scene == lesson.start(0)


def test_an_unchanged_answer_does_not_wait_on_the_lessons_page(user, session, answer):
    open_file(user, answer)
    for page in (0, 2):
        user.window.tabs.setCurrentIndex(page)
    assert user.scene == session.lesson.start(0)


def test_paging_in_a_presentation_does_not_come_upon_an_answer(user, session, answer):
    open_file(user, answer)
    session.next()
    user.window.presenter.start()
    session.previous()
    assert user.scene == session.lesson.start(0)


@pytest.mark.parametrize("opened", [True, False])
def test_a_changed_answer_stays_modified_and_quitting_asks(
    user, session, answer, monkeypatch, tmp_path, opened
):
    if opened:
        open_file(user, answer)
    else:
        monkeypatch.setattr(dialogs, "file_to_write", lambda *_: answer)
        user.window.files.document.save_as()
    change(user, POINT)
    changed = user.scene
    user.press("PgDown")
    assert not user.window.isWindowModified()
    user.press("PgUp")
    assert user.window.isWindowModified() and user.scene == changed
    user.press("PgDown")
    user.window.tabs.setCurrentIndex(0)
    monkeypatch.setattr(dialogs, "ask", lambda *_: Button.Cancel)
    assert not user.window.close() and user.scene == changed
    monkeypatch.setattr(dialogs, "ask", lambda *_: Button.Save)
    assert user.window.close() and load_scene(answer) == changed
    assert not list((tmp_path / "state" / "autosave").glob("*.slt"))


def test_a_changed_answer_is_autosaved_and_not_closed_unasked(
    user, session, answer, tmp_path, questions
):
    open_file(user, answer)
    change(user, POINT)
    changed = user.scene
    session.next()
    assert changed in map(load_scene, (tmp_path / "state" / "autosave").glob("*.slt"))
    session.close()
    assert questions == ["Save the changes to theirs.slt?"]


def test_own_work_does_not_replace_a_newer_answer_that_was_only_looked_at(
    user, session, answer, monkeypatch, questions
):
    newer = answer.read_bytes()
    monkeypatch.setattr(dialogs, "file_to_write", lambda *_: answer)
    user.window.files.document.save_as()
    answer.write_bytes(newer)
    open_file(user, answer)
    session.answers.close()
    monkeypatch.setattr(dialogs, "file_to_write", lambda *_: None)
    user.window.files.document.save()
    assert len(questions) == 1 and answer.read_bytes() == newer


def test_a_lesson_begins_clean_in_one_action_and_loses_nothing(
    user, session, open_window, questions
):
    lesson, made = session.lesson, []
    for position in (0, 1):
        session.go(position)
        change(user, POINT)
        made.append(user.scene)
    user.press("Ctrl+Shift+R")
    assert user.scene == lesson.start(0)
    assert user.window.close() and not questions
    later = open_window()
    later.window.session.open(lesson, 1)
    assert later.scene == lesson.start(1)
    for entry, scene in zip(sorted(earlier_work(later), key=lambda e: e.text()), made, strict=True):
        entry.trigger()
        assert later.scene == scene


def test_a_new_issue_is_shown_and_marked_and_earlier_work_stays(user, session, tmp_path):
    first = session.lesson
    change(user, {"learner.max_depth": 1})
    settled(user)
    solved = user.scene
    session.next()
    change(user, POINT)
    drawn = user.scene
    again = write_homework(tmp_path / "again.sltl", n=30, seed=2, steps=["first"])
    open_file(user, again)
    teachers = files.load_lesson(again)
    assert user.scene == teachers.start(0) and not session.progress.met
    change(user, {"learner.max_depth": 1})
    save_scene(user.scene, tmp_path / "answer.slt")
    assert mark_answer(tmp_path / "answer.slt", {teachers.name: teachers}).result == "met"
    (copy,) = (each for each in session.library.own.values() if each.name != first.name)
    assert [step.scene for step in copy.steps] == [step.scene for step in first.steps]
    kept, former = sorted(earlier_work(user), key=lambda entry: entry.text())
    kept.trigger()
    assert user.scene == solved
    former.trigger()
    assert not session.active and user.scene.sample == drawn.sample


def test_work_on_an_earlier_issue_stays_with_it_and_is_called_so(user, session, tmp_path):
    first = session.lesson
    change(user, {"learner.max_depth": 1})
    settled(user)
    solved = user.scene
    open_file(user, write_homework(tmp_path / "again.sltl", n=30, seed=2))
    (entry,) = earlier_work(user)
    entry.trigger()
    said = settled(user).goal.checks.text()
    assert "made for another version, “Trees (previous version)”" in said
    assert "does not let you" not in said and not session.progress.met
    (copy,) = (each for each in session.library.own.values() if each.name != first.name)
    session.open(copy)
    assert session.progress.met == {"first"}
    assert user.scene == replace(solved, exercise=(copy.name, "first"))
    settled(user)
    assert session.live_values.mark.met


def test_going_to_and_fro_between_issues_keeps_each_once(user, session, tmp_path):
    change(user, POINT)
    drawn, again = user.scene, write_homework(tmp_path / "again.sltl", steps=["first"])
    for path in (again, tmp_path / "first.sltl") * 2:
        open_file(user, path)
    assert len(session.library.own) == 3
    assert user.scene == drawn  # this step is the same in both
