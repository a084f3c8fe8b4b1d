import numpy as np
import pytest
from sklearn.metrics import pairwise

from slt_core.data.geometry import Box
from slt_core.kernels import KERNELS
from slt_core.rules.base import grid_points
from slt_core.rules.functions import Expansion
from slt_core.rules.interpolation import TILE_ERROR, tiled_sum
from support import AXIS, describe, nodes, sample, slider_ends

ALL = [spec for _, kind in KERNELS.items() for spec in kind.variants() + slider_ends(kind)]
XY = sample("xor", 60)[0]


@pytest.mark.parametrize("kernel", ALL, ids=describe)
class TestEveryKernel:
    def test_is_symmetric_and_positive(self, kernel):
        gram = kernel.matrix(XY, XY)
        assert gram == pytest.approx(gram.T)
        assert np.linalg.eigvalsh(gram)[0] > -1e-12 * gram.trace()

    def test_knows_its_diagonal(self, kernel):
        diagonal = kernel.matrix(XY, XY).diagonal()
        assert kernel.diagonal((XY**2).sum(axis=1)) == pytest.approx(diagonal)
        corner = np.ones((1, 2))
        assert kernel.largest_diagonal(Box()) == pytest.approx(kernel.matrix(corner, corner)[0, 0])

    def test_grids_agree_with_the_plain_sum(self, kernel):
        weights = np.random.default_rng(0).normal(size=60)
        expected = kernel.matrix(nodes(), XY) @ weights + 0.25
        function = Expansion(kernel, XY, weights, 0.25)
        values = function.on(AXIS, AXIS).ravel()
        allowed = function.doubt(AXIS, AXIS) if kernel.cusped else 1e-12 * abs(expected).max()
        assert abs(values - expected).max() < allowed
        assert np.array_equal(values > 0, expected > 0)

    def test_is_negligible_beyond_its_cutoff(self, kernel):
        if (cutoff := kernel.cutoff()) < np.inf:
            near, far = kernel.matrix(np.zeros((1, 2)), np.array([[0, 0], [cutoff, 0.0]]))[0]
            assert near == 1
            assert 1e-17 < far < 1e-16


@pytest.mark.parametrize("seed", range(40))
def test_tiles_keep_within_their_stated_error_on_any_grid(seed):
    rng = np.random.default_rng(seed)
    kernel, centre = KERNELS.create("laplace", a=10 ** rng.uniform(-2, 3)), rng.normal(size=(1, 2))
    xs, ys = (
        np.sort(rng.uniform(-1, 1, rng.integers(1, 200))) * rng.choice([1, 1, 0.01]) for _ in "xy"
    )
    values = tiled_sum(kernel, tuple(centre.T.copy()), np.ones(1), xs, ys).ravel()
    assert abs(values - kernel.matrix(centre, grid_points(xs, ys))[0]).max() < TILE_ERROR / 4


def test_values_equal_scikit_learn():
    gaussian = KERNELS.create("gaussian", sigma=0.1).matrix(XY, XY)
    assert gaussian == pytest.approx(pairwise.rbf_kernel(XY, gamma=50), rel=1e-12, abs=0)
    polynomial = KERNELS.create("polynomial", degree=4, coef0=2).matrix(XY, XY)
    assert polynomial == pytest.approx(pairwise.polynomial_kernel(XY, None, 4, 1, 2))


def test_values_equal_their_formulas():
    products, distances = XY @ XY.T, np.linalg.norm(XY[:, None] - XY, axis=2)
    for name, expected in [
        ("laplace", np.exp(-2.5 * distances)),
        ("exponential", np.exp(2.5 * products)),
        ("negative_binomial", (1 - products / 4) ** -2.5),
    ]:
        assert KERNELS.create(name, a=2.5).matrix(XY, XY) == pytest.approx(expected, rel=1e-13)


def test_the_negative_binomial_kernel_follows_its_box():
    kernel = KERNELS.create("negative_binomial")
    wide = kernel.on(Box(half=10))
    assert wide.matrix(10 * XY, 10 * XY) == pytest.approx(kernel.matrix(XY, XY))
    assert wide.matrix(np.array([[99.0, 0]]), XY) == pytest.approx(
        wide.matrix(np.array([[10.0, 0]]), XY)
    )
