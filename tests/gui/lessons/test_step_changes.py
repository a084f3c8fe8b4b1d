"""What one step leaves behind for the next, and what editing a built-in lesson leaves behind."""

import pytest

from lesson_support import begin, change, settled
from slt_core.lessons import files
from slt_core.lessons.library import built_in
from slt_gui.lessons.session.progress import progress_in
from slt_gui.style import typesetting
from slt_gui.widgets import formula

pytestmark = pytest.mark.usefixtures("questions")


def open_steps(user, *steps):
    titled = [{"title": f"Step {number}"} | step for number, step in enumerate(steps, 1)]
    lesson = files.lesson_from_document({"name": "mine", "title": "Mine", "steps": titled})
    user.window.session.open(lesson)
    settled(user)
    return user.window.lessons.view.stage.panes.lab


def go_on(user):
    user.window.session.next()
    settled(user)


def test_each_step_opens_unzoomed_and_keeps_its_zoom_while_it_is_open(user):
    step = {"setup": {"lab": "dimension", "lab.view": "ramp"}, "explanation": "So.", "chart": 1}
    chart = open_steps(user, step, step).charts.views[0]
    user.wait(lambda: chart.plot is not None)
    chart.zoom(2, chart.plot.rect.center())
    user.window.session.show_answer()
    assert chart.state.ranges
    go_on(user)
    assert not chart.state.ranges


def test_a_step_can_withhold_the_labs_theorem(user):
    step = {"setup": {"lab": "shattering"}}
    lab = open_steps(user, step | {"theorem": False}, step, step | {"theorem": False})
    assert not lab.theorem.isVisible()
    go_on(user)
    user.click(lab.theorem)
    assert lab.statement.isVisible()
    go_on(user)
    assert not lab.theorem.isVisible() and lab.charts.isVisible()


def test_a_step_can_show_a_number_that_has_no_tile_in_the_lab(user):
    step = {"setup": {"lab": "neighbours", "lab.view": "cones"}, "tiles": ["lab.most_chosen"]}
    lab = open_steps(user, step)
    user.wait(lambda: lab.runner.outcome is not None)
    (number,) = lab._findings_of(lab.runner.outcome).numbers
    assert number.label == "most that choose any point"


def test_the_editor_withholds_the_theorem_and_the_file_says_so(user):
    session = user.window.session
    open_steps(user, {"setup": {"lab": "shattering"}})
    session.set_editing(True)
    form = user.window.lessons.view.editor.picture
    form.theorem.setChecked(True)
    form.theorem.click()
    assert not session.step.display.theorem
    assert not files.loads(files.dumps(session.lesson), "mine").steps[0].display.theorem


def test_the_next_steps_lab_finds_its_formulas_typeset(user, monkeypatch):
    ghosts = {"setup": {"lab": "rademacher", "lab.view": "ghost"}}
    typesetting.typeset.cache_clear()
    open_steps(user, {"setup": {"lab": "shattering"}}, ghosts)
    user.qtbot.wait(800)
    typesetting.finish_typesetting()
    were_ready = []

    def noting(*arguments):
        drawing = typesetting.typeset(*arguments)
        were_ready.append(drawing.done())
        return drawing

    monkeypatch.setattr(formula, "typeset", noting)
    go_on(user)
    assert were_ready and all(were_ready)


def test_editing_a_built_in_lesson_says_so_and_both_have_the_work(user):
    session, lesson = user.window.session, built_in()["capacity"]
    position = next(k for k, step in enumerate(lesson.steps) if step.goal)
    begin(user, "capacity", position)
    change(user, session.step.goal.solution)
    session.flow.respond(typed="My answer")
    user.wait(lambda: bool(session.progress.met))
    work, met = user.scene.labs, session.progress.met
    user.click(user.window.lessons.buttons.edit)
    assert session.editing and session.lesson.name != lesson.name
    assert session.lesson.title in user.window.workspace.messages.text
    for each in (session.lesson, lesson):
        session.open(each, position)
        assert (user.scene.labs, user.scene.response.typed) == (work, "My answer")
        assert progress_in(each).met == met
