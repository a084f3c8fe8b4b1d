import numpy as np
import pytest
from scipy.optimize import linprog

from lab_support import layer_of, outcome_of, readouts_of
from slt_core.figure import Dots, Labels
from slt_core.labs.shattering.lab import ShatteringLab
from slt_core.theory.exact_erm import least_errors
from slt_core.theory.separation import FAMILIES, labellings


def arranged(how, n):
    return ShatteringLab(points=[(0, 0)] * n).actions()[how].changes["points"]


def realised(family, points):
    return readouts_of("shattering", family=family, points=points)["realised"]


@pytest.mark.parametrize("n", range(1, 9))
def test_counts_in_a_ring_and_on_a_line(n):
    assert realised("half_planes", arranged("ring", n)) == n * n - n + 2
    line = arranged("line", n)
    assert realised("half_planes", line) == realised("stumps", line) == 2 * n
    assert realised("discs", line) == realised("rectangles", line) == 1 + n * (n + 1) // 2
    assert realised("conics", line) == n * n - n + 2


@pytest.mark.parametrize("family", FAMILIES)
def test_the_vc_dimension_is_reached_and_sauer_holds(family):
    rng, v = np.random.default_rng(0), FAMILIES[family].vc_dimension
    assert any(realised(family, rng.uniform(-1, 1, (v, 2)).tolist()) == 2**v for _ in range(60))
    for n in range(v + 1, 9):
        found = readouts_of("shattering", family=family, points=rng.uniform(-1, 1, (n, 2)).tolist())
        assert found["realised"] <= found["sauer"] < 2**n


def feasible(family, xy, positive):
    signs, (x, y) = np.where(positive, 1, -1), xy.T
    if family not in ("discs", "conics"):
        return least_errors(family, xy, signs[None])[0] == 0
    squares = [-x * x - y * y] if family == "discs" else [x * x, x * y, y * y]
    rows = np.column_stack([*squares, x, y, x * 0 + 1]) * signs[:, None]
    bounds = [(1 if family == "discs" else None, None)] + [(None, None)] * (rows.shape[1] - 1)
    return linprog(rows[0] * 0, -rows, -np.ones(len(x)), bounds=bounds).success


@pytest.mark.parametrize("family", FAMILIES)
def test_each_verdict_on_a_coarse_grid_full_of_ties(family):
    for seed in range(3):
        xy = np.random.default_rng(seed).integers(-2, 3, (7, 2)) * 0.25
        for positive in labellings(7):
            rule = FAMILIES[family].separate(xy, positive)
            assert (rule is not None) == feasible(family, xy, positive)
            assert rule is None or ((rule(*xy.T) > 0) == positive).all()


def test_the_tree_has_covers_count_in_each_row():
    tree = outcome_of("shattering", view="growth", points=arranged("ring", 6)).charts[0]
    totals = [layer for layer in tree.layers if isinstance(layer, Labels)][-1].texts
    assert totals == tuple(f"{m * m - m + 2} of {2**m}" for m in range(1, 7))


def test_the_framed_tile_is_enlarged():
    outcome = outcome_of("shattering", **ShatteringLab().moved("chosen", 0, 1.3, 2.8))
    marks = outcome.charts[1].layers
    assert any("No rule" in each.texts[0] for each in marks if isinstance(each, Labels))
    assert layer_of(outcome, "enlarged").x[:4].mean() == pytest.approx(1.5)


@pytest.mark.parametrize("n", [1, 4, 8])
def test_one_frequency_gives_any_labelling_that_the_user_presses(n):
    wanted, lab = np.random.default_rng(n).random(n) < 0.5, ShatteringLab(k=0)
    for point in np.flatnonzero(~wanted).tolist():
        lab = lab.updated(**lab.pressed("k", point))
    found = readouts_of("shattering", view="sine", count=n, k=lab.k)
    assert ((np.sin(found["frequency"] / 2 ** np.arange(n)) > 0) == wanted).all()
    assert found["realised"] == 2**n


def test_a_click_on_the_wall_enlarges_that_tile():
    wall = outcome_of("shattering").charts[0]
    # The second tile of the second row, in a wall of four rows.
    assert ShatteringLab().added(wall.adds, 1.8, 2.2) == {"chosen": 5}


def test_no_marks_of_a_full_tree_hide_each_other():
    tree = outcome_of("shattering", view="growth", points=arranged("ring", 8)).charts[0]
    marks = [each for each in tree.layers if isinstance(each, Dots)]
    pixels = np.vstack([np.column_stack([290 * each.x, 50 * each.y]) for each in marks])
    sizes = np.concatenate([np.full(len(each.x), each.size) for each in marks])
    apart = np.linalg.norm(pixels[:, None] - pixels, axis=2) + 99 * np.eye(len(pixels))
    assert sizes.min() > 5 and (apart >= (sizes[:, None] + sizes) / 2).all()


def test_an_added_point_is_never_in_line_with_two_others():
    lab = ShatteringLab()
    for key in ("fewer", *["more"] * 5):
        lab = lab.updated(**lab.actions()[key].changes)
        n = len(lab.points)
        assert realised("half_planes", lab.points) == n * n - n + 2
