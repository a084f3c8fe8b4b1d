"""The page of labs, driven as a user does."""

from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QToolTip

from gui_support import LEFT
from slt_core import sources
from slt_core.labs import LABS, lab_of, open_lab
from slt_core.lessons.library import built_in
from slt_gui.labs.statement import chart_help

# ziamath 0.13 warns as it is imported on Python 3.11.
pytestmark = pytest.mark.filterwarnings("ignore:path is deprecated")


class Visitor:
    def __init__(self, user):
        self.user, self.page = user, user.window.labs
        user.window.tabs.setCurrentIndex(1)
        self.view, self.runner = self.page.view, self.page.view.runner

    @property
    def lab(self):
        return lab_of(self.user.scene)

    def open(self, name, **settings):
        self.user.store.apply("Open", lambda scene: open_lab(scene, name, **settings))
        return self.settle()

    def settle(self):
        self.user.wait(lambda: not self.runner.running)
        return self.runner.outcome and self.runner.outcome.readouts

    def spot(self, chart, x, y):
        return self.view.charts.views[chart].plot.point(x, y).toPoint()

    def drag(self, chart, *places):
        view, spots = self.view.charts.views[chart], [self.spot(chart, *place) for place in places]
        QTest.mousePress(view, LEFT, pos=spots[0])
        for spot in spots[1:]:
            QTest.mouseMove(view, spot)
            self.user.qtbot.wait(1)
        QTest.mouseRelease(view, LEFT, pos=spots[-1])
        return self.settle()

    def press(self, chart, *keys):
        for key in keys:
            QTest.keyClick(self.view.charts.views[chart], key)
            self.settle()


@pytest.fixture
def visitor(user):
    return Visitor(user)


def test_nothing_is_built_until_the_page_is_shown(user):
    user.store.apply("Open", lambda scene: open_lab(scene, "losses"))
    assert not hasattr(user.window.labs, "view")
    assert user.window.labs.figures() == []


def test_the_gallery_draws_every_thumbnail_and_opens_a_lab(visitor):
    cards, user = visitor.page.gallery.cards, visitor.user
    user.wait(lambda: all(card.chart for card in cards.values()))
    user.click(cards["losses"])
    assert visitor.settle()["calibrated"] and visitor.view.isVisible()
    assert len(visitor.page.figures()) == 3
    user.click(visitor.page.buttons.back)
    assert visitor.page.gallery.isVisible() and visitor.page.figures() == []


def test_a_drag_is_one_step_and_never_refits_the_playground(visitor):
    user, fit = visitor.user, visitor.user.settle().fit
    assert visitor.open("shattering", points=[(-0.5, 0), (0, 0.5), (0.5, 0)])["realised"] == 8
    assert visitor.drag(1, (0, 0.5), (0, 0.25), (0.01, 0.01))["realised"] == 6
    user.click(visitor.page.buttons.undo)
    assert visitor.settle()["realised"] == 8
    assert user.settle().fit is fit


def test_points_are_added_moved_and_removed_by_mouse_or_keyboard(visitor):
    visitor.open("shattering", view="growth", points=[(-0.5, -0.5)])
    assert visitor.drag(1, (0.5, 0.5))["n"] == 2
    key = Qt.Key
    visitor.press(1, key.Key_Insert, key.Key_Right, key.Key_Up)
    for _ in range(2):
        QTest.keySequence(visitor.view.charts.views[1], "Ctrl+PgUp")
    visitor.press(1, key.Key_Delete)
    assert visitor.lab.points == ((0.5, 0.5), (0.05, 0.05))
    visitor.press(1, key.Key_Delete, key.Key_Delete)
    assert visitor.view.charts.notice.text() == "No more points can be removed."


def test_keys_may_come_faster_than_the_picture(visitor):
    visitor.open("shattering", points=[(-0.5, -0.5), (0.5, 0.5)])
    visitor.view.charts.views[1].setFocus()
    for key in ("Ctrl+PgDown", "Delete", "Up"):
        QTest.keySequence(visitor.view.charts.views[1], key)
    assert visitor.lab.points == ((-0.5, -0.5),)


def test_a_truth_table_is_switched_by_click_or_space(visitor):
    visitor.open("boolean_networks", bits=2, table=0)
    assert visitor.drag(1, (3.6, -3))["hidden_units"] == 1
    visitor.press(1, Qt.Key.Key_Up, Qt.Key.Key_Space)
    assert visitor.lab.table == 0b1100


def test_controls_tabs_and_reset(visitor):
    user, view = visitor.user, visitor.view
    before = visitor.open("concentration")
    user.type(view.controls.form.widget("n").box, "400")
    assert visitor.settle()["tail_exact"] < before["tail_exact"]
    user.click(view.tabs, view.tabs.tabRect(4).center())
    user.click(view.controls.buttons["seed"])
    assert (visitor.lab.view, visitor.lab.seed, visitor.lab.n) == ("intervals", 1, 400)
    user.click(visitor.page.buttons.reset)
    assert visitor.lab == LABS["concentration"](view="intervals")


def test_a_step_leaves_only_the_chosen_controls_of_a_lab(user):
    user.window.session.open(built_in()["selection"], 1)
    stage, staged = user.window.lessons.view.stage, user.workspace.staged
    controls, tabs = stage.step_controls, stage.panes.lab.tabs
    staged.choose(["lab.rules"])
    assert controls.form.widget("lab.rules").isVisible()
    assert not controls.lab_buttons.buttons and not tabs.isVisible()
    with pytest.raises(KeyError):
        controls.form.widget("lab.n")
    staged.choose(["lab.*"])
    assert controls.form.widget("lab.n").isVisible() and tabs.isVisible()


def test_a_simulation_stops_rests_while_hidden_and_ends_the_same(visitor):
    user, runner = visitor.user, visitor.runner
    whole = visitor.open("concentration", view="mcdiarmid", n=1000)
    visitor.open("losses")
    user.store.undo()
    runner.stop_or_restart()
    assert runner.stopped and not runner.running and visitor.view.stop.text() == "Run"
    user.click(visitor.view.stop, QPoint(3, 3))
    assert runner.running
    user.window.tabs.setCurrentIndex(0)
    user.store.apply("Set δ", lambda scene: replace(scene, delta=0.1))
    assert not runner.running
    user.window.tabs.setCurrentIndex(1)
    assert visitor.settle() == whole


def test_a_lab_that_cannot_use_the_playground_says_why(visitor):
    assert visitor.open("rademacher", data="playground")["average"] > 0
    visitor.user.store.apply("Clear", sources.clear)
    assert visitor.settle() is None
    assert "no points" in visitor.view.charts.notice.text()
    assert not visitor.view.charts.views[0].isVisible()


def test_only_a_change_in_a_lab_is_unsaved_work(user):
    user.store.apply("Open", lambda scene: open_lab(scene, "concentration"))
    assert not user.window.isWindowModified()
    assert user.window.files.document.may_discard()
    user.store.apply("Slide", lambda scene: open_lab(scene, "concentration", n=7))
    assert user.window.isWindowModified()
    user.store.undo()
    assert not user.window.isWindowModified()


def test_draws_are_counted_cleared_by_a_swap_and_undone(visitor):
    user, buttons = visitor.user, visitor.view.draws.buttons
    assert visitor.open("rademacher", view="ghost", move="swap")["mean_after"] is None
    assert not buttons["clear"].isEnabled()
    user.click(buttons["once"])
    user.click(buttons["many"])
    before = visitor.settle()
    assert visitor.lab.draws == 101 and before["mean_after"] == before["mean_before"] > 0
    after = visitor.drag(0, (33.5, -2))
    assert (visitor.lab.swaps, visitor.lab.draws, after["mean_after"]) == ((2,), 0, None)
    assert after["gap_before"] == before["gap_before"]
    user.store.undo()
    assert visitor.settle() == before
    visitor.open("rademacher", peek=True)
    assert visitor.view.hint.text() == visitor.lab.warning != ""
    visitor.open("shattering")
    assert not visitor.view.draws.isVisible()


def test_dragging_one_point_moves_the_largest_gap_and_keeps_the_draws(visitor):
    visitor.open("concentration", view="mcdiarmid", draws=5)
    points = visitor.runner.outcome.charts[0].layers[-1]
    start, other_row = (points.x[0], points.y[0]), points.y.min() + points.y.max() - points.y[0]
    found = visitor.drag(0, start, (start[0], other_row))
    assert abs(found["shift"]) == pytest.approx(1 / 20) and visitor.lab.draws == 5


@pytest.mark.parametrize("released", [False, True])
def test_the_rest_of_a_lab_catches_up_with_a_quick_drag(visitor, monkeypatch, released):
    visitor.open("concentration", view="tails")
    store, views = visitor.user.store, visitor.view.charts.views
    monkeypatch.setattr("slt_gui.labs.view.READING_SECONDS", 1e9)  # every drag is then quick
    visitor.runner._job._timer.setInterval(60_000)  # and no outcome is overdue on a busy machine
    first, behind = visitor.runner.outcome, []
    visitor.runner.changed.connect(lambda: behind.append([view.chart for view in views[:2]]))
    store.begin("Drag")
    store.apply("Drag", lambda scene: open_lab(scene, "concentration", n=33))
    visitor.settle()
    latest = visitor.runner.outcome
    assert [latest.charts[0], first.charts[1]] in behind
    if released:
        store.end()
    else:
        visitor.user.wait(lambda: views[1].chart is latest.charts[1])
    assert [view.chart for view in views[:2]] == list(latest.charts[:2])
    assert visitor.view.findings.reading == latest.reading != first.reading


def test_reset_is_offered_only_when_it_would_change_something(visitor):
    visitor.open("shattering", view="sine")
    assert not visitor.page.buttons.reset.isEnabled()
    visitor.open("shattering", count=3)
    assert visitor.page.buttons.reset.isEnabled()


def test_a_chart_without_a_title_still_has_a_name(visitor):
    visitor.open("shattering")
    view = visitor.view.charts.views[1]
    assert view.accessibleName() == "Your points"
    view.show_chart(replace(view.chart, title=""))
    assert view.accessibleName() == "Chart 2"


def test_the_help_of_a_chart_opens_with_the_claim_and_what_to_touch(visitor):
    visitor.open("neighbours", view="cones")
    chart = visitor.view.charts.views[1]
    QTest.mouseClick(chart, LEFT, pos=chart.help_mark.center().toPoint())
    claim, touch, keys = map(QToolTip.text().index, ("6k others", "purple tip", "wheel zooms"))
    assert claim < touch < keys
    QToolTip.hideText()
    behind_the_curtain = chart_help(visitor.lab.current, stated=False)
    assert "6k" not in behind_the_curtain and "purple tip" in behind_the_curtain


def test_the_reset_button_of_a_zoomed_chart_leaves_its_title_free(visitor):
    visitor.open("neighbours", view="cones")
    chart = visitor.view.charts.views[1]
    chart.zoom(2, chart.plot.rect.center())
    assert chart.plot.rect.toRect().contains(chart.reset_button.geometry())
