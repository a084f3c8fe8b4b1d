"""These tests check which scenes an animation shows, and that each frame is a fresh fit."""

from dataclasses import replace

import numpy as np
import pytest

from slt_core import InputError, sources
from slt_core.animation import full_name, spaced_values, through_range, through_steps, variables
from slt_core.curtain.hidden import Hidden, RevealStage
from slt_core.curtain.results import visible_scene
from slt_core.generators import GENERATORS
from slt_core.io import tables
from slt_core.learners import LEARNERS
from slt_core.pipeline import Pipeline
from support import nodes, scene_of


def assert_same_fit(frame, scene):
    fresh = Pipeline(costly=False).run(scene)
    assert frame.scene.sample == scene.sample and frame.scene.learner == scene.learner
    np.testing.assert_array_equal(frame.fit.predict(nodes()), fresh.fit.predict(nodes()))
    assert (frame.training_error, frame.true_risk) == (fresh.training_error, fresh.true_risk)


@pytest.mark.parametrize(
    ("name", "ends", "values", "fresh"),
    [
        ("sigma", (0.1, 0.4), [0.1, 0.2, 0.4], lambda value: scene_of(sigma=value)),
        ("learner.C", (100, 1), [100, 10, 1], lambda value: scene_of(C=value)),
        ("n", (10, 90), [10, 30, 90], lambda value: scene_of(n=value)),
        ("seed", (4, 8), [4, 6, 8], lambda value: scene_of(seed=value)),
    ],
)
def test_each_frame_is_the_fresh_fit_that_its_caption_names(name, ends, values, fresh):
    animation = through_range(scene_of(), name, *ends, 3)
    assert [float(caption.split(" = ")[1]) for caption in animation.captions] == values
    for index in (2, 0, 1):
        assert_same_fit(animation.result_at(index), fresh(values[index]))


@pytest.mark.parametrize("generator", GENERATORS)
def test_a_generators_setting_draws_afresh_and_keeps_the_view(generator):
    scene = scene_of("lda", generator, 40)
    for name, control in variables(scene).items():
        if (key := name.removeprefix("data.")) in scene.generator.controls():
            animation = through_range(scene, name, *control.slider, 3)
            frames = [animation.scene_at(index) for index in range(len(animation))]
            for frame, caption in zip(frames, animation.captions, strict=True):
                value = float(caption.split(" = ")[-1].replace("−", "-").replace(",", ""))
                assert frame.sample == scene_of("lda", generator, 40, data={key: value}).sample
                assert frame.shown == frames[0].shown


@pytest.mark.parametrize("learner", ["perceptron", "tree"])
def test_steps_run_from_the_first_to_the_finished_fit(learner):
    scene = scene_of(learner)
    animation = through_steps(scene, 4)
    steps = [int(caption.split()[1].replace(",", "")) - 1 for caption in animation.captions]
    assert len(set(steps)) == 4 and steps[0] == 0
    for index, step in enumerate(steps):
        assert_same_fit(animation.result_at(index), replace(scene, step=step))
    assert_same_fit(animation.result_at(3), scene)


@pytest.mark.parametrize("learner", LEARNERS)
def test_values_are_spaced_as_on_the_slider(learner):
    for control in variables(scene_of(learner, n=10)).values():
        (low, high), values = control.slider, spaced_values(control, *control.slider, 30)
        assert (values[0], values[-1]) == (low, high) and (np.diff(values) > 0).all()
        if control.whole:
            assert len(values) == min(30, high - low + 1) and {type(v) for v in values} == {int}
        else:
            gaps = np.diff(np.log(np.add(values, low == 0)) if control.log else values)
            assert gaps == pytest.approx(np.full(29, gaps.mean()), rel=0.06)


def test_a_name_needs_a_prefix_only_where_it_clashes():
    assert full_name(scene_of(), "seed") == full_name(scene_of(), "data.seed") == "data.seed"
    forest = scene_of("forest")
    assert full_name(forest, "learner.seed") == "learner.seed"
    with pytest.raises(InputError, match=r"learner\.seed or data\.seed"):
        full_name(forest, "seed")


def test_the_splits_of_a_table_share_one_view():
    table = tables.bundled_table("iris")
    dataset = tables.to_dataset(table, tables.choose_columns(table))
    scene = sources.hold_out(sources.use_table(scene_of("lda"), dataset, "iris", "none"), 75)
    animation = through_range(scene, "seed", 0, 3)
    frames = [animation.result_at(seed) for seed in range(4)]
    assert len({frame.scene.sample.frame.box for frame in frames}) > 1
    for seed, frame in enumerate(frames):
        assert frame.scene.shown == frames[0].scene.shown
        assert_same_fit(frame, sources.reseed(scene, seed))


def test_the_curtain_hides_the_distribution_but_not_its_samples():
    hidden = Hidden(RevealStage.ERRORS)
    animation = through_range(scene_of(), "seed", 1, 2).showing(lambda s: visible_scene(s, hidden))
    frame = animation.result_at(1)
    assert frame.scene.sample == scene_of(seed=2).sample
    assert frame.scene.generator is None and frame.true_risk is None
