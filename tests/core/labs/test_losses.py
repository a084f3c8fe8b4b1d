import numpy as np
import pytest

from lab_support import layer_of, outcome_of, readouts_of
from slt_core.labs.losses.lab import LossesLab
from slt_core.theory.surrogates import LOSSES, drawn_loss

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
    outcome = outcome_of("losses", view="fits", loss=loss, alpha=alpha)
    fits = layer_of(outcome, "a fit")
    assert outcome.readouts["violations"] == 0 < fits.x.max()
    for floor in (layer_of(outcome, name) for name in ("ψ", "with the noise condition")):
        assert (np.interp(fits.x, floor.x, floor.y) <= fits.y + 1e-3).all()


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
