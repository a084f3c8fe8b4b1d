"""These tests hold what a lecturer needs on a projector of 1024 × 768."""

import numpy as np
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QAbstractSlider, QApplication

from lesson_support import change
from slt_core.labs import open_lab
from slt_core.lessons.step_controls import TabId
from slt_gui.state.staged_controls import CANVAS, LAB, TUNE
from slt_gui.widgets.chart_buttons import EnlargeButton
from slt_gui.window.finding import entries_of as findable


def entries_of(menu):
    found = {}
    for entry in menu.actions():
        found |= entries_of(entry.menu()) if entry.menu() else {entry.text(): entry}
    return found


def names_in(tab):
    return {layer.name for layer in tab.view.chart.layers}


def test_the_clicker_runs_a_training_from_its_start_and_only_once(user, project):
    change(user, {"learner": "perceptron", "n": 80})
    user.page.dock.open(TabId.STEPS)
    projection, visited = project(), []
    last = len(user.settle().replay.steps) - 1

    def press(keys):
        QTest.keySequence(projection, keys)
        return user.settle().replay.index

    assert (press("PgDown"), press("PgUp")) == (0, last)
    visited += [press("PgDown"), press("PgDown")]
    canvas = projection.stage.panes.canvas
    canvas.grab()
    ((_, legend),) = canvas._legend._laid_out.items()
    assert "this update's point" in [text for _, text, _ in legend.cells]
    while last not in visited:
        visited.append(press("PgDown"))
    assert visited[:13] == [*range(11), 20, 40] and len(visited) < 20
    assert press("PgDown") == last and press("PgUp") == visited[-2]
    QTest.keySequence(projection, "R")
    user.settle()
    assert press("PgDown") == 0


def test_an_experiment_goes_on_through_presenting_and_back(user, project, monkeypatch):
    change(user, {"learner": "tree", "n": 60})
    tab, starts = user.page.dock.open(TabId.SWEEP), []
    assert user.page.dock.bar.tabText(user.page.dock.bar.currentIndex()) == "vs leaves"
    start_for = tab.job.start_for
    monkeypatch.setattr(tab.job, "start_for", lambda *given: (starts.append(1), start_for(*given)))
    staged = project().stage.panes.tabs[TabId.SWEEP]
    user.wait(lambda: staged.current and not staged.job.running)
    assert not starts and staged.view.chart.x.title == "number of leaves"
    staged.validation.choose("10")
    staged.follow()
    user.window.presenter.stop()
    user.wait(lambda: tab.current and not tab.job.running)
    assert len(starts) == 1 and "10-fold" in names_in(tab)


def test_the_cover_button_takes_only_the_curves_that_give_a_tile_away(user, project):
    change(user, {"learner": "lda", "n": 60})
    user.page.dock.open(TabId.CURVES).reach.choose(1000)
    stage = project().stage
    tab = stage.panes.tabs[TabId.CURVES]
    user.wait(lambda: tab.current)
    everything = names_in(tab)
    user.click(stage.bar.buttons["cover"])
    menu = QApplication.activePopupWidget()
    entries_of(menu)["Cover the true risk"].trigger()
    menu.close()
    assert tab.isVisible() and everything - names_in(tab) == {"true risk"}
    assert "true risk" not in tab.view.csv() and tab.shown.findData("excess") < 0
    user.click(tab.view.covers.marks.buttons[0])
    assert "true risk" in names_in(tab) and not tab.view.covers.marks.buttons
    user.workspace.curtain.cover("training_error")
    assert "true risk" in names_in(tab) and not tab.bounds.button.isEnabled()
    assert "training" not in names_in(tab)


def test_the_canvas_fills_its_pane_and_nothing_is_covered_or_doubled(user, project):
    stage = project().stage
    assert stage.panes.canvas.viewport.side >= 490
    assert not [each for each in stage.findChildren(EnlargeButton) if each.isVisible()]


def test_all_controls_leave_the_plane_its_size_and_show_each_control_once(user, project):
    stage = project().stage
    canvas, chart, place = stage.panes.canvas, stage.panes.tabs[TabId.MARGINS], stage.more.pos()
    user.click(stage.more)
    user.qtbot.wait(50)
    assert canvas.viewport.side >= 490 and not chart.isVisible() and stage.more.pos() == place
    controls = [*stage.findChildren(QAbstractButton), *stage.findChildren(QAbstractSlider)]
    names = [each.accessibleName() for each in controls if each.isVisible()]
    assert [names.count(name) for name in ("Resample", "Keep past fits", "Points n")] == [1, 1, 1]
    user.click(stage.more)
    assert chart.isVisible() and stage.panes.bounds.isVisible() and stage.strip.form.isVisible()
    user.click(stage.more)
    user.window.show_chart(TabId.ROC)
    assert stage.panes.tabs[TabId.ROC].isVisible() and not stage.all_controls.isVisible()


def test_the_formula_menu_says_why_a_bound_fails_and_gives_way_to_tune(user, project):
    stage = project().stage
    stage.menus.formula.list_entries()
    entries, verdicts = entries_of(stage.menus.formula.entries), user.settle().verdicts
    assert all(any(text.startswith(each.bound.label) for text in entries) for each in verdicts)
    next(each for text, each in entries.items() if text.endswith("only for k-NN")).trigger()
    assert "only for k-NN" in stage.panes.bounds.card.refusal.text()
    user.window.show_chart(TUNE)
    assert stage.panes.tabs[TUNE].isVisible() and not stage.panes.bounds.isVisible()


def test_a_terms_symbol_is_given_in_a_sentence(user):
    terms = {each.title: each for each in findable(user.window) if each.kind == "Term"}
    (line,) = terms["VC dimension"].choose().formula
    assert "written" in line and line.endswith("V")


def test_a_lab_beside_a_pane_shows_one_chart_at_a_time(user, project):
    stage, staged = project().stage, user.workspace.staged
    user.store.apply("Open", lambda scene: open_lab(scene, "concentration"))
    lab = stage.panes.lab

    def shown():
        return np.flatnonzero([view.isVisible() for view in lab.charts.views]).tolist()

    user.wait(lambda: len(shown()) > 1)
    staged.show_panes(LAB, CANVAS)
    user.wait(lambda: shown() == [0])
    lab.chart_menu.list_entries()
    lab.chart_menu.entries.actions()[1].trigger()
    assert shown() == [1] and lab.charts.views[1].width() > 450 and lab.view_menu.isVisible()
    staged.show_panes(LAB)
    user.wait(lambda: len(shown()) > 1)
