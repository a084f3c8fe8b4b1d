"""These tests run a lecture with Page Down and Page Up."""

import pytest
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QAbstractSlider, QAbstractSpinBox, QComboBox, QTabBar, QWidget

from gui_support import LEFT
from lesson_support import begin, begin_with_a_hidden_tile, change
from slt_core.labs import open_lab
from slt_core.lessons.step_controls import TabId
from slt_core.scene import Scene
from slt_gui.widgets.chart_view import ChartView

pytestmark = pytest.mark.usefixtures("questions")


def announced(user):
    return user.window.findChild(QAction, "clicker_next").text()


def moment(user):
    session = user.window.session
    place = session.lesson and (session.lesson.name, session.position)
    return place, session.answer_shown, user.workspace.curtain.hidden, user.scene.step


def position_of(control):
    if isinstance(control, QComboBox | QTabBar):
        return control.currentIndex()
    return control.value() if isinstance(control, QAbstractSlider) else control.text()


def test_no_control_with_the_focus_takes_the_keys(user):
    kinds = QAbstractSlider | QAbstractSpinBox | QComboBox | QTabBar
    shown = [each for each in user.window.findChildren(QWidget) if each.isVisible()]
    controls = [each for each in shown if isinstance(each, kinds)]
    assert len(controls) > 5
    before = user.scene, [position_of(each) for each in controls]
    for control in controls:
        control.setFocus()
        for keys in ("PgDown", "PgUp", "Ctrl+PgDown", "Ctrl+PgUp", "Shift+PgDown", "Shift+PgUp"):
            user.press(keys)
            assert (user.scene, [position_of(each) for each in controls]) == before, keys


def test_page_up_undoes_each_press_through_a_lesson(user):
    begin(user, "best-guess")
    moments, titles = [], []
    for _ in range(5):
        moments.append(moment(user))
        titles.append(announced(user))
        user.press("PgDown")
    assert titles == ["Show the answer", "Next step", "Next step", "Show the answer", "Next step"]
    for expected in reversed(moments):
        user.press("PgUp")
        assert moment(user) == expected


def test_page_up_hides_an_answer_that_was_shown_by_other_means(user):
    begin_with_a_hidden_tile(user)
    before = moment(user)
    user.press("Ctrl+Return")
    assert not user.workspace.curtain.hidden
    user.press("PgUp")
    assert moment(user) == before


def test_the_clicker_steps_through_a_training(user):
    change(user, {"learner": "tree", "learner.max_depth": 2})
    user.page.dock.open(TabId.STEPS)
    last = len(user.settle().replay.steps) - 1
    for _ in range(last + 2):
        user.press("PgUp")
    assert user.settle().replay.index == 0 and announced(user) == "Next training step"
    for index in (*range(1, last + 1), last):
        user.press("PgDown")
        assert user.settle().replay.index == index
    user.press("PgUp")
    assert user.settle().replay.index == last - 1


def test_covers_come_off_in_the_order_in_which_they_were_put_on(user):
    curtain = user.workspace.curtain
    curtain.cover("bayes_risk")
    curtain.cover("true_risk")
    user.press("PgDown")
    assert curtain.hidden.covered == ("true_risk",)
    user.press("PgDown")
    assert not curtain.hidden
    user.press("PgUp")
    assert curtain.hidden.covered == ("true_risk",)


def test_only_ctrl_with_the_keys_picks_a_handle(user):
    user.store.apply("Open", lambda _: open_lab(Scene(), "shattering"))
    user.window.tabs.setCurrentIndex(1)
    views = lambda: [v for v in user.window.findChildren(ChartView) if v.handle_count]  # noqa: E731
    user.wait(lambda: bool(views()))
    handles = [(v, k) for v in views() if v.isVisible() for k in range(v.handle_count)]
    for keys, picked in (("Ctrl+PgDown", 0), ("Ctrl+PgDown", 1), ("PgDown", 1), ("Ctrl+PgUp", 0)):
        user.press(keys)
        view, position = handles[picked]
        assert view.hasFocus() and view.picked_handle == position


def test_a_handle_can_be_picked_after_a_click_whose_new_point_has_not_come(user):
    user.store.apply("Open", lambda _: open_lab(Scene(), "regression", view="points"))
    user.window.tabs.setCurrentIndex(1)
    adding = lambda: [v for v in user.window.findChildren(ChartView) if v.chart and v.chart.adds]  # noqa: E731
    user.wait(lambda: bool(adding()))
    (view,) = adding()
    view.added.disconnect()
    user.qtbot.mouseClick(view, LEFT, pos=view.plot.point(0.8, 1.2).toPoint())
    view.setFocus()
    user.press("Ctrl+PgUp")
    assert view.picked_handle == view.handle_count - 2


def test_page_down_with_nothing_to_do_names_the_key_for_a_reveal(user):
    user.press("PgDown")
    assert "Shift+T" in user.workspace.messages.text


def test_the_clicker_and_the_curtain_have_different_names(user):
    user.press("T")
    assert user.window.findChild(QAction, "curtain").text() == "Reveal the truth"
    assert announced(user) == "Uncover the rest"
