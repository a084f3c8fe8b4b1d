"""These edits draw a rule by hand, and freeze or unfreeze a fit.

Places are in the learner's coordinates. The drawing functions take a rule and return one, so they
serve wherever a drawing is kept.
"""

from collections.abc import Callable, Collection
from dataclasses import replace

import numpy as np

from slt_core.common.arrays import Floats
from slt_core.common.errors import InputError
from slt_core.data.geometry import CoordinateSystem
from slt_core.learners import LEARNERS
from slt_core.learners.fixed import painting
from slt_core.learners.fixed.by_hand import FARTHEST_HANDLE, SHORTEST_LINE, ByHand
from slt_core.learners.fixed.frozen import Frozen, FrozenEstimator, packed
from slt_core.risk.freshness import with_record
from slt_core.scene import Scene


def with_handles(rule: ByHand, handles: Floats, frame: CoordinateSystem) -> ByHand:
    """Put the line through these two places. If they coincide, it stays where it was."""
    anchored = rule.anchored_in(frame)
    places = anchored.to_sheet(handles, frame).clip(-FARTHEST_HANDLE, FARTHEST_HANDLE)
    if np.hypot(*(places[1] - places[0])) < 2 * SHORTEST_LINE:
        return rule
    x1, y1, x2, y2 = places.ravel().tolist()
    return anchored.model_copy(update={"x1": x1, "y1": y1, "x2": x2, "y2": y2})


def with_class_at(
    rule: ByHand, place: Floats, label: int, frame: CoordinateSystem, known: Collection[int]
) -> ByHand:
    """Give a class to the side of the line that holds the place. If the other had it, they swap."""
    sides, side = rule.sides(known), int(rule.distance_to_the_right(frame).at(place[None])[0] > 0)
    if len(sides) < 2 or sides[side] == label:
        return rule
    if sides[1 - side] == label:
        sides.reverse()
    sides[side] = label
    return rule.model_copy(update={"left": sides[0], "right": sides[1]})


def with_sides_swapped(rule: ByHand) -> ByHand:
    return rule.model_copy(update={"left": rule.right, "right": rule.left})


def with_stroke(
    rule: ByHand, start: Floats, end: Floats, radius: float, label: int, frame: CoordinateSystem
) -> ByHand:
    """Paint what a round brush covers as it moves from `start` to `end`."""
    anchored = rule.anchored_in(frame)
    first, last, rim = anchored.to_sheet(np.array([start, end, start + radius]), frame)
    text = painting.with_stroke(rule.painting, first, last, float((rim - first).mean()), label)
    return rule if text == rule.painting else anchored.model_copy(update={"painting": text})


def started_again(rule: ByHand) -> ByHand:
    """Wipe the painting, or put the line back where it began, whichever of them is in use."""
    if rule.shape == "painting":
        return rule.model_copy(update={"painting": ""})
    return ByHand(painting=rule.painting, anchor=rule.anchor)


def redraw(scene: Scene, change: Callable[[ByHand], ByHand]) -> Scene:
    """Change the scene's rule, if it is one that is drawn by hand."""
    rule = scene.learner
    if not isinstance(rule, ByHand) or (changed := change(rule)) == rule:
        return scene
    return replace(scene, learner=changed)


def freeze(scene: Scene) -> Scene:
    """Keep the fit that is on the canvas, so that new points test it and no longer change it."""
    learner, sample = scene.learner, scene.sample
    if isinstance(learner, Frozen):
        return scene
    if not learner.learns:
        raise InputError("A rule drawn by hand needs no freezing: it changes only when you draw.")
    if not len(sample.training):
        raise InputError("There is no fit to freeze, since there are no points yet.")
    learner.check_size(len(sample.training))
    frozen = (Frozen if learner.name in LEARNERS else FrozenEstimator)(
        learner=learner,
        points=packed(sample.points.where(~sample.held)),
        frame=sample.frame,
        possible_classes=len(scene.possible_classes),
        seed=scene.seed,
        generator=scene.generator,
        step=scene.step if scene.step is not None and scene.step >= 0 else None,
    )
    return with_record(scene, replace(scene, learner=frozen))


def unfreeze(scene: Scene) -> Scene:
    """Let the frozen fit's learner learn again, from the points that the scene has now."""
    learner = scene.learner
    return replace(scene, learner=learner.learner) if isinstance(learner, Frozen) else scene


def toggle_freezing(scene: Scene) -> Scene:
    return unfreeze(scene) if isinstance(scene.learner, Frozen) else freeze(scene)
