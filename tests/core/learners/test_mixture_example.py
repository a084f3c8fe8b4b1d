"""A mixture made as Hastie, Tibshirani and Friedman made theirs, against independent references.

These tests make their own data, so they run where the book's files are absent.
"""

import json

import numpy as np
import pytest
from scipy import stats
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC

import slt_core
from slt_core import sources
from slt_core.charts.probe import coefficients
from slt_core.data.dataset import Dataset
from slt_core.data.geometry import Box
from slt_core.data.points import Points
from slt_core.generators.blobs import Blob
from slt_core.generators.mixture import Mixture
from slt_core.learners import LEARNERS
from slt_core.pipeline import Pipeline
from slt_core.risk.true_risk import Truth
from slt_core.scene import Scene
from slt_gui.cli import main
from support import nodes

VARIANCE, BOX = 0.2, Box(0.5, 0.5, 5.0)
_RNG = np.random.default_rng(0)
CENTRES = np.eye(2)[:, None] + _RNG.normal(size=(2, 10, 2))
LABELS = np.arange(2).repeat(100)
XY = CENTRES[LABELS, _RNG.integers(10, size=200)] + _RNG.normal(0, VARIANCE**0.5, (200, 2))


@pytest.fixture(scope="module")
def truth():
    spread = VARIANCE**0.5
    blobs = [Blob(label, x, y, spread, spread) for label in (0, 1) for x, y in CENTRES[label]]
    return Truth(Mixture(blobs=blobs, square=BOX))


@pytest.fixture(scope="module")
def lattice():
    """Places, and each class's probability at them by scipy's normal density."""
    places = nodes(*BOX.grid(400))
    masses = np.array(
        [
            sum(stats.multivariate_normal(centre, VARIANCE).pdf(places) for centre in centres)
            for centres in CENTRES
        ]
    )
    return places, masses / masses.sum()


def test_the_centres_give_the_bayes_risk(truth, lattice):
    assert truth.bayes_risk == pytest.approx(lattice[1].min(axis=0).sum(), abs=1e-4)


@pytest.mark.parametrize(
    ("learner", "settings", "rival"),
    [
        ("svm", {"kernel": "linear", "C": 10_000}, SVC(kernel="linear", C=10_000)),
        ("svm", {"kernel": "linear", "C": 0.01}, SVC(kernel="linear", C=0.01, tol=1e-6)),
        (
            "svm",
            {"kernel": "polynomial", "degree": 4, "coef0": 1, "C": 1},
            SVC(kernel="poly", degree=4, coef0=1, gamma=1),
        ),
        ("svm", {"kernel": "gaussian", "sigma": 0.5**0.5, "C": 1}, SVC(gamma=1, tol=1e-6)),
        ("knn", {"k": 7}, KNeighborsClassifier(7)),
    ],
)
def test_the_errors_are_scikit_learns(learner, settings, rival, truth, lattice):
    places, masses = lattice
    rival.fit(XY, LABELS)
    risk = np.where(rival.predict(places) == 1, *masses).sum()
    model = slt_core.fit(learner, XY, LABELS, **settings)
    assert model.converged
    assert np.mean(model.predict(XY) == LABELS) == rival.score(XY, LABELS)
    assert np.where(model.predict(places) == 1, *masses).sum() == pytest.approx(risk, abs=0.001)
    fit = LEARNERS.create(learner, **settings).fit(Points(XY, LABELS), BOX)
    assert truth.risk(fit) == pytest.approx(risk, abs=0.001)


def test_the_command_keeps_the_tables_units(tmp_path, capsys):
    path = tmp_path / "mixture.csv"
    np.savetxt(path, np.column_stack([XY, LABELS]), "%.17g", ",", header="u,v,label", comments="")
    assert main(["report", str(path), "--set", "sigma=0.70710678", "--set", "C=1", "--json"]) == 0
    accuracy = SVC(gamma=1, tol=1e-6).fit(XY, LABELS).score(XY, LABELS)
    assert json.loads(capsys.readouterr().out)["training_error"] == pytest.approx(1 - accuracy)


def test_coefficients_are_in_the_tables_units():
    marks = XY * [12, 20] + [60, 50]
    scene = Scene(learner=LEARNERS.create("logistic", lam=0))
    scene = sources.use_table(scene, Dataset(marks, LABELS, ("0", "1")), "marks")
    result = Pipeline().run(scene)
    rival = LogisticRegression(C=1e12, solver="newton-cholesky", tol=1e-10).fit(marks, LABELS)
    assert scene.sample.frame.rescaled
    assert coefficients(scene, result.fit)[0][1:] == pytest.approx(
        (*rival.coef_[0], *rival.intercept_), abs=1e-6
    )
    assert result.training_error == pytest.approx(1 - rival.score(marks, LABELS))
