"""These functions follow a layer's `Link` from its marks to their points, and back."""

from dataclasses import dataclass

import numpy as np

from slt_core.common.arrays import Ints
from slt_core.figure import Bars, Dots, Heat, Labels, Layer

TRAINING, HOLDOUT = "training", "holdout"
"""These name the two groups of points on the playground's canvas."""


@dataclass(frozen=True, eq=False)
class LitPoints:
    """These are the points of one group that the user is pointing at, in any view."""

    group: str
    group_size: int
    """A view whose group has another size belongs to another sample, and lights nothing."""
    indices: Ints

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, LitPoints)
            and self.belong_to(other.group, other.group_size)
            and np.array_equal(self.indices, other.indices)
        )

    def belong_to(self, group: str, size: int) -> bool:
        return (self.group, self.group_size) == (group, size)


def points_of_marks(pointed: list[tuple[Layer, int]]) -> LitPoints | None:
    """Returns the points that some marks stand for. Each is given by its layer and position."""
    links = [(layer.link, layer, mark) for layer, mark in pointed if layer.link]
    if not links:
        return None
    group, size = links[0][0].group, len(links[0][0].marks)
    chosen = np.zeros(size, bool)
    for link, layer, mark in links:
        if link.group != group:
            continue
        positions = divmod(mark, _mark_count(layer)) if link.pairs else (mark,)
        for position in positions:
            chosen |= link.marks == link.first + position
    return LitPoints(group, size, np.flatnonzero(chosen)) if chosen.any() else None


def marks_of_points(layer: Layer, lit: LitPoints) -> Ints:
    """Returns the positions of the layer's marks that stand for any of the points."""
    link = layer.link
    if not link or not lit.belong_to(link.group, len(link.marks)):
        return np.empty(0, np.int64)
    marks: Ints = np.unique(link.marks[lit.indices]) - link.first
    return marks[(marks >= 0) & (marks < _mark_count(layer))]


def _mark_count(layer: Layer) -> int:
    match layer:
        case Dots() | Labels():
            return len(layer.x)
        case Bars():
            return len(layer.tops)
        case Heat():
            return len(layer.values) if layer.link and layer.link.pairs else layer.values.size
    return 0
