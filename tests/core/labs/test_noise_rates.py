import numpy as np
import pytest

from lab_support import layer_of, outcome_of, readouts_of
from slt_core.generators.tsybakov import Tsybakov
from slt_core.theory import cuts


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
    found, u = readouts_of("noise_rates", view="finite"), np.log(2001 / 0.05) / 4096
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
