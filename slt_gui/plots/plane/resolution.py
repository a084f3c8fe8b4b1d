"""How many pixels of a picture are computed."""

from slt_core.learners import Fit

# The most pixels to a side: at rest, and in a drag.
_FIELDS = 1600, 1000
_COSTLY_FIELDS = 700, 128
_FRAME = 1 / 60
_COARSEST = 200


class Resolution:
    """It falls in a drag whose pictures take longer than a frame, until the drag ends."""

    def __init__(self) -> None:
        self._ceiling: int | None = None
        self._was_slow = False

    def size(self, fit: Fit | None, on_screen: int, *, dragging: bool) -> tuple[int, bool]:
        """Pixels to a side, and whether there would be more at rest."""
        at_rest, in_a_drag = _COSTLY_FIELDS if fit and fit.rule.costly else _FIELDS
        full = min(on_screen, at_rest)
        if not dragging:
            self._ceiling, self._was_slow = None, False
            return full, False
        size = min(full, in_a_drag, self._ceiling or full)
        return size, size < full

    def note(self, size: int, seconds: float) -> None:
        """One slow picture proves nothing: k-NN builds each on the last one of the same size."""
        slow = seconds > _FRAME
        if slow and self._was_slow:
            self._ceiling, slow = max(int(size * (0.6 * _FRAME / seconds) ** 0.5), _COARSEST), False
        self._was_slow = slow
