"""These functions draw the points, and what a fit marks among them."""

from collections.abc import Iterable

import numpy as np
from PySide6.QtGui import QColor

from slt_core.common.arrays import Floats, Ints
from slt_core.common.limits import MAX_CLASSES
from slt_core.data.points import Points
from slt_core.pipeline import Result
from slt_core.regions.pixels import Stroke
from slt_core.regions.terms import Terms, sized_terms, terms_of
from slt_core.rules import marks
from slt_core.scene import Scene
from slt_gui.plots.coincident import spread_offsets
from slt_gui.plots.pens import pen_of
from slt_gui.plots.plane.markers import MarkerPainter
from slt_gui.style.markers import Marker

POINT_MARKERS = tuple(Marker("point", label) for label in range(MAX_CLASSES))
HOLD_OUT_MARKERS = tuple(Marker("holdout", label) for label in range(MAX_CLASSES))
_SIZES, _SMALLEST, _LARGEST = 8, 0.45, 2.1
"""Points that are sized by α take this many radii, between these multiples of the usual one."""


def marker_of(mark: marks.Mark, label: int) -> Marker | None:
    """Returns None for the marks that are lines."""
    if isinstance(mark, marks.Centres):
        return Marker("centre", label)
    if isinstance(mark, marks.Rings | marks.Squares):
        return Marker("ring" if isinstance(mark, marks.Rings) else "square")
    return None


def visible_points(scene: Scene) -> int:
    sample = scene.sample
    return len(sample.points if "holdout" in scene.overlays else sample.training)


def draw_points(painter: MarkerPainter, scene: Scene, result: Result | None) -> None:
    """Draws the scene's points, and over them the marks of a result if one is given."""
    training, holdout = scene.sample.training, scene.sample.holdout
    if "holdout" in scene.overlays and len(holdout):
        both = _places(painter, training, holdout)
        places = both[: len(training)]
        painter.draw(both[len(training) :], HOLD_OUT_MARKERS, holdout.labels)
    else:
        places = _places(painter, training)
    terms = sized_terms(result.scene, result.fit) if result else None
    if terms and len(terms.points) == len(training):  # the result may be a moment older
        _draw_by_size(painter, places, training.labels, terms)
    else:
        painter.draw(places, POINT_MARKERS, training.labels)
    if not (result and result.fit and result.performance):
        return
    fit, overlays, fitted = result.fit, result.scene.overlays, result.scene.sample.training
    if "errors" in overlays:
        wrong = result.performance.wrong
        moved = (places if fitted is training else _places(painter, fitted)).compress(wrong, axis=0)
        true = fitted.xy.compress(wrong, axis=0)
        # Where points were moved apart, the cross goes further out, so as to hide neither.
        painter.draw(true + 3 * (moved - true), (Marker("error_round_point"),))
    draw_marks(painter, shown_marks(result), fit.classes)
    if (terms := terms_of(result.scene, fit)) and terms.chosen is not None:
        ringed = fitted.xy[[terms.chosen]]
        painter.draw(ringed, (Marker("selected"),), radius=7 * painter.theme.zoom)


def shown_marks(result: Result) -> list[marks.Mark]:
    """Sizes show which points the fit uses, so the rings and squares that say so are left out."""
    overlays, fit = result.scene.overlays, result.fit
    if sized_terms(result.scene, fit):
        overlays -= {"support"}
    return [mark for mark in fit.marks if mark.overlay in overlays and len(mark.xy)] if fit else []


def _draw_by_size(painter: MarkerPainter, places: Floats, labels: Ints, terms: Terms) -> None:
    """Draws the points with areas that grow with |α|. Those with α = 0 are the smallest."""
    sizes = abs(terms.alphas)
    levels = np.ceil(np.sqrt(sizes / (sizes.max() or 1)) * (_SIZES - 1))
    for level, factor in enumerate(np.linspace(_SMALLEST, _LARGEST, _SIZES).tolist()):
        own = levels == level
        radius = 0 if painter.crowded and factor < 1 else factor * painter.radius
        painter.draw(places[own], POINT_MARKERS, labels[own], radius)


def _places(painter: MarkerPainter, *groups: Points) -> Floats:
    """Returns where the points of the groups are drawn, one group after another."""
    xy = groups[0].xy if len(groups) == 1 else np.vstack([group.xy for group in groups])
    if painter.uses_dots(xy):
        return xy
    labels = np.concatenate([group.labels for group in groups])
    seen = painter.viewport.view.contains(xy) if painter.crowded else slice(None)
    if (offsets := spread_offsets(xy[seen, 0], xy[seen, 1], labels[seen])) is not None:
        xy = xy.copy()
        xy[seen] += offsets * (painter.radius * painter.viewport.pixel)
    return xy


def draw_marks(
    painter: MarkerPainter, shown: Iterable[marks.Mark], classes: Ints, *, emphasis: bool = False
) -> None:
    theme = painter.theme
    for mark in shown:
        label = None if mark.label is None else int(classes[mark.label])
        if marker := marker_of(mark, label or 0):
            if marker.kind == "centre":
                painter.draw(mark.xy, (marker,), radius=5 * theme.zoom)
            else:
                painter.draw(mark.xy, (Marker("selected") if emphasis else marker,))
            continue
        colour = QColor(theme.risk) if label is None else theme.colour(label).darker(135)
        arrow = isinstance(mark, marks.Arrow)
        pen = pen_of(Stroke(colour.rgba(), 3.0 if arrow or emphasis else 2.0), theme)
        painter.pool.curve(mark.xy[:, 0], mark.xy[:, 1], pen)
        if arrow:
            head = _arrow_head(mark.xy, theme.px(15) * painter.viewport.pixel)
            painter.pool.polygons(head[:, 0], head[:, 1], colour)


def _arrow_head(xy: Floats, size: float) -> Floats:
    back = xy[0] - xy[-1]
    back *= size / (np.hypot(*back) or 1)
    tip = xy[-1] - 0.35 * back  # far enough on to cover the end of the shaft
    aside = 0.42 * np.array([-back[1], back[0]])
    return np.array([tip, tip + back + aside, tip + back - aside])
