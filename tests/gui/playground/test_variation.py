import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from gui_support import LEFT
from slt_core import sources
from slt_core.common.formatting import bound_text
from slt_core.curtain import parts
from slt_core.curtain.hidden import Hidden
from slt_core.edits.pinning import rival_scenes
from slt_core.experiments import spread
from slt_core.figure import Dots
from slt_core.io.scene_file import save_scene
from slt_core.lessons.recipes import follow
from slt_core.lessons.step_controls import TabId
from slt_core.pipeline import Pipeline
from slt_core.scene import Scene
from slt_gui.cli import main
from slt_gui.plots.plane.headings import headings

START = follow(Scene(), {"generator": "gaussians", "n": 20, "seed": 1, "learner": "lda"})
WITH_GHOSTS = follow(START, {"ghosts": [{"n": 20, "seeds": [5, 6]}, {"n": 90, "seeds": [5]}]})
TWO_SCENES = follow(START, {"n": 200, "pinned_scenes": [{"n": 20}]})


def ghosts_on_show(user):
    user.settle()
    user.wait(lambda: not user.workspace.spread.job.running)
    return user.workspace.highlights.snapshot().ghosts


def test_resampling_leaves_ghosts_and_dots_and_can_be_undone(open_window):
    user = open_window(START)
    tab = user.page.dock.open(TabId.SPREAD)
    for keys in ("Shift+R", "R", "R"):
        user.press(keys)
    user.type(user.page.data.draws.box, "200")
    user.click(tab.add)
    assert ghosts_on_show(user).pixels.any() and user.page.data._seeding.ghosts.isChecked()
    chart = tab.view.chart
    assert [len(layer.x) for layer in chart.layers if isinstance(layer, Dots)] == [3, 11]
    assert [text for _, text in chart.y.ticks] == ["n = 200", "n = 20"]
    for _ in range(5):
        user.store.undo()
    assert user.scene == START and ghosts_on_show(user) is None and tab.notice.isVisible()


def test_ghosts_never_stand_beside_another_learner_and_obey_the_curtain(open_window):
    user = open_window(WITH_GHOSTS)
    before, curtain = ghosts_on_show(user), user.workspace.curtain
    user.page.learner.choose("knn")
    assert user.workspace.highlights.snapshot().ghosts is None
    after = ghosts_on_show(user)
    assert after.ghosts.rows[0].risks != before.ghosts.rows[0].risks
    tab = user.page.dock.open(TabId.SPREAD)
    curtain.set_drawn(True)
    assert ghosts_on_show(user) and not tab.isVisible()
    curtain.cover(parts.BOUNDARY)
    assert ghosts_on_show(user) is None


def test_a_drag_computes_nothing_for_ghosts_or_pinned_scenes(open_window, monkeypatch):
    user = open_window(follow(WITH_GHOSTS, {"n": 30, "pinned_scenes": [{"n": 50}]}))
    user.wait(lambda: ghosts_on_show(user) and user.workspace.runner.idle)
    image, (rival,) = ghosts_on_show(user), user.workspace.frame.rivals
    monkeypatch.setattr(spread, "_fit_to_sample", None)
    user.press("M")
    user.drag(user.scene.sample.training.xy[0], (0, 0), (0.3, 0.3), release=False)
    assert user.settle().scene.sample != WITH_GHOSTS.sample and user.store.dragging
    assert ghosts_on_show(user) is image and user.workspace.frame.rivals[0] is rival


def test_dragging_on_a_pinned_scene_pans_both_planes_and_edits_nothing(open_window):
    user = open_window(START)
    tab = user.page.dock.open(TabId.COMPARE)
    user.click(tab.pin_scene)
    user.type(user.page.data.draws.box, "200")
    user.settle()
    assert [tab.table.item(row, 0).text() for row in (0, 1)] == ["Live: n = 200", "Pinned: n = 20"]
    canvas, sample = user.page.canvas, user.scene.sample
    user.press("P")
    spot = canvas.viewports()[1].rect.center().toPoint()
    QTest.mousePress(canvas, LEFT, pos=spot)
    QTest.mouseMove(canvas, spot + QPoint(30, 0))
    QTest.mouseRelease(canvas, LEFT, pos=spot + QPoint(30, 0))
    user.settle()
    frame = user.workspace.frame
    assert user.scene.sample == sample and user.scene.view.x < 0
    assert frame.picture.view == frame.rivals[0].picture.view == user.scene.view
    user.click(tab.use)
    assert len(user.settle().scene.sample.training) == 20
    user.click(tab.unpin)
    assert len(canvas.viewports()) == 1


def test_the_excess_risk_has_a_tile_which_hides_with_the_truth(open_window):
    user = open_window(START)
    result, tile = user.settle(), user.page.risk.figures.readouts["excess_risk"]
    assert tile.text == f"{result.true_risk - result.bayes_risk:.3f}"
    user.workspace.curtain.cover("bayes_risk")
    assert tile.text == "?"


@pytest.mark.parametrize(
    ("scene", "texts"),
    [
        (WITH_GHOSTS, ["past fits, n = 20", "past fits, n = 90", "true risk"]),
        (TWO_SCENES, ["Live: n = 200", "Pinned: n = 20", "excess"]),
    ],
)
def test_the_command_line_draws_one_figure(qapp, tmp_path, scene, texts):
    save_scene(scene, tmp_path / "a.slt")
    assert main(["render", str(tmp_path / "a.slt"), "-o", str(tmp_path / "a.svg")]) == 0
    drawn = (tmp_path / "a.svg").read_text(encoding="utf-8")
    assert [text for text in texts if text not in drawn] == []


@pytest.mark.parametrize(
    ("covered", "live", "pinned"),
    [
        ("training_error", ["true", "excess"], ["true", "excess"]),
        ("excess_risk", ["true", "training"], ["true", "training"]),
        ("pinned_scene1.true_risk", ["true", "excess", "training"], ["training"]),
    ],
)
def test_headings_leave_out_what_is_covered(covered, live, pinned):
    scenes = [TWO_SCENES, *rival_scenes(TWO_SCENES)]
    results = [Pipeline(costly=False).run(scene) for scene in scenes]
    found = headings(scenes, results, Hidden(covered=(covered,)))
    assert [[text.split()[0] for text in each.risks] for each in found] == [live, pinned]


@pytest.mark.parametrize(
    ("covered", "shown"),
    [
        ((), [True, True]),
        (("bounds",), [False, False]),
        (("holdout_error",), [False, False]),
        (("pinned_scene1.bound.holdout_hoeffding",), [True, False]),
    ],
)
def test_each_heading_quotes_the_chosen_bound_for_its_own_scene(covered, shown):
    scenes = [TWO_SCENES, *rival_scenes(TWO_SCENES)]
    scenes = [sources.hold_out(scene, 20 + 30 * k) for k, scene in enumerate(scenes)]
    results = [Pipeline(costly=False).run(scene) for scene in scenes]
    found = headings(scenes, results, Hidden(covered=covered), "holdout_hoeffding")
    for heading, result, is_shown in zip(found, results, shown, strict=True):
        (value,) = (v.value for v in result.verdicts if v.bound.name == "holdout_hoeffding")
        expected = f"bound “Hold-out, Hoeffding” {bound_text(value)}"
        assert heading.bound[:1] == (expected,) * is_shown and heading.lines == 3
