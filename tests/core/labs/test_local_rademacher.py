import numpy as np
import pytest
from scipy.optimize import minimize

from lab_support import layer_of, outcome_of, readouts_of
from slt_core.generators.moons import Moons
from slt_core.generators.separable import Separable
from slt_core.kernels import Gaussian
from slt_core.labs import LABS
from slt_core.labs.drawing import UNIT_BOX, bump_sum
from slt_core.theory.local_rademacher import kernel_ball
from slt_core.theory.local_rademacher.lines import (
    LINES,
    LocalLines,
    line_risks,
    sample_gaps,
    true_risks,
)
from slt_core.theory.local_rademacher.peeling import Shells

POINTS = Moons().sample(30, 0)
WRONG = (LINES[:, :2] @ POINTS.xy.T + LINES[:, 2:] > 0) != POINTS.labels


def test_the_lines_errors_against_counting():
    found = line_risks(POINTS.xy, np.eye(2)[:, POINTS.labels] / 30)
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
    psi, fixed = layer_of(outcome, "ψ(r)"), outcome.readouts["fixed_point"]
    assert np.diff(psi.y).min() >= -1e-12
    assert np.diff(psi.y / np.sqrt(psi.x)).max() <= 1e-12
    assert readouts_of("local_rademacher", data=data, r=fixed)["local"] == pytest.approx(fixed)
    assert fixed < min(outcome.readouts["fixed_point_bound"], outcome.readouts["global"])


def test_the_fixed_point_falls_twice_as_fast():
    rates = outcome_of("local_rademacher").charts[2].layers[:2]
    slopes = [np.polyfit(np.log(each.x), np.log(each.y), 1)[0] for each in rates]
    assert slopes == pytest.approx([-0.5, -1], abs=0.15)


@pytest.mark.parametrize("start", [0.001, 1.0])
def test_pressing_go_leads_to_the_fixed_point_from_either_side(start):
    lab, errors = LABS["local_rademacher"](r=start), []
    for _ in range(8):
        found = readouts_of("local_rademacher", r=start, steps=lab.steps)
        errors.append(abs(np.log(found["radius"] / found["fixed_point"])))
        lab = lab.updated(**lab.pressed("step", 0))
    assert (np.array(errors[1:]) <= np.array(errors[:-1]) / 2 + 1e-6).all()
    assert errors[0] > 3 and errors[-1] < 0.03


def test_the_risk_of_a_line_without_errors_is_of_the_order_of_the_fixed_point():
    risks, worst = true_risks(Separable()), []
    for seed in range(30):
        points = Separable().sample(150, seed)
        wrong = (LINES[:, :2] @ points.xy.T + LINES[:, 2:] > 0) != points.labels
        worst.append(risks[~wrong.any(axis=1)].max(initial=0))
    found = readouts_of("local_rademacher")
    assert 0 < np.mean(worst) < found["fixed_point"] < found["global"] / 3


def test_the_best_agreement_on_show_has_the_local_average_as_its_mean():
    found = [readouts_of("local_rademacher", move="measure", seed=0, draws=k) for k in range(80)]
    best = np.array([each["best"] for each in found])
    assert best.mean() == pytest.approx(found[0]["local"], abs=4 * best.std() / 80**0.5)
    outcome = outcome_of("local_rademacher", move="measure", r=0.02)
    assert layer_of(outcome, "best").y == pytest.approx(outcome.readouts["best"])


def test_copied_points_break_the_relative_bound():
    assert readouts_of("local_rademacher", view="normalised", copies=True)["misses"] > 0.5


def test_the_shells_share_out_the_rules_by_risk():
    shells = Shells.of(np.array([0.9, 0.5, 0.3, 0.01, 0.0]), 4)
    assert [each.tolist() for each in shells.members] == [[0], [1, 2], [3, 4]]
    assert shells.edges.tolist() == [[0.5, 1], [0.25, 0.5], [0, 0.125]]
    assert shells.variances == pytest.approx([0.09, 0.25, 0.0099])


def test_talagrands_bound_against_samples_counted_by_hand():
    found, risks = readouts_of("local_rademacher", view="peeling"), true_risks(Separable())
    good, largest = risks <= 1 / 16, []
    for seed in range(100, 400):
        points = Separable().sample(150, seed)
        wrong = (LINES[good, :2] @ points.xy.T + LINES[good, 2:] > 0) != points.labels
        largest.append((risks[good] - wrong.mean(axis=1)).max())
    mean, t = np.mean(largest), np.log(5 / 0.05)
    expected = mean + np.sqrt(2 * t * (found["shell_variance"] + 2 * mean) / 150) + t / 450
    assert found["shell_mean"] == pytest.approx(mean, abs=0.003)
    assert found["shell_bound"] == pytest.approx(expected, rel=0.05)
    assert max(largest) < found["shell_bound"] < found["mcdiarmid"] < found["unpeeled"]


def test_the_shells_bounds_hold_together_and_fail_without_the_variance_term():
    held, broken = (
        readouts_of("local_rademacher", view="peeling", draws=100, no_variance=switch)["misses"]
        for switch in (False, True)
    )
    assert held <= 0.05 and broken > 0.4


@pytest.mark.parametrize("r", [0.01, 0.15, 1.0])
def test_the_shaded_part_lies_in_both_the_class_and_the_ball(r):
    outcome = outcome_of("local_rademacher", view="kernel", r=r)
    both, around = layer_of(outcome, "F in the ball"), layer_of(outcome, "class F")
    assert ((both.x / around.x.max()) ** 2 + (both.y / around.y.max()) ** 2).max() <= 1 + 1e-9
    assert (both.x**2 + both.y**2).max() <= r + 1e-12


def test_relative_deviations_hold():
    found = readouts_of("local_rademacher", view="normalised")
    assert found["misses"] <= 0.05
    assert found["local_gap"] <= found["gap"] <= found["normalised"] <= found["bound"]


@pytest.mark.parametrize("sigma", [0.05, 1.0])
def test_the_eigenvalues_bound_the_measured_average(sigma):
    for r in (0.001, 0.01, 0.15, 1):
        found = readouts_of("local_rademacher", view="kernel", sigma=sigma, r=r)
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
    assert outcome.readouts["psi"] <= outcome.readouts["global_psi"] + 1e-12


def test_the_kernel_forms_against_a_reference_and_a_solver():
    values = np.array([0.5, 0.25, 0.125, 0.0625, 0.03125, 0.01, 0.001])
    assert kernel_ball.kernel_fixed_point(values, 200) == pytest.approx(0.0486792607994)
    z = np.random.default_rng(0).normal(size=7)
    inside = {"type": "ineq", "fun": lambda a: [1 - a @ a, 0.05 - values @ a**2]}
    best = minimize(lambda a: -a @ (z * np.sqrt(values / 7)), 0.01 * z, constraints=inside)
    found = kernel_ball.kernel_local_average(values, z[None], np.array([0.05]))
    assert found[0] == pytest.approx(-best.fun, rel=3e-3)


def test_the_function_drawn_for_an_axis_is_its_eigenvector_on_the_points():
    nodes = UNIT_BOX.grid(20)[0]
    columns, rows = np.random.default_rng(0).integers(20, size=(2, 12))
    xy = np.column_stack([nodes[columns], nodes[rows]])
    gram = Gaussian(sigma=0.5).matrix(xy, xy)
    ball = kernel_ball.KernelBall.of(gram, np.random.default_rng(0), 1)
    drawn = bump_sum(xy, ball.axes[:, 3], 0.5, 20)[rows, columns]
    assert drawn == pytest.approx(12 * ball.eigenvalues[3] * ball.axes[:, 3], abs=1e-5)


def test_the_knob_hangs_clear_of_the_ball_and_sets_its_size():
    picture = outcome_of("local_rademacher", view="kernel", r=0.002).charts[0]
    knob = next(layer for layer in picture.layers if getattr(layer, "key", "") == "rim")
    assert knob.y[0] < -(0.002**0.5) - 0.1
    moved = LABS["local_rademacher"](view="kernel").moved("rim", 0, 0, knob.y[0])
    assert moved["r"] == pytest.approx(0.002)


def test_dragging_the_ball_starts_the_steps_afresh():
    assert LABS["local_rademacher"](steps=4).moved("r", 0, 0.5, 0) == {"r": 0.5, "steps": 0}


def test_peeling_is_not_praised_when_it_raises_the_bound():
    outcome = outcome_of("local_rademacher", view="peeling", shells=2)
    assert outcome.readouts["shell_bound"] > outcome.readouts["unpeeled"]
    assert "not helped" in outcome.reading


def test_the_reading_says_that_the_ball_helps_only_along_a_long_axis():
    along, across = (
        outcome_of("local_rademacher", view="kernel", r=0.16, heading=heading).reading
        for heading in (0, 90)
    )
    assert "to 0.40 (purple)" in along
    assert "with the ball or without" in across


@pytest.mark.parametrize(("n", "samples"), [(30, 1), (300, 7), (1100, 2)])
def test_the_gaps_of_many_samples_against_counting(n, samples):
    points = Moons().sample(n * samples, 4)
    wrong = (LINES[:, :2] @ points.xy.T + LINES[:, 2:] > 0) != points.labels
    errors = wrong.reshape(len(LINES), samples, n).mean(axis=2).T
    assert np.allclose(sample_gaps(Moons(), n, 4, samples), true_risks(Moons()) - errors)
