"""This module decides whether a fixed rule can have been shaped by the points that it is judged on.

A rule that was drawn by hand or frozen is *fixed* by its last change. Whoever made that change had
seen every sample so far, so only a sample from a seed that was never used before is a fair test.
Freezing alone changes nothing, though: a fit keeps the hold-out that it had a moment earlier.
"""

import enum
from dataclasses import replace

from slt_core.learners import Learner
from slt_core.learners.fixed.base import FixedRule
from slt_core.learners.fixed.frozen import Frozen
from slt_core.learners.fixed.record import SeedRecord, TestDraw
from slt_core.scene import Provenance, Scene


class Freshness(enum.Enum):
    """This says how a scene's points stand to its fixed rule."""

    FRESH = enum.auto()
    """They were drawn after the rule was fixed, from a seed that had never been used."""
    PICKED = enum.auto()
    """They were drawn after it too, but the user chose them after seeing how the rule did."""
    AS_TRAINED = enum.auto()
    """They are the very points that a frozen fit was trained on, with their own hold-out."""
    SEEN = enum.auto()
    """They, or points that they share, may have been seen before the rule was fixed."""


def freshness_of(scene: Scene) -> Freshness | None:
    """Return None if the scene's learner learns, since the question then does not arise."""
    rule, record = scene.learner, scene.seed_record
    if rule.learns:
        return None
    if _is_as_trained(scene):
        return Freshness.AS_TRAINED
    unseen = (
        scene.provenance == Provenance.SAMPLED
        and rule in record.rules
        and scene.seed in record.used[record.seen :]
        and not (isinstance(rule, Frozen) and rule.seed == scene.seed)
    )
    if not unseen:
        return Freshness.SEEN
    kept = record.fresh_seed == scene.seed and scene.picked_seed != scene.seed
    return Freshness.FRESH if kept else Freshness.PICKED


def _is_as_trained(scene: Scene) -> bool:
    """Unfreezing would give this same fit, and the user has not come back from another sample."""
    rule, record, sample = scene.learner, scene.seed_record, scene.sample
    return (
        isinstance(rule, Frozen)
        and (rule.seed, rule.generator, rule.frame) == (scene.seed, scene.generator, sample.frame)
        and rule in record.rules
        and record.seen == len(record.used)
        and rule.sample.training == sample.training
    )


def before_freezing(scene: Scene) -> Scene:
    """Return the scene with the learner that made its frozen fit."""
    assert isinstance(scene.learner, Frozen)
    return replace(scene, learner=scene.learner.learner)


def fixed_rules(scene: Scene) -> tuple[FixedRule, ...]:
    """Return the rules drawn by hand and the frozen fits that the scene shows, pinned or not."""
    learners: tuple[Learner, ...] = scene.learner, *scene.pinned
    return tuple(each for each in learners if isinstance(each, FixedRule))


def with_record(before: Scene, after: Scene) -> Scene:
    """Give `after` the record that follows from `before`'s, whichever edit or undo led there."""
    old, rules = current_record(before), fixed_rules(after)
    used = _joined(old.used, after.seed_record.used, after.seed)
    if after.ghosts and after.ghosts is not before.ghosts:  # their samples have been on show too
        used = _joined(used, tuple(seed for row in after.ghosts for seed in row.seeds), after.seed)
    if _is_changed(rules, old) or _classes_changed(before, after):
        own = after.seed_record
        test = own.last_test if own.rules == rules else None
        record = SeedRecord(used, rules, len(used), last_test=test)
    else:
        is_new = after.seed not in old.used
        stays = is_new or after.seed == before.seed == old.fresh_seed
        fresh = stays and bool(old.rules) and after.picked_seed != after.seed
        record = replace(old, used=used, fresh_seed=after.seed if fresh else None)
    if record.last_test and before.sample.frame != after.sample.frame:
        record = replace(record, last_test=None)
    if record.fresh_seed is not None:
        record = _with_test(record, after)
    elif isinstance(after.learner, Frozen):
        recorded = replace(after, seed_record=record)
        if _is_as_trained(recorded):
            record = replace(record, last_test=_own_holdout(before_freezing(recorded)))
    return after if record == after.seed_record else replace(after, seed_record=record)


def current_record(scene: Scene) -> SeedRecord:
    """Return the scene's record. If a script has left it behind, every seed counts as seen."""
    record, rules = scene.seed_record, fixed_rules(scene)
    used = _joined(record.used, (), scene.seed)
    if used is not record.used or _is_changed(rules, record):
        return SeedRecord(used, rules, len(used))
    return record


def _joined(used: tuple[int, ...], others: tuple[int, ...], seed: int) -> tuple[int, ...]:
    if (others is used or not others) and seed in used:  # as in every frame of a drag
        return used
    return tuple(dict.fromkeys((*used, *others, seed)))


def _is_changed(rules: tuple[FixedRule, ...], record: SeedRecord) -> bool:
    return any(rule not in record.rules for rule in rules)


def _classes_changed(before: Scene, after: Scene) -> bool:
    """Another class stands in for one that the scene lacks, so a drawn rule depends on the list."""
    changed = before.class_names.keys() ^ after.class_names.keys()
    return bool(changed) and any(changed & rule.named_classes() for rule in fixed_rules(after))


def _with_test(record: SeedRecord, scene: Scene) -> SeedRecord:
    generator, earlier = scene.generator, record.last_test
    if not generator or scene.provenance != Provenance.SAMPLED or not fixed_rules(scene):
        return record
    if earlier and earlier.generator != generator:
        return record
    test = TestDraw(generator, scene.seed, scene.draws, len(scene.sample.holdout))
    return replace(record, last_test=test)


def _own_holdout(scene: Scene) -> TestDraw | None:
    """Return the hold-out that has given the scene's fit a guarantee, if there is one."""
    size = len(scene.sample.holdout)
    fair = (
        scene.provenance == Provenance.SAMPLED
        and scene.picked_seed != scene.seed
        and not any(tuning.saw_holdout for tuning in scene.tunings_in_force)
    )
    return (
        TestDraw(scene.generator, scene.seed, 0, size)
        if scene.generator and size and fair
        else None
    )
