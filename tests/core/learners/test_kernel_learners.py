"""The kernel learners against scikit-learn, dense algebra and their optimality conditions."""

import numpy as np
import pytest
from scipy.special import expit
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import Ridge

from slt_core.data.geometry import Box
from slt_core.data.points import Points
from slt_core.kernels import KERNELS
from slt_core.learners import LEARNERS
from slt_core.learners.shared import gram
from support import AXIS, nodes, sample

XY, LABELS = sample(n=500, noise=0.1)
SIGNS, GRID = 2.0 * LABELS - 1, nodes(AXIS[::4], AXIS[::4])
EVERY_KERNEL = pytest.mark.parametrize(
    "kernel", [*({"kernel": name} for name in KERNELS), {"sigma": 0.03}], ids=str
)


def fitted(name, xy=XY, warm_start=None, **settings):
    learner = LEARNERS.create(name, **settings)
    fit = learner.fit(Points(xy, LABELS), Box(), warm_start=warm_start)
    return fit, learner.kernel.matrix


@EVERY_KERNEL
@pytest.mark.parametrize("lam", [1e-7, 1e-3])
def test_kernel_ridge_equals_scikit_learn(kernel, lam):
    fit, matrix = fitted("kernel_ridge", lam=lam, **kernel)
    model = KernelRidge(alpha=500 * lam, kernel="precomputed").fit(matrix(XY, XY), SIGNS)
    assert fit.converged
    expected = model.predict(matrix(GRID, XY))
    assert fit.rule.function.at(GRID) == pytest.approx(expected, rel=1e-5, abs=1e-5)
    squared_norm = model.dual_coef_ @ matrix(XY, XY) @ model.dual_coef_
    assert fit.capacity.norm.weight_norm**2 == pytest.approx(squared_norm, rel=1e-5)


def test_without_a_stored_matrix_the_fit_is_the_same(monkeypatch):
    stored = fitted("kernel_ridge", kernel="laplace")[0].rule.scores(GRID)
    monkeypatch.setattr(gram, "_MOST_STORED", 0)
    assert np.allclose(fitted("kernel_ridge", kernel="laplace")[0].rule.scores(GRID), stored)


@EVERY_KERNEL
@pytest.mark.parametrize("lam", [1e-6, 1e-3])
def test_kernel_logistic_is_stationary(kernel, lam):
    fit, matrix = fitted("kernel_logistic", lam=lam, **kernel)
    scores = fit.rule.function.at(XY)
    beta = SIGNS * expit(-SIGNS * scores) / (1000 * lam)
    assert fit.converged
    assert abs(matrix(XY, XY) @ beta - scores).max() < 1e-8 * matrix(XY, XY).max() / lam


@EVERY_KERNEL
@pytest.mark.parametrize("penalty", [0.1, 100])
def test_squared_hinge_solves_the_system_of_its_support_vectors(kernel, penalty):
    fit, matrix = fitted("svm", loss="squared_hinge", C=penalty, **kernel)
    short = SIGNS * fit.rule.function.at(XY) < 1
    system = np.pad(matrix(XY[short], XY[short]) + np.eye(short.sum()) / (2 * penalty), (0, 1))
    system[-1, :-1] = system[:-1, -1] = 1
    *beta, offset = np.linalg.solve(system, np.append(SIGNS[short], 0))
    assert fit.converged
    expected = matrix(GRID, XY[short]) @ beta + offset
    assert fit.rule.function.at(GRID) == pytest.approx(expected, rel=1e-5, abs=1e-5)


@EVERY_KERNEL
def test_kernel_perceptron_equals_the_plain_loop(kernel):
    fit, matrix = fitted("kernel_perceptron", passes=3, margin=0.123, **kernel)
    values, beta = matrix(XY, XY) + 1, np.zeros(500)
    for i in list(range(500)) * 3:
        beta[i] += SIGNS[i] * (SIGNS[i] * (values[i] @ beta) <= 0.123)
    assert np.allclose(fit.rule.function.at(GRID), (matrix(GRID, XY) + 1) @ beta)
    assert fit.capacity.norm.length**2 == pytest.approx(beta @ values @ beta)


@pytest.mark.parametrize("kernel", ["gaussian", "laplace", "linear"])
@pytest.mark.parametrize(
    ("name", "settings"),
    [("kernel_ridge", {}), ("kernel_logistic", {}), ("svm", {"loss": "squared_hinge"})],
)
def test_a_provisional_fit_is_close_to_the_exact_one(name, settings, kernel):
    moved = np.vstack([[0.3, 0.3], XY[1:]])
    before, exact = (fitted(name, xy, kernel=kernel, **settings)[0] for xy in (XY, moved))
    quick = fitted(name, moved, before.memory, kernel=kernel, **settings)[0]
    assert quick.provisional
    assert abs(quick.rule.scores(XY) - exact.rule.scores(XY)).max() < 0.03


@pytest.mark.parametrize("kernel", ["gaussian", "laplace"])
def test_random_features_imitate_their_kernel_and_equal_ridge(kernel):
    learner = LEARNERS.create("rff", kernel=kernel, features=400)

    def features(xy):
        angles = xy @ learner.frequencies().T
        return np.hstack([np.cos(angles), np.sin(angles)]) / 20

    assert abs(features(XY) @ features(XY).T - learner.kernel.matrix(XY, XY)).mean() < 0.04
    fit, model = learner.fit(Points(XY, LABELS), Box()), Ridge(alpha=0.5).fit(features(XY), SIGNS)
    assert np.allclose(fit.rule.function.at(GRID), model.predict(features(GRID)))
    assert fit.capacity.norm.weight_norm == pytest.approx(np.linalg.norm(model.coef_))
