"""This package holds the labs, and the functions that open, close and run a lab in a scene.

A lab poses one question and sets a simulation or an exact computation against a theorem. Each
folder here is one lab, and the files beside the folders are the tools that the labs share.

The labs themselves are imported at the first use of `LABS`, so the window opens without them.
"""

import importlib
from collections import deque
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from slt_core.common.errors import InputError
from slt_core.labs.base import Context, Lab, Outcome
from slt_core.scene import Scene

if TYPE_CHECKING:
    from slt_core.labs.registry import LABS
else:

    def __getattr__(name: str) -> Any:
        if name != "LABS":
            raise AttributeError(name)
        return importlib.import_module(f"{__name__}.registry").LABS


__all__ = ["LABS", "Context", "Lab", "Outcome", "close_lab", "final_outcome", "lab_of", "open_lab"]


def lab_of(scene: Scene) -> Lab | None:
    """Returns the scene's open lab with its present settings, or None if no lab is open."""
    return _state(scene, scene.lab) if scene.lab else None


def _state(scene: Scene, name: str) -> Lab:
    from slt_core.labs.registry import LABS

    changed = scene.labs.get(name)
    return changed if isinstance(changed, Lab) else LABS[name]()


def open_lab(scene: Scene, name: str, /, **settings: Any) -> Scene:
    """Opens the lab as it was left, with these settings changed."""
    lab = _state(scene, name).updated(**settings)
    labs = {**scene.labs, name: lab}
    if lab == type(lab)():
        del labs[name]
    return scene if (name, labs) == (scene.lab, scene.labs) else replace(scene, lab=name, labs=labs)


def close_lab(scene: Scene) -> Scene:
    return replace(scene, lab="") if scene.lab else scene


def final_outcome(scene: Scene) -> Outcome:
    """Runs the open lab to its end. `.readouts` has its numbers by name."""
    if not (lab := lab_of(scene)):
        raise InputError("no lab is open in this scene")
    return deque(lab.run(Context(scene)), maxlen=1)[0]
