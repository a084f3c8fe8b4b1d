"""The Gaussian, least-squares and logistic learners against scikit-learn and their definitions."""

import numpy as np
import pytest
from scipy.stats import multivariate_normal
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.naive_bayes import BernoulliNB, GaussianNB

import slt_core
from slt_core.rules.explanation import softmax
from support import nodes, sample

CLASSES = pytest.mark.parametrize("classes", [2, 4])


def blobs(classes, n=300):
    return sample("gaussians", n, classes=classes, noise=0.1)


def probabilities(name, xy, labels, **settings):
    return softmax(slt_core.fit(name, xy, labels, **settings).scores(nodes()).T).T


@pytest.mark.parametrize(
    ("name", "settings", "shrink"),
    [
        ("qda", {}, lambda s: s),
        ("qda", {"shrinkage": 0.3}, lambda s: 0.7 * s + 0.15 * s.trace() * np.eye(2)),
        ("qda", {"shrinkage": 0.3, "towards": "diagonal"}, lambda s: s * [[1, 0.7], [0.7, 1]]),
        ("naive_bayes", {}, lambda s: s * np.eye(2)),
    ],
)
def test_gaussian_scores_are_log_densities(name, settings, shrink):
    xy, labels = blobs(3, 60)
    expected = [
        np.log(len(own) / 60)
        + multivariate_normal(own.mean(0), shrink(np.cov(own.T))).logpdf(nodes())
        for own in (xy[labels == k] for k in range(3))
    ]
    scores = slt_core.fit(name, xy, labels, **settings).scores(nodes())
    assert np.allclose(scores.T - np.log(2 * np.pi), expected)


@pytest.mark.parametrize(
    ("name", "settings", "model"),
    [
        ("qda", {}, QuadraticDiscriminantAnalysis()),
        ("naive_bayes", {}, GaussianNB()),
        ("lda", {"shrinkage": 0.6}, LinearDiscriminantAnalysis("lsqr", 0.6)),
    ],
)
def test_they_differ_from_scikit_learn_only_by_the_divisor(name, settings, model):
    xy, labels = sample(n=5000)
    expected = model.fit(xy, labels).predict_proba(nodes())
    assert abs(probabilities(name, xy, labels, **settings) - expected).max() < 2e-3


def test_lda_threshold_keeps_w_and_errs_least():
    xy, labels = sample(noise=0.1)
    plain, slid = (slt_core.fit("lda", xy, labels, erm_threshold=on) for on in (False, True))
    scores = plain.scores(xy)[:, 1]
    assert np.ptp(slid.scores(xy)[:, 1] - scores) < 1e-12
    assert (slid.predict(xy) != labels).sum() == ((scores > scores[:, None]) != labels).sum(1).min()


@CLASSES
def test_bernoulli_naive_bayes_equals_scikit_learn(classes):
    def bits(xy):
        return (xy[:, :, None] > np.linspace(-0.75, 0.75, 7)).reshape(len(xy), -1)

    xy, labels = blobs(classes)
    xy[:20] = np.clip(np.round(4 * xy[:20]) / 4, -0.75, 0.75)
    model = BernoulliNB(alpha=0.5, binarize=None).fit(bits(xy), labels)
    found = probabilities("naive_bayes", xy, labels, model="bernoulli", smoothing=0.5)
    assert np.allclose(found, model.predict_proba(bits(nodes())))


@CLASSES
@pytest.mark.parametrize("lam", [0, 0.05])
def test_ridge_equals_scikit_learn(classes, lam):
    xy, labels = blobs(classes)
    targets = np.eye(classes)[labels] - (classes == 2) / 2
    expected = Ridge(alpha=300 * lam).fit(xy, targets).predict(nodes())
    assert np.allclose(slt_core.fit("ridge", xy, labels, lam=lam).scores(nodes()), expected)


def test_ridge_masks_a_middle_class():
    labels = np.repeat([0, 1, 2], [50, 40, 50])
    xy = np.random.default_rng(0).normal(0, 0.03, (140, 2)) + 0.6 * (labels[:, None] - 1)
    assert "masked" in slt_core.fit("ridge", xy, labels).notices[0]


@CLASSES
@pytest.mark.parametrize("lam", [0, 1e-3, 1])
def test_logistic_equals_scikit_learn(classes, lam):
    xy, labels = blobs(classes)
    model = LogisticRegression(C=1 / (600 * lam) if lam else 1e12, tol=1e-12, solver="newton-cg")
    expected = model.fit(xy, labels).predict_proba(nodes())
    assert abs(probabilities("logistic", xy, labels, lam=lam) - expected).max() < 1e-6
    assert not slt_core.fit("logistic", xy, labels, lam=lam).notices


@pytest.mark.parametrize("three", [False, True])
def test_logistic_without_a_penalty_says_when_a_class_is_separable(three):
    xy, labels = sample("separable")
    mixed = labels + three * labels * (np.arange(300) % 2)
    fit = slt_core.fit("logistic", xy, mixed, lam=0)
    assert "grow without end" in fit.notices[0]
    assert np.array_equal(fit.predict(xy) > 0, labels > 0)
