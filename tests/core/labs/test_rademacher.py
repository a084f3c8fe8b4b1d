import numpy as np
import pytest

from lab_support import layer_of, outcome_of, readouts_of
from slt_core.generators import GENERATORS
from slt_core.labs import LABS
from slt_core.labs.drawing import clear_places
from slt_core.labs.rademacher.calculus_text import OPERATIONS
from slt_core.labs.version_1 import version_1_settings
from slt_core.theory.rademacher.averages import ball_agreements, unrolled_walk
from slt_core.theory.rademacher.symmetrisation import PairedSamples
from slt_core.theory.separation import FAMILIES, labellings


@pytest.mark.parametrize("family", ["stumps", "half_planes", "rectangles"])
def test_the_average_against_all_signs_and_its_bound(family):
    outcome = outcome_of("rademacher", family=family, n=7, draws=400, flips=(2,))
    points = outcome.charts[0].layers[-2]
    xy = np.column_stack([points.x, points.y])
    signs = 2 * labellings(7) - 1
    patterns = np.array([row for row in signs if FAMILIES[family].separate(xy, row > 0)])
    exact, found = (signs @ patterns.T).max(axis=1).mean() / 7, outcome.readouts
    assert found["average"] == pytest.approx(exact, abs=4 * found["standard_error"])
    assert found["mean_agreement"] == pytest.approx(exact, abs=4 * found["mean_agreement_error"])
    assert found["agreement"] == pytest.approx(1 - 2 * len(layer_of(outcome, "missed").x) / 7)
    measured, bound = layer_of(outcome, "Rad"), layer_of(outcome, "finite-class bound")
    assert (measured.y < np.interp(measured.x, bound.x, bound.y)).all()


@pytest.mark.parametrize("sigma", [0.02, 0.25, 5])
@pytest.mark.parametrize("data", list(GENERATORS)[:2])
def test_the_kernel_ball_lies_between_the_trace_bounds(sigma, data):
    found = readouts_of("rademacher", view="kernel", sigma=sigma, data=data, n=40)
    assert found["trace_bound"] == pytest.approx(40**-0.5)
    assert (
        found["lower_bound"] < found["average"] < found["trace_bound"] + 3 * found["standard_error"]
    )


@pytest.mark.parametrize("n", [3, 40])
def test_symmetrisation(n):
    found = readouts_of("rademacher", view="ghost", n=n)
    assert 0 < found["true_gap"] < found["ghost_gap"] < found["average"]


@pytest.mark.parametrize("operation", OPERATIONS)
@pytest.mark.parametrize("factor", [-1.3, 0.4])
def test_the_calculus(operation, factor):
    found = readouts_of("rademacher", view="calculus", operation=operation, factor=factor)
    if operation == "contraction":
        assert 0 < found["new_average"] < found["by_the_rule"]
    else:
        assert found["new_average"] == pytest.approx(found["by_the_rule"])


def test_one_function_has_average_zero_and_all_signs_have_one():
    corners = [(-1, -1), (-1, 1), (1, -1), (1, 1)]
    assert readouts_of("rademacher", view="calculus", functions=[(0.3, 0.9)])["average"] == 0
    assert readouts_of("rademacher", view="calculus", functions=corners)["average"] == 1


def test_the_gap_and_its_halves_against_every_cut():
    pairs = PairedSamples.draw([np.random.default_rng(k) for k in range(20)], 5)
    for k, (x, labels, signs) in enumerate(zip(pairs.x, pairs.labels, pairs.coins, strict=True)):
        wrong = np.array([np.where(x > cut, 1, -1) != labels for cut in (-1, *x.flat)], float)
        assert pairs.gaps(pairs.coins)[0][k] == ((wrong[:, 1] - wrong[:, 0]) @ signs).max() / 5
        assert pairs.half(0, pairs.coins)[0][k] == (wrong[:, 0] @ -signs).max() / 5
        widest = abs(wrong[:, 1] - wrong[:, 0]).sum(axis=1).max() / 5
        assert pairs.gaps(pairs.signs_after_looking())[0][k] == widest


def test_each_move_of_the_proof_and_the_broken_hypothesis():
    def means(move="swap", **settings):
        settings |= {"move": move}
        found = readouts_of("rademacher", view="ghost", draws=1500, swaps=(1, 4, 6), **settings)
        return found["mean_before"], found["mean_after"], found

    before, after, found = means()
    assert before != after == pytest.approx(before, abs=3 * found["mean_after_error"])
    assert means(move="ghost")[:2] == pytest.approx((found["true_gap"], before), abs=0.015)
    assert means(move="split")[:2] == pytest.approx((before, found["average"]), abs=0.025)
    assert means(peek=True)[1] > before + 0.15


def test_the_walk_keeps_the_lengths_of_explicit_vectors():
    rng = np.random.default_rng(0)
    vectors, signs = rng.normal(size=(9, 5)), rng.choice([-1.0, 1.0], 9)
    sums, gram = (signs[:, None] * vectors).cumsum(axis=0), vectors @ vectors.T
    walk = unrolled_walk(gram, signs)
    assert np.hypot(*walk[1:].T) == pytest.approx(np.linalg.norm(sums, axis=1))
    assert np.hypot(*np.diff(walk, axis=0).T) == pytest.approx(np.linalg.norm(vectors, axis=1))
    assert ball_agreements(gram, signs[None]) == pytest.approx([np.linalg.norm(sums[-1]) / 9])


@pytest.mark.parametrize("flips", [(1,), (1, 5)])
def test_one_coin_gives_every_sign_even_after_flips_by_hand(flips):
    outcome = outcome_of("rademacher", view="kernel", one_coin=True, flips=flips, draws=20)
    assert len({each.name for each in outcome.charts[0].layers} & {"+ bump", "− bump"}) == 1
    found = outcome.readouts
    assert [found["agreement"], found["mean_agreement"]] == pytest.approx([found["average"]] * 2)


def test_the_proof_opens_at_its_first_move_and_a_button_leads_through_it():
    lab = LABS["rademacher"](view="ghost")
    for move in ("ghost", "swap", "split", "ghost"):
        assert lab.move == move
        lab = lab.updated(**lab.actions()["next"].changes)
    assert version_1_settings("rademacher")["move"] == "swap"


def test_each_broken_hypothesis_breaks_its_bound():
    tied = readouts_of("rademacher", view="kernel", one_coin=True, draws=20)
    assert tied["mean_agreement"] == pytest.approx(tied["average"])
    assert tied["average"] > 1.2 * tied["trace_bound"]
    jump = readouts_of("rademacher", view="calculus", operation="contraction", jump=True)
    assert jump["new_average"] > 1.2 * jump["by_the_rule"]


def test_the_table_of_a_sum_adds_up_in_every_row():
    outcome = outcome_of("rademacher", view="calculus", operation="sum")
    layers = outcome.charts[1].layers
    columns = [each.texts for each in layers if len(getattr(each, "texts", ())) == 4]
    first, second, both = np.array(columns, float)
    assert first + second == pytest.approx(both)
    assert second.mean() == pytest.approx(outcome.readouts["added_average"])


@pytest.mark.parametrize("step", range(8))
def test_a_flip_reverses_its_step_and_leaves_the_earlier_ones(step):
    def steps(flips):
        outcome = outcome_of("rademacher", view="kernel", flips=flips)
        layers = layer_of(outcome, "− bump"), layer_of(outcome, "+ bump")
        rows = np.vstack([np.column_stack([k.x, k.y]).reshape(-1, 6)[:, :4] for k in layers])
        walk = [np.zeros(2)]
        for _ in rows:
            walk.append(rows[abs(rows[:, :2] - walk[-1]).sum(axis=1).argmin(), 2:])
        return np.diff(walk, axis=0)

    before, after = steps(()), steps((step,))
    assert after[:step] == pytest.approx(before[:step])
    assert after[step] == pytest.approx(-before[step], abs=1e-6)


def test_the_numbers_of_close_points_go_to_their_free_sides():
    xy = np.array([[0, 0], [0.1, 0.1], [0.1, -0.05]])
    places = clear_places(xy, 0.13)
    assert np.hypot(*(places - xy).T) == pytest.approx(0.13)
    apart = np.linalg.norm(places[:, None] - np.vstack([places, xy]), axis=2)
    assert apart[apart > 0].min() > 0.129
