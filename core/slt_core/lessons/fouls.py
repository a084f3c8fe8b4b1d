"""This module finds fouls: changes to a step's scene that the step's controls could not make.

An answer is a text file that its author can edit, so everything in it is compared with the
step's own scene. A field that is added to `Scene` must stay as the step has it, until it is
given a rule here.
"""

import contextlib
from collections.abc import Collection, Iterator
from dataclasses import fields, replace
from typing import Any

import numpy as np

from slt_core import sources
from slt_core.common.errors import InputError
from slt_core.data.sample import Sample
from slt_core.edits.pinning import adjust_scene, as_pinned
from slt_core.edits.rule_edits import unfreeze
from slt_core.figure import Handles
from slt_core.labs import Context, Lab, lab_of, open_lab
from slt_core.labs.base import DRAW_SETTINGS
from slt_core.learners import Learner
from slt_core.learners.fixed.by_hand import DRAWN, ByHand
from slt_core.learners.fixed.frozen import Frozen
from slt_core.panes import PANES
from slt_core.risk.freshness import Freshness, current_record, freshness_of
from slt_core.scene import Provenance, Scene
from slt_core.spec import Spec

_WITHOUT_EFFECT = {
    "class_names",
    "overlays",
    "view",
    "side_by_side",
    "pinned_bounds",
    "step",
    "exercise",
}
"""These fields of a scene change no number that a goal can name."""
_FREED_BY = {
    "delta": ("delta", "δ"),
    "draws": ("n", "n"),
    "seed": ("resample", "the seed"),
    "picked_seed": ("tab.Trials", "the sample picked from the trials"),
}
"""For each of these fields, the control that sets it and the name of the foul."""
_WITH_OWN_RULE = {
    *("chosen_point", "chosen_score"),  # any step lets a student look into a kernel machine
    *("lab", "labs", "learner", "pinned", "tunings", "generator", "sample", "provenance"),
    *("pane", "panes"),
    *("pinned_scenes", "ghosts"),
    *("points", "held", "frame", "seen", "measurements"),  # the sample's own fields
}
_DRAWING_AFRESH = ("generator", "data", "n", "resample")


def find_fouls(scene: Scene, start: Scene, controls: Collection[str]) -> tuple[str, ...]:
    """Name each foul in a few words. No learner is fitted and no lab is run, so this is quick."""
    starts = [start]
    if "tab.Compare" in controls:  # its Adjust button takes up a pinned scene
        starts += [adjust_scene(start, position) for position in range(len(start.pinned_scenes))]
    return min((_fouls(scene, each, controls) for each in starts), key=len)


def _fouls(scene: Scene, start: Scene, controls: Collection[str]) -> tuple[str, ...]:
    found = [
        *_lab_fouls(scene, start, controls),
        *_pane_fouls(scene, start, controls),
        *_own_learner_fouls(scene, start, controls),
        *_generator_fouls(scene, start, controls),
        *(
            noun
            for name, (control, noun) in _FREED_BY.items()
            if control not in controls and getattr(scene, name) != getattr(start, name)
        ),
    ]
    if "holdout" not in controls and len(scene.sample.holdout) != len(start.sample.holdout):
        found.append("the hold-out")
    if not _pins_are_fair(scene, start, controls):
        found.append("the pinned learners")
    if not _pinned_scenes_are_fair(scene, start, controls):
        found.append("the pinned scenes")
    if not _ghosts_are_fair(scene, start, controls):
        found.append("the past fits")
    if _fixed_tunings(scene, controls) != _fixed_tunings(start, controls):
        found.append("the record of tuned settings")
    return (*found, *_sample_fouls(scene, start, controls))


def _is_offered(group: str, key: str, spec: Spec, controls: Collection[str]) -> bool:
    return f"{group}.{key}" in controls or (f"{group}.*" in controls and key in spec.controls())


def _changed_settings(now: Spec, before: Spec) -> Iterator[str]:
    """The settings that differ. Those of a newly chosen kernel are compared with its defaults."""
    if now == before:
        return
    values, old = now.settings(), before.settings()
    menus = [key for key, control in now.controls().items() if control.options and key in old]
    with contextlib.suppress(InputError):
        rechosen = before.updated(**{key: values[key] for key in menus})
        old = rechosen.settings() | {key: old[key] for key in menus}
    yield from (key for key, value in values.items() if key not in old or old[key] != value)


def _setting_fouls(
    group: str, now: Spec, before: Spec, controls: Collection[str], free: Collection[str] = ()
) -> Iterator[str]:
    for key in _changed_settings(now, before):
        if key not in free and not _is_offered(group, key, now, controls):
            control = now.controls().get(key)
            yield f"“{control.label if control else key}”"


def _pane_fouls(scene: Scene, start: Scene, controls: Collection[str]) -> Iterator[str]:
    """Any pane may be open, but its settings are controls like any others."""
    for name, kind in PANES.items():
        now, before = kind.of(scene), kind.of(start)
        yield from _setting_fouls(name, now, before, controls, kind.always_offered)


def _lab_fouls(scene: Scene, start: Scene, controls: Collection[str]) -> Iterator[str]:
    """A lab's points and curves have no control. See `fixed_lab_parts` for those."""
    if scene.lab != start.lab:
        yield "the lab"
        return
    lab, first = lab_of(scene), lab_of(start)
    if lab and first:
        values = lab.settings()
        pressed = [key for key, value in _button_changes(lab, controls) if values.get(key) == value]
        free = {*pressed, *(values.keys() - lab.controls().keys())}
        yield from _setting_fouls("lab", lab, first, controls, free)
        if lab.seed != first.seed and not {"lab.seed", "lab.*"} & set(controls):
            yield "the lab's seed"


def _button_changes(lab: Lab, controls: Collection[str]) -> Iterator[tuple[str, Any]]:
    for name, action in lab.actions().items():
        if f"lab.{name}" in controls or "lab.*" in controls:
            yield from action.changes.items()


def fixed_lab_parts(scene: Scene, start: Scene, controls: Collection[str]) -> dict[str, Any]:
    """The step's values of the points and curves that differ, but that it gives no way to change.

    This draws the lab to see what can be dragged, so it is for a scene without other fouls.
    """
    lab, first = lab_of(scene), lab_of(start)
    if not (lab and first):
        return {}
    parts = set(_changed_settings(lab, first)) - {"seed", *lab.controls()}
    parts -= DRAW_SETTINGS  # the draw buttons are part of the picture, so every step has them
    views = lab.views if _is_offered("lab", "view", lab, controls) else [lab.view]
    for shown in (start, *(open_lab(scene, lab.name, view=view) for view in views)):
        if parts:
            parts -= set(_changeable_parts(shown, controls))
    return {key: value for key, value in first.settings().items() if key in parts}


def _changeable_parts(scene: Scene, controls: Collection[str]) -> Iterator[str]:
    """The settings that the open lab's handles and staged buttons change."""
    lab = lab_of(scene)
    assert lab
    yield from (key for key, _ in _button_changes(lab, controls))
    with contextlib.suppress(InputError):
        for outcome in lab.run(Context(scene)):
            layers = (layer for chart in outcome.charts for layer in chart.layers)
            for handles in (layer for layer in layers if isinstance(layer, Handles)):
                yield handles.key
                for index, (x, y) in enumerate(zip(handles.x, handles.y, strict=True)):
                    if handles.moves:
                        yield from lab.moved(handles.key, index, float(x), float(y))
                    else:
                        yield from lab.pressed(handles.key, index)


def _own_learner_fouls(scene: Scene, start: Scene, controls: Collection[str]) -> Iterator[str]:
    """A step that begins with a rule drawn by hand is about that rule, whatever else it offers."""
    if isinstance(start.learner, ByHand) and not isinstance(scene.learner, ByHand):
        yield "the learner"
    else:
        yield from _learner_fouls(scene.learner, start, controls)
    if freshness_of(scene) == Freshness.FRESH and scene.seed in current_record(start).used:
        as_at_the_start = (scene.learner, scene.seed) == (start.learner, start.seed)
        if not (as_at_the_start and freshness_of(start) == Freshness.FRESH):
            yield "the record of the samples seen"


def _frozen_fouls(frozen: Frozen, start: Scene, controls: Collection[str]) -> Iterator[str]:
    """A fit may be frozen only if the step could have given it its learner and its points."""
    if frozen == start.learner or (frozen in start.pinned and "tab.Compare" in controls):
        return
    if "freeze" not in controls:
        yield "the frozen fit"
    elif "tools" in controls:
        yield from _learner_fouls(frozen.learner, start, controls)
    elif all(find_fouls(then, start, controls) for then in _scenes_when_frozen(frozen, start)):
        yield "the frozen fit"


def _scenes_when_frozen(frozen: Frozen, start: Scene) -> Iterator[Scene]:
    """Each scene that the step's own can become, and that has the frozen fit's training points."""
    kept, then = frozen.sample, replace(start, learner=frozen.learner)
    scenes, n = [then], len(kept.points)
    with contextlib.suppress(InputError):
        if frozen.generator:
            scenes.append(sources.generate(then, frozen.generator, n=n, seed=frozen.seed))
        else:
            held = len(start.sample.points) - n
            scenes.append(sources.hold_out(replace(then, seed=frozen.seed), held))
    return (scene for scene in scenes if _same_part(scene.sample, kept, held=False))


def _learner_fouls(learner: Learner, start: Scene, controls: Collection[str]) -> Iterator[str]:
    if isinstance(learner, Frozen):
        yield from _frozen_fouls(learner, start, controls)
        return
    if "freeze" in controls:
        start = unfreeze(start)
    if isinstance(learner, ByHand):  # the choice of learners does not include it, unless by name
        own = [each for each in (start.learner, *start.pinned) if isinstance(each, ByHand)]
        if own and (own[0] is start.learner or "tab.Compare" in controls):
            yield from _setting_fouls("learner", learner, own[0], controls, DRAWN)
        elif f"learners.{learner.name}" in controls:
            yield from _setting_fouls("learner", learner, ByHand(), controls, DRAWN)
        else:
            yield "the learner"
        return
    if "tab.Compare" in controls:  # its Adjust button takes up a pinned learner
        pins = (pin for pin in start.pinned if pin.name == learner.name)
        if any(not any(_setting_fouls("learner", learner, pin, controls)) for pin in pins):
            return
    if learner.name == start.learner.name:
        yield from _setting_fouls("learner", learner, start.learner, controls)
    elif "learners" in controls or f"learners.{learner.name}" in controls:
        yield from _setting_fouls("learner", learner, type(learner)(), controls)
    else:
        yield "the learner"


def _pins_are_fair(scene: Scene, start: Scene, controls: Collection[str]) -> bool:
    """A learner can be pinned only if it could have been the scene's own."""
    if "compare" not in controls:
        return scene.pinned == start.pinned
    added = (learner for learner in scene.pinned if learner not in start.pinned)
    return not any(any(_learner_fouls(learner, start, controls)) for learner in added)


def _pinned_scenes_are_fair(scene: Scene, start: Scene, controls: Collection[str]) -> bool:
    """A scene can be pinned only if the step's controls could have made it."""
    pins, given = scene.pinned_scenes, start.pinned_scenes
    if "tab.Compare" not in controls and "compare" not in controls:
        pairs = zip(pins, given, strict=False)
        return len(pins) == len(given) and not any(_fouls(*pair, ()) for pair in pairs)
    origins = as_pinned(start), *given
    return all(any(not _fouls(pin, origin, controls) for origin in origins) for pin in pins)


def _ghosts_are_fair(scene: Scene, start: Scene, controls: Collection[str]) -> bool:
    """Ghosts come from Resample or the Spread tab, at a size that the sample could have had."""
    if "resample" not in controls and "tab.Spread" not in controls:
        return scene.ghosts == start.ghosts
    sizes = {each.draws for each in (start, *start.pinned_scenes)}
    sizes.update(row.n for row in start.ghosts or ())
    return "n" in controls or all(row.n in sizes for row in scene.ghosts or ())


def _fixed_tunings(scene: Scene, controls: Collection[str]) -> set[object]:
    """Bounds pay for a tuned setting, so its record must stay unless the setting is offered."""
    offered = {name.removeprefix("learner.") for name in controls if name.startswith("learner.")}
    return {each for each in scene.tunings if not {each.key, "*"} & offered}


def _generator_fouls(scene: Scene, start: Scene, controls: Collection[str]) -> Iterator[str]:
    now, before = scene.generator, start.generator
    if type(now) is not type(before):
        if "generator" not in controls:
            yield "the distribution"
            return
        before = type(now)() if now else None
    if now and before:
        # A mixture's blobs are shaped with a tool, which comes with either of these controls.
        free = ["blobs"] if "tools" in controls or "generator" in controls else []
        yield from _setting_fouls("data", now, before, controls, free)


def _sample_fouls(scene: Scene, start: Scene, controls: Collection[str]) -> list[str]:
    """The file's own word that its points were sampled counts for nothing: they are drawn again."""
    found = []
    with contextlib.suppress(InputError):
        for fair in _fair_scenes(scene, start, controls):
            found.append(list(_differences(scene, fair, may_draw="tools" in controls)))
            if not found[-1]:
                break
    return min(found, key=len, default=["the points"])


def _fair_scenes(scene: Scene, start: Scene, controls: Collection[str]) -> Iterator[Scene]:
    """Each way in which the scene's settings could have given it its points."""
    size = len(scene.sample.holdout)
    same = (scene.generator, scene.draws, scene.seed) == (start.generator, start.draws, start.seed)
    if same:
        yield start
    if same or not scene.generator:
        split = sources.hold_out(replace(start, seed=scene.seed), size)
        yield split
        if not start.generator:  # in answers of scene version 1, a new split kept the old axes
            kept = replace(start.sample, held=split.sample.held, seen=start.sample.rows_seen)
            yield replace(start, sample=kept)
    redraws = any(name.partition(".")[0] in _DRAWING_AFRESH for name in controls)
    if scene.generator and (redraws or not same):
        yield sources.generate(start, scene.generator, n=scene.draws, seed=scene.seed, holdout=size)


def _differences(scene: Scene, fair: Scene, *, may_draw: bool) -> Iterator[str]:
    ours, theirs = scene.sample, fair.sample
    untouched = _same_part(ours, theirs, held=False)
    if not (_same_part(ours, theirs, held=True) and (untouched or may_draw)):
        yield "the points"
    elif scene.provenance != Provenance.HAND:  # which claims no guarantee
        hides_a_look = theirs.holdout_was_seen and not ours.holdout_was_seen
        if hides_a_look or not untouched or scene.provenance != fair.provenance:
            yield "the record of where the points came from"
    for one, other in ((scene, fair), (ours, theirs)):
        for name in (each.name for each in fields(one) if each.compare):
            has_a_rule = name in _WITHOUT_EFFECT or name in _FREED_BY or name in _WITH_OWN_RULE
            if not has_a_rule and not _equal(getattr(one, name), getattr(other, name)):
                yield f"“{name}”"


def _same_part(ours: Sample, theirs: Sample, *, held: bool) -> bool:
    parts = [sample.points.where(sample.held == held) for sample in (ours, theirs)]
    return ours.frame == theirs.frame and sources.same_points(parts[0], parts[1], ours.frame)


def _equal(a: Any, b: Any) -> bool:
    has_array = isinstance(a, np.ndarray) or isinstance(b, np.ndarray)
    return np.array_equal(a, b) if has_array else bool(a == b)
