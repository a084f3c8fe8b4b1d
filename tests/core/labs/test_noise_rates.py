import numpy as np
import pytest

from lab_support import layer_of, outcome_of, readouts_of
from slt_core.generators.tsybakov import Tsybakov
from slt_core.labs import Context
from slt_core.labs.noise_rates.lab import NoiseRatesLab
from slt_core.scene import Scene
from slt_core.theory import cuts
from slt_core.theory.noise_rates import learning
from slt_core.theory.noise_rates.condition import LabelNoise


@pytest.mark.parametrize("alpha", [0.3, 0.7, 1.0])
def test_the_measured_slope(alpha):
    assert readouts_of("noise_rates", alpha=alpha)["slope"] == pytest.approx(
        -1 / (2 - alpha), abs=0.04
    )


def test_the_excess_risk_of_a_cut():
    found = readouts_of("noise_rates", view="variance", h=0.8, alpha=0.6, theta=0.25)
    assert found["excess_risk"] == pytest.approx(0.0238110157795)
    sample = Tsybakov(h=0.8, alpha=0.6).sample(200_000, 0)
    losses = [(sample.xy[:, 0] > theta) != sample.labels for theta in (0.25, 0)]
    assert found["variance"] == pytest.approx((losses[0] != losses[1]).mean(), abs=0.003)


@pytest.mark.parametrize("alpha", [0.2, 0.7, 1.0])
def test_the_variance_bound_holds_and_is_nearly_reached(alpha):
    outcome = outcome_of("noise_rates", view="variance", alpha=alpha)
    rules = layer_of(outcome, "other rules")
    assert 0.98 < (rules.y / (outcome.readouts["c"] * rules.x**alpha)).max() <= 1 + 1e-9


def test_the_fast_bound_holds_and_solves_its_inequality():
    found, u = readouts_of("noise_rates", view="finite", n=4096), np.log(2001 / 0.05) / 4096
    fast, c = found["fast_bound"], (0.8 * 0.7) ** -0.7
    assert found["quantile"] < fast < found["slow_bound"]
    assert found["misses"] <= 0.05
    assert fast == pytest.approx(np.sqrt(2 * c * fast**0.7 * u) + 4 * u / 3)


def test_errors_at_given_cuts():
    samples, thetas = (
        cuts.Samples.draw(Tsybakov(), np.random.default_rng(0), 4, 9),
        np.linspace(-1, 1, 7),
    )
    errors = ((samples.x[..., None] > thetas) != (samples.signs[..., None] > 0)).mean(axis=1)
    assert samples.errors_at(thetas) == pytest.approx(errors)


def test_without_the_bayes_rule_the_excess_risk_stops_falling():
    rates, found = (
        next(each for each in lab.run(Context(Scene())) if each.progress).readouts
        for lab in (NoiseRatesLab(view=view, no_bayes=True) for view in ("rates", "finite"))
    )
    assert rates["slope"] > -0.1
    assert found["misses"] == 1 and found["picked_excess"] > found["fast_bound"]


def test_coin_flips_in_the_middle_break_the_variance_bound():
    found = readouts_of("noise_rates", view="variance", coin_zone=True)
    assert found["variance"] == 0.2 and found["variance_bound"] == 0


@pytest.mark.parametrize("coin_zone", [False, True])
def test_the_shaded_area_is_the_excess_risk(coin_zone):
    outcome = outcome_of("noise_rates", view="variance", theta=0.9, coin_zone=coin_zone)
    shape = layer_of(outcome, "area: Δ")
    area = abs(shape.x @ np.roll(shape.y, 1) - shape.y @ np.roll(shape.x, 1)) / 2
    assert area == pytest.approx(outcome.readouts["excess_risk"], abs=0.002)


def test_no_cut_falls_below_its_floor():
    noise, thetas = Tsybakov(h=0.8, alpha=0.7), np.linspace(-1, 1, 201)
    floor = cuts.excess_risk(noise, thetas) - learning.allowance(noise, thetas, 500, 0.05)
    errors = cuts.Samples.draw(noise, np.random.default_rng(0), 300, 500).errors_at(thetas)
    assert floor.max() > 0 and (errors - errors[:, [100]] < floor).any(axis=1).mean() <= 0.05


def test_the_best_cut_above_a_limit_against_a_fine_grid():
    samples = cuts.Samples.draw(Tsybakov(), np.random.default_rng(0), 20, 9)
    picked = samples.best_cuts(0.3)
    least = samples.errors_at(np.linspace(0.3, 1, 7001)).min(axis=1)
    assert picked.min() >= 0.3 and samples.errors_at(picked).diagonal() == pytest.approx(least)


@pytest.mark.parametrize("theta", [-0.4, 0.05, 1.0])
def test_the_law_of_extra_errors_against_real_samples(theta):
    noise = Tsybakov(h=0.8, alpha=0.7)
    samples = cuts.Samples.draw(noise, np.random.default_rng(0), 5000, 20)
    extra = np.diff(20 * samples.errors_at(np.array([0, theta]))).round().astype(int).ravel()
    shares = np.bincount(extra + 20, minlength=41) / 5000
    assert LabelNoise(noise).extra_errors(theta, 20) == pytest.approx(shares, abs=0.02)


def test_the_cuts_that_erm_might_pick_end_at_the_fast_bound():
    found = outcome_of("noise_rates", view="finite")
    edge = layer_of(found, "ERM might pick").x.max()
    inside, outside = cuts.excess_risk(NoiseRatesLab().noise, np.array([edge, edge + 0.005]))
    assert inside <= found.readouts["fast_bound"] < outside


def test_no_cut_that_is_left_out_is_marked_as_one_that_erm_might_pick():
    picture = outcome_of("noise_rates", view="finite", no_bayes=True).charts[0]
    assert {"left out", "ERM might pick"} & {each.name for each in picture.layers} == {"left out"}
