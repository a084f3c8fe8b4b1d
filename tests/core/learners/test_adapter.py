import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.compose import ColumnTransformer
from sklearn.ensemble import (
    AdaBoostClassifier,
    RandomForestClassifier,
    StackingClassifier,
    VotingClassifier,
)
from sklearn.linear_model import LinearRegression, LogisticRegression, RidgeClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

import slt_core
from slt_core import sources
from slt_core.common.errors import InputError
from slt_core.data.geometry import Box
from slt_core.data.points import Points
from slt_core.edits import point_edits
from slt_core.generators import GENERATORS
from slt_core.learners.estimator import Estimator
from slt_core.pipeline import Pipeline
from slt_core.scene import Scene
from slt_gui.scripting import scene_from_script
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


def explored(X, y, estimator):
    """The fit that `explore` shows, the rows that trained it, and its labels at any places."""
    scene = scene_from_script(X, y, estimator)
    result = Pipeline().run(scene)
    assert not result.refusal

    def names_at(places):
        found = result.fit.predict(scene.sample.frame.to_learner(places))
        return [scene.class_names[label] for label in found.tolist()]

    return result.fit, ~scene.sample.held, names_at


def exam_marks(labels, classes=2):
    xy, numbers = sample("gaussians", 120, classes=classes, noise=0.1)
    return (xy * [35, 900] + [60, 5000]).round(1), np.array(labels)[numbers]


@pytest.mark.parametrize(
    ("labels", "estimator"),
    [
        ([1, 2], LogisticRegression(class_weight={1: 50}, max_iter=1000)),
        ([-1.0, 1.0], SVC(gamma=1e-5)),
        ([True, False], KNeighborsClassifier(3)),
        (["a", "Z", "b"], SVC(gamma=1e-5, class_weight={"Z": 4})),
        (["yes", "No"], StackingClassifier([("a", SVC()), ("b", KNeighborsClassifier())])),
    ],
)
def test_explore_shows_the_model_that_the_script_would_fit(labels, estimator):
    X, y = exam_marks(labels, len(labels))
    _, trained, names_at = explored(X, y, estimator)
    places = np.vstack([X, nodes(AXIS[::5], AXIS[::5]) * [35, 900] + [60, 5000]])
    expected = clone(estimator).fit(X[trained], y[trained]).predict(places)
    assert names_at(places) == [str(label) for label in expected]


def test_scores_follow_their_labels_whatever_order_the_estimator_sorts_them_in():
    X, y = exam_marks(["b", "C", "a"], 3)
    fit, trained, _ = explored(X, y, KNeighborsClassifier(9))
    scene = scene_from_script(X, y, None)
    model = KNeighborsClassifier(9).fit(X[trained], y[trained])
    columns = [model.classes_.tolist().index(name) for name in scene.class_names.values()]
    training = scene_from_script(X, y, model).sample.training.xy
    assert np.allclose(fit.rule.scores(training), model.predict_proba(X[trained])[:, columns])


def test_an_estimator_gets_the_very_numbers_and_column_names_of_the_script():
    X, y = exam_marks(["fail", "pass"])
    frame = pd.DataFrame(X, columns=["exam", "fee"])
    by_name = ColumnTransformer([("only", StandardScaler(), ["exam"])])
    pipeline = make_pipeline(by_name, LogisticRegression())
    _, trained, names_at = explored(frame, pd.Series(y), pipeline)
    assert names_at(X) == clone(pipeline).fit(frame[trained], y[trained]).predict(frame).tolist()
    fit, trained, _ = explored(frame, y, KNeighborsClassifier(algorithm="brute"))
    assert np.array_equal(fit.rule.estimator._fit_X, X[trained])


@pytest.mark.parametrize("labels", [[2, 3], ["2", "x"]])
def test_a_class_added_in_the_window_gets_a_label_of_its_own(labels):
    scene = scene_from_script(*exam_marks(labels), KNeighborsClassifier(1))
    place = np.array([[0.9, 0.9]])
    fit = Pipeline().run(point_edits.add_points(point_edits.add_class(scene), place, 2)).fit
    assert fit.predict(place).tolist() == [2]
    assert set(fit.rule.estimator.classes_) > set(labels)
