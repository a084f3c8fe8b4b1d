"""These tests compare true risks with exact values, where the grids alone would be fooled."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import integrate, stats

from exact_risks import line_on_separable, tree_on_checkerboard
from slt_core.bounds import Target
from slt_core.bounds.verdicts import refine_close_calls
from slt_core.common.progress import never_cancel
from slt_core.data.geometry import Box
from slt_core.experiments.trials import run_trials
from slt_core.generators import GENERATORS
from slt_core.generators.blobs import Blob
from slt_core.learners import Fit
from slt_core.pipeline import Pipeline
from slt_core.risk.refinement import Refinement
from slt_core.risk.true_risk import TOLERANCE, Truth, truth_of
from slt_core.rules.combined import SignRule
from slt_core.rules.functions import Affine
from slt_core.rules.table import TableRule
from support import scene_of

DIAGONAL = {"margin": 0, "angle": 45}


def line_fit(degrees, offset):
    normal = np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])
    return Fit(SignRule(Affine(normal, offset, np.zeros(2)), 1), "", classes=np.arange(2))


def test_every_miss_in_trials_is_a_miss_by_exact_areas():
    scene = scene_of("lda", "separable", n=12_000, holdout=100_000, data=DIAGONAL)
    trials, generator = run_trials(scene, 40), scene.generator
    fits = (scene.learner.fit(generator.sample(12_000, int(seed)), Box()) for seed in trials.seeds)
    exact = np.array([line_on_separable(fit.affine[0], generator) for fit in fits])
    records = [record for record in trials.records.values() if record.bound.target == Target.RISK]
    assert sum(record.misses for record in records) > 0
    for record in records:
        assert np.array_equal(record.missed, exact > record.values)


def test_a_single_scene_judges_a_close_bound_as_exact_areas_do():
    for seed in range(20):
        scene = scene_of("lda", "separable", 12_000, seed, holdout=100_000, data=DIAGONAL)
        result = Pipeline(costly=False).run(scene)
        exact = line_on_separable(result.fit.affine[0], scene.generator)
        for verdict in result.verdicts:
            if verdict.certificate and verdict.bound.target == Target.RISK:
                assert verdict.truth == result.true_risk
                assert (verdict.truth > verdict.value) == (exact > verdict.value)


def gibbs_on_vertical_classes(norm, mu):
    def wrong(y, x):
        score = norm.function.at(np.array([[x, y]]))[0] / np.sqrt(x * x + y * y + 1)
        return stats.norm._cdf(-np.sign(x) * mu * score / norm.length) / 4

    return sum(integrate.dblquad(wrong, x, x + 1, -1, 1, epsabs=1e-7)[0] for x in (-1, 0))


@pytest.mark.parametrize("gap", [-1e-5, 1e-5])
@pytest.mark.parametrize("target", [Target.RISK, Target.ROUNDED_RISK, Target.GIBBS_RISK])
def test_a_bound_very_near_its_target_is_judged_rightly(target, gap):
    data = {"margin": 0, "angle": 0} if target == Target.GIBBS_RISK else DIAGONAL
    scene = scene_of("lda", "separable", n=500, data=data)
    result = Pipeline(costly=False).run(scene)
    evidence = result.evidence
    verdict = next(v for v in result.verdicts if v.certificate and v.bound.target == target)
    if target == Target.GIBBS_RISK:
        exact = gibbs_on_vertical_classes(result.fit.capacity.norm, verdict.certificate.mu)
    else:
        fit = evidence.rounded.fit if target == Target.ROUNDED_RISK else result.fit
        exact = line_on_separable(fit.affine[0], scene.generator)
    close = replace(verdict, certificate=replace(verdict.certificate, value=exact + gap))
    (refined,), risk = refine_close_calls(
        [close.with_truth(exact + 9 * gap)], evidence, truth_of(scene.generator), -1, never_cancel
    )
    assert (refined.truth > refined.value) == (gap < 0)
    assert risk == (refined.truth if target == Target.RISK else -1)


def test_each_estimate_lies_within_its_stated_error():
    generator = GENERATORS.create("separable", margin=0.05, angle=45, noise=0.1)
    fit = line_fit(44, 0.06)
    exact, estimates = line_on_separable(fit.affine[0], generator), Truth(generator).estimates(fit)
    for estimate in estimates:
        assert abs(estimate.value - exact) <= estimate.error
    assert estimate.error < 3e-6


@pytest.mark.parametrize("margin", [0, 0.003, 0.3, 0.7])
@pytest.mark.parametrize("angle", [0, 45, 90, 135])
def test_lines_along_the_edges_of_classes_are_within_the_tolerance(angle, margin):
    generator = GENERATORS.create("separable", margin=margin, angle=angle)
    truth = Truth(generator)
    along = [line_fit(angle, margin + gap) for gap in np.linspace(-0.004, 0.008, 13)]
    across = [line_fit(angle + turn, offset) for turn in (45, 90, 180) for offset in (0.4, 0.9)]
    for fit in along + across:
        exact = line_on_separable(fit.affine[0], generator)
        assert truth.risk(fit) == pytest.approx(exact, abs=TOLERANCE)


@pytest.mark.parametrize(("depth", "seed"), [(60, 49), (60, 1), (6, 2)])
def test_a_ragged_forest_is_within_the_tolerance(depth, seed):
    data = {"cells": 10, "noise": 0.1}
    scene = scene_of("forest", "checkerboard", 20_000, seed, data=data, trees=1, max_depth=depth)
    result = Pipeline().run(scene)
    exact = tree_on_checkerboard(result.fit.rule.ensemble.estimators_[0].tree_, scene.generator)
    assert result.true_risk == pytest.approx(exact, abs=TOLERANCE)


@pytest.mark.parametrize("shift", [0, 1e-4, 2.5e-4, 7e-4])
@pytest.mark.parametrize("cells", [3, 7, 8, 10])
def test_a_slightly_shifted_checkerboard_is_within_the_tolerance(cells, shift):
    edges = np.linspace(-1, 1, cells + 1)[1:-1] + shift
    table = np.eye(2)[np.add.outer(np.arange(cells), np.arange(cells)) % 2]
    fit = Fit(TableRule((edges, edges), table), "", classes=np.arange(2))
    strips = (cells - 1) * shift / 2  # their share of one axis
    risk = Truth(GENERATORS.create("checkerboard", cells=cells)).risk(fit)
    assert risk == pytest.approx(2 * strips * (1 - strips), abs=TOLERANCE)


def test_islands_smaller_than_a_cell_are_found_in_narrow_blobs():
    blobs = [Blob(0, 0, 0, 0.015, 0.015), Blob(1, 0.03, 0.01, 0.015, 0.015)]
    scene = scene_of("knn", "mixture", 20_000, data={"blobs": blobs}, k=1)
    result, fresh = Pipeline().run(scene), scene.generator.sample(1_000_000, seed=99)
    simulated = np.mean(result.fit.predict(fresh.xy) != fresh.labels)
    standard_error = (simulated * (1 - simulated) / len(fresh)) ** 0.5
    assert result.true_risk == pytest.approx(simulated, abs=TOLERANCE + 2 * standard_error)


def test_the_bayes_risk_of_narrow_blobs_matches_the_closed_form():
    for x in np.linspace(0, 0.008, 9):
        blobs = [Blob(0, x, 0, 0.015, 0.015), Blob(1, x + 0.02, 0.02, 0.015, 0.015)]
        exact = stats.norm.cdf(-np.hypot(0.02, 0.02) / 0.03)
        truth = Truth(GENERATORS.create("mixture", blobs=blobs))
        assert truth.bayes_risk == pytest.approx(exact, abs=TOLERANCE / 4)


def test_a_drag_never_refines(monkeypatch):
    monkeypatch.delattr(Refinement, "risk")
    scene = scene_of("knn", "checkerboard", 5000, data={"noise": 0.3}, k=1)
    assert 0.3 < Pipeline().run(scene, dragging=True).true_risk < 0.5
