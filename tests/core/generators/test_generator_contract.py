import numpy as np
import pytest
from scipy import stats

from slt_core.generators import GENERATORS
from slt_core.generators.base import HOLD_OUT
from slt_core.risk.true_risk import Truth
from support import describe, reference, slider_ends

DEFAULTS = [spec for _, kind in GENERATORS.items() for spec in kind.variants()]
ALL = DEFAULTS + [spec for _, kind in GENERATORS.items() for spec in slider_ends(kind)]


@pytest.mark.parametrize("generator", ALL, ids=describe)
def test_draws_follow_the_density_and_eta(generator):
    n, cells, fine, box = 40_000, 6, 80, generator.box
    points = generator.sample(n, seed=1)
    assert box.contains(points.xy).all()
    xs, ys = box.grid(cells * fine)
    x, y = xs[None, :], ys[:, None]
    masses = generator.density(x, y) * generator.eta(x, y) * (2 * box.half / len(xs)) ** 2
    assert masses.sum() == pytest.approx(1, abs=0.003)
    expected = n * masses.reshape(-1, cells, fine, cells, fine).sum(axis=(2, 4))
    column, row = ((points.xy - box.low) * cells / (2 * box.half)).astype(int).T
    seen = np.zeros_like(expected)
    np.add.at(seen, (points.labels, row, column), 1)
    assert (abs(seen - expected) < 5 * np.sqrt(expected) + 0.02 * expected + 4).all()


@pytest.mark.parametrize("generator", DEFAULTS, ids=describe)
class TestEveryGenerator:
    def test_raising_n_keeps_the_earlier_points(self, generator):
        assert generator.sample(5000, 3).first(130) == generator.sample(130, 3)

    def test_seeds_and_streams_are_independent(self, generator):
        samples = [generator.sample(900, 0), generator.sample(900, 1)]
        samples.append(generator.sample(900, 0, HOLD_OUT))
        assert len(np.unique([sample.xy[:, 0] for sample in samples])) == 2700

    def test_label_noise_swaps_labels_and_moves_nothing(self, generator):
        clean, noisy = generator.sample(9000, 0), generator.updated(noise=0.2).sample(9000, 0)
        assert generator.noise == 0
        assert np.array_equal(clean.xy, noisy.xy)
        assert np.mean(clean.labels != noisy.labels) == pytest.approx(0.2, abs=0.02)

    def test_eta_at_points_equals_eta_on_a_grid(self, generator):
        xs, ys = generator.box.grid(12)
        at_points = generator.eta(*(axis.ravel() for axis in np.meshgrid(xs, ys)))
        assert at_points.ravel() == pytest.approx(generator.eta(xs[None], ys[:, None]).ravel())


@pytest.mark.parametrize("distance", [0, 1, 2, 5, 10])
def test_bayes_risk_of_gaussians(distance):
    risk = Truth(GENERATORS.create("gaussians", distance=distance)).bayes_risk
    assert risk == pytest.approx(stats.norm.cdf(-distance / 2), abs=3e-4)
    assert stats.norm.cdf(-1) == pytest.approx(reference("bayes_gaussian")[0][1])


@pytest.mark.parametrize(("h", "alpha"), [(1, 1), (0.8, 0.6), (0.5, 0.1), (1, 0.97)])
def test_bayes_risk_of_tsybakov(h, alpha):
    risk = Truth(GENERATORS.create("tsybakov", h=h, alpha=alpha)).bayes_risk
    assert risk == pytest.approx((1 - h * alpha) / 2, abs=1e-4)
