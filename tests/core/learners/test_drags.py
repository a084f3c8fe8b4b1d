"""A fit in a drag may be provisional, but it must look right and support its bounds."""

from dataclasses import replace

import numpy as np
import pytest

from slt_core import sources
from slt_core._jit.elementary import rough_tanh
from slt_core.capacity import Compression, Norm
from slt_core.edits import point_edits
from slt_core.generators import GENERATORS
from slt_core.pipeline import Pipeline
from slt_core.risk.true_risk import truth_of
from slt_core.rules.functions import Expansion
from support import nodes, scene_of

NOISY = {"noise": 0.15}


def moving(count):
    def step(scene, _share, rng):
        return point_edits.move_points(scene, np.arange(count), rng.normal(0, 0.15, 2))

    return step


def sliding(key, low, high):
    def step(scene, share, _rng):
        value = low * (high / low) ** abs(2 * share - 1)
        if key == "n":
            return sources.generate(scene, scene.generator, n=round(value))
        return replace(scene, learner=scene.learner.updated(**{key: value}))

    return step


def editing(scene, _share, rng):
    """Erases some points, and adds some, of which one lies on another."""
    xy = scene.sample.training.xy
    added = np.vstack([rng.uniform(-1, 1, (2, 2)), xy[rng.integers(len(xy))]])
    scene = point_edits.erase_points(scene, rng.choice(len(xy), rng.integers(2, 5), replace=False))
    return point_edits.add_points(scene, added, int(rng.integers(2)))


TEN = {"classes": 10, "distance": 1}
NETWORK = {"learner": "network", "n": 1000}
DRAGS = {
    "a point": ({"generator": "xor", "n": 4000, "data": NOISY}, moving(1), 200),
    "ten classes": ({"generator": "gaussians", "n": 1000, "data": TEN}, moving(1), 200),
    "many points": ({"generator": "spirals", "n": 1000, "C": 1000}, moving(60), 40),
    "a line": ({"n": 1500, "kernel": "linear"}, moving(3), 100),
    "a narrow kernel": ({"n": 900, "data": NOISY, "sigma": 0.03}, moving(2), 60),
    "edits": ({"generator": "gaussians", "data": {"classes": 4}, "kernel": "laplace"}, editing, 80),
    "σ": ({"generator": "xor", "n": 1500, "data": NOISY}, sliding("sigma", 0.02, 3), 40),
    "C": ({"generator": "coin_flip", "n": 700}, sliding("C", 0.01, 3000), 40),
    "n": ({"generator": "circles", "kernel": "polynomial"}, sliding("n", 30, 2000), 40),
    "n, with a score near 0 far from the points": (
        {"generator": "spirals", "n": 4000, "data": {"noise": 0.1}, "sigma": 0.1},
        sliding("n", 1000, 4000),
        64,
    ),
    "squared hinge": (
        {"generator": "xor", "n": 700, "data": NOISY, "loss": "squared_hinge"},
        sliding("sigma", 0.04, 1),
        16,
    ),
    "ridge": ({"learner": "kernel_ridge", "n": 600, "data": NOISY}, sliding("lam", 1e-6, 1), 16),
    "network": ({"learner": "network", "generator": "xor", "data": NOISY}, moving(1), 8),
    "a calm network": (NETWORK | {"generator": "gaussians", "data": TEN}, moving(1), 16),
    "a chaotic network": (NETWORK | {"generator": "checkerboard", "layers": 3}, moving(1), 16),
}


@pytest.mark.parametrize("name", DRAGS)
def test_a_long_drag_stays_with_the_exact_fit(name):
    (settings, step, frames), rng = DRAGS[name], np.random.default_rng(5)
    scene = scene_of(seed=3, **settings)
    fit, grid = scene.fit_to(scene.sample.training), scene.shown.grid(150)
    for frame in range(1, frames + 1):
        scene = step(scene, frame / frames, rng)
        fit = scene.fit_to(scene.sample.training, warm_start=fit.memory)
        if frame % (frames // 8) == 0:
            exact = scene.fit_to(scene.sample.training)
            assert np.mean(fit.rule.winners_on(*grid) == exact.rule.winners_on(*grid)) >= 0.99
            assert_supports_its_bounds(fit, exact)


@pytest.mark.parametrize(
    ("name", "is_rough"), [("a calm network", True), ("a chaotic network", False)]
)
def test_a_network_is_rough_only_after_a_trial_of_both_precisions(name, is_rough):
    scene, rng, pipeline = scene_of(seed=3, **DRAGS[name][0]), np.random.default_rng(5), Pipeline()
    fits = [pipeline.run(scene).fit]
    for count in (1, 1, 1, 5):
        scene = moving(count)(scene, 0, rng)
        fits.append(pipeline.run(scene, dragging=True).fit)
    assert [fit.provisional for fit in fits] == [False, False, is_rough, is_rough, False]


def test_nearly_every_drag_of_the_default_network_on_noisy_xor_is_rough():
    rough = 0
    for seed in range(20):
        scene = scene_of(seed=seed, generator="xor", data=NOISY, **NETWORK)
        fit, rng = scene.fit_to(scene.sample.training), np.random.default_rng(seed)
        for _ in range(2):
            scene = moving(1)(scene, 0, rng)
            fit = scene.fit_to(scene.sample.training, warm_start=fit.memory)
        rough += fit.provisional
    assert rough >= 16


def test_the_rough_tanh_is_as_exact_as_single_precision_allows():
    places = np.linspace(-12, 12, 4001, dtype=np.float32)
    found = np.array([rough_tanh(x) for x in places])
    assert abs(found - np.tanh(places.astype(float))).max() < 4e-7


def assert_supports_its_bounds(fit, exact):
    norm, scheme = fit.capacity.norm, fit.capacity.compression
    if isinstance(norm, Norm) and isinstance(f := norm.function, Expansion):
        squared = f.weights @ f.kernel.matrix(f.centres, f.centres) @ f.weights
        assert norm.weight_norm == pytest.approx(squared**0.5, rel=1e-6)
    if isinstance(scheme, Compression):
        assert abs(fit.rule.scores(nodes()) - exact.rule.scores(nodes())).max() < 1e-3
        assert np.count_nonzero(scheme.kept != exact.capacity.compression.kept) <= 1


@pytest.mark.parametrize("loss", ["hinge", "squared_hinge"])
def test_a_rough_fit_gets_no_compression_bound_until_it_is_released(loss):
    scene, pipeline = scene_of("svm", "xor", 2000, data=NOISY, loss=loss), Pipeline(costly=False)
    pipeline.run(scene)
    scene = replace(scene, learner=scene.learner.updated(sigma=0.15))
    dragged, released = pipeline.run(scene, dragging=True), pipeline.run(scene)
    fresh = Pipeline(costly=False).run(scene)

    def compression_bounds(result):
        return [v.value for v in result.verdicts if v.bound.name.startswith("compression")]

    assert compression_bounds(dragged) == [None, None]
    assert all(compression_bounds(released))
    assert [v.value for v in released.verdicts] == [v.value for v in fresh.verdicts]
    assert np.array_equal(released.fit.rule.scores(nodes()), fresh.fit.rule.scores(nodes()))


@pytest.mark.parametrize("generator", GENERATORS)
def test_a_true_risk_without_time_to_spare_is_still_close(generator):
    scene = scene_of("knn", generator, 500)
    fit, truth = scene.fit_to(scene.sample.training), truth_of(scene.generator)
    hurried = truth.risk(fit, coarse=True, seconds=0)
    assert hurried == pytest.approx(truth.risk(fit, coarse=True), abs=2e-3)
