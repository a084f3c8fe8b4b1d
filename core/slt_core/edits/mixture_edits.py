"""These edits change the Gaussian blobs of a mixture, and then draw the sample again."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from slt_core import sources
from slt_core.common.arrays import Floats
from slt_core.common.errors import InputError
from slt_core.generators.blobs import Blob
from slt_core.generators.mixture import MAX_BLOBS, Mixture, clamp_blob
from slt_core.scene import Scene


def blobs_of(scene: Scene) -> tuple[Blob, ...]:
    return scene.generator.blobs if isinstance(scene.generator, Mixture) else ()


def _with_blobs(scene: Scene, blobs: Sequence[Blob]) -> Scene:
    if not isinstance(scene.generator, Mixture):
        raise InputError("Blobs belong to the mixture generator; pick it first.")
    labels = {blob.label for blob in blobs}
    without_blob = [k for k in range(max(*labels, 1) + 1) if k not in labels]
    if without_blob:
        name = scene.class_names.get(without_blob[0], str(without_blob[0]))
        raise InputError(
            f"Class {name} needs a blob: only the last of three or more can do without."
        )
    if len(blobs) > MAX_BLOBS:
        raise InputError(f"A mixture has at most {MAX_BLOBS} blobs.")
    allowed = tuple(clamp_blob(blob, scene.generator.box) for blob in blobs)
    drawn = sources.generate(scene, scene.generator.updated(blobs=allowed))
    return replace(drawn, class_names={**drawn.class_names, **scene.class_names})


def add_blob(scene: Scene, place: Floats, label: int) -> Scene:
    spread = 0.12 * scene.sample.frame.box.half
    return _with_blobs(scene, [*blobs_of(scene), Blob(label, place[0], place[1], spread, spread)])


def change_blob(scene: Scene, index: int, **changes: Any) -> Scene:
    blobs = list(blobs_of(scene))
    blobs[index] = replace(blobs[index], **changes)
    return _with_blobs(scene, blobs)


def remove_blob(scene: Scene, index: int) -> Scene:
    return _with_blobs(scene, [blob for i, blob in enumerate(blobs_of(scene)) if i != index])
