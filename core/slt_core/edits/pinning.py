"""These edits pin learners, which keeps them on show for comparison with the current one."""

from dataclasses import replace

from slt_core.common.errors import InputError
from slt_core.common.formatting import format_number
from slt_core.learners import LEARNERS, Learner
from slt_core.scene import MOST_PINNED, Scene


def pin(scene: Scene) -> Scene:
    if scene.learner in scene.pinned:
        raise InputError("This learner is pinned. Now choose another, or change a setting.")
    if len(scene.pinned) >= MOST_PINNED:
        raise InputError(f"{MOST_PINNED + 1} learners can be compared at once; unpin one first.")
    return replace(scene, pinned=(*scene.pinned, scene.learner))


def unpin(scene: Scene, learner: Learner) -> Scene:
    return replace(scene, pinned=tuple(each for each in scene.pinned if each != learner))


def rival_scenes(scene: Scene) -> list[Scene]:
    """Make a scene of the same points for each pinned learner that is not the current one."""
    overlays = scene.overlays if scene.side_by_side else frozenset({"boundary"})
    return [
        replace(scene, learner=learner, pinned=(), step=None, overlays=overlays)
        for learner in scene.pinned
        if learner != scene.learner
    ]


def caption(learner: Learner) -> str:
    """Return the learner's title, with the settings that are not at their defaults."""
    usual = LEARNERS.create(learner.name).settings() if learner.name in LEARNERS else {}
    settings, parts = learner.settings(), [learner.title]
    for key, control in learner.controls().items():
        value = settings[key]
        if value != usual.get(key) and key not in learner.idle_settings():
            if control.options:
                parts.append(control.options[value])
            else:
                symbol = control.label.split()[-1]
                name = symbol if len(symbol) == 1 else control.label.lower()
                parts.append(name if value is True else f"{name} = {format_number(value)}")
    return ", ".join(parts)
