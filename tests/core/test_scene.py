"""These tests check scenes, and the edits that make new ones."""

from dataclasses import replace

import numpy as np
import pytest

from slt_core import sources
from slt_core.common.errors import InputError
from slt_core.data.dataset import Dataset
from slt_core.data.geometry import Box, CoordinateSystem
from slt_core.edits import point_edits
from slt_core.pipeline import Pipeline
from slt_core.scene import Provenance, Scene
from support import scene_of


def table(xy):
    dataset = Dataset(np.array(xy, float), np.arange(len(xy)) % 2, ("a", "b"))
    return sources.use_table(Scene(), dataset, "table")


@pytest.mark.parametrize(
    ("corner", "kept"),
    [
        ((10, 2), True),
        ((10.1, 3), False),
        ((10, 1.9), False),
        ((0.5, 0.5), True),
        ((1, 0.4), False),
    ],
)
def test_auto_scale_follows_the_rule(corner, kept):
    xy = np.array([(0, 0), corner], float)
    frame = CoordinateSystem.for_table(xy, ("u", "v"), "auto")
    assert frame.rescaled != kept
    assert frame.to_learner(xy) == pytest.approx(xy if kept else np.array([[-1, -1], [1, 1]]))
    assert frame.box.contains(frame.to_learner(xy)).all()


def test_edits_of_a_scaled_table_are_stored_in_its_units():
    scene = point_edits.add_points(table([[1.7e9, 1e-8], [1.8e9, 3e-8]]), np.zeros((1, 2)), 1)
    assert scene.sample.points.xy[-1] == pytest.approx([1.75e9, 2e-8], abs=0)


def test_an_edit_that_changes_nothing_keeps_the_guarantee():
    scene, nothing = scene_of(), np.empty(0, int)
    label = int(scene.sample.training.labels[0])
    assert point_edits.erase_points(scene, nothing) is scene
    assert point_edits.relabel_points(scene, np.array([0]), label) is scene
    assert point_edits.move_points(scene, np.array([0]), np.zeros(2)) is scene
    assert point_edits.add_points(scene, np.array([[3.0, 0]]), 0) is scene


def test_an_edited_sample_keeps_its_truth_and_its_hold_out():
    scene = scene_of(holdout=50)
    edited = point_edits.erase_points(
        point_edits.add_points(scene, np.zeros((1, 2)), 0), np.arange(150, 201)
    )
    assert edited.provenance == Provenance.HAND
    assert edited.sample.holdout == scene.sample.holdout
    assert edited.sample.training == scene.sample.training.first(150)
    assert 0 < Pipeline().run(edited).true_risk < 0.2


def test_a_selection_keeps_its_shape_at_the_edge_of_the_box():
    scene = point_edits.add_points(Scene(), np.array([[0.0, 0.0], [0.5, 0.1]]), 0)
    moved = point_edits.move_points(scene, np.arange(2), np.array([5.0, 0.2]))
    assert moved.sample.training.xy == pytest.approx(np.array([[0.5, 0.2], [1, 0.3]]))


def test_a_class_keeps_its_number_when_another_goes():
    scene = point_edits.add_class(point_edits.add_class(Scene()))
    scene = point_edits.remove_class(point_edits.add_points(scene, np.zeros((1, 2)), 3), 1)
    assert list(scene.class_names) == [0, 2, 3]
    assert scene.sample.training.labels.tolist() == [3]
    for _ in range(7):
        scene = point_edits.add_class(scene)
    with pytest.raises(InputError, match="at most 10"):
        point_edits.add_class(scene)


def test_a_table_splits_the_same_way_whatever_came_before():
    scene = table(np.random.default_rng(0).normal(size=(50, 2)))
    direct = sources.hold_out(scene, 10)
    assert (len(direct.sample.training), len(direct.sample.holdout)) == (40, 10)
    assert sources.hold_out(sources.hold_out(scene, 30), 10) == direct
    assert sources.reseed(direct, 1).sample != direct.sample
    with pytest.raises(InputError, match="hold-out"):
        sources.hold_out(scene, 50)


def test_a_new_delta_or_view_does_not_refit():
    pipeline, scene = Pipeline(), scene_of()
    first = pipeline.run(scene)
    second = pipeline.run(replace(scene, delta=0.01, view=Box(0.2, 0, 0.1)))
    assert second.fit is first.fit
    assert second.true_risk == first.true_risk
    assert second.verdicts[4].value > first.verdicts[4].value


def test_no_points_and_too_many_get_a_notice():
    assert "no points" in Pipeline().run(Scene()).notices[0]
    assert "at most 20,000" in Pipeline().run(scene_of(n=20_001)).notices[0]
