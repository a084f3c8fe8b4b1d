import itertools

import numpy as np
import pytest
from scipy import stats

from lab_support import layer_of, outcome_of, readouts_of
from slt_core.generators.tsybakov import Tsybakov
from slt_core.labs import LABS
from slt_core.labs.draws import draw_stream
from slt_core.theory import cuts
from slt_core.theory.concentration import largest_gap


def test_the_knob_for_the_slope_stays_on_its_curve_beside_an_outlier():
    outcome = outcome_of("concentration", view="sub_gaussian", outlier=True)
    curve, chart = layer_of(outcome, "ψ"), outcome.charts[1]
    knob = chart.layers[-1]
    assert knob.y == pytest.approx(np.interp(knob.x, curve.x, curve.y))
    assert 8 < knob.y[0] < chart.y.limits[1]


def test_the_tails_are_the_reference_values():
    found = readouts_of("concentration", n=100, p=0.9, t=0.08)
    expected = [0.0100072792621, 0.0525103347264, 0.0568781277877, 0.0643861234894, 0.278037300453]
    names = "exact", "chernoff", "bennett", "bernstein", "hoeffding"
    assert [found[f"tail_{name}"] for name in names] == pytest.approx(expected)


@pytest.mark.parametrize(("n", "p"), [(20, 0.5), (100, 0.9), (500, 0.02)])
def test_every_bound_lies_above_the_exact_tail(n, p):
    outcome = outcome_of("concentration", n=n, p=p)
    chernoff, exact = layer_of(outcome, "Chernoff"), layer_of(outcome, "Exact")
    assert (stats.binom.cdf(n * (p - chernoff.x), n, p) <= chernoff.y * (1 + 1e-9)).all()
    assert exact.y[1::2] == pytest.approx(stats.binom.cdf(np.round(n * (p - exact.x[1::2])), n, p))
    other = outcome_of("concentration", n=n, p=p, bounds="bernstein")
    for shown, name in ((other, "Bennett"), (other, "Bernstein"), (outcome, "Hoeffding")):
        assert (chernoff.y <= layer_of(shown, name).y * (1 + 1e-9)).all()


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
    for method, name in (("clopper_pearson", "Clopper–Pearson"), ("hoeffding", "Hoeffding")):
        outcome = outcome_of("concentration", view="intervals", n=100, method=method)
        assert layer_of(outcome, name).y.min() >= 0.95
    found = readouts_of("concentration", view="intervals", n=100, p=0.01, draws=1000)
    assert found["coverage_normal"] == pytest.approx(1 - 0.99**100)
    assert found["coverage_drawn"] == pytest.approx(1 - 0.99**100, abs=0.045)
    assert 22 < found["misses"] < 52


@pytest.mark.parametrize("method", ["normal", "clopper_pearson"])
def test_a_segment_crosses_the_true_risk_exactly_when_it_is_keyed_as_covering_it(method):
    outcome = outcome_of("concentration", view="intervals", p=0.2, method=method)
    for name, covers in (("covers p", True), ("misses", False)):
        starts, ends, _ = layer_of(outcome, name).x.reshape(-1, 3).T
        assert len(starts) and (((starts <= 0.2) & (ends >= 0.2)) == covers).all()


@pytest.mark.parametrize(("n", "copied"), [(20, False), (20, True), (25, True)])
def test_the_tests_that_are_run_follow_the_law_that_is_drawn(n, copied):
    outcome = outcome_of("concentration", n=n, copied=copied, draws=2000)
    found, expected = outcome.readouts, layer_of(outcome, "expected counts in 2,000 draws").tops
    assert found["tail_drawn"] == pytest.approx(found["tail_exact"], abs=0.03)
    assert layer_of(outcome, "tail").tops.sum() == pytest.approx(2000 * found["tail_exact"])
    assert (abs(layer_of(outcome, "your tests").tops[::2] - expected) < 4 * expected**0.5 + 2).all()
    assert (found["tail_exact"] > found["tail_hoeffding"]) == copied


@pytest.mark.parametrize(("n", "p", "t"), [(20, 0.3, 0.2), (200, 0.6, 0.07)])
def test_chernoffs_method_against_a_sum_over_the_binomial_law(n, p, t):
    def found_at(slope):
        return readouts_of("concentration", view="chernoff", n=n, p=p, t=t, slope=slope)

    counts = np.arange(n + 1)
    for slope in (0, 0.3, 1.1):
        found = found_at(slope)
        mean = stats.binom.pmf(counts, n, p) @ np.exp(slope * (n * (p - t) - counts))
        assert found["bound"] == pytest.approx(mean)
        assert (
            found["tail_exact"] < found["best_bound"] < mean <= found["sub_gaussian_bound"] + 1e-9
        )
    assert found_at(found["best_slope"])["bound"] == pytest.approx(found["best_bound"])
    assert found_at(4 * t)["sub_gaussian_bound"] == pytest.approx(np.exp(-2 * n * t**2))


def test_the_knob_of_the_exponential_sets_the_slope_that_passes_through_it():
    lab = LABS["concentration"](view="chernoff")
    assert lab.moved("bend", 0, 3, np.exp(-1.5)) == {"slope": 1.5}


def test_every_law_between_0_and_1_is_sub_gaussian_and_an_outlier_is_not():
    values = np.arange(5) / 4
    for chances in np.random.default_rng(0).dirichlet(np.full(5, 0.3), 20):
        found = readouts_of("concentration", view="sub_gaussian", n=3, chances=tuple(chances))
        means = sum(np.ix_(values, values, values)) / 3
        joint = np.einsum("i,j,k", chances, chances, chances)
        exact = joint[means >= values @ chances + 0.2].sum()
        assert found["tail_exact"] == pytest.approx(exact, abs=1e-10)
        assert found["variance"] - 1e-4 <= found["variance_proxy"] <= 0.25
    coin = readouts_of("concentration", view="sub_gaussian", chances=(1, 0, 0, 0, 1))
    assert coin["variance_proxy"] == pytest.approx(0.25, abs=1e-4)
    broken = readouts_of("concentration", view="sub_gaussian", outlier=True)
    assert broken["variance_proxy"] > 1 and broken["tail_exact"] > broken["tail_hoeffding"]


def test_a_dragged_bar_takes_its_chance_from_the_others():
    lab = LABS["concentration"](chances=(1, 0, 0, 0, 0))
    assert lab.moved("chances", 4, 1, 0.5) == {"chances": (0.5, 0, 0, 0, 0.5)}
    assert lab.moved("chances", 0, 0, 0.2) == {"chances": (0.2,) * 5}


def test_mcdiarmid_holds_until_the_points_repeat():
    for t in (0.02, 0.1, 0.2):
        found = readouts_of("concentration", view="mcdiarmid", t=t, draws=500)
        assert found["tail_simulated"] < found["tail_mcdiarmid"]
    assert found["mean_drawn"] == pytest.approx(found["mean_gap"], abs=0.01)
    broken = readouts_of("concentration", view="mcdiarmid", repeated=True)
    assert broken["tail_simulated"] > broken["tail_mcdiarmid"]


def test_one_point_moves_the_largest_gap_by_up_to_one_in_n_and_only_in_its_own_draw():
    def shift(*change, **settings):
        return readouts_of("concentration", view="mcdiarmid", changed=change, **settings)["shift"]

    changes = list(itertools.product(range(0, 20, 3), (-0.9, 0.95), (-1, 1)))
    assert max(abs(shift(0, *change)) for change in changes) == pytest.approx(1 / 20)
    assert {shift(0, *change, draws=1) for change in changes[:4]} == {0}


def test_the_drawn_forecast_is_the_mean_of_the_gap_over_fresh_last_points():
    outcome = outcome_of("concentration", view="mcdiarmid", n=10)
    lab, noise = LABS["concentration"](view="mcdiarmid", n=10), largest_gap.NOISE
    x, labels = (
        each.repeat(40_000, 0) for each in largest_gap.drawn_samples([draw_stream(lab)], 10)
    )
    x[:, 0], labels[:, 0] = cuts.signed_points(noise, np.random.default_rng(0), len(x))
    simulated = largest_gap.largest_gaps(x, labels).mean()
    assert outcome.readouts["forecast"] == pytest.approx(simulated, abs=0.001)
    assert set(layer_of(outcome, "forecast").y) == {outcome.readouts["forecast"]}
    assert readouts_of("concentration", view="mcdiarmid", repeated=True)["forecast"] is None


def test_the_largest_gap_against_a_fine_grid():
    noise, thetas = Tsybakov(h=0.6, alpha=0.6), np.linspace(-1, 1, 20001)
    samples = cuts.Samples.draw(noise, np.random.default_rng(0), 5, 12)
    errors = ((samples.x[..., None] > thetas) != (samples.signs[..., None] > 0)).mean(axis=1)
    gaps = (cuts.true_risk(noise, thetas) - errors).max(axis=1)
    assert samples.largest_gaps(noise) == pytest.approx(gaps, abs=1e-4)


def test_spreading_keeps_the_mean_and_raises_psi():
    lab, values = LABS["concentration"](view="sub_gaussian"), np.linspace(0, 1, 5)
    for _ in range(3):
        spread = lab.updated(**lab.actions()["spread"].changes)
        assert values @ spread.chances == pytest.approx(values @ lab.chances)
        before, after = (
            layer_of(outcome_of("concentration", view=lab.view, chances=each.chances), "ψ").y
            for each in (lab, spread)
        )
        assert (after > before).all()
        lab = spread
    assert not any(lab.chances[1:-1])


@pytest.mark.parametrize("size", [1, 50, 5000])
def test_the_poisson_knob_keeps_the_expected_errors(size):
    changes = LABS["concentration"](view="limits").moved("rarer", 0, size, 0)
    assert changes["n"] * changes["p"] == pytest.approx(6)
    curve = layer_of(outcome_of("concentration", view="limits"), "Poisson, np fixed")
    k = np.arange(60)
    misfit = abs(stats.binom.cdf(k, 2000, 0.003) - stats.poisson.cdf(k, 6)).max()
    assert curve.y[-1] == pytest.approx(misfit)


def test_each_knob_reaches_its_limit_whichever_was_dragged_before():
    lab = LABS["concentration"](view="limits")
    for key, law in (("rarer", "poisson"), ("larger", "normal"), ("rarer", "poisson")):
        lab = lab.updated(**lab.moved(key, 0, 2000, 0))
        outcome = outcome_of("concentration", view="limits", n=lab.n, p=lab.p)
        assert outcome.readouts[f"{law}_distance"] < 0.002 and law in outcome.reading.lower()
        assert sorted(chart.layers[-1].x[0] for chart in outcome.charts[1:]) == [20, 2000]


def test_the_reading_names_a_deviation_at_which_repeated_points_break_the_bound():
    reading = outcome_of("concentration", view="mcdiarmid", repeated=True, t=0.148).reading
    t = float(reading.split("Set t to ")[1].split()[0])
    found = readouts_of("concentration", view="mcdiarmid", repeated=True, t=t)
    assert found["tail_simulated"] > found["tail_mcdiarmid"]


def test_the_thin_bars_add_up_to_the_exponential_of_psi():
    outcome = outcome_of("concentration", view="sub_gaussian", terms=True)
    total = layer_of(outcome, "chance × exp(λ(X − μ))").tops.sum()
    assert np.log(total) == pytest.approx(outcome.readouts["psi"])
