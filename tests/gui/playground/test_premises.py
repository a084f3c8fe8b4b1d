"""The window says which bounds are no guarantee and why, and lets copies be confirmed."""

from dataclasses import replace

from PySide6.QtCore import QPoint

from slt_core import sources
from slt_core.common.formatting import bound_text
from slt_core.data.dataset import Dataset
from slt_core.io.tables.holdout_table import use_test_table
from slt_core.learners import LEARNERS
from slt_core.scene import Scene
from support import sample


def table(xy, labels):
    scene = Scene(learner=LEARNERS.create("lda"))
    return sources.use_table(scene, Dataset(xy, labels, ("a", "b")), "table")


def test_copies_void_the_guarantee_until_the_user_confirms_them(open_window):
    xy, labels = sample(n=60)
    user = open_window(sources.hold_out(table(xy.repeat(5, axis=0), labels.repeat(5)), 100))
    panel = user.page.risk
    note = panel.premises
    assert note.warning.isVisible() and "exact copy" in note.warning.text()
    assert f"{user.scene.sample.repeats.in_holdout} of the 100" in note.repeats.text()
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
    assert note.warning.text().startswith("Values in brackets are no guarantee: 100 of the 100")
    assert not note.confirm.isVisible()


def test_a_sentence_says_why_the_best_guarantee_is_above_the_shortest_bar(open_window):
    user = open_window(replace(sources.opening_scene(), learner=LEARNERS.create("knn")))
    shortest = bound_text(user.settle().verdicts[0].value)
    assert f"above {shortest}" in user.page.risk.best.why.text
    assert not user.page.risk.premises.isVisible()
