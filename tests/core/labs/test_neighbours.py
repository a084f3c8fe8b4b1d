import itertools

import numpy as np
import pytest
from sklearn.neighbors import NearestNeighbors

from lab_support import layer_of, outcome_of, readouts_of
from slt_core.generators import GENERATORS
from slt_core.theory.neighbours.cones import most_votes, neighbours_of
from slt_core.theory.neighbours.votes import knn_alpha


def test_alpha_has_its_reference_values():
    assert [knn_alpha(k, 0.2) for k in (1, 2, 3)] == pytest.approx([0.32, 0.224, 0.2624])


@pytest.mark.parametrize("k", [1, 4])
def test_the_risk_settles_on_its_limit(k):
    found = readouts_of("neighbours", k=k)
    assert found["risk"] == pytest.approx(found["limit"], abs=0.006)
    assert found["limit"] > found["bayes_risk"] + 0.02


def test_a_growing_k_nears_the_bayes_risk():
    found = readouts_of("neighbours", view="growing")
    assert 0 <= found["risk"] - found["bayes_risk"] < (found["limit"] - found["bayes_risk"]) / 10


def test_cover_hart_and_both_of_its_edges():
    for etas in np.random.default_rng(0).random((20, 5)).tolist():
        found = readouts_of("neighbours", view="cover_hart", etas=etas)
        assert found["bayes_risk"] <= found["limit"] <= found["limit_one"] <= found["cover_hart"]
    even = readouts_of("neighbours", view="cover_hart", etas=[0.2, 0.8, 0.2, 0.2, 0.8])
    sharp = readouts_of("neighbours", view="cover_hart", etas=[0, 1, 0.5, 0, 0.5])
    assert (even["limit_one"], sharp["limit_one"]) == pytest.approx((0.32, 0.2))


@pytest.mark.parametrize("k", [1, 3, 15])
def test_only_the_nearest_in_each_cone_choose_the_tip(k):
    for seed, tip in enumerate(np.random.default_rng(k).uniform(-1, 1, (15, 2)).tolist()):
        outcome = outcome_of("neighbours", view="cones", k=k, seed=seed, tip=[tip], crowd=120)
        assert set(layer_of(outcome, "chooses the tip").x) <= set(
            layer_of(outcome, "k nearest in a cone").x
        )
        assert max(outcome.readouts["most_chosen"], outcome.readouts["candidates"]) <= 6 * k
    assert readouts_of("neighbours", view="cones", k=k, surround=True)["chosen_by"] == 5 * k


def test_neighbours_against_scikit_learn():
    xy = np.random.default_rng(0).random((50, 2))
    assert (neighbours_of(xy, 4) == NearestNeighbors(n_neighbors=4).fit(xy).kneighbors()[1]).all()


def test_the_disc_holds_the_voters_that_scikit_learn_finds():
    outcome = outcome_of("neighbours", view="growing", place=(-0.1, 0.5))
    points = GENERATORS.create("tsybakov").sample(200, 0)
    distances, voters = NearestNeighbors(n_neighbors=15).fit(points.xy).kneighbors([[-0.1, 0.5]])
    assert outcome.readouts["ayes"] == points.labels[voters].sum()
    assert layer_of(outcome, "voters at x").x.max() == pytest.approx(distances.max() - 0.1)
    far = layer_of(outcome, "k coin tosses").y
    assert far[0] > far[2] > far[-1] == pytest.approx(outcome.readouts["bayes_risk"], abs=1e-3)


@pytest.mark.parametrize("k", [1, 3])
def test_a_point_without_a_ring_has_k_points_closer_than_the_tip(k):
    for seed in range(5):
        outcome = outcome_of("neighbours", view="cones", k=k, seed=seed, tip=((0.1, -0.2),))
        lines = layer_of(outcome, "closer than the tip")
        near, far, _ = (lines.x + 1j * lines.y).reshape(-1, 3).T
        assert len(near) == k and (abs(far - near) < abs(far - (0.1 - 0.2j))).all()


def test_a_clicked_point_chooses_the_tip_just_if_its_disc_holds_fewer_than_k():
    outcomes = [outcome_of("neighbours", view="cones", crowd=12, asked=i) for i in range(12)]
    short = [len(layer_of(each, "closer than the tip").x) < 3 * 3 for each in outcomes]
    assert short == ["so it chooses" in each.reading for each in outcomes]
    assert sum(short) == outcomes[0].readouts["chosen_by"] > 0


def test_the_votes_that_a_few_points_can_spoil_against_every_choice_of_them():
    voters = neighbours_of(np.random.default_rng(0).random((14, 2)), 2)
    shares = most_votes(np.bincount(voters.ravel(), minlength=14))
    for count in range(4):
        choices = itertools.combinations(range(14), count)
        assert shares[count] == pytest.approx(max(np.isin(voters, bad).mean() for bad in choices))
        assert shares[count] <= 6 * count / 14
