from dataclasses import replace

import pytest

from lab_support import layer_of, outcome_of, readouts_of
from slt_core.labs.no_free_lunch.lab import NoFreeLunchLab, lower_bound
from slt_core.learners import LEARNERS
from slt_core.scene import Scene


def test_the_reference_value():
    assert lower_bound(1000, 100) == pytest.approx(0.452396073557)


@pytest.mark.parametrize("learner", ["knn", "lda"])
def test_no_learner_beats_the_bound_and_a_memoriser_meets_it(learner):
    outcome = outcome_of("no_free_lunch", learner=learner)
    found, means = outcome.readouts, layer_of(outcome, LEARNERS[learner].title)
    assert found["mean_risk"] > found["no_free_lunch"]
    assert found["unseen_error"] == pytest.approx(0.5, abs=0.015)
    assert (means.y > lower_bound(100, means.x) - 0.012).all()
    assert layer_of(outcome, "memoriser").y == pytest.approx(lower_bound(100, means.x), abs=0.012)


def test_a_remembered_sweep_changes_nothing():
    once, again = (outcome_of("no_free_lunch", m=30, seed=7) for _ in range(2))
    assert once.readouts == again.readouts
    assert (layer_of(once, "k-NN").y == layer_of(again, "k-NN").y).all()


@pytest.mark.parametrize("learner", LEARNERS)
def test_every_learner_pays_in_one_of_the_twins(learner):
    found = readouts_of("no_free_lunch", view="twin", learner=learner)
    assert found["mean_risk"] >= found["bound"] - 1e-12 > 0


def test_the_nearest_neighbour_meets_the_twins_bound_in_any_world():
    scene = replace(Scene(), learner=LEARNERS.create("knn", k=1))
    world = NoFreeLunchLab().pressed("labels", 44)
    found = readouts_of("no_free_lunch", scene, view="twin", learner="playground", **world)
    assert found["mean_risk"] == pytest.approx(found["bound"])
    assert found["risk"] < found["twin_risk"]
