import itertools

import numpy as np
import pytest
from scipy.stats import entropy

from lab_support import layer_of, outcome_of, readouts_of
from slt_core.figure import Handles
from slt_core.generators.moons import Moons
from slt_core.labs.pac_bayes.lab import PacBayesLab
from slt_core.theory import cuts
from slt_core.theory.pac_bayes import cells
from slt_core.theory.pac_bayes.windows import NOISE, CutWindow


@pytest.mark.parametrize("mu", [0.5, 6.0, 50.0])
def test_gibbs_against_lines_drawn_at_random(mu):
    found = readouts_of("pac_bayes", mu=mu, ends=((-0.5, 0.0), (0.5, 0.0)))
    rng = np.random.default_rng(0)
    for key, points, copies in (
        ("gibbs_error", Moons().sample(200, 0), 1000),
        ("gibbs_risk", Moons().sample(200_000, 1), 1),
    ):
        xy, labels = points.xy.repeat(copies, axis=0), points.labels.repeat(copies)
        weights = rng.normal([0, -mu, 0], size=(len(xy), 3))
        wrong = ((weights[:, :2] * xy).sum(axis=1) + weights[:, 2] > 0) != labels
        assert found[key] == pytest.approx(wrong.mean(), abs=0.004)
    price = np.sqrt((mu**2 / 2 + np.log(800 / 0.05)) / 399)
    assert found["pac_bayes_mcallester"] == pytest.approx(found["gibbs_error"] + price)


@pytest.mark.parametrize("data", ["moons", "coin_flip", "separable"])
def test_both_bounds_hold_for_every_concentration(data):
    outcome = outcome_of("pac_bayes", data=data)
    truth, tight, loose = (layer_of(outcome, n) for n in ("true risk G", "kl bound", "McAllester"))
    assert (truth.y <= tight.y[::3]).all()
    assert (tight.y <= loose.y).all()


def test_taking_hold_of_the_fitted_line_leaves_it_where_it_was():
    outcome = outcome_of("pac_bayes")
    held = next(layer for layer in outcome.charts[0].layers if isinstance(layer, Handles))
    found = readouts_of("pac_bayes", **PacBayesLab().moved(held.key, 1, held.x[1], held.y[1]))
    assert found == pytest.approx(outcome.readouts, rel=1e-3)


def test_the_bounds_cover_over_many_samples():
    found = readouts_of("pac_bayes", view="samples", model="lines", n=60, draws=20)
    assert found["failures"] <= 1
    assert found["misses"] <= 5
    assert found["gibbs_risk"] < found["pac_bayes_kl"] < found["pac_bayes_mcallester"]


@pytest.mark.parametrize("edges", [(-1, 1), (-0.4, 0.1), (0.3, 0.3), (-0.9, -0.5), (1, 1)])
def test_a_window_against_a_list_of_its_rules(edges):
    window, sample = (
        CutWindow.between(64, *edges),
        cuts.Samples.draw(NOISE, np.random.default_rng(0), 1, 30),
    )
    thetas = ((np.arange(64) + 0.5) / 32 - 1)[window.first : window.end]
    wrong = (sample.x > thetas[:, None]) != (sample.signs > 0)
    assert window.gibbs_error(sample.x[0], sample.errors()[0]) == pytest.approx(wrong.mean())
    assert window.gibbs_risk() == pytest.approx(cuts.true_risk(NOISE, thetas).mean())
    assert window.divergence == pytest.approx(entropy(np.arange(64) < len(thetas), np.ones(64)))


def test_a_spread_posterior_beats_the_union_bound_and_a_single_rule_does_not():
    actions = PacBayesLab(view="window").actions()
    prior, one = (
        readouts_of("pac_bayes", view="window", **actions[k].changes) for k in ("prior", "one")
    )
    narrow = readouts_of("pac_bayes", view="window", window=(-0.03, 0.03))
    assert prior["kl"] == 0 and one["kl"] == pytest.approx(32 * np.log(2))
    assert narrow["gibbs_risk"] < narrow["pac_bayes_mcallester"] < one["union_bound"]
    assert one["union_bound"] < min(one["pac_bayes_mcallester"], prior["pac_bayes_mcallester"])


def test_a_posterior_over_cells_against_a_list_of_its_rules():
    shares = np.array([[0.3, 0.0, 0.1, 0.1], [0.1, 0.0, 0.3, 0.1]])
    chances = cells.chances_of_plus(shares, np.array([0.8]))
    rules = np.array(list(itertools.product((False, True), repeat=4)))
    weights = np.where(rules, chances, 1 - chances).prod(axis=1)
    assert cells.divergences(chances) == pytest.approx(entropy(weights, np.ones(16)))
    errors = np.where(rules, *shares).sum(axis=1)
    assert cells.gibbs_errors(chances, shares) == pytest.approx(weights @ errors)


def test_a_tuned_posterior_is_valid_and_a_prior_that_looks_is_not():
    fair, unfair = (
        readouts_of("pac_bayes", view="samples", peek=peek, draws=60) for peek in (False, True)
    )
    assert fair["failures"] <= 3 and unfair["failures"] > 45


@pytest.mark.parametrize("window", [(0.01, 0.01), (-0.4, 0.4), (-1.0, 1.0)])
def test_the_knob_for_the_share_lies_on_its_curve(window):
    outcome = outcome_of("pac_bayes", view="window", window=window)
    curve, knob = layer_of(outcome, "PAC-Bayes"), outcome.charts[1].layers[-1]
    assert curve.x[0] <= knob.x[0] <= curve.x[-1]
    assert np.interp(knob.x, curve.x, curve.y) == pytest.approx(knob.y, abs=1e-3)
