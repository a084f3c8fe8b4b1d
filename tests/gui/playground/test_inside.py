from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtTest import QTest

from slt_core.edits.mixture_edits import blobs_of
from slt_core.lessons.library import built_in
from slt_core.pipeline import Pipeline
from slt_core.scene import Provenance
from slt_gui.canvas.blob_gesture import handles
from support import nodes, scene_of

STEPPED = ["perceptron", "kernel_perceptron", "tree", "logistic", "adaboost", "network"]


def open_steps(user):
    tab = user.page.dock.open("Steps")
    user.wait(lambda: user.workspace.runner.idle and user.workspace.frame.result.replay is not None)
    return tab


@pytest.mark.parametrize("learner", STEPPED)
def test_steps_go_both_ways_and_no_overlay_changes_them(open_window, learner):
    user = open_window(scene_of(learner, n=80))
    finished, tab = user.settle(), open_steps(user)
    tab.go(1)
    first = user.settle()
    assert first.replay.index == 1
    assert user.page.risk.figures.readouts["true_risk"].text == f"{first.true_risk:.3f}"
    user.click(tab.forward)
    assert user.settle().replay.index == 2
    user.store.set_overlay("errors", False)
    user.click(tab.back)
    assert np.array_equal(user.settle().fit.rule.scores(nodes()), first.fit.rule.scores(nodes()))
    user.page.dock.open("Margins")
    assert user.settle().fit is finished.fit
    assert user.store.history.count() == 0


@pytest.mark.parametrize("edit", ["learner", "setting", "resample", "drag", "undo"])
def test_an_edit_during_a_replay_shows_the_finished_fit(open_window, edit):
    user = open_window(scene_of("perceptron", n=80))
    user.press("R")
    tab = open_steps(user)
    tab.go(2)
    user.press("+")
    assert user.settle().replay.index == 2  # a zoom is no edit
    {
        "learner": lambda: user.click(user.page.learner.buttons["tree"]),
        "setting": lambda: user.type(user.page.learner.form.widget("passes").box, "7"),
        "resample": lambda: user.press("R"),
        "drag": lambda: user.drag(min(user.scene.sample.training.xy, key=np.linalg.norm), (0, 0)),
        "undo": user.store.undo,
    }[edit]()
    shown, finished = user.settle(), Pipeline().run(replace(user.scene, step=None))
    assert shown.replay.index == len(shown.replay.steps) - 1 == tab.scrubber.value() > 2
    assert np.array_equal(shown.fit.predict(nodes()), finished.fit.predict(nodes()))


def test_a_scene_that_comes_with_a_step_is_shown_at_it(open_window):
    user = open_window(scene_of("perceptron", n=80))
    open_steps(user).go(2)
    user.store.reset(start := replace(scene_of("tree", n=80), step=2))
    assert user.settle().replay.index == 2
    user.press("R")
    user.store.apply("Reset step", lambda _: start)
    assert user.settle().replay.index == 2


def test_play_runs_to_the_end_and_stops(open_window):
    user = open_window(scene_of("tree", max_depth=1))
    tab = open_steps(user)
    user.click(tab.play)
    assert user.settle().replay.index == 0
    user.wait(lambda: tab.play.text() == "Play")
    assert user.settle().fit.rule.leaves == 2


def test_a_pinned_probe_does_not_follow_into_a_lesson(open_window):
    user = open_window(scene_of("knn"))
    user.workspace.tool_state.pin_probe(np.array([0.1, 0.1]))
    user.window.session.open(next(iter(built_in().values())))
    assert user.scene.exercise and user.workspace.tool_state.probed is None


def test_the_probe_follows_the_pointer_until_it_is_pinned(open_window):
    user = open_window(scene_of("knn"))
    probe = user.page.canvas.probe
    user.press("I")
    QTest.mouseMove(user.page.canvas, user.spot((-0.3, 0.5)))
    user.wait(lambda: probe.reading is not None)
    assert probe.reading.label == 0
    user.drag((0.3, -0.4))
    QTest.mouseMove(user.page.canvas, user.spot((-0.3, 0.5)))
    user.wait(lambda: probe.reading.label == 1)
    assert "estimated η(+1) = 1.000" in probe.reading.lines
    assert len(probe.reading.marks[0].xy) == 5
    user.press("Escape")
    assert user.workspace.tool_state.probed is None


def test_a_node_of_the_tree_shows_its_cell(open_window):
    user = open_window(scene_of("tree", max_depth=2))
    tab, tree = user.page.dock.open("Inside"), user.settle().fit.rule
    tab.diagram.pressed.emit("node", 1)
    cell = user.workspace.highlights.marks[0].xy
    assert cell[:, tree.axes[0]].max() == tree.cuts[0]


def test_roc_and_confusion_are_drawn(user):
    tab = user.page.dock.open("ROC")
    user.wait(lambda: tab.roc.chart is not None)
    assert [layer.name.split()[0] for layer in tab.roc.chart.layers[1:]] == [
        "hold-out",
        "true",
        "Bayes",
    ]
    assert sum(map(int, tab.confusion.chart.layers[1].texts)) == 200


@pytest.mark.parametrize("side_by_side", [False, True])
def test_four_learners_refit_under_one_drag(user, side_by_side):
    for name in ("knn", "lda", "tree"):
        user.click(user.page.learner.pin)
        user.page.learner.choose(name)
    user.click(user.page.learner.pin)
    assert "unpin one" in user.workspace.messages.text
    tab = user.page.dock.current
    if side_by_side:
        tab.side_by_side.click()
    assert len(user.page.canvas.viewports()) == (4 if side_by_side else 1)
    user.drag(user.scene.sample.training.xy[0], (0, 0.9), (-0.8, -0.8))
    user.settle()
    for row, rival in enumerate(user.workspace.frame.rivals, start=1):
        assert rival.result.scene.sample == user.scene.sample
        assert (
            tab.table.item(row, 3).text() == f"{Pipeline().run(rival.result.scene).true_risk:.3f}"
        )
    user.click(tab.unpin)
    assert [learner.name for learner in user.scene.pinned] == ["svm", "knn"]


def test_blobs_are_added_moved_stretched_turned_weighed_and_removed(open_window):
    user = open_window(scene_of("lda", "mixture"))
    before = user.settle().bayes_risk
    user.press("G")
    user.drag((0.5, 0.05), (0.4, -0.3))
    assert (blobs_of(user.scene)[4].x, blobs_of(user.scene)[4].y) == pytest.approx(
        (0.4, -0.3), abs=0.01
    )
    user.drag(handles(blobs_of(user.scene)[4])[1], (0.4, 0.15))
    user.type(user.page.data.blobs.weight.box, "3")
    blob = blobs_of(user.scene)[4]
    assert (blob.length, blob.angle, blob.weight) == pytest.approx((0.3, np.pi / 2, 3), abs=0.02)
    assert user.scene.provenance == Provenance.SAMPLED
    assert user.settle().bayes_risk != before
    user.page.canvas.setFocus()
    user.press("Delete")
    assert user.settle().bayes_risk == before


def test_a_table_becomes_a_distribution_in_its_own_units(user):
    user.click(user.page.data.gallery.tiles["wine"])
    user.wait(lambda: user.scene.table_name == "wine")
    table = user.scene
    user.press("D")
    user.wait(lambda: user.scene.generator is not None)
    assert user.scene.sample.points == table.sample.points
    user.press("R")
    assert 0 < user.settle().bayes_risk < 0.2
    assert user.scene.class_names == table.class_names
    spread = table.sample.points.xy.std(axis=0)
    gap = user.scene.sample.points.xy.mean(axis=0) - table.sample.points.xy.mean(axis=0)
    assert (abs(gap) < 0.3 * spread).all()
