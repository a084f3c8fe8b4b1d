import numpy as np
import pytest
from scipy import stats

from lab_support import layer_of, outcome_of, readouts_of
from slt_core.generators.tsybakov import Tsybakov
from slt_core.theory import cuts


def test_the_tails_are_the_reference_values():
    found = readouts_of("concentration", n=100, p=0.9, t=0.08)
    expected = [0.0100072792621, 0.0525103347264, 0.0568781277877, 0.0643861234894, 0.278037300453]
    assert list(found.values()) == pytest.approx(expected)


@pytest.mark.parametrize(("n", "p"), [(20, 0.5), (100, 0.9), (500, 0.02)])
def test_every_bound_lies_above_the_exact_tail(n, p):
    outcome = outcome_of("concentration", n=n, p=p)
    chernoff, exact = layer_of(outcome, "Chernoff"), layer_of(outcome, "Exact")
    assert (stats.binom.cdf(n * (p - chernoff.x), n, p) <= chernoff.y * (1 + 1e-9)).all()
    assert exact.y[1::2] == pytest.approx(stats.binom.cdf(np.round(n * (p - exact.x[1::2])), n, p))
    for name in ("Bennett", "Bernstein", "Hoeffding"):
        assert (chernoff.y <= layer_of(outcome, name).y * (1 + 1e-9)).all()


@pytest.mark.parametrize("p", [0.005, 0.4])
def test_the_distances_to_the_two_limits(p):
    found, k = readouts_of("concentration", view="limits", n=200, p=p), np.arange(201)
    exact = stats.binom.cdf(k, 200, p)
    normal = stats.norm.cdf(k + 0.5, 200 * p, np.sqrt(200 * p * (1 - p)))
    assert found["normal_distance"] == pytest.approx(abs(exact - normal).max())
    assert found["poisson_distance"] == pytest.approx(
        abs(exact - stats.poisson.cdf(k, 200 * p)).max()
    )


def test_clopper_pearson_covers_where_the_normal_limit_collapses():
    outcome = outcome_of("concentration", view="intervals", p=0.01)
    assert layer_of(outcome, "Clopper–Pearson").y.min() >= 0.95
    assert layer_of(outcome, "Hoeffding").y.min() >= 0.95
    assert outcome.readouts["coverage_normal"] == pytest.approx(1 - 0.99**100)
    assert 22 < outcome.readouts["misses"] < 52


@pytest.mark.parametrize("method", ["normal", "clopper_pearson"])
def test_a_segment_crosses_the_true_risk_exactly_when_it_is_keyed_as_covering_it(method):
    outcome = outcome_of("concentration", view="intervals", method=method)
    for name, covers in (("covers p", True), ("misses", False)):
        starts, ends, _ = layer_of(outcome, name).x.reshape(-1, 3).T
        assert len(starts) and (((starts <= 0.2) & (ends >= 0.2)) == covers).all()


def test_mcdiarmid_holds():
    outcome = outcome_of("concentration", view="mcdiarmid")
    assert (layer_of(outcome, "simulated").y <= layer_of(outcome, "McDiarmid").y).all()


def test_the_largest_gap_against_a_fine_grid():
    noise, thetas = Tsybakov(h=0.6, alpha=0.6), np.linspace(-1, 1, 20001)
    samples = cuts.Samples.draw(noise, np.random.default_rng(0), 5, 12)
    errors = ((samples.x[..., None] > thetas) != (samples.signs[..., None] > 0)).mean(axis=1)
    gaps = (cuts.true_risk(noise, thetas) - errors).max(axis=1)
    assert samples.largest_gaps(noise) == pytest.approx(gaps, abs=1e-4)
