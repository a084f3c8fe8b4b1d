import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from slt_core.pipeline import Pipeline
from slt_core.scene import OVERLAYS, Scene
from slt_gui.canvas.banners import notices
from slt_gui.state.tool_state import Tool
from support import nodes


@pytest.fixture
def drawer(open_window):
    """Two points of each class, placed by clicks."""
    user = open_window(Scene())
    user.press("P")
    for key, x in (("1", -0.5), ("2", 0.5)):
        user.press(key)
        user.drag((x, 0.3))
        user.drag((x, -0.3))
    return user


def test_an_empty_sheet_and_one_class_get_a_notice(open_window):
    user = open_window(Scene())
    assert "no points" in notices(user.workspace.runner, user.workspace.messages)[0]
    user.press("P")
    user.drag((0, 0))
    user.settle()
    assert "second class" in notices(user.workspace.runner, user.workspace.messages)[0]


def test_clicks_place_points_and_the_regions_follow(drawer):
    result = drawer.settle()
    training = drawer.scene.sample.training
    assert training.xy[0] == pytest.approx([-0.5, 0.3], abs=0.005)
    assert training.labels.tolist() == [0, 0, 1, 1]
    assert result.training_error == 0
    image = drawer.page.canvas.grab().toImage()
    left, right = (image.pixelColor(drawer.spot((x, 0.12))) for x in (-0.45, 0.45))
    assert left.blue() > left.red()
    assert right.red() > right.blue()
    assert drawer.page.risk.premises.warning.isVisible()


def test_every_tool_has_a_key(user):
    user.click(user.page.data.gallery.tiles["mixture"])
    for tool in Tool:
        user.press(tool.key)
        assert user.workspace.tool_state.tool == tool
        assert user.page.toolbar.buttons[tool].isChecked()


def test_a_drag_is_one_undo_step_and_ends_in_a_fresh_fit(user):
    before, start = user.scene, user.scene.sample.training.xy[0]
    user.drag(*np.linspace(start, (0.1, 0.8), 12))
    result, fresh = user.settle(), Pipeline().run(user.scene)
    assert user.scene.sample.training.xy[0] == pytest.approx([0.1, 0.8], abs=0.005)
    assert np.array_equal(result.fit.rule.scores(nodes()), fresh.fit.rule.scores(nodes()))
    assert not user.workspace.frame.provisional
    moved = user.scene
    user.press("Ctrl+Z")
    assert user.scene == before
    assert not user.page.risk.premises.warning.isVisible()
    user.press("Ctrl+Shift+Z")
    assert user.scene == moved


def test_fits_arrive_while_the_button_is_down(user):
    user.drag(user.scene.sample.training.xy[0], (0.5, 0.5), release=False)
    assert user.settle().scene.sample == user.scene.sample
    assert user.workspace.frame.provisional
    user.press("Escape")
    assert user.store.history.count() == 0
    assert user.settle().verdicts[0].guaranteed


def test_a_click_that_moves_nothing_is_no_step(user):
    user.drag(user.scene.sample.training.xy[0])
    assert user.store.history.count() == 0


def test_a_selection_moves_together_and_can_be_deleted(drawer):
    drawer.press("M")
    drawer.drag((0.2, 0.6), (0.8, -0.6))
    assert drawer.workspace.tool_state.selection.tolist() == [2, 3]
    drawer.drag((0.5, 0.3), (0.6, 0.4), (0.7, 0.5))
    expected = np.array([[-0.5, -0.3], [0.7, 0.5], [0.7, -0.1]])
    assert drawer.scene.sample.training.xy[1:] == pytest.approx(expected, abs=0.01)
    drawer.press("Delete")
    assert drawer.scene.sample.training.labels.tolist() == [0, 0]
    assert len(drawer.workspace.tool_state.selection) == 0


def test_brushes_catch_what_lies_between_two_events(drawer):
    drawer.press("L")
    drawer.drag((-0.5, 0.9), (-0.5, 0.1))
    assert drawer.scene.sample.training.labels.tolist() == [1, 0, 1, 1]
    drawer.press("E")
    drawer.drag((-0.9, -0.3), (0.9, -0.3))
    assert drawer.scene.sample.training.labels.tolist() == [1, 1]


def test_spray_keeps_going_while_held(open_window):
    user = open_window(Scene())
    user.press("S")
    user.drag((0.2, 0.2), release=False)
    user.wait(lambda: len(user.scene.sample.points) >= 10)
    QTest.mouseRelease(user.page.canvas, Qt.MouseButton.LeftButton)
    assert user.scene.sample.training.xy.mean(axis=0) == pytest.approx([0.2, 0.2], abs=0.12)
    assert user.store.history.count() == 1


def test_clear_leaves_no_stale_boundary_and_can_be_undone(user):
    before = user.scene
    user.press("C")
    assert user.settle().fit is None
    assert user.workspace.frame.picture.lines == {}
    assert user.page.risk.figures.readouts["true_risk"].text == "–"
    user.press("Ctrl+Z")
    assert user.scene == before


def test_classes_are_added_up_to_ten(drawer):
    for _ in range(9):
        drawer.press("N")
    assert len(drawer.page.toolbar.chips.chips) == 10
    assert "at most 10" in drawer.workspace.messages.text
    drawer.drag((0, 0.8))
    assert drawer.settle().fit.classes.tolist() == [0, 1, 9]


def test_zoom_pan_and_reset_leave_the_fit_and_the_history_alone(user):
    fit, canvas, spot = user.settle().fit, user.page.canvas, QPointF(user.spot((0.5, 0.5)))
    under = canvas.viewport.place(spot)
    none = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase
    QApplication.sendEvent(canvas, QWheelEvent(spot, spot, QPoint(), QPoint(0, 480), *none, False))
    assert user.scene.shown.half == pytest.approx(1.2**-4)
    assert canvas.viewport.place(spot) == pytest.approx(under)
    centre = user.scene.shown.x
    user.drag((0.5, 0.5), (0.3, 0.5), button=Qt.MouseButton.RightButton)
    assert user.scene.shown.x == pytest.approx(centre + 0.2, abs=0.01)
    assert user.settle().fit is fit
    user.press("V")
    assert user.scene.view is None
    assert user.store.history.count() == 0


@pytest.mark.parametrize("overlay", OVERLAYS)
def test_each_overlay_changes_the_picture(user, overlay):
    if overlay == "model":
        user.click(user.page.learner.buttons["lda"])
    sample, _ = user.scene.sample, user.settle()
    before = user.page.canvas.grab().toImage()
    user.window.commands.overlay_actions[overlay].trigger()
    user.settle()
    assert user.page.canvas.grab().toImage() != before
    assert user.scene.sample is sample
