"""These tests play every step of every built-in lesson."""

import itertools

import pytest

from slt_core.experiments.trials import INVALID, run_trials
from slt_core.figure import Handles
from slt_core.io import scene_file
from slt_core.labs import LABS, Context, final_outcome, lab_of, open_lab
from slt_core.lessons import files
from slt_core.lessons.authoring import controls_for
from slt_core.lessons.goals import Goal
from slt_core.lessons.hiding import hidden_at_start
from slt_core.lessons.library import built_in
from slt_core.lessons.quantities import QuantityReader
from slt_core.lessons.recipes import follow

STEPS = {
    f"{name}/{step.name}": step for name, lesson in built_in().items() for step in lesson.steps
}
GOALS = {key: step for key, step in STEPS.items() if step.goal}


def test_there_is_a_whole_course():
    assert len(built_in()) >= 12
    assert {step.scene.lab for step in STEPS.values()} == {"", *LABS}
    assert all(lesson.summary and lesson.reading for lesson in built_in().values())


@pytest.mark.parametrize("key", STEPS)
def test_the_numbers_exist_and_the_claims_hold(key):
    step = STEPS[key]
    files.check_step(step)
    start = QuantityReader(step.scene, step.scene)
    assert [name for name, value in start.read(step.live_names).items() if value is None] == []
    assert step.claims or step.goal
    assert bool(step.question) == bool(step.answer)
    for claim in step.claims:
        reader = (
            QuantityReader(follow(step.scene, claim.after), step.scene) if claim.after else start
        )
        for check in claim.checks:
            readings = reader.read(check.names)
            assert check.holds(readings), f"{check} after {claim.after}: {readings}"
    hidden = hidden_at_start(step)
    assert not any(hidden.hides(name) for text in step.texts[:2] for name in text.names)
    if step.goal:
        mark = step.goal.mark(start, step.controls)
        assert not mark.met and not mark.fouls, mark


@pytest.mark.parametrize("key", STEPS)
def test_each_control_applies(key):
    step = STEPS[key]
    afters = [claim.after for claim in step.claims] + [step.goal.solution if step.goal else {}]
    scenes = [step.scene, *(follow(step.scene, after) for after in afters)]
    if "learner.kernel" in step.controls:
        scenes.append(follow(step.scene, {"learner.kernel": "gaussian"}))
    if "lab.kernel" in step.controls:
        scenes.append(follow(step.scene, {"lab.kernel": "gaussian"}))
    assert set(step.controls) <= {name for scene in scenes for name in controls_for(scene)}


@pytest.mark.parametrize("key", GOALS)
def test_the_solution_reaches_the_goal_once_saved_and_reopened(key):
    step = GOALS[key]
    answer = scene_file.loads(scene_file.dumps(follow(step.scene, step.goal.solution)), "answer")
    mark = step.goal.mark(QuantityReader(answer, step.scene), step.controls)
    assert mark.met, mark


@pytest.mark.parametrize("key", [key for key, step in GOALS.items() if step.scene.lab])
def test_no_handle_on_show_spoils_the_goal(key):
    step = GOALS[key]
    lab, anything = lab_of(step.scene), Goal("", ())
    layers = [layer for chart in final_outcome(step.scene).charts for layer in chart.layers]
    for handles in [layer for layer in layers if isinstance(layer, Handles) and layer.moves]:
        changes = lab.moved(handles.key, 0, 0.7 * handles.x[0] + 0.1, 0.7 * handles.y[0] + 0.1)
        moved = open_lab(step.scene, lab.name, **changes)
        assert anything.mark(QuantityReader(moved, step.scene), step.controls).fouls == ()


@pytest.mark.parametrize("key", [key for key, step in STEPS.items() if step.scene.lab])
def test_no_menu_on_show_turns_a_live_number_into_a_dash(key):
    step = STEPS[key]
    lab = lab_of(step.scene)
    wanted = {name.removeprefix("lab.") for name in step.live_names}
    for name, control in lab.controls().items():
        for option in control.options if f"lab.{name}" in step.controls else ():
            changed = lab.updated(**{name: option})
            # A simulation's numbers are all there by its second outcome.
            *_, outcome = itertools.islice(changed.run(Context(step.scene)), 2)
            values = changed.settings() | outcome.readouts
            assert [each for each in wanted if values.get(each) is None] == [], option


def test_no_goal_depends_on_a_network_of_sign_units():
    """Its fit differs between processors."""
    for step in GOALS.values():
        for scene in (step.scene, follow(step.scene, step.goal.solution)):
            assert scene.learner.settings().get("activation") != "sign"
        assert not {"learner.activation", "learner.*", "learners"} & set(step.controls)


def test_the_trials_come_out_as_the_lesson_says():
    trials = run_trials(STEPS["selection/put-it-on-trial"].scene, 60)
    misses = {name: record.misses for name, record in trials.records.items()}
    assert misses.pop(INVALID.name) > 30
    assert max(misses.values()) <= 3


def test_the_vc_bound_does_not_apply_to_the_gaussian_kernel():
    for key in ("svm/the-vc-bound-falls-silent", "svm/the-margin-speaks"):
        scene = STEPS[key].scene
        linear = follow(scene, {"learner.kernel": "linear"})
        assert QuantityReader(scene, scene).read(["bound.vc_growth"]) == {"bound.vc_growth": None}
        assert QuantityReader(linear, scene).read(["bound.vc_growth"])["bound.vc_growth"] > 0


def test_the_far_point_is_the_only_one_that_moves_and_the_svm_ignores_it():
    step = STEPS["lines/drag-one-point-far-away"]
    names = ["pinned3.weight_norm", "pinned3.margin", "edited_points"]
    before = QuantityReader(step.scene, step.scene).read(names)
    after = QuantityReader(follow(step.scene, step.goal.solution), step.scene).read(names)
    assert after == pytest.approx(before | {"edited_points": 1}, rel=1e-4)
