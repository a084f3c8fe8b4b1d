"""This gesture shapes a mixture. A blob has a handle at its centre and one on each axis."""

import math

import numpy as np

from slt_core.common.arrays import Floats
from slt_core.edits import mixture_edits
from slt_core.generators.blobs import Blob
from slt_gui.canvas.gestures import Gesture

REACH = 1.5
"""Standard deviations from a blob's centre to its outline."""
_GRAB_PIXELS = 13


def handles(blob: Blob) -> Floats:
    """The centre, the end of the blob's length, and the end of its width."""
    centre = np.array([blob.x, blob.y])
    return np.vstack([centre, centre + REACH * blob.axes])


class ShapeBlob(Gesture):
    """A press away from every handle adds a blob of the chosen class."""

    def press(self, place: Floats) -> None:
        blobs, label = mixture_edits.blobs_of(self.store.scene), self.tool_state.label
        gaps = np.array([np.hypot(*(handles(blob) - place).T) for blob in blobs]).reshape(-1, 3)
        self._handle: int | None = 0
        if len(blobs) and gaps.min() <= _GRAB_PIXELS * self.pixel:
            index, self._handle = divmod(int(gaps.argmin()), 3)
        else:
            self.store.apply("", lambda s: mixture_edits.add_blob(s, place, label))
            index, blobs = len(blobs), mixture_edits.blobs_of(self.store.scene)
            if index == len(blobs):
                self._handle = None
                return
        self.tool_state.choose_blob(index)
        self._index, self._blob = index, blobs[index]

    def drag(self, place: Floats) -> None:
        if self._handle is None:
            return
        blob = self._blob
        x, y = (handles(blob)[self._handle] + place - self.start).tolist()
        spread, angle = (
            math.hypot(x - blob.x, y - blob.y) / REACH,
            math.atan2(y - blob.y, x - blob.x),
        )
        changes = (
            {"x": x, "y": y},
            {"length": spread, "angle": angle},
            {"width": spread, "angle": angle - math.pi / 2},
        )[self._handle]
        self.store.apply("", lambda s: mixture_edits.change_blob(s, self._index, **changes))
