import numpy as np
import pytest
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import Ridge
from sklearn.neighbors import KNeighborsRegressor

from lab_support import layer_of, outcome_of, readouts_of
from slt_core.labs.regression.lab import RegressionLab
from slt_core.theory.regression import smoothers
from slt_core.theory.regression.oracle import oracle_curve, ridge_curve
from slt_core.theory.regression.target import PLACES

X, Y, AT = np.random.default_rng(0).random((3, 40))
every_estimator = pytest.mark.parametrize(
    "estimator", RegressionLab().controls()["estimator"].options
)


def test_the_estimators_against_others():
    def legendre(x):
        return np.polynomial.legendre.legvander(2 * x - 1, 5)[:, 1:]

    ridge = Ridge(alpha=0.4).fit(legendre(X), Y).predict(legendre(AT))
    near, kernel = (
        model.fit(X[:, None], Y).predict(AT[:, None])
        for model in (KNeighborsRegressor(4), KernelRidge(0.4, kernel="rbf", gamma=50))
    )
    bins = [Y[np.floor(7 * X) == np.floor(7 * x)] for x in AT]
    assert smoothers.polynomial(X, Y, AT, 5, 0) == pytest.approx(
        np.polyval(np.polyfit(X, Y, 5), AT)
    )
    assert smoothers.polynomial(X, Y, AT, 5, 0.01) == pytest.approx(ridge)
    assert smoothers.neighbours(X, Y, AT, 4) == pytest.approx(near)
    assert smoothers.neighbours(X, Y, AT, 99) == pytest.approx(Y.mean())
    assert smoothers.kernel_ridge(X, Y, AT, 0.1, 0.01)[0] == pytest.approx(kernel)
    assert smoothers.regressogram(X, Y, AT, 7) == pytest.approx(
        [b.sum() / (len(b) + 1) for b in bins]
    )


def test_the_reference_values():
    assert smoothers.regressogram_bound(1, 0.5, 0.3, 8, 500) == pytest.approx(0.0406711576846)
    assert smoothers.krr_oracle(1, 0.1, 2000, 0.05) == pytest.approx(18.577092289)


@every_estimator
@pytest.mark.parametrize(
    "points", [RegressionLab().points, [(0.3, 0.5)], [(0.3, 0.5), (0.3, -1)] * 3]
)
def test_a_fit_is_its_weighted_sum(estimator, points):
    found = readouts_of("regression", view="points", estimator=estimator, points=points)
    assert found["value"] == pytest.approx(found["weighted_sum"], abs=1e-9)
    assert 0 < found["freedom"] <= len(points) + 1e-9


@every_estimator
def test_bias_and_variance_add_up(estimator):
    found = readouts_of("regression", estimator=estimator)
    assert found["bias"] + found["variance"] == pytest.approx(found["error"])


def test_bins_trade_bias_for_variance_under_the_bound():
    outcome = outcome_of("regression", estimator="regressogram", n=300)
    bias, variance, error, bound = (
        layer_of(outcome, name).y for name in ("bias²", "variance", "sum", "bound")
    )
    assert bias[0] > bias[6] and variance[0] < variance[6] < variance[-1]
    assert 0 < error.argmin() < len(error) - 1
    assert (error <= bound).all()


def test_the_regressogram_has_its_rate():
    outcome = outcome_of("regression", view="rate")
    assert outcome.readouts["slope"] == pytest.approx(-2 / 3, abs=0.05)
    assert (layer_of(outcome, "measured").y <= layer_of(outcome, "bound").y).all()


def test_the_steps_on_show_divide_by_the_count_plus_one_and_have_the_error_on_show():
    outcome, target = outcome_of("regression", view="rate", size=64), RegressionLab().target
    x, y = target.draw(np.random.default_rng(0), 64)
    steps = np.histogram(x, 12, (0, 1), weights=y)[0] / (np.histogram(x, 12, (0, 1))[0] + 1)
    assert layer_of(outcome, "fit").y[::2] == pytest.approx(steps)
    error = ((steps.repeat(len(PLACES) // 12) - target.at(PLACES)) ** 2).mean()
    assert outcome.readouts["fit_error"] == pytest.approx(error, rel=0.01)
    more = readouts_of("regression", view="rate", size=4096)
    assert more["fit_error"] < error / 8 and more["fit_bound"] < outcome.readouts["fit_bound"] / 8


@pytest.mark.parametrize("lam", [1e-4, 1.0])
def test_the_oracle_inequality(lam):
    found = readouts_of("regression", view="oracle", lam=lam)
    assert 0 <= found["least_excess"] <= found["excess"] <= found["krr_oracle"]
    assert found["norm"] <= found["norm_bound"]
    assert 0 <= found["shortfall"] <= found["gaps"]


@pytest.mark.parametrize(("exponent", "slope"), [(0.0, 0.0), (0.1, -0.2), (0.7, -0.3)])
def test_a_wrong_exponent_gives_a_slower_rate(exponent, slope):
    found = readouts_of("regression", view="rate", exponent=exponent, factor=2.0)
    assert found["promised_slope"] == pytest.approx(slope)
    assert found["slope"] == pytest.approx(slope, abs=0.13)
    assert found["error"] <= found["regressogram"]


def test_the_oracle_and_the_costs_against_scikit_learn_and_fresh_points():
    target, rng = RegressionLab().target, np.random.default_rng(0)
    x, y = target.draw(rng, 20_000)
    model = KernelRidge(0.02 * len(PLACES), kernel="rbf", gamma=50)
    model.fit(PLACES[:, None], target.at(PLACES))
    best = oracle_curve(target, x[:30], 0.1, 0.02)
    assert best.at_sample == pytest.approx(model.predict(x[:30, None]))
    assert best.penalty == pytest.approx(0.02 * model.dual_coef_ @ model.predict(PLACES[:, None]))
    risk = ((np.interp(x, PLACES, best.values) - y) ** 2).mean()
    assert best.cost(target) == pytest.approx(risk + best.penalty, rel=0.02)
    fit = ridge_curve(x[:30], y[:30], 0.1, 0.02)
    assert fit.training_cost(y[:30]) < best.training_cost(y[:30])
    assert fit.cost(target) > best.cost(target)


def test_the_penalty_must_shrink_but_not_too_fast():
    fixed, slow, fast = (
        readouts_of("regression", view="oracle", decay=decay, size=256) for decay in (0, 0.4, 2)
    )
    assert slow["price"] + slow["excess"] < fixed["price"]  # the fit beats the fixed oracle
    assert fast["price"] < slow["price"] and fast["excess"] > 1.5 * slow["excess"]


def test_the_bound_on_show_is_for_the_sample_on_show():
    found = readouts_of("regression", view="oracle", size=64, decay=0.3)
    assert found["gaps_bound"] / found["krr_oracle"] == pytest.approx((256 / 64) ** (0.5 - 0.3))
    assert found["shortfall"] <= found["gaps"] <= found["gaps_bound"]
    assert found["lead"] + found["shortfall"] == pytest.approx(found["gaps"])
