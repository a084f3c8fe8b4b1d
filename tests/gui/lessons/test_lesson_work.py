"""Nothing that the user made is lost to a lesson, or in one."""

import pytest

from lesson_support import begin, change, open_file, settled
from slt_core.io.scene_file import load_scene, save_scene
from slt_core.lessons.kept_work import StepFile
from slt_core.lessons.library import built_in
from slt_core.scene import Scene
from slt_gui.files import dialogs
from slt_gui.state.tool_state import Tool

pytestmark = pytest.mark.usefixtures("questions")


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
    window.session.next()
    assert window.files.document.path is None
    assert scenes[2] in [load_scene(f) for f in (tmp_path / "state" / "autosave").glob("*.slt")]
    window.tabs.setCurrentIndex(0)
    assert (user.scene, window.files.document.path) == (scenes[2], tmp_path / "mine.slt")
    assert window.isWindowModified() and not window.session.active and user.scene.step is None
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
    assert (len(questions), user.scene, user.window.session.active) == (1, Scene(), False)


def test_an_answer_reopens_at_its_step(user, open_window, tmp_path, monkeypatch):
    monkeypatch.setattr(dialogs, "file_to_write", lambda *_: tmp_path / "answer.slt")
    begin(user, "occam", 1)
    change(user, {"learner.max_depth": 5})
    words = settled(user).body.plain
    user.click(user.window.lessons.buttons.save)
    marker = open_window()
    open_file(marker, tmp_path / "answer.slt")
    assert settled(marker).body.plain == words and marker.window.session.live_values.mark.met


def test_work_on_a_step_outlasts_the_window_until_it_is_forgotten(user, open_window, questions):
    begin(user, "best-guess", 1)
    change(user, {"add": [[0.1, 0.2, 1]]})
    drawn = user.scene
    begin(user, "occam", 1)
    change(user, {"learner.max_depth": 5})
    assert user.window.close() and not questions
    later = open_window()
    begin(later, "best-guess", 1)
    assert later.scene == drawn and "as you left it" in later.workspace.messages.text
    later.window.session.forget_progress(built_in()["best-guess"])
    begin(later, "occam", 1)
    assert later.window.session.live_values.mark.met
    later.window.session.reset()
    assert later.window.close()
    assert StepFile(*drawn.exercise).read() is None
    assert StepFile("occam", "pay-by-the-leaf").read() is None


def test_work_on_a_step_is_written_at_once_and_may_be_damaged(user, open_window, tmp_path):
    begin(user, "occam", 1)
    change(user, {"learner.max_depth": 5})
    user.wait(lambda: StepFile("occam", "pay-by-the-leaf").read() == user.scene)
    next((tmp_path / "state" / "steps").glob("*.slt")).write_text("{")
    later = open_window()
    begin(later, "occam", 1)
    assert later.scene == built_in()["occam"].start(1)
    assert "cannot be read" in later.workspace.messages.text
    change(later, {"learner.max_depth": 4})
    later.window.close()
    (kept,) = (tmp_path / "state" / "steps" / "earlier").iterdir()
    assert kept.read_text() == "{"


def test_the_playground_gets_its_tool_back(user):
    user.workspace.tool_state.choose_tool(Tool.ERASE)
    user.window.session.open(built_in()["capacity"], 0)
    user.window.page_tabs.show_page(user.window.playground)
    assert user.workspace.tool_state.tool == Tool.ERASE
