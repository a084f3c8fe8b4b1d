import numpy as np
import pytest

from lab_support import layer_of, outcome_of, readouts_of
from slt_core.figure import Handles
from slt_core.generators.moons import Moons
from slt_core.labs.pac_bayes.lab import PacBayesLab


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
    truth, tight, loose = (
        layer_of(outcome, n) for n in ("true Gibbs risk", "kl form", "McAllester")
    )
    assert (truth.y <= tight.y[::3]).all()
    assert (tight.y <= loose.y).all()


def test_taking_hold_of_the_fitted_line_leaves_it_where_it_was():
    outcome = outcome_of("pac_bayes")
    held = next(layer for layer in outcome.charts[0].layers if isinstance(layer, Handles))
    found = readouts_of("pac_bayes", **PacBayesLab().moved(held.key, 1, held.x[1], held.y[1]))
    assert found == pytest.approx(outcome.readouts, rel=1e-3)


def test_the_bounds_cover_over_many_samples():
    found = readouts_of("pac_bayes", view="samples", n=60)
    assert found["misses"] <= 5
    assert found["gibbs_risk"] < found["pac_bayes_kl"] < found["pac_bayes_mcallester"]
