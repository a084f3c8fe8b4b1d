"""A fixed rule has a hold-out guarantee only on points that it cannot have been shaped by."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

from slt_core import sources
from slt_core.data.dataset import Dataset
from slt_core.data.tuning import Tuning
from slt_core.edits import point_edits, rule_edits
from slt_core.edits.resampling import add_ghosts, resample
from slt_core.experiments.curves import stream_curve
from slt_core.experiments.trials import INVALID, run_trials, trial_seeds
from slt_core.generators import GENERATORS
from slt_core.io.scene_file import dumps, loads
from slt_core.learners.fixed.by_hand import ByHand
from slt_core.pipeline import Pipeline
from slt_core.risk.freshness import with_record
from support import sample, scene_of

EXACT = "holdout_clopper_pearson"


def verdict(scene):
    return next(each for each in Pipeline().run(scene).verdicts if each.bound.name == EXACT)


def guaranteed(scene):
    return verdict(scene).guaranteed


def reopened(scene):
    return loads(dumps(scene), "scene.slt")


def swapped(scene):
    return with_record(scene, rule_edits.redraw(scene, rule_edits.with_sides_swapped))


@pytest.fixture(params=["frozen", "line", "painting"])
def fixed(request):
    scene = sources.reseed(scene_of("knn", n=100, seed=3, holdout=40), 4)
    if request.param == "frozen":
        return rule_edits.freeze(scene)
    return replace(scene, learner=ByHand(shape=request.param, painting="b30000"))


def test_the_memoriser_of_coin_flips_gets_no_bound_from_its_own_stream():
    frozen = rule_edits.freeze(scene_of("knn", "coin_flip", n=300, seed=1, holdout=20, k=1))
    elsewhere = sources.reseed(frozen, 2)
    for scene in (
        sources.generate(frozen, frozen.generator, n=330),
        sources.generate(frozen, frozen.generator.updated(noise=0.01)),
        reopened(sources.reseed(elsewhere, 1)),
    ):
        assert Pipeline().run(scene).training_error < 0.1  # as a hold-out, these points would lie
        assert not guaranteed(scene) and verdict(scene).value > 0.5
    assert guaranteed(elsewhere) and verdict(elsewhere).value > 0.5


def _tuned_on_the_holdout():
    scene = scene_of("knn", n=100, seed=3, holdout=40, k=7)
    return replace(scene, tunings=(Tuning("knn", "k", 7, 12, True, None, 3, 40),))


@pytest.mark.parametrize(
    "make",
    [
        lambda: scene_of("knn", "coin_flip", n=300, seed=1, holdout=20, k=1),
        lambda: sources.hold_out(
            sources.use_table(scene_of("lda"), Dataset(*sample(), ("a", "b")), "table"), 100
        ),
        lambda: point_edits.erase_points(scene_of("lda", holdout=40), np.array([0])),
        _tuned_on_the_holdout,
    ],
)
def test_freezing_alone_leaves_the_holdout_bound_as_it_was(make):
    scene = make()
    before = verdict(scene)
    for frozen in (rule_edits.freeze(scene), reopened(rule_edits.freeze(scene))):
        after = verdict(frozen)
        assert (after.value, after.guaranteed) == (before.value, before.guaranteed)
        assert after.candidates == before.candidates


def test_the_guarantee_that_is_recalled_is_the_one_that_was_shown():
    frozen = rule_edits.freeze(scene_of("lda", n=100, seed=3, holdout=40))
    larger = with_record(frozen, sources.hold_out(frozen, 90))
    noisy = with_record(larger, sources.generate(larger, larger.generator.updated(noise=0.3)))
    assert guaranteed(larger) and not guaranteed(noisy)
    assert Pipeline().run(noisy).earlier_guarantee.value == verdict(larger).value


def test_a_fresh_sample_counts_whole(fixed):
    assert verdict(fixed).certificate.inputs["m"] == 40
    assert guaranteed(fixed) == (fixed.learner.name == "frozen")
    scene = sources.reseed(fixed, 5)
    points, found = scene.sample.points, verdict(scene)
    errors = int((scene.fit_to(points).predict(points.xy) != points.labels).sum())
    assert found.guaranteed and dict(found.certificate.inputs) == {"e": errors, "m": 140}
    assert found.value == pytest.approx(stats.beta.ppf(0.95, errors + 1, 140 - errors))
    assert guaranteed(reopened(scene))
    assert guaranteed(sources.hold_out(sources.generate(scene, scene.generator, n=500), 0))


def test_no_way_back_to_a_seen_sample_makes_it_fresh(fixed):
    first = sources.reseed(fixed, 5)
    second = reopened(sources.reseed(first, 6))
    for seed in (3, 4, 5):
        assert not guaranteed(sources.reseed(second, seed)), seed
    undone = with_record(second, first)
    assert not guaranteed(undone) and not guaranteed(with_record(undone, second))
    assert not guaranteed(sources.reseed(with_record(first, fixed), 5))
    assert not guaranteed(point_edits.erase_points(first, np.array([0])))


def test_an_edit_of_the_rule_spends_the_sample_even_if_it_is_undone():
    tested = sources.reseed(scene_of("by_hand", holdout=40), 5)
    edited = swapped(tested)
    assert guaranteed(tested) and not guaranteed(edited) and not guaranteed(reopened(edited))
    assert not guaranteed(with_record(edited, tested)) and not guaranteed(swapped(edited))
    assert not guaranteed(replace(tested, learner=ByHand(x1=0.2)))  # as a script would do it


def test_resample_goes_to_a_seed_that_was_never_used(fixed, monkeypatch):
    offered = iter([3, 4, 77])
    monkeypatch.setattr(sources.secrets, "choice", lambda _: next(offered))
    scene = resample(fixed)
    assert scene.seed == 77 and guaranteed(scene)


def test_the_samples_of_ghosts_have_been_seen():
    scene = scene_of("lda", holdout=20)
    scene = rule_edits.freeze(with_record(scene, add_ghosts(scene, 3)))
    assert not guaranteed(sources.reseed(scene, scene.ghosts[0].seeds[-1]))


def test_a_new_split_of_a_table_is_never_fresh():
    scene = sources.use_table(scene_of("lda"), Dataset(*sample(), ("a", "b")), "table")
    assert not guaranteed(resample(rule_edits.freeze(sources.hold_out(scene, 100))))


def test_trials_skip_seen_seeds_and_a_picked_trial_is_no_guarantee(fixed):
    seen = int(trial_seeds(fixed.seed, 1)[0])
    scene = sources.reseed(sources.reseed(fixed, seen), fixed.seed)
    trials = run_trials(scene, 3, threads=1)
    assert len(trials) == 3 and seen not in trials.seeds
    picked = trials.load(scene, 1)
    assert verdict(picked).value == trials.records[EXACT].values[1]
    assert not guaranteed(picked) and not guaranteed(reopened(picked))
    assert not guaranteed(sources.reseed(with_record(picked, scene), picked.seed))


def test_the_bounds_cover_the_one_true_risk_as_often_as_they_promise():
    """On coin flips the errors are Bin(60, ½), which gives the exact chance of a miss."""
    scene = replace(scene_of("knn", "coin_flip", n=40, holdout=20, k=1), delta=0.2)
    trials = run_trials(rule_edits.freeze(scene), 300, threads=1)
    assert len(set(trials.true_risk)) == 1 and trials.true_risk[0] == pytest.approx(0.5)
    tails = stats.binom.cdf(np.arange(61), 60, 0.5)
    assert stats.binomtest(trials.records[EXACT].misses, 300, tails[tails < 0.2][-1]).pvalue > 0.01
    applied = {name for name, record in trials.records.items() if record.applied}
    assert INVALID.name not in applied and all(name.startswith("holdout") for name in applied)


def test_the_risk_of_a_fixed_rule_does_not_depend_on_n():
    *_, curve = stream_curve(rule_edits.freeze(scene_of("lda")), 12, threads=1)
    assert np.ptp(curve.errors["true"].mean) < 1e-3 and not curve.objections


@pytest.mark.parametrize("tested", [False, True])
def test_the_old_guarantee_stays_and_breaks_when_the_distribution_changes(tested):
    scene = scene_of("svm", holdout=200)
    frozen = sources.reseed(rule_edits.freeze(scene), 8) if tested else rule_edits.freeze(scene)
    promised = verdict(frozen if tested else scene)
    assert promised.guaranteed and not Pipeline().run(frozen).earlier_guarantee
    noisy = sources.generate(frozen, frozen.generator.updated(noise=0.3))
    for later in (noisy, reopened(sources.reseed(noisy, 9))):
        result, clean = Pipeline().run(later), Pipeline().run(scene).true_risk
        assert result.true_risk == pytest.approx(0.3 + 0.4 * clean, abs=2e-3)
        assert result.earlier_guarantee.value == promised.value
        assert "made under label noise 0, is broken" in result.notices[0]
    other = Pipeline().run(sources.generate(noisy, GENERATORS.create("xor")))
    assert f"made under {frozen.generator.title}," in other.notices[0]
    assert not Pipeline().run(sources.generate(noisy, frozen.generator)).notices
    assert not Pipeline().run(rule_edits.unfreeze(noisy)).earlier_guarantee


def test_a_drawn_rule_has_no_old_guarantee_until_it_has_been_tested():
    scene, xor = scene_of("by_hand", holdout=100), GENERATORS.create("xor")
    assert not Pipeline().run(sources.generate(scene, xor)).earlier_guarantee
    shifted = sources.generate(sources.reseed(scene, 5), xor)
    assert Pipeline().run(shifted).earlier_guarantee
    assert not Pipeline().run(swapped(shifted)).earlier_guarantee


def test_bringing_back_a_painted_class_changes_the_rule():
    scene = scene_of("by_hand", shape="painting", painting="c30000")
    tested = sources.reseed(scene, 5)
    assert guaranteed(tested)
    assert not guaranteed(sources.hold_out(with_record(tested, point_edits.add_class(tested)), 9))
