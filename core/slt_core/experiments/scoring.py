"""One fit of an experiment."""

from slt_core.errors import InputError
from slt_core.learners.base import Checkpoint
from slt_core.pipeline import Pipeline, Result
from slt_core.scene import Scene


def scored(scene: Scene, checkpoint: Checkpoint, *, costly: bool = True) -> Result:
    """Just what the window would show for the scene. A refusal ends the experiment."""
    result = Pipeline(costly=costly).run(scene, checkpoint=checkpoint)
    if result.refusal:
        raise InputError(result.refusal)
    return result
