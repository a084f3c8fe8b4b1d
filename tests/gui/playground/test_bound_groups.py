"""The panel lists the bounds by idea, states each in full, and lets the user pin them."""

import math
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics
from PySide6.QtTest import QTest

from slt_core import sources
from slt_core.bounds import BOUNDS
from slt_core.common.formatting import bound_text
from slt_core.data.dataset import Dataset
from slt_core.learners import LEARNERS
from slt_core.scene import Scene
from slt_gui.playground.panels.bounds.statement import StatementDialog
from slt_gui.style.theme import current_theme
from support import sample, scene_of


def listed(panel):
    return [verdict.bound.name for verdict in panel.list.verdicts]


def choose(panel, name):
    item = panel.list.item(listed(panel).index(name))
    panel.list.scrollToItem(item)
    place = panel.list.visualItemRect(item).center()
    QTest.mouseClick(panel.list.viewport(), Qt.MouseButton.LeftButton, pos=place)


def test_groups_pins_and_statements_in_a_small_window(open_window):
    user = open_window(scene_of("lda", n=100), size=(1024, 768))
    panel, card = user.page.risk, user.page.risk.card
    user.wait(lambda: panel.list.verdicts[-1].certificate is not None)
    assert listed(panel) == [
        *("holdout_clopper_pearson", "occam_bracket", "vc_hypergeometric", "vc_growth"),
        *("margin_ramp", "pac_bayes_deterministic", "half_refit"),
    ]
    assert panel.list.tags == {"vc_growth": "textbook"}
    assert "lecture courses" in panel.list.item(3).toolTip()
    assert "lecture courses" not in panel.list.item(2).toolTip()
    assert panel.list.verticalScrollBar().maximum() == 0

    user.click(panel.fold)
    assert set(listed(panel)) == set(BOUNDS)
    choose(panel, "dudley_vc")
    assert "probability at least 1 − δ" in card.chance.text
    assert "two classes" in card.hypotheses.text() and "VC dimension" in card.symbols.text()
    assert "up to a constant" in card.source.text()
    user.click(card.enlarge)
    dialog = panel.findChild(StatementDialog)
    assert dialog.isVisible() and "entropy integral" in dialog.symbols.text()
    dialog.reject()

    user.click(card.pin)
    assert user.scene.pinned_bounds == {"dudley_vc"} and card.pin.text() == "Unpin"
    choose(panel, "occam_bracket")
    user.click(panel.fold)
    assert panel.list.tags["dudley_vc"] == "pinned" and "dudley_vc" in listed(panel)
    user.store.history.undo()
    assert "dudley_vc" not in listed(panel)

    choose(panel, "half_refit")
    user.click(user.page.experiments.test)
    user.wait(lambda: user.page.dock.current.trials is not None)
    assert user.page.dock.current.trials.records["half_refit"].applied
    user.page.dock.current.job.cancel()


def test_a_table_without_a_bound_gets_a_hold_out_in_one_click(open_window):
    scene = Scene(learner=LEARNERS.create("knn"))
    user = open_window(sources.use_table(scene, Dataset(*sample(n=100), ("a", "b")), "table"))
    panel = user.page.risk
    assert panel.hold_out.isVisible() and "30 rows" in panel.hold_out.text()
    user.click(panel.hold_out)
    best = user.settle().best
    assert len(user.scene.sample.holdout) == 30 and not panel.hold_out.isVisible()
    assert best.value < 0.5 and best.verdict.guaranteed


def test_why_opens_the_proof_of_the_cards_bound(open_window):
    user = open_window(scene_of("tree", n=40))
    choose(user.page.risk, "tree_textbook")
    user.click(user.page.risk.card.why)
    assert (user.scene.pane, user.scene.panes["why"].bound) == ("why", "tree_textbook")


def test_the_enlarged_card_has_the_fits_numbers_and_keeps_them_current(anywhere):
    user, projection = anywhere, anywhere.window.presenter.projection
    card = projection.stage.panes.bounds.card if projection else user.page.risk.card
    user.workspace.highlights.choose_bound("holdout_hoeffding")
    user.click(card.enlarge)
    dialog = card.findChild(StatementDialog)
    for delta in (0.05, 0.01):
        user.store.apply("δ", partial(replace, delta=delta))
        value = user.settle().holdout_error + math.sqrt(math.log(1 / delta) / (2 * 200))
        assert dialog.outcome.isVisible() and dialog.outcome.text == f"R ≤ {bound_text(value)}"
        numbers = dialog.numbers.text.replace("\N{NO-BREAK SPACE}", " ")
        assert "m = 200" in numbers and f"δ = {delta}" in numbers and "true R" in numbers
    assert "ON THESE POINTS" in dialog.assumptions.text() and dialog.parts.isVisible()
    user.workspace.curtain.set_drawn(True)
    assert not dialog.outcome.isVisible() and not dialog.numbers.isVisible()
    dialog.reject()


def test_the_best_guarantee_says_what_it_is_about_and_why_a_bar_is_shorter(open_window):
    user = open_window(size=(1024, 768))
    best = user.page.risk.best
    user.wait(lambda: "picking the least of 7 bounds" in best.why.text)
    assert best.words.text == "Best guarantee on the true risk"
    needed = QFontMetrics(current_theme().font(13)).horizontalAdvance(best.words.text)
    assert needed <= best.words.width()
