"""A legend grid gives each entry of an exported plane's legend a place that it keeps."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence

from PySide6.QtCore import QPointF, QSize

from slt_gui.plots.legend import Entry, Legend, Swatch
from slt_gui.plots.text import FALLBACK_FONT_WIDTH, ROW_HEIGHT
from slt_gui.style.theme import Theme

_BLANK = Entry("", Swatch(0))
_WIDEST_NAME, _KEY, _GAP = 260, 30, 8
_SPARE_ENTRIES, _SPARE_WIDTH = 2, 26

_Kind = tuple[str, int]


class LegendGrid:
    """It sets entries in columns. From frame to frame, one that is missing leaves a gap."""

    def __init__(self, samples: Sequence[Sequence[Entry]], room: QSize, theme: Theme) -> None:
        """Each sample holds one frame's entries. With several, room is left for a few others."""
        self._theme, self._room, px = theme, room, theme.px
        self._widest = int(min(_WIDEST_NAME, room.width() / theme.zoom - 2 * _KEY))
        self._kinds: list[_Kind] = []
        for sample in samples:
            place = 0
            for kind in _by_kind(sample):  # a new kind goes after the one that it follows here
                if kind not in self._kinds:
                    self._kinds.insert(place, kind)
                place = self._kinds.index(kind) + 1
        widest = max(self._column(sample).size.width() for sample in samples)
        spare = len(samples) > 1
        self._count = len(self._kinds) + _SPARE_ENTRIES * spare
        self._pitch = int(widest * FALLBACK_FONT_WIDTH) + px(_GAP + _SPARE_WIDTH * spare)

    @property
    def rows_beside(self) -> int:
        """This many rows fit to the right of the plane."""
        return max(min(self._room.height() // self._theme.px(ROW_HEIGHT) - 1, self._count), 1)

    @property
    def rows_below(self) -> int:
        """This many rows are needed under the plane."""
        columns = max((self._room.width() - self._theme.px(_GAP)) // self._pitch, 1)
        return max(math.ceil(self._count / columns), 1)

    def size(self, rows: int) -> QSize:
        return QSize(math.ceil(self._count / rows) * self._pitch, rows * self._theme.px(ROW_HEIGHT))

    def columns(self, entries: Sequence[Entry], rows: int) -> Iterator[tuple[Legend, QPointF]]:
        """Yields each column of one frame's legend, with its offset from the grid's corner."""
        present = _by_kind(entries)
        self._kinds += [kind for kind in present if kind not in self._kinds]
        placed = [present.get(kind, _BLANK) for kind in self._kinds]
        if len(placed) > self._count:  # it is better that entries move than that one is lost
            placed = list(entries)
        for start in range(0, len(placed), rows):
            yield (
                self._column(placed[start : start + rows]),
                QPointF(start // rows * self._pitch, 0),
            )

    def _column(self, entries: Sequence[Entry]) -> Legend:
        return Legend(tuple(entries), self._theme, flow_width=1, widest_text=self._widest)


def _by_kind(entries: Sequence[Entry]) -> dict[_Kind, Entry]:
    """Entries of two frames are of one kind if their words agree up to the first comma."""
    found, seen = {}, Counter[str]()
    for entry in entries:
        start = entry.text.partition(", ")[0]
        words = "".join(filter(str.isalpha, start)) or start  # a class may be named by a number
        found[words, seen[words]] = entry
        seen[words] += 1
    return found
