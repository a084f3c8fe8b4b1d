import numpy as np
import pytest
from sklearn.base import clone
from sklearn.ensemble import AdaBoostClassifier, RandomForestClassifier, VotingClassifier
from sklearn.linear_model import LinearRegression, LogisticRegression, RidgeClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

import slt_core
from slt_core import sources
from slt_core.errors import InputError
from slt_core.generators import GENERATORS
from slt_core.geometry import Box
from slt_core.learners.estimator import Estimator
from slt_core.pipeline import Pipeline
from slt_core.points import Points
from slt_core.scene import Scene
from support import AXIS, nodes, sample

ESTIMATORS = [
    KNeighborsClassifier(4),
    SVC(),
    SVC(decision_function_shape="ovo"),
    make_pipeline(StandardScaler(), RidgeClassifier()),
    VotingClassifier([("a", SVC()), ("b", LogisticRegression())]),
]


@pytest.mark.parametrize("classes", [2, 3, 4])
@pytest.mark.parametrize("estimator", ESTIMATORS, ids=lambda e: type(e).__name__)
def test_winners_are_the_estimators_predictions(estimator, classes):
    xy, labels = sample("gaussians", 90, classes=classes, noise=0.2)
    fit = Estimator(estimator=estimator).fit(Points(xy, labels), Box())
    axis = AXIS[::3]
    expected = clone(estimator).fit(xy, labels).predict(nodes(axis, axis))
    assert np.array_equal(fit.rule.field(axis, axis).winners.ravel(), expected)
    assert not hasattr(estimator, "classes_")


def run(estimator, n=40):
    scene = Scene(learner=Estimator(estimator=estimator))
    return Pipeline().run(sources.generate(scene, GENERATORS.create("moons"), n=n))


def test_it_is_a_scenes_learner():
    model = LogisticRegression()
    learner = Estimator(estimator=model)
    assert learner == Estimator(estimator=model) != Estimator(estimator=LogisticRegression())
    assert learner.settings() == learner.controls() == {}
    assert 0.05 < run(model).true_risk < 0.3


def test_refusals_and_warnings_are_notices():
    assert "n_neighbors" in run(KNeighborsClassifier(50)).refusal
    assert "converge" in run(LogisticRegression(max_iter=1)).notices[0]
    for wrong in (LinearRegression(), SVC, "svm"):
        with pytest.raises(InputError, match="classifier"):
            Estimator(estimator=wrong)


@pytest.mark.parametrize(
    ("name", "model"),
    [
        ("adaboost", AdaBoostClassifier(random_state=0)),
        ("forest", RandomForestClassifier(30, max_depth=8, random_state=0)),
    ],
)
def test_ensembles_equal_scikit_learn(name, model):
    xy, labels = sample(noise=0.1)
    expected = model.fit(xy, labels).predict(nodes())
    assert np.array_equal(slt_core.fit(name, xy, labels).predict_grid(AXIS, AXIS).ravel(), expected)
