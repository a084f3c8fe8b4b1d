"""These functions list the entries of the plane's legend, and find room for it."""

import functools
import math
from collections.abc import Iterator

import numpy as np
from PySide6.QtCore import QPointF, QSize, QSizeF
from PySide6.QtGui import QColor

from slt_core.charts.class_names import shown_names
from slt_core.common.formatting import format_number
from slt_core.edits.pinning import caption, rival_scenes
from slt_core.pipeline import Result
from slt_core.regions.picture import Picture
from slt_core.regions.pixels import Stroke, term_shades
from slt_core.regions.terms import TermPicture, sized_terms
from slt_core.scene import BINARY_NAMES, Scene
from slt_gui.plots.legend import ColourScale, Entry, Swatch, class_scale
from slt_gui.plots.pens import blend
from slt_gui.plots.plane.marks import marker_of, shown_marks
from slt_gui.plots.plane.viewport import Viewport
from slt_gui.plots.text import ROW_HEIGHT
from slt_gui.style.markers import Marker
from slt_gui.style.theme import Theme

_WIDEST, _INSET = 170, 6
_BESIDE_FROM, _TWO_ROWS_FROM = 190, 420
_DEEPEST_VEIL = 88 / 256
"""The share of ink that `paint_regions` mixes in where the density is highest."""


def _marker_entry(text: str, marker: Marker, theme: Theme) -> Entry:
    return Entry(text, marker.symbol(3.8 * theme.zoom, theme))


def class_entries(scene: Scene, theme: Theme) -> Iterator[Entry]:
    for label in scene.sample.points.classes().tolist():
        yield _marker_entry(shown_names(scene)[label], Marker("point", label), theme)


def _shading_entries(result: Result, picture: Picture, theme: Theme) -> Iterator[Entry]:
    """Yields a colour scale for each shading that the picture has."""
    fit, generator = result.fit, result.scene.generator
    if picture.term:
        yield _marker_entry("chosen point", Marker("selected"), theme)
        if any(picture.term.extremes):
            yield Entry("its term", _term_scale(picture.term, theme))
    elif picture.eta and generator and generator.n_classes == 2:
        yield Entry("the true η", class_scale((0, 1), "0", "1", theme, signed=True))
    elif picture.eta and generator:
        classes = tuple(range(generator.n_classes))
        yield Entry("lead of the true η", class_scale(classes, "0", "1", theme, signed=False))
    elif fit and len(fit.classes) > 1 and "regions" in result.scene.overlays:
        classes, full = tuple(fit.classes.tolist()), format_number(fit.rule.full_lead, 2)
        if len(classes) == 2:
            yield Entry("score", class_scale(classes, f"−{full}", full, theme, signed=True))
        else:
            yield Entry("score's lead", class_scale(classes, "0", full, theme, signed=False))
    if picture.density is not None:
        yield Entry("density", _density_scale(theme))


def _term_scale(term: TermPicture, theme: Theme) -> ColourScale:
    """Returns the shades from the term's least value in view to its greatest."""
    (low, high), shades = term.extremes, term_shades(term.terms, theme.palette)
    values = np.linspace(low, high, 32) / (term.peak or 1)
    colours = shades[(values > 0).astype(int), (abs(values) * (shades.shape[1] - 1)).astype(int)]
    return ColourScale((tuple(colours.tolist()),), format_number(low, 2), format_number(high, 2))


@functools.lru_cache(maxsize=4)
def _density_scale(theme: Theme) -> ColourScale:
    shares = np.linspace(0, _DEEPEST_VEIL, 9).repeat(4)
    return ColourScale((tuple(blend(QColor(theme.ink), shares, theme).tolist()),), "0", "peak")


def overlay_entries(result: Result, picture: Picture | None, theme: Theme) -> Iterator[Entry]:
    rivals = () if result.scene.in_panes else rival_scenes(result.scene)
    overlays, fit, strokes = result.scene.overlays, result.fit, theme.palette.strokes
    lines = picture.lines if picture else {}
    if "boundary" in lines:
        learner = result.scene.learner
        is_named = rivals or not learner.learns  # a figure must say that nothing was learnt
        yield Entry(caption(learner) if is_named else "boundary", strokes["boundary"])
    for rival, stroke in zip(rivals, theme.rival_strokes, strict=False):
        yield Entry(caption(rival.learner), stroke)
    if "margins" in lines and fit and fit.margin_level:
        text = f"margin ±{format_number(fit.margin_level)}"
        if result.geometry:
            across = 2 * fit.margin_level / result.geometry.weight_norm
            text += f", {format_number(across, 2)} across"
        yield Entry(text, strokes["margins"])
    for overlay in lines.keys() & {"bayes", "fine_bayes"}:
        yield Entry("Bayes boundary", strokes[overlay])
    if fit and picture and picture.best_classes is not None:
        yield Entry("differs from Bayes", Swatch(theme.palette.hatching, hatched=True))
    if sized_terms(result.scene, fit):
        yield _marker_entry("larger: greater α", Marker("point", 0), theme)
    for legend, mark in {mark.legend: mark for mark in shown_marks(result)}.items():
        if marker := marker_of(mark, 8):
            yield _marker_entry(legend, marker, theme)
        else:
            yield Entry(legend, Stroke(QColor(theme.muted).rgba(), 2.0))
    if "errors" in overlays and result.training_error:
        title = "training error" if result.scene.learner.learns else "error"
        yield _marker_entry(title, Marker("error_round_point"), theme)
    if "holdout" in overlays and len(result.scene.sample.holdout):
        label = int(result.scene.sample.holdout.labels.min())
        yield _marker_entry("hold-out point", Marker("holdout", label), theme)
    if picture:
        yield from _shading_entries(result, picture, theme)


def has_room_beside(canvas: QSize, theme: Theme) -> bool:
    """Tells whether the legend and the notices go to the right of the plane, and not below it."""
    return canvas.width() - canvas.height() >= theme.px(_BESIDE_FROM)


def legend_room(scene: Scene, canvas: QSize, theme: Theme, *, ghosts: bool) -> tuple[int, int]:
    """Returns the pixels that the plane gives up to its right and underneath.

    It does not depend on the fit, so that the plane stays still while entries come and go.
    """
    px, spare = theme.px, canvas.width() - canvas.height()
    if has_room_beside(canvas, theme):
        return max(2 * px(_WIDEST) - spare, 0), 0  # the plane is centred in what is left
    if "legend" not in scene.overlays:
        return 0, 0
    named = len(scene.class_names) * (scene.class_names != BINARY_NAMES)
    rows = 2 + (canvas.width() < px(_TWO_ROWS_FROM)) + ghosts + min(math.ceil(named / 4), 2)
    return 0, px(ROW_HEIGHT) * rows + 2


def place_beside(size: QSizeF, viewport: Viewport) -> QPointF:
    """Returns the top left corner of a legend that stands to the right of the plane."""
    return viewport.rect.bottomRight() + QPointF(_INSET + 1, -size.height())
