"""These tests check the lab `dimension` against simulation, brute force and scikit-learn."""

import itertools

import numpy as np
import pytest
from scipy.optimize import linprog
from sklearn.linear_model import Ridge
from sklearn.neighbors import KNeighborsClassifier

from lab_support import layer_of, outcome_of, readouts_of
from slt_core.labs.dimension.lab import DimensionLab
from slt_core.theory.dimension import distances, idle, interpolation, margins, simplex


def readouts(view, **settings):
    return readouts_of("dimension", view=view, **settings)


def test_squared_distances_have_the_stated_mean_and_variance():
    rng = np.random.default_rng(0)
    offsets = np.vstack([distances.cube_offsets(rng, 1, 40) for _ in range(4000)])
    found = distances.relative_distances(offsets)[:, -1]
    assert found == pytest.approx(np.linalg.norm(offsets, axis=1) / np.sqrt(40 / 6))
    assert ((found**2).mean(), (found**2).var()) == pytest.approx((1, 1.4 / 40), rel=0.06)
    low, high = distances.chebyshev_range(40, 0.25)
    assert high**2 - 1 == pytest.approx(2 * (found**2).std(), rel=0.04)
    assert ((low < found) & (found < high)).mean() > 0.75


def test_distances_become_alike_unless_the_coordinates_are_copies():
    flat, high = readouts("distances", d=2), readouts("distances", d=1000)
    copied = readouts("distances", d=1000, copied=True)
    assert high["ratio"] < 1.15 < 3 < flat["ratio"] == pytest.approx(copied["ratio"])
    assert copied["inside"] < 10 < high["inside"]


def test_the_two_risks_against_scikit_learn_and_fresh_points():
    found = idle.risks_of_one_sample(np.random.default_rng(1), 60, 5, (2, 9, 40))
    rng = np.random.default_rng(1)
    (x, y), (tests, answers) = idle.two_clouds(rng, 60, 40), idle.two_clouds(rng, 150, 40)
    fresh, truth = idle.two_clouds(rng, 20_000, 40)
    for d, (knn, line) in zip((2, 9, 40), found.T, strict=True):
        model = KNeighborsClassifier(5).fit(x[:, :d], y)
        assert knn == pytest.approx(1 - model.score(tests[:, :d], answers))
        scores = fresh[:, :d] @ idle.mean_rule(x[:, :d], y)
        assert line == pytest.approx((scores * truth < 0).mean(), abs=0.007)


def test_idle_coordinates_harm_the_neighbours_more_than_the_line():
    flat, high = readouts("idle", d=2), readouts("idle", d=100)
    assert flat["kept"] == 5 > high["kept"]
    assert flat["bayes_risk"] < flat["line_risk"] < flat["knn_risk"] < 0.1
    assert high["knn_risk"] - flat["knn_risk"] > 2 * (high["line_risk"] - flat["line_risk"]) > 0


def separable(points, labels):
    rows = labels[:, None] * np.column_stack([points, np.ones(len(points))])
    return linprog(0 * rows[0], -rows, -np.ones(len(rows)), bounds=(None, None)).success


@pytest.mark.parametrize("centre", [False, True])
@pytest.mark.parametrize("d", [1, 3])
def test_the_rule_fails_exactly_when_no_linear_rule_exists(d, centre):
    points, failures = simplex.corners(d, centre=centre), 0
    for labels in map(np.array, itertools.product((-1.0, 1.0), repeat=len(points))):
        positive = np.flatnonzero(labels > 0).tolist()
        wrong = readouts("shatter", axes=d, centre=centre, positive=positive)["wrong"]
        assert (wrong == 0) == separable(points, labels)
        failures += wrong
    assert failures == 2 * centre


def test_the_share_of_labellings_against_linear_programming():
    points = np.random.default_rng(0).normal(size=(6, 3))
    found = [separable(points, np.array(y)) for y in itertools.product((-1, 1), repeat=6)]
    assert simplex.share_of_labellings(6, 3) == pytest.approx(np.mean(found))


@pytest.mark.parametrize("growing", [False, True])
def test_margins_and_radius_against_the_points_written_out(growing):
    sample = margins.BallSample.draw(np.random.default_rng(0), 300, 50)
    x = np.column_stack([sample.useful, sample.noise[:, :25] * (0.7 if growing else 0.14)])
    fit, w = sample.fit(26, growing=growing), sample.labels[:300] @ x[:300]
    lengths = np.linalg.norm(x, axis=1)
    assert fit.margins == pytest.approx((sample.labels * (x @ w))[:300] / np.hypot.reduce(w), 1e-4)
    assert sample.lengths(600, 26, growing=growing) == pytest.approx(lengths, 1e-5)
    assert lengths.max() <= fit.radius
    assert fit.coin_fit == pytest.approx(np.hypot.reduce(lengths[:300]) / 300, rel=0.25)


def test_the_bounds_have_their_values_by_hand():
    some = np.repeat([0.1, 0.6], [40, 360])
    assert margins.margin_bound(some, 0.5, 1, 0.05) == pytest.approx(0.1 + 0.2 + 0.097474, 1e-5)
    assert margins.dimension_bound(0.1, 3, 400, 0.05) == pytest.approx(0.496013, 1e-5)


def test_the_margin_bound_ignores_the_dimension_unless_the_ball_grows():
    flat, high = readouts("margin", d=2), readouts("margin", d=1000)
    assert high["margin_bound"] == pytest.approx(flat["margin_bound"], abs=0.005)
    assert high["test_error"] < high["margin_bound"] < 0.3 and flat["vc_bound"] < 0.2
    assert high["vc_bound"] > 1 and readouts("margin", d=1000, growing=True)["margin_bound"] > 1


def test_the_weights_against_numpy_and_scikit_learn():
    sample = interpolation.WaveSample.draw(np.random.default_rng(2), 12, 0.2, 60)
    for p in (4, 30):
        x, y = sample.at_points[:, :p], sample.y
        assert interpolation.shortest_weights(x, y) == pytest.approx(np.linalg.lstsq(x, y)[0])
        ridge = Ridge(0.3, fit_intercept=False).fit(x, y).coef_
        assert interpolation.shortest_weights(x, y, 0.3) == pytest.approx(ridge)
    fits = [sample.fit(p, 0) for p in range(12, 61)]
    assert all(fitted == pytest.approx(sample.y, abs=1e-6) for fitted, _, _ in fits)
    assert (np.diff([length for *_, length in fits]) <= 0).all()


def test_the_error_peaks_at_interpolation_unless_the_weights_are_penalised():
    plain, ridge = (outcome_of("dimension", view="descent", ridge=r) for r in (False, True))
    errors, calm = layer_of(plain, "median error").y, layer_of(ridge, "median error").y
    assert plain.readouts["peak"] == 12 and plain.readouts["training_error"] == 0
    assert errors[11] > 5 * max(errors[:11].min(), errors[-1])
    assert calm[11] < calm[3] and ridge.readouts["training_error"] > 0


def test_a_dragged_point_stays_until_the_next_sample():
    lab = DimensionLab(view="descent")
    dragged = lab.updated(**lab.moved("heights", 3, 0.0, 1.5))
    outcome = outcome_of("dimension", view="descent", heights=dragged.heights)
    assert outcome.charts[0].layers[-1].y[3] == 1.5
    assert dragged.updated(**dragged.actions()["seed"].changes).heights == lab.heights


@pytest.mark.parametrize("rho", [0.01, 0.3, 1])
def test_the_ramp_lies_between_the_two_steps_and_keeps_to_its_slope(rho):
    places = np.random.default_rng(0).uniform(-0.5, 1, (15, 2)).round(2)
    for pair in places.tolist():
        found = readouts("ramp", rho=rho, pair=pair)
        assert found["change"] == pytest.approx(np.ptp(np.interp(pair, [0, rho], [1, 0])), abs=1e-8)
        assert found["change"] <= found["limit"]
    assert found["training_error"] <= found["ramp_loss"] <= found["margin_error"]
    assert found["margin_error"] == readouts("margin", rho=rho)["margin_error"]


def test_a_loss_that_jumps_breaks_the_limit():
    found = readouts("ramp", pair=[-0.05, 0.05], jumps=True)
    assert (found["change"], found["limit"]) == (1, 0.4)


@pytest.mark.parametrize("seed", range(3))
def test_the_switch_alone_breaks_the_bound_that_the_ramp_keeps(seed):
    found = readouts("ramp", jumps=True, seed=seed)
    assert found["false_bound"] + 0.1 < found["true_risk"] < found["ramp_bound"]
    assert found["change"] > found["limit"]


def test_the_memorising_rule_has_unit_length_and_only_guesses_on_new_points():
    sample = margins.BallSample.draw(np.random.default_rng(0), 2000, 1000)
    signed = sample.labels[:, None] * sample.noise * 0.7 / np.sqrt(999)
    weights = np.linalg.lstsq(signed[:2000], sample.memorised_margins())[0]
    assert np.linalg.norm(weights) == pytest.approx(1, abs=1e-3)
    assert (signed[2000:] @ weights <= 0).mean() == pytest.approx(0.5, abs=0.035)


def test_contraction_holds_for_the_ramp_over_every_choice_of_signs():
    rng = np.random.default_rng(1)
    signs = np.array(list(itertools.product([-1, 1], repeat=6)))
    for _ in range(20):
        scores, rho = rng.normal(0, 0.2, (6, 9)), rng.uniform(0.05, 0.5)
        of_losses = (signs @ margins.ramp_loss(scores, rho)).max(axis=1).mean()
        assert of_losses <= (signs @ scores).max(axis=1).mean() / rho


def test_the_penalised_error_is_drawn_beside_the_peak_that_it_removes():
    plain, ridge = (outcome_of("dimension", view="descent", ridge=on) for on in (False, True))
    peaked = layer_of(plain, "median error").y
    assert layer_of(ridge, "no penalty").y == pytest.approx(peaked)
    assert layer_of(ridge, "median error").y.max() < peaked.max() / 2
