"""The mixture example of Hastie, Tibshirani and Friedman."""

import numpy as np
import pytest

import slt_core
from support import public_file


@pytest.mark.parametrize(
    ("learner", "settings", "training_error", "test_error"),
    [
        ("svm", {"kernel": "linear", "C": 10_000}, 0.270, 0.288),
        ("svm", {"kernel": "linear", "C": 0.01}, 0.260, 0.300),
        ("svm", {"kernel": "polynomial", "degree": 4, "coef0": 1, "C": 1}, 0.180, 0.245),
        ("svm", {"kernel": "gaussian", "sigma": 0.5**0.5, "C": 1}, 0.160, 0.218),
        ("knn", {"k": 7}, 0.145, 0.225),
    ],
)
def test_reproduces_the_published_errors(learner, settings, training_error, test_error):
    train, lattice = (
        np.loadtxt(public_file(f"mixture_{name}.csv"), delimiter=",", skiprows=1)
        for name in ("train", "lattice")
    )
    fit = slt_core.fit(learner, train[:, :2], train[:, 2], **settings)
    chance, weight = lattice[:, 2], lattice[:, 3]
    wrong = np.where(fit.predict(lattice[:, :2]) == 1, 1 - chance, chance)
    assert fit.converged
    assert np.mean(fit.predict(train[:, :2]) != train[:, 2]) == pytest.approx(training_error)
    assert wrong @ weight == pytest.approx(test_error, abs=0.001)
