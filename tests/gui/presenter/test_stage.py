"""A lecturer arranges panes and controls without leaving Present."""

from dataclasses import replace

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMenu

from slt_core.labs import lab_of
from slt_core.learners import LEARNERS
from slt_core.lessons.library import built_in
from slt_core.lessons.step_controls import TabId
from slt_core.panes import PANES
from slt_core.scene import Provenance
from slt_gui.stage.menus import PANE_TITLES
from slt_gui.state.staged_controls import BOUNDS, CANVAS, LAB
from slt_gui.style.appearance import appearance


def pick(button, *titles):
    """Chooses an entry of a button's menu, through any submenus."""
    button.list_entries()
    menu = button.entries
    for title in titles[:-1]:
        menu = next(each for each in reversed(menu.findChildren(QMenu)) if each.title() == title)
    next(entry for entry in menu.actions() if entry.text() == titles[-1]).trigger()


def test_presenting_keeps_the_chart_its_choices_the_overlays_and_the_bound(user, project):
    user.page.dock.open(TabId.CURVES).shown.choose("errors")
    user.store.set_overlay("bayes", False)
    user.workspace.highlights.choose_bound("compression")
    scene, panes = user.scene, project().stage.panes
    chart = panes.tabs[TabId.CURVES]
    assert panes.canvas.isVisible() and chart.isVisible() and chart.shown.value == "errors"
    assert panes.canvas.geometry().right() < chart.x() and user.scene == scene
    verdict = next(v for v in user.settle().verdicts if v.bound.name == "compression")
    assert panes.bounds.card.formula.isVisible()
    assert panes.bounds.card.title.text() == verdict.bound.label


def test_the_place_in_a_training_outlives_presenting_and_a_new_theme(user, project):
    learner = LEARNERS.create("tree")
    user.store.apply("Learner", lambda scene: replace(scene, learner=learner))
    tab = user.page.dock.open(TabId.STEPS)
    user.wait(lambda: user.settle().replay is not None)
    tab.go(2)
    first = project()
    assert user.scene.step == 2
    appearance().choose_scheme("dark")
    second = user.window.presenter.projection
    assert second is not first and second.stage.panes.tabs[TabId.STEPS].isVisible()
    user.window.presenter.stop()
    assert user.scene.step == 2


def test_any_pane_stands_alone_or_beside_another(user, project):
    stage, staged = project().stage, user.workspace.staged
    for pane in PANE_TITLES.keys() - {CANVAS, LAB, *PANES}:
        pick(stage.menus.chart, "Only the canvas")
        pick(stage.menus.chart, PANE_TITLES[pane])
        widget = stage.panes.bounds if pane == BOUNDS else stage.panes.tabs[pane]
        assert widget.isVisible() and stage.panes.canvas.isVisible(), pane
        user.click(stage.menus.enlarge)
        user.wait(lambda widget=widget: widget.width() == stage.panes.width())
        assert not stage.panes.canvas.isVisible()
    pick(stage.menus.chart, "Only the canvas")
    pick(stage.menus.chart, "ROC")
    pick(stage.menus.chart, "On the left", "Bounds")
    assert staged.panes == (BOUNDS, TabId.ROC) and stage.panes.bounds.list.isVisible()
    QTest.keySequence(stage.window(), "C")  # which must not clear points that are out of sight
    assert len(user.scene.sample.training) == 300
    user.window.presenter.stop()
    assert user.page.dock.current_id == TabId.ROC


def test_the_menus_change_the_scene(user, project):
    menus = project().stage.menus
    sigma = user.scene.learner.settings()["sigma"]
    pick(menus.source, "Circles")
    pick(menus.learner, "LDA")
    pick(menus.overlays, "Legend")
    assert (menus.source.choice, menus.learner.choice) == ("Circles", "LDA")
    assert user.scene.generator.name == "circles" and "legend" not in user.scene.overlays
    pick(menus.learner, "SVM")
    assert user.scene.learner.settings()["sigma"] == sigma
    pick(menus.formula, "No formula")
    assert not menus.window().stage.panes.bounds.isVisible()


def test_a_lab_is_opened_put_beside_a_pane_and_left(user, project):
    stage = project().stage
    before = user.workspace.staged.panes
    pick(stage.menus.chart, "Open a lab", "Concentration")
    assert stage.panes.lab.isVisible() and not stage.tiles.isVisible()
    user.type(stage.strip.form.widget("lab.n").box, "400")
    assert lab_of(user.scene).n == 400
    pick(stage.menus.chart, "On the left", "Canvas")
    assert stage.panes.lab.isVisible() and stage.panes.canvas.isVisible()
    user.store.undo()
    user.store.undo()
    assert user.workspace.staged.panes == before and not stage.panes.lab.isVisible()


def test_a_touched_control_stays_in_view_and_the_others_keep_their_places(user, project):
    stage = project().stage
    strip, second = stage.strip.form, stage.strip.form.names[1]
    user.type(strip.widget(second).box, "0.17")
    assert strip.names == ["n", second] and not stage.all_controls.isVisible()
    user.click(stage.more)
    user.type(stage.all_controls.delta.box, "0.01")
    QTest.keySequence(stage.window(), "Escape")
    assert strip.names == ["delta", second] and strip.widget("delta").box.text() == "0.01"
    assert user.window.presenter.active and not stage.all_controls.isVisible()


def test_the_reason_for_no_guarantee_is_wherever_the_number_is(user, project):
    user.drag(tuple(user.scene.sample.training.xy[0]), (0.5, 0.5))
    stage, staged = project().stage, user.workspace.staged
    user.workspace.highlights.choose_bound("compression")
    for panes in ((CANVAS,), (BOUNDS,), (TabId.ROC, TabId.MARGINS)):
        staged.show_panes(*panes)
        user.qtbot.wait(20)
        bounds = stage.panes.bounds
        assert "no guarantee" in bounds.card.outcome.text
        assert "by hand" in bounds.premises.warning.text()
        assert not bounds.premises.warning.visibleRegion().isEmpty()


def test_a_lesson_is_entered_and_left_on_the_projector(user, project):
    projection, staged = project(), user.workspace.staged
    stage, before = projection.stage, staged.arrangement
    user.window.session.open(built_in()["neighbours"], 0)
    assert projection.text.isVisible() and stage.panes.tabs[TabId.SWEEP].isVisible()
    assert stage.step_controls.form.names == ["learner.k"] and not stage.menus.isVisible()
    user.click(stage.more_in_bar)
    assert stage.menus.isVisible() and stage.all_controls.data.draws.isVisible()
    user.click(stage.more_in_bar)
    user.click(projection.steps.next)
    assert user.window.session.position == 1 and stage.panes.lab.isVisible()
    pick(projection.steps.steps, "Leave the lesson")
    assert staged.arrangement == before and stage.strip.isVisible()
    assert not projection.text.isVisible()


def test_a_chart_is_shown_wherever_the_user_is(user, project):
    user.window.page_tabs.show_page(user.window.labs)
    user.window.show_chart(TabId.ROC)
    assert user.page.dock.current.isVisible() and user.window.front_widget() is user.window
    projection = project()
    user.window.show_chart(TabId.TRIALS)
    assert user.window.front_widget() is projection
    assert projection.stage.panes.tabs[TabId.TRIALS].isVisible()
    QTest.keySequence(projection, "T")
    assert not projection.stage.panes.tabs[TabId.TRIALS].isVisible()


def test_a_bound_that_only_the_words_quote_has_its_reason_too(user, project):
    lesson, text = built_in()["svm"], project().text
    step = replace(lesson.steps[4], controls=("tools",))
    user.window.session.open(replace(lesson, name="words-only", steps=(step,)), 0)
    user.wait(lambda: user.window.session.live_values.settled)
    assert not text.objection.isVisible()
    user.store.apply("Edit", lambda scene: replace(scene, provenance=Provenance.HAND))
    user.wait(text.objection.isVisible)
    assert "by hand" in text.objection.text()
