"""The labs, one to a file, and their place in a scene."""

from collections import deque
from dataclasses import replace
from typing import Any

from slt_core.errors import InputError
from slt_core.labs.base import Context, Lab, Outcome
from slt_core.labs.bayes import Bayes
from slt_core.labs.boolean_networks import BooleanNetworks
from slt_core.labs.chaining import Chaining
from slt_core.labs.concentration import Concentration
from slt_core.labs.kernels import Kernels
from slt_core.labs.local_rademacher import LocalRademacher
from slt_core.labs.losses import Losses
from slt_core.labs.neighbours import Neighbours
from slt_core.labs.no_free_lunch import NoFreeLunch
from slt_core.labs.noise_rates import NoiseRates
from slt_core.labs.pac_bayes import PacBayes
from slt_core.labs.rademacher import Rademacher
from slt_core.labs.regression import Regression
from slt_core.labs.shattering import Shattering
from slt_core.labs.union_bound import UnionBound
from slt_core.scene import Scene
from slt_core.spec import Registry

LABS: Registry[Lab] = Registry(
    "lab",
    [
        Bayes,
        NoFreeLunch,
        Concentration,
        UnionBound,
        Shattering,
        Rademacher,
        Chaining,
        LocalRademacher,
        PacBayes,
        NoiseRates,
        Losses,
        Kernels,
        Neighbours,
        Regression,
        BooleanNetworks,
    ],
)

__all__ = ["LABS", "Context", "Lab", "Outcome", "close_lab", "final_outcome", "lab_of", "open_lab"]


def lab_of(scene: Scene) -> Lab | None:
    """The open lab, as it is set."""
    return _state(scene, scene.lab) if scene.lab else None


def _state(scene: Scene, name: str) -> Lab:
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
