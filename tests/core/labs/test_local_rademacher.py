import numpy as np
import pytest
from scipy.optimize import minimize

from lab_support import layer_of, outcome_of, readouts_of
from slt_core.generators.moons import Moons
from slt_core.theory import localisation as local
from slt_core.theory.localisation import LINES, LocalLines

POINTS = Moons().sample(30, 0)
WRONG = (LINES[:, :2] @ POINTS.xy.T + LINES[:, 2:] > 0) != POINTS.labels


def test_the_lines_errors_against_counting():
    found = local.line_risks(POINTS.xy, np.eye(2)[:, POINTS.labels] / 30)
    assert found == pytest.approx(WRONG.mean(axis=1))


@pytest.mark.parametrize("r", [0.01, 0.2, 0.5, 1.0])
def test_the_local_averages_against_their_definition(r):
    lines = LocalLines.on(POINTS, np.random.default_rng(1), 50)
    sums = WRONG @ np.random.default_rng(1).choice([-1.0, 1.0], (30, 50)) / 30
    errors = WRONG.mean(axis=1)
    shrunk = np.sqrt(r / np.maximum(errors, r))[:, None] * sums
    assert lines.star(r) == pytest.approx(shrunk.max(axis=0, initial=0).mean())
    assert lines.plain(r) == pytest.approx(sums[errors <= r].max(axis=0, initial=0).mean())


@pytest.mark.parametrize("data", ["separable", "moons", "coin_flip"])
def test_the_star_hull_is_sub_root_with_a_small_fixed_point(data):
    outcome = outcome_of("local_rademacher", data=data)
    psi, fixed = layer_of(outcome, "star hull"), outcome.readouts["fixed_point"]
    assert np.diff(psi.y).min() >= -1e-12
    assert np.diff(psi.y / np.sqrt(psi.x)).max() <= 1e-12
    assert (layer_of(outcome, "class").y <= psi.y + 1e-12).all()
    assert readouts_of("local_rademacher", data=data, r=fixed)["local"] == pytest.approx(fixed)
    assert fixed < min(outcome.readouts["fixed_point_bound"], outcome.readouts["global"])


def test_the_fixed_point_falls_twice_as_fast():
    rates = outcome_of("local_rademacher").charts[2].layers[:2]
    slopes = [np.polyfit(np.log(each.x), np.log(each.y), 1)[0] for each in rates]
    assert slopes == pytest.approx([-0.5, -1], abs=0.15)


def test_relative_deviations_hold():
    found = readouts_of("local_rademacher", view="normalised")
    assert found["misses"] <= 0.05
    assert found["local_gap"] <= found["gap"] <= found["normalised"] <= found["bound"]


@pytest.mark.parametrize("sigma", [0.05, 1.0])
def test_the_eigenvalues_bound_the_measured_average(sigma):
    outcome = outcome_of("local_rademacher", view="kernel", sigma=sigma)
    found, psi, measured = outcome.readouts, layer_of(outcome, "ψ"), layer_of(outcome, "measured")
    assert (measured.y <= np.interp(measured.x, psi.x, psi.y)).all()
    assert found["psi"] / 2 <= found["local"] <= found["psi"]
    assert found["fixed_point"] <= found["fixed_point_bound"] + 1e-9


@pytest.mark.parametrize("sigma", [0.02, 0.2, 1.0, 5.0])
@pytest.mark.parametrize("n", [10, 150])
def test_nothing_local_is_shown_above_the_global_bound(sigma, n):
    outcome = outcome_of("local_rademacher", view="kernel", sigma=sigma, n=n)
    shown = [number.value for number in outcome.numbers if number.label]
    assert max(shown) == pytest.approx(outcome.readouts["global_psi"])
    assert outcome.readouts["global_psi"] == pytest.approx((2 / n) ** 0.5)
    assert outcome.readouts["global"] == pytest.approx(n**-0.5)
    whole, fixed = outcome.charts[2].layers[:2]
    assert (fixed.y <= whole.y + 1e-9).all()


def test_the_kernel_forms_against_a_reference_and_a_solver():
    values = np.array([0.5, 0.25, 0.125, 0.0625, 0.03125, 0.01, 0.001])
    assert local.kernel_fixed_point(values, 200) == pytest.approx(0.0486792607994)
    z = np.random.default_rng(0).normal(size=7)
    inside = {"type": "ineq", "fun": lambda a: [1 - a @ a, 0.05 - values @ a**2]}
    best = minimize(lambda a: -a @ (z * np.sqrt(values / 7)), 0.01 * z, constraints=inside)
    found = local.kernel_local_average(values, z[None], np.array([0.05]))
    assert found[0] == pytest.approx(-best.fun, rel=3e-3)
