"""The caption under the Compare table says which bound gave each row's value."""

from dataclasses import replace

from slt_core.edits.pinning import pin
from slt_core.learners import LEARNERS
from slt_core.lessons.step_controls import TabId
from slt_core.pipeline import Pipeline
from support import scene_of


def caption_of(user, tab):
    user.settle()
    user.wait(lambda: not tab.job.running)
    return tab.caption.text


def test_the_caption_names_each_rows_bound_and_follows_the_scene(open_window):
    scene, other = scene_of("lda", n=200, holdout=100), LEARNERS.create("perceptron")
    user = open_window(scene, size=(1024, 768))
    tab = user.page.dock.open(TabId.COMPARE)
    of_lda, of_other = (
        Pipeline().run(each).best.verdict.bound.label
        for each in (scene, replace(scene, learner=other))
    )
    assert of_lda != of_other
    assert caption_of(user, tab).startswith(f"The best bound is “{of_lda}”.")

    user.store.apply("Pin", lambda scene: replace(pin(scene), learner=other))
    caption = caption_of(user, tab)
    live, pinned = (tab.table.item(row, 0).text() for row in range(2))
    assert f"“{of_other}” for {live}; “{of_lda}” for {pinned}." in caption
    assert "price of picking" in caption and "guarantee" not in caption
    assert tab.caption.isVisible() and tab.rect().contains(tab.caption.geometry())

    start = user.scene.sample.training.xy[0]
    user.drag(start, start + 0.1)
    assert "no guarantee" in caption_of(user, tab)

    user.workspace.curtain.cover("best_bound")
    assert caption_of(user, tab) == ""
