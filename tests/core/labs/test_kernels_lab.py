import numpy as np
import pytest
from sklearn.decomposition import KernelPCA
from sklearn.svm import SVC

from lab_support import outcome_of, readouts_of
from slt_core.generators import GENERATORS
from slt_core.io.scene_file import dumps, loads
from slt_core.kernels import KERNELS
from slt_core.labs import Context, lab_of, open_lab
from slt_core.labs.kernels.gram import RECIPES
from slt_core.labs.kernels.lab import KernelsLab
from slt_core.labs.kernels.random_features import rff_error
from slt_core.scene import Scene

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
    *classes, probe = outcome_of("kernels").charts[3].layers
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


@pytest.mark.parametrize("recipe", RECIPES)
def test_only_the_false_kernels_have_a_negative_eigenvalue(recipe):
    sets = np.random.default_rng(0).uniform(-1, 1, (12, 8, 2)).tolist()
    found = [readouts_of("kernels", view="algebra", recipe=recipe, points=xy) for xy in sets]
    assert all(each["smallest"] >= 0 for each in found) == RECIPES[recipe].is_kernel
    assert all(each["quadratic_form"] == pytest.approx(each["smallest"]) for each in found)


def test_the_margin_and_the_trace_bound():
    found = readouts_of("kernels", view="margin", gap=0.0)
    svm = SVC(C=1e4, gamma=1 / 0.18, tol=1e-8).fit(POINTS.xy, POINTS.labels)
    assert found["margin_dimension"] == pytest.approx(abs(svm.dual_coef_).sum(), rel=1e-3)
    assert found["trace_bound"] == pytest.approx(np.sqrt(found["margin_dimension"] / 60))
    assert found["trace_bound"] / np.sqrt(2) <= found["rademacher"] <= found["trace_bound"]


def test_a_gap_widens_the_margin():
    margins = [readouts_of("kernels", view="margin", gap=gap)["margin"] for gap in (0.0, 0.15, 0.3)]
    assert margins[0] < margins[1] < margins[2]


def test_points_that_are_not_separated_have_no_margin():
    outcome = outcome_of("kernels", view="margin", data="coin_flip", width=10.0, gap=0.0)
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
        return [each.charts[2 if view == "width" else 1].layers[1].y for each in outcomes]

    earlier = sweeps(23)[-1]
    stand_in, own = sweeps(37)
    np.testing.assert_array_equal(stand_in, earlier)
    assert not np.array_equal(own, earlier, equal_nan=True) and len(sweeps(37)) == 1
