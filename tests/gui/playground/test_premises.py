"""The window says which bounds are no guarantee and why, and lets copies be confirmed."""

from dataclasses import replace

from PySide6.QtCore import QPoint

from slt_core import sources
from slt_core.common.formatting import bound_text
from slt_core.data.dataset import Dataset
from slt_core.io.tables.holdout_table import use_test_table
from slt_core.learners import LEARNERS
from slt_core.pipeline import Pipeline
from slt_core.scene import Scene
from support import sample, scene_of


def table(xy, labels):
    scene = Scene(learner=LEARNERS.create("lda"))
    return sources.use_table(scene, Dataset(xy, labels, ("a", "b")), "table")


def test_copies_void_the_guarantee_until_the_user_confirms_them(open_window):
    xy, labels = sample(n=60)
    user = open_window(sources.hold_out(table(xy.repeat(5, axis=0), labels.repeat(5)), 100))
    panel = user.page.risk
    note = panel.premises
    assert note.warning.isVisible() and "exact copy" in note.warning.text()
    assert f"{user.scene.sample.repeats.in_holdout} of the 100" in note.remark.text()
    assert panel.best.words.text.startswith("Least bound")
    user.click(note.confirm, QPoint(8, note.confirm.height() // 2))
    user.settle()
    assert not note.warning.isVisible() and note.confirm.isChecked()
    assert panel.best.words.text.startswith("Best guarantee")
    user.store.history.undo()
    user.settle()
    assert note.warning.isVisible() and not note.confirm.isChecked()


def test_a_leak_voids_only_the_hold_out_bounds(open_window):
    xy, labels = sample(n=100)
    leaky = use_test_table(table(xy, labels), Dataset(xy, labels, ("a", "b")))
    note = open_window(leaky).page.risk.premises
    assert note.warning.text().startswith("Values in parentheses are no guarantee: 100 of the 100")
    assert not note.confirm.isVisible()


def test_a_valid_bound_that_misses_is_said_to_be_unlucky_unless_the_truth_is_hidden(open_window):
    scenes = (replace(scene_of("lda", seed=seed, holdout=30), delta=0.4) for seed in range(50))
    results = (Pipeline(costly=False).run(scene) for scene in scenes)
    user = open_window(next(r for r in results if r.verdicts[0].value < r.true_risk - 0.01).scene)
    user.settle()
    note = user.page.risk.premises
    assert note.remark.isVisible() and "40% of samples" in note.remark.text()
    user.press("T")
    user.settle()
    assert not note.remark.isVisible()


def test_a_sentence_says_why_the_best_guarantee_is_above_the_shortest_bar(open_window):
    user = open_window(replace(sources.opening_scene(), learner=LEARNERS.create("knn")))
    shortest = bound_text(user.settle().verdicts[0].value)
    assert f"above {shortest}" in user.page.risk.best.why.text
    assert not user.page.risk.premises.isVisible()
