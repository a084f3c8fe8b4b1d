"""Where the points favour no class, rounding error must not draw a boundary."""

from dataclasses import replace

import numpy as np
import pytest

from slt_core.data.geometry import Box
from slt_core.data.points import Points
from slt_core.learners import LEARNERS
from slt_core.pipeline import Pipeline
from slt_core.regions.picture import PictureCache
from support import describe, nodes, sample, scene_of

PLACES = np.random.default_rng(0).uniform(-1, 1, (30, 2))


def variants(*names):
    return [
        learner for name, kind in LEARNERS.items() if name in names for learner in kind.variants()
    ]


SYMMETRIC = [
    LEARNERS.create("lda"),
    *variants("qda", "naive_bayes", "ridge", "logistic", "rff"),
    *variants("svm", "kernel_ridge", "kernel_logistic"),
    LEARNERS.create("kernel_ridge", lam=0),
    LEARNERS.create("svm", C=10_000),
]
"""The learners that care neither for the order of the points nor for that of the classes."""


def winners(learner, xy, labels):
    """On a grid, after checking that the picture and the predictions agree."""
    xy = np.array(xy, float)
    box = Box.around(xy)
    fit, axes = learner.fit(Points(xy, np.array(labels)), box), box.grid(64)
    drawn = fit.rule.field(*axes).winners
    assert np.array_equal(drawn.ravel(), fit.predict(nodes(*axes)))
    return drawn


def on_the_same_places(classes):
    order = np.random.default_rng(1).permutation(30 * classes)
    return np.tile(PLACES, (classes, 1))[order], np.arange(classes).repeat(30)[order]


@pytest.mark.parametrize(
    "learner", [*SYMMETRIC, *variants("perceptron", "kernel_perceptron")], ids=describe
)
def test_two_coincident_points_give_one_region(learner):
    assert not winners(learner, [[1, 1], [1, 1]], [0, 1]).any()


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("learner", SYMMETRIC, ids=describe)
def test_classes_on_the_same_places_give_one_region(learner, classes):
    assert np.ptp(winners(learner, *on_the_same_places(classes))) == 0


@pytest.mark.parametrize("name", ["kernel_ridge", "kernel_logistic", "kernel_perceptron"])
def test_a_coincident_pair_leaves_the_boundary_to_the_other_points(name):
    xy = np.array([[0, 0], [0, 0], [5, 5], [4, 5.0]])
    xs, _ = Box.around(xy).grid(64)
    assert (winners(LEARNERS.create(name), xy, [0, 1, 0, 1]) == (xs < 4.5)).all()


@pytest.mark.parametrize("learner", variants("svm"), ids=describe)
def test_a_constant_score_has_no_margins(learner):
    points = Points(np.tile(PLACES, (3, 1)), np.repeat([0, 1, 1], 30))
    assert learner.fit(points, Box()).margin_level is None


@pytest.mark.parametrize("name", ["lda", "ridge", "logistic"])
def test_classes_with_one_mean_give_no_line(name):
    xy = [[0.1, 0.1], [0.7, 0.7], [0.3, 0.3], [0.5, 0.5]]
    assert not winners(LEARNERS.create(name), xy, [0, 0, 1, 1]).any()


@pytest.mark.parametrize("name", ["ridge", "logistic", "rff", "kernel_ridge", "kernel_logistic"])
def test_scores_that_are_tiny_but_real_keep_their_boundary(name):
    xy, labels = sample("gaussians")
    both = np.vstack([xy, -xy]), np.concatenate([labels, 1 - labels])
    assert 0.3 < winners(LEARNERS.create(name, lam=1e12), *both).mean() < 0.7


@pytest.mark.parametrize(
    ("generator", "data"), [("gaussians", {"distance": 0}), ("moons", {"noise": 0.5})]
)
def test_classes_with_one_density_have_no_bayes_boundary(generator, data):
    scene = replace(scene_of("lda", generator, data=data), overlays=frozenset({"bayes"}))
    assert not PictureCache().picture(Pipeline().run(scene), 200).lines
