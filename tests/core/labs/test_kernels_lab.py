import numpy as np
import pytest
from sklearn.decomposition import KernelPCA
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import Ridge
from sklearn.svm import SVC

from lab_support import layer_of, outcome_of, readouts_of
from slt_core.generators import GENERATORS
from slt_core.io.scene_file import dumps, loads
from slt_core.kernels import KERNELS
from slt_core.labs import Context, lab_of, open_lab
from slt_core.labs.kernels.lab import KernelsLab
from slt_core.scene import Scene
from slt_core.theory.kernels import widths
from slt_core.theory.kernels.fourier import rff_error
from slt_core.theory.kernels.recipes import RECIPES

POINTS = GENERATORS.create(KernelsLab().data).sample(60, 0)


@pytest.mark.parametrize("kernel", KERNELS)
def test_eigenvalues_are_not_negative_and_add_up_to_the_trace(kernel):
    found = readouts_of("kernels", kernel=kernel)
    assert found["smallest"] >= 0
    assert found["eigenvalue_sum"] == pytest.approx(found["trace"])


@pytest.mark.parametrize(("degree", "rank"), [(1, 3), (2, 6), (4, 15)])
def test_a_polynomial_kernel_has_the_rank_of_its_features(degree, rank):
    scene = open_lab(Scene(), "kernels", kernel="polynomial", degree=degree)
    assert readouts_of("kernels", loads(dumps(scene), "saved"))["rank"] == rank
    assert "degree" not in lab_of(scene).idle_settings()


def test_the_feature_space_is_kernel_pca():
    *classes, _, probe = outcome_of("kernels", n=60, detail="map").charts[2].layers
    expected = KernelPCA(2, kernel="rbf", gamma=1 / 0.18).fit(POINTS.xy)
    across = np.concatenate([layer.x for layer in classes])
    assert np.sort(abs(across)) == pytest.approx(np.sort(abs(expected.transform(POINTS.xy)[:, 0])))
    assert np.abs([*probe.x, *probe.y]) == pytest.approx(
        abs(expected.transform(KernelsLab().probe)[0])
    )


@pytest.mark.parametrize("data", ["moons", "gaussians"])
def test_the_width_runs_from_the_nearest_neighbour_to_a_line(data):
    narrow, wide = (readouts_of("kernels", view="width", data=data, width=w) for w in (0.04, 10.0))
    assert narrow["like_nearest"] > 0.98 > narrow["like_linear"]
    assert wide["like_linear"] > 0.99 > wide["like_nearest"]
    assert narrow["agrees_nearest"] > 0.99 > narrow["agrees_line"]
    assert wide["agrees_line"] > 0.99 > wide["agrees_nearest"]


def test_the_nearest_point_takes_the_whole_vote_even_where_the_kernel_underflows():
    weights, distances = np.array([1.0, -1.0, 2.0]), np.array([2.0, 2.1, 2.5])
    assert widths.vote_shares(weights, distances, 0.04) == pytest.approx([1, 0, 0])
    assert widths.vote_shares(weights, distances, 1e4) == pytest.approx(weights / 4)


@pytest.mark.parametrize("recipe", RECIPES)
def test_only_the_false_kernels_have_a_negative_eigenvalue(recipe):
    sets = np.random.default_rng(0).uniform(-1, 1, (12, 8, 2)).tolist()
    found = [readouts_of("kernels", view="algebra", recipe=recipe, points=xy) for xy in sets]
    assert all(each["smallest"] >= 0 for each in found) == RECIPES[recipe].is_kernel
    assert all(each["quadratic_form"] == pytest.approx(each["smallest"]) for each in found)


def test_the_margin_and_the_trace_bound():
    found = readouts_of("kernels", view="margin", n=60)
    svm = SVC(C=1e4, gamma=1 / 0.18, tol=1e-8).fit(POINTS.xy, POINTS.labels)
    assert found["margin_dimension"] == pytest.approx(abs(svm.dual_coef_).sum(), rel=1e-3)
    assert found["trace_bound"] == pytest.approx(np.sqrt(found["margin_dimension"] / 60))
    assert found["trace_bound"] / np.sqrt(2) <= found["rademacher"] <= found["trace_bound"]


def test_a_gap_widens_the_margin():
    margins = [
        readouts_of("kernels", view="margin", n=60, gap=gap)["margin"] for gap in (0.0, 0.15, 0.3)
    ]
    assert margins[0] < margins[1] < margins[2]


def test_points_that_are_not_separated_have_no_margin():
    outcome = outcome_of("kernels", view="margin", data="coin_flip", width=10.0, n=60)
    assert outcome.readouts["margin"] is None
    assert "Not separated" in outcome.notice


@pytest.mark.parametrize("imitated", ["gaussian", "laplace"])
def test_random_features_keep_their_bound_and_its_slope(imitated):
    found = readouts_of("kernels", view="features", imitated=imitated, features=100)
    assert found["rff_error"] == rff_error(100, 0.05) == pytest.approx(0.271620303148)
    assert found["misses"] <= 0.05
    assert found["largest_error"] <= found["union_bound"]
    assert found["slope"] == pytest.approx(-0.5, abs=0.05)


@pytest.mark.parametrize("view", ["width", "margin"])
def test_the_sweep_follows_the_fit_and_ends_as_its_own(view):
    def sweeps(n):
        outcomes = KernelsLab(view=view, n=n).run(Context(Scene()))
        return [each.charts[1 if view == "width" else 2].layers[1].y for each in outcomes]

    earlier = sweeps(23)[-1]
    stand_in, own = sweeps(37)
    np.testing.assert_array_equal(stand_in, earlier)
    assert not np.array_equal(own, earlier, equal_nan=True) and len(sweeps(37)) == 1


def test_the_arrows_of_the_linear_kernel_are_the_points_themselves():
    found = readouts_of("kernels", kernel="linear", probe=[[0.5, 0.0]], n=60, chosen=0)
    negatives = POINTS.xy[POINTS.labels == 0]
    x, y = negatives[negatives[:, 0].argmin()]
    assert found["value"] == pytest.approx(0.5 * x)
    assert found["angle"] == pytest.approx(abs(np.degrees(np.arctan2(y, x))))


def test_the_reproducing_property_against_explicit_features():
    """Narrower Gaussians on a fine grid are features whose inner product is the kernel."""
    rng, grid = np.random.default_rng(0), np.linspace(-4, 4, 4001)

    def features(x):
        bumps = np.exp(-(((grid - np.atleast_1d(x)[:, None]) / 0.3) ** 2))
        return bumps / np.linalg.norm(bumps, axis=1, keepdims=True)

    for bumps, x in zip(rng.uniform(-1, 1, (10, 5, 2)), rng.uniform(-1, 1, 10), strict=True):
        found = readouts_of("kernels", view="reproducing", bumps=bumps.tolist(), place=x)
        f = bumps[:, 1] @ features(bumps[:, 0])
        assert found["value"] == pytest.approx(f @ features(x)[0])
        assert found["peak"] <= found["norm"] == pytest.approx(np.linalg.norm(f))


def test_flat_bumps_leave_the_band_or_have_no_length():
    found = readouts_of("kernels", view="reproducing", flat=True)
    assert found["peak"] > 2 * found["norm"]
    bumps = [[-0.5, 0.7], [0, -1], [0.5, 0.7]]
    found = readouts_of("kernels", view="reproducing", flat=True, bumps=bumps)
    assert found["norm"] is None and found["squared_norm"] == pytest.approx(1.98 - 2.8)


@pytest.mark.parametrize("width", [0.04, 0.3, 10.0])
def test_the_search_for_a_negative_sum_starts_unsolved_and_can_succeed_at_any_width(width):
    lab = KernelsLab(view="algebra", width=width)
    assert readouts_of("kernels", **lab.settings())["smallest"] >= 0
    for index in range(3):
        lab = lab.updated(**lab.moved("points", index, 1.5 * width * (index - 1), 0))
    assert readouts_of("kernels", **lab.settings())["smallest"] == pytest.approx(1 - np.sqrt(2))


def test_the_votes_and_the_line_are_those_of_ridge_regression():
    signs = 2.0 * POINTS.labels - 1
    ridge = KernelRidge(alpha=0.1 / 0.09, kernel="rbf", gamma=1 / 0.18).fit(POINTS.xy, signs)
    assert widths.ridge_weights(POINTS.xy, signs, 0.3) == pytest.approx(ridge.dual_coef_)
    line = Ridge(alpha=0.1).fit(POINTS.xy, signs)
    assert widths.limiting_line(POINTS.xy, signs) == pytest.approx([*line.coef_, line.intercept_])


def test_some_labelling_has_a_margin_dimension_near_the_number_of_points():
    n, flips = 5, [[k for k in range(5) if code >> k & 1] for code in range(16)]
    for width in (0.04, 0.3):
        labs = [KernelsLab(view="margin", data="xor", n=n, width=width, flips=f) for f in flips]
        found = [next(lab.run(Context(Scene()))).readouts["margin_dimension"] for lab in labs]
        assert max(found) + 2 > n and min(found) < max(found)


def test_random_labels_and_flips_shrink_the_margin():
    def margin(**settings):
        return readouts_of("kernels", view="margin", **settings)["margin"]

    assert margin(shuffled=True) < margin() / 2
    assert margin(**KernelsLab().pressed("flips", 3)) < margin()


def test_the_points_in_feature_space_touch_the_margin_and_lie_in_the_ball():
    outcome = outcome_of("kernels", view="margin")
    band, (*_, negative, positive) = layer_of(outcome, "margin ±ρ"), outcome.charts[1].layers
    assert [negative.x.max(), positive.x.min()] == pytest.approx(band.x[1:3], abs=1e-3)
    assert max(np.hypot(each.x, each.y).max() for each in (negative, positive)) <= 1


def test_copies_of_one_wave_break_the_bound():
    settings = {"view": "features", "features": 100, "draws": 200}
    assert readouts_of("kernels", **settings)["draws_beyond"] <= 0.05
    assert readouts_of("kernels", same_wave=True, **settings)["draws_beyond"] > 0.5


def test_random_labellings_fall_under_the_limit_that_the_pattern_exceeds():
    outcome = outcome_of("kernels", view="margin")
    random, limit = layer_of(outcome, "random labels").y, layer_of(outcome, "limit").value
    assert 0 < random.min() < limit < outcome.readouts["margin"]
    assert readouts_of("kernels", view="margin", shuffled=True)["margin"] in random


@pytest.mark.parametrize("width", [0.04, 0.3])
def test_the_limit_binds_the_worst_labels_even_where_all_points_are_at_right_angles(width):
    found = readouts_of("kernels", view="margin", width=width)
    assert found["narrowest"] < found["limit"] == pytest.approx((found["kept"] - 2) ** -0.5)
