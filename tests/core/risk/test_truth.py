"""These tests check the true risks that are computed from a generator's density."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

from slt_core.generators import GENERATORS
from slt_core.learners import Fit
from slt_core.pipeline import Pipeline
from slt_core.risk.true_risk import Truth
from slt_core.rules.cells import TreeRule
from slt_core.rules.combined import SignRule
from slt_core.rules.functions import Affine
from support import reference, scene_of


def half_plane(w, offset):
    rule = SignRule(Affine(np.array(w), offset, np.zeros(2)), 1)
    return Fit(rule, "", classes=np.arange(2))


def test_a_vertical_cut_has_the_known_excess():
    ((inputs, excess),) = reference("tsybakov_excess")
    truth = Truth(GENERATORS.create("tsybakov", h=inputs["h"], alpha=inputs["alpha"]))
    risk = truth.risk(half_plane([1, 0], -inputs["theta"]))
    assert risk - truth.bayes_risk == pytest.approx(excess, abs=1e-4)


def test_cuts_through_tight_gaussians_match_the_closed_form():
    generator = GENERATORS.create("gaussians", distance=10)
    truth, (first, second) = Truth(generator), generator.components()
    rng = np.random.default_rng(0)
    for angle in [0.0] * 20 + list(rng.uniform(-1, 2, 20)):
        w = np.array([np.cos(angle), np.sin(angle)])
        low, high = w @ [first.x, first.y], w @ [second.x, second.y]
        cut = low + rng.normal(0, 0.1)
        exact = stats.norm.sf(cut, low, first.width) + stats.norm.cdf(cut, high, first.width)
        fit = half_plane(w, -cut)
        if angle == 0:
            counts = np.array([[1, 1], [1, 0], [0, 1]])
            stump = TreeRule(np.array([0, -1, -1]), np.array([1, 0, 0]), np.full(3, cut), counts)
            assert truth.risk(replace(fit, rule=stump)) == pytest.approx(exact / 2, abs=1e-3)
        assert truth.risk(fit) == pytest.approx(exact / 2, abs=1e-3)


@pytest.mark.parametrize(
    ("learner", "generator", "data", "settings"),
    [
        ("knn", "spirals", {"noise": 0.2}, {"k": 1}),
        ("svm", "moons", {}, {"sigma": 0.02}),
        ("tree", "checkerboard", {"cells": 3}, {"cuts": 0, "max_depth": 12}),
        ("perceptron", "gaussians", {"classes": 6, "unequal": 1}, {}),
        ("lda", "separable", {"noise": 0.1}, {}),
    ],
)
def test_agrees_with_a_large_fresh_sample(learner, generator, data, settings):
    scene = scene_of(learner, generator, data=data, **settings)
    result, fresh = Pipeline().run(scene), scene.generator.sample(1_000_000, seed=99)
    simulated = np.mean(result.fit.predict(fresh.xy) != fresh.labels)
    assert result.true_risk == pytest.approx(simulated, abs=0.002)


def test_a_class_that_the_generator_lacks_is_always_wrong():
    fit = replace(half_plane([1, 0], 0), classes=np.array([1, 7]))
    assert Truth(GENERATORS.create("coin_flip")).risk(fit) == pytest.approx(0.75)


def test_gibbs_risk_is_the_mean_risk_of_redrawn_weights():
    scene = scene_of("lda", "gaussians")
    result = Pipeline().run(scene)
    verdict = next(v for v in result.verdicts if v.bound.name == "pac_bayes_kl")
    f, fresh = result.fit.rule.function, scene.generator.sample(1_000_000, seed=5)
    mean = np.append(f.w, f.offset) / result.fit.capacity.norm.length * verdict.certificate.mu
    weights = mean + np.random.default_rng(0).normal(size=(len(fresh), 3))
    said = (weights[:, :2] * fresh.xy).sum(axis=1) + weights[:, 2] > 0
    assert verdict.truth == pytest.approx(np.mean(said != fresh.labels), abs=0.0015)
