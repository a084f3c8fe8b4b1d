from dataclasses import replace

import pytest

from lab_support import layer_of, outcome_of, readouts_of
from slt_core.figure import Handles, Regions
from slt_core.labs import Context
from slt_core.labs.no_free_lunch.lab import NoFreeLunchLab
from slt_core.learners import LEARNERS
from slt_core.scene import Scene
from slt_core.theory.no_free_lunch.worlds import lower_bound


def test_the_reference_value():
    assert lower_bound(1000, 100) == pytest.approx(0.452396073557)


@pytest.mark.parametrize("learner", ["knn", "lda"])
def test_no_learner_beats_the_bound_and_a_memoriser_meets_it(learner):
    outcome = outcome_of("no_free_lunch", learner=learner, m=100, n=50, draws=60)
    found, means = outcome.readouts, layer_of(outcome, "this learner")
    assert found["mean_risk"] > found["no_free_lunch"]
    assert found["unseen_error"] == pytest.approx(0.5, abs=0.015)
    assert (means.y > lower_bound(100, means.x) - 0.012).all()
    assert found["memoriser"] == pytest.approx(found["no_free_lunch"], abs=0.012)
    assert found["mean_unseen"] == pytest.approx(0.5, abs=3 * found["mean_unseen_error"])


def test_a_remembered_sweep_changes_nothing():
    once, again = (outcome_of("no_free_lunch", m=30, seed=7) for _ in range(2))
    assert once.readouts == again.readouts
    assert (layer_of(once, "this learner").y == layer_of(again, "this learner").y).all()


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


def test_flipping_an_unseen_label_changes_one_error_and_no_answer():
    def shown(lab):
        outcome = next(lab.run(Context(Scene())))
        layers = {type(layer): layer for layer in outcome.charts[0].layers}
        return outcome, layers[Regions].classes, layers[Handles]

    before, answers, places = shown(lab := NoFreeLunchLab())
    unseen = layer_of(before, "unseen +1")
    index = int(((places.x == unseen.x[0]) & (places.y == unseen.y[0])).argmax())
    after, new_answers, _ = shown(lab.updated(**lab.pressed(places.key, index)))
    assert (answers == new_answers).all()
    assert abs(after.readouts["risk"] - before.readouts["risk"]) == pytest.approx(1 / lab.m)


def test_labels_from_a_line_let_a_learner_beat_the_bound():
    found = readouts_of("no_free_lunch", by_line=True)
    assert found["mean_risk"] + found["two_standard_errors"] < found["no_free_lunch"]


def test_flips_by_hand_do_not_spoil_the_labels_of_a_line():
    plain, flipped = (
        readouts_of("no_free_lunch", by_line=True, draws=5, flips=flips) for flips in ((), (0, 8))
    )
    assert flipped == plain
