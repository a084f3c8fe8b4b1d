import numpy as np
import pytest

from lab_support import layer_of, outcome_of, readouts_of
from slt_core.generators.tsybakov import Tsybakov
from slt_core.labs.losses.lab import LossesLab
from slt_core.theory.losses.surrogates import LOSSES, drawn_loss

DRAWN = [drawn_loss(tuple(np.random.default_rng(i).integers(0, 80, 9) / 20)) for i in range(4)]


@pytest.mark.parametrize(
    ("loss", "psi"),
    [
        ("hinge", 0.6),
        ("square", 0.36),
        ("squared_hinge", 0.36),
        ("exponential", 0.2),
        ("logistic", 0.192744757022),
        ("ramp", 0.6),
        ("perceptron", 0),
    ],
)
def test_psi_and_the_verdict(loss, psi):
    found = readouts_of("losses", loss=loss, eta=0.8)
    assert found["psi"] == pytest.approx(psi)
    assert found["calibrated"] == (loss != "perceptron")


@pytest.mark.parametrize("loss", [*LOSSES.values(), *DRAWN], ids=lambda loss: loss.title)
def test_the_infima_against_a_fine_grid(loss):
    s, scores = np.linspace(0.05, 0.95, 10), np.linspace(-8, 8, 16001)
    risks = loss.conditional(s[:, None], scores)
    assert loss.least(s) == pytest.approx(risks.min(axis=1), abs=1e-6)
    assert loss.least_wrong(s) == pytest.approx(risks[:, :8001].min(axis=1), abs=1e-6)
    assert (loss.psi(s) <= loss.gap(s) + 1e-9).all()
    assert np.diff(loss.psi(s), 2).min() > -1e-9


@pytest.mark.parametrize("loss", [*LOSSES, "drawn"])
@pytest.mark.parametrize("alpha", [0.3, 1.0])
def test_no_fit_is_below_psi(loss, alpha):
    plain, outcome = (
        outcome_of("losses", view="fits", loss=loss, alpha=alpha, low_noise=each)
        for each in (False, True)
    )
    fits = layer_of(plain, "other fits")
    assert outcome.readouts["violations"] == 0 < fits.x.max()
    for floor in (layer_of(outcome, name) for name in ("ψ", "low noise")):
        assert (np.interp(fits.x, floor.x, floor.y, left=0) <= fits.y + 1e-3).all()


def test_a_hinge_dragged_flat_at_zero_is_not_calibrated():
    lab = LossesLab(loss="hinge")
    assert readouts_of("losses", **lab.moved("heights", 0, -2, 3.5))["calibrated"]
    assert not readouts_of("losses", **lab.moved("heights", 4, 0, 0))["calibrated"]


@pytest.mark.parametrize("eta", [0.1, 0.45, 0.8])
def test_the_variance_constants_of_the_square_and_the_hinge(eta):
    found, s = readouts_of("losses", view="variance", loss="square", eta=eta), abs(2 * eta - 1)
    assert found["constant"] == pytest.approx(4 * (1 - s * s) + (1 + s) ** 2)
    assert found["other_constant"] == pytest.approx(2 / s)
    assert readouts_of("losses", view="variance", eta=0.5)["other_constant"] is None


def test_the_mean_loss_lies_on_the_chord_between_the_two_losses():
    outcome = outcome_of("losses", loss="hinge", eta=0.8, score=-0.5)
    mean = layer_of(outcome, "their mean M(f)")
    assert outcome.readouts["mean_loss"] == pytest.approx(0.8 * 1.5 + 0.2 * 0.5)
    assert mean.y == pytest.approx(np.interp(mean.x, [-0.5, 0.5], [1.5, 0.5]))


@pytest.mark.parametrize("loss", [*LOSSES, "drawn"])
def test_any_steps_keep_both_links_of_the_psi_inequality(loss):
    for scores in np.random.default_rng(0).uniform(-1, 1, (8, 4)) ** 3:
        found = readouts_of("losses", view="fits", loss=loss, scores=scores.tolist())
        assert found["psi"] - 1e-9 <= found["price"] <= found["excess_loss"] + 1e-9


def test_the_costs_of_dragged_steps_against_a_simulation():
    lab = LossesLab(view="fits", loss="square")
    for index, score in enumerate(scores := [-0.5, 0.4, -0.2, 1.0]):
        lab = lab.updated(**lab.moved("scores", index, 0, score))
    found, noise = readouts_of("losses", **lab.settings()), Tsybakov(alpha=0.6)
    sample = noise.sample(200_000, 0)
    x, y = sample.xy[:, 0], 2 * sample.labels - 1
    f, best = np.take(scores, (2 * x + 2).astype(int)), 2 * noise.chance(x, x) - 1
    errors, losses = (y * f < 0) * 1 - (y * best < 0), (y - f) ** 2 - (y - best) ** 2
    assert found["excess_risk"] == pytest.approx(errors.mean(), abs=0.004)
    assert found["excess_loss"] == pytest.approx(losses.mean(), abs=0.006)
    assert lab.updated(n=50).scores == () != lab.updated(loss="hinge").scores


def test_a_loss_that_is_not_calibrated_errs_at_no_excess_loss():
    found = readouts_of("losses", view="fits", loss="perceptron")
    assert found["excess_loss"] == 0 and found["excess_risk"] > 0.25


def test_each_panel_sets_the_same_chance():
    lab = LossesLab(view="variance")
    assert lab.moved("divider", 0, 0.6, 0) == lab.moved("divider", 1, 1.8, 0) == {"eta": 0.6}


def test_near_a_fair_coin_only_the_hinge_keeps_its_noise():
    outcome = outcome_of("losses", view="variance", eta=0.51)
    curved, hinge = (layer_of(outcome, name) for name in ("Logistic", "Hinge"))
    away = abs(hinge.x - 0.5) > 0.005
    assert hinge.y[away] == pytest.approx(2 / abs(2 * hinge.x[away] - 1))
    assert curved.y.max() < 3


def test_low_noise_is_visibly_the_better_limit_for_a_small_excess_risk():
    outcome = outcome_of("losses", view="fits", low_noise=True)
    psi, second = (layer_of(outcome, name).y for name in ("ψ", "low noise"))
    assert second[0] > 5 * psi[0] and second[-1] < psi[-1]
