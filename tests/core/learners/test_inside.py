from dataclasses import replace

import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import confusion_matrix, roc_auc_score

from slt_core import sources
from slt_core.charts.classification import confusion_counts, roc, roc_chart
from slt_core.charts.probe import coefficients, probe
from slt_core.charts.tree import tree_chart
from slt_core.common.errors import InputError
from slt_core.data.dataset import Dataset
from slt_core.data.geometry import Box
from slt_core.edits import mixture_edits, mixture_fit, point_edits
from slt_core.generators.blobs import Blob
from slt_core.generators.mixture import Mixture
from slt_core.io.scene_file import dumps, loads
from slt_core.learners import LEARNERS
from slt_core.pipeline import Pipeline
from slt_core.risk.true_risk import Truth
from slt_core.scene import Scene
from support import public_file, scene_of


def test_the_books_centres_give_its_bayes_risk():
    centres = np.loadtxt(public_file("mixture_means.csv"), delimiter=",", skiprows=1)
    blobs = [Blob(int(label), x, y, 0.2**0.5, 0.2**0.5) for x, y, label in centres]
    truth = Truth(Mixture(blobs=blobs, square=Box(0.5, 0.5, 4.5)))
    assert truth.bayes_risk == pytest.approx(0.2076, abs=1e-4)


def test_a_mixture_fitted_to_a_sample_has_nearly_its_bayes_risk():
    scene = scene_of("lda", n=2000)
    fitted = mixture_fit.to_distribution(replace(scene, generator=None))
    assert Truth(fitted.generator).bayes_risk == pytest.approx(
        Truth(scene.generator).bayes_risk, abs=0.01
    )
    assert loads(dumps(fitted), "fitted") == fitted


def test_lone_and_repeated_points_become_blobs():
    scene = point_edits.add_class(point_edits.add_points(Scene(), np.zeros((20, 2)), 0))
    with pytest.raises(InputError, match="two classes"):
        mixture_fit.to_distribution(scene)
    fitted = mixture_fit.to_distribution(point_edits.add_points(scene, np.array([[0.5, 0.5]]), 2))
    assert fitted.class_names == {0: "-1", 1: "2", 2: "+1"}
    assert Truth(fitted.generator).bayes_risk < 1e-6
    with pytest.raises(InputError, match="needs a blob"):
        mixture_edits.remove_blob(fitted, len(fitted.generator.blobs) - 1)


def test_coefficients_are_in_the_files_units():
    table = np.loadtxt(public_file("ex2data1.txt"), delimiter=",")
    dataset = Dataset(table[:, :2].copy(), table[:, 2].astype(int), ("0", "1"))
    scene = sources.use_table(Scene(learner=LEARNERS.create("logistic", lam=0)), dataset, "exams")
    result = Pipeline().run(scene)
    assert scene.sample.frame.rescaled
    assert coefficients(scene, result.fit)[0][1:] == pytest.approx(
        (0.206, 0.201, -25.161), abs=1e-3
    )
    assert result.training_error == 0.11


def test_roc_area_and_confusion_equal_scikit_learn():
    result = Pipeline().run(scene_of("knn", "gaussians", data={"classes": 3}))
    points = result.scene.sample.training
    shares, own = result.fit.rule.scores(points.xy)[:, 1], (points.labels == 1).astype(float)
    assert roc(shares, own, 1 - own)[2] == pytest.approx(roc_auc_score(own, shares))
    expected = confusion_matrix(points.labels, result.fit.predict(points.xy))
    assert np.array_equal(confusion_counts(result.fit, points)[1], expected)


def test_the_bayes_roc_of_gaussians_has_the_known_area():
    result = Pipeline().run(scene_of("knn", "gaussians", data={"distance": 1.5}))
    *_, true, bayes = (
        float(c.name.split()[-1]) for c in roc_chart(result, result.fit, 0).layers[1:]
    )
    assert bayes == pytest.approx(stats.norm.cdf(1.5 / 2**0.5), abs=0.001)
    assert true < bayes


@pytest.mark.parametrize("name", LEARNERS)
def test_the_probe_names_the_predicted_class_and_the_true_eta(name):
    scene = scene_of(name, "tsybakov", n=60, data={"h": 0.8, "alpha": 0.5})
    fit, place = Pipeline(costly=False).run(scene).fit, np.array([0.5, 0.1])
    reading = probe(scene, fit, place)
    assert reading.label == fit.predict(place[None])[0]
    assert "true η(+1) = 0.700" in reading.lines


def test_every_node_of_a_deep_tree_can_be_reached_in_its_diagram():
    fit = LEARNERS.create("tree", max_depth=12).fit(
        scene_of(n=300, data={"noise": 0.3}).sample.training, Box()
    )
    seen, waiting = set(), [0]
    while waiting:
        _, nodes = tree_chart(fit.rule, fit, Scene().sample.frame, waiting.pop())
        waiting += set(nodes) - seen
        seen |= set(nodes)
    assert len(seen) == len(fit.rule.axes) > 60
