"""These functions build the 3D pane's model for each meaning of the height."""

import functools
from dataclasses import replace

import numpy as np

from slt_core.charts.class_names import shown_names
from slt_core.common.arrays import Floats, Ints, floats
from slt_core.common.formatting import risk_text
from slt_core.common.progress import Checkpoint, never_cancel
from slt_core.curtain import parts
from slt_core.curtain.hidden import NOTHING_HIDDEN, Hidden
from slt_core.data.geometry import Box
from slt_core.generators import Generator
from slt_core.panes.lifting import FEATURES, Feature, LinearFit, fit_linear
from slt_core.panes.space import ETA, FLAT_ERROR, LIFTED_ERROR, SCORE, SpaceSettings
from slt_core.pipeline import Pipeline, Result
from slt_core.regions.picture import Picture, PictureCache
from slt_core.rules.base import Field
from slt_core.scene import Scene
from slt_core.space.model import NO_CLASS, SpaceModel, Surface, plane_corners

MOST_POINTS = 4000
"""Of a larger sample, this many points are drawn. Every point counts in a fit."""

_NODES, _FINE_GRID = 96, 384
_UP = np.array([0.0, 0.0, 1.0])
_HEADROOM = 1.5
"""The axis of a score ends this far beyond the points, lest a remote corner flatten the rest."""


def model_of(
    scene: Scene, hidden: Hidden = NOTHING_HIDDEN, checkpoint: Checkpoint = never_cancel
) -> SpaceModel:
    """Returns what the scene's 3D pane shows, and fits the learner if that needs it."""
    height = SpaceSettings.of(scene).height
    if height == SCORE:
        result = Pipeline(costly=False).run(scene, checkpoint=checkpoint)
        bare = Result(replace(scene, overlays=frozenset()), result.fit)
        return score_model(result, PictureCache().picture(bare, _FINE_GRID, checkpoint), hidden)
    if height == ETA:
        return _eta_model(scene, hidden)
    return _lifted_model(scene, FEATURES[height], hidden, checkpoint)


def score_model(result: Result, picture: Picture | None, hidden: Hidden) -> SpaceModel:
    """Raises the scores that the canvas has shaded, so that nothing is evaluated twice."""
    scene, fit = result.scene, result.fit
    if hidden.hides(parts.BOUNDARY):
        return flat_model(scene, scene.shown, "The learner's score is behind the curtain.")
    if len(scene.sample.training.classes()) < 2 and not (fit and len(fit.classes) > 1):
        return flat_model(scene, scene.shown, "A score needs points of at least two classes.")
    if not (fit and picture and picture.field):
        return flat_model(scene, scene.shown, result.refusal or "There is no fit to show.")
    grid, rule = picture.field, fit.rule
    heights = np.nan_to_num(grid.lead)
    if binary := len(fit.classes) == 2:
        heights = np.where(grid.winners, heights, -heights)
        below, above = (shown_names(scene)[label] for label in fit.classes.tolist())
        caption = (
            f"The height is the learner's score f. It says class {above} above the plane f = 0 and "
            f"class {below} below it. The boundary is where the surface crosses the plane."
        )
    else:
        caption = (
            "The height is the lead of the winning class's score over the next best. Each class "
            "has hills of its own, with the boundaries between them."
        )
    model = flat_model(scene, picture.view, caption)
    level = 0 if binary else None  # a lead need not fall to 0 where three classes compete
    model = _raised(
        model, floats(heights), grid, fit.classes, rule.full_lead, rule.continuous, level=level
    )
    reach = _HEADROOM * max(abs(model.points[:, 2]).max(initial=0), rule.full_lead)
    low, high = max(float(heights.min()), -reach), min(float(heights.max()), reach)
    margin = 0.04 * (max(high, 0) - min(low, 0)) or 1.0
    low, high = min(low, 0) - margin * binary, max(high, 0) + margin
    model = replace(model, low=low, high=high, height_name="f" if binary else "lead")
    return _cut_at(model, 0, "f = 0") if binary else model


def _eta_model(scene: Scene, hidden: Hidden) -> SpaceModel:
    if hidden.hides(parts.BAYES_BOUNDARY):
        return flat_model(scene, scene.shown, "The true η is behind the curtain.")
    if not (generator := scene.generator):
        notice = "These points have no known distribution, and so no true η. Choose a generator."
        return flat_model(scene, scene.shown, notice)
    box = generator.box  # outside it there is no distribution
    region = scene.shown if box.contains(scene.shown.corners()).all() else box
    heights, grid = _eta_on_grid(generator, region)
    if binary := generator.n_classes == 2:
        caption = (
            f"The height is η, the true chance that a point at that place is of class "
            f"{shown_names(scene)[1]}. The flat plane is at η = ½."
        )
    else:
        caption = (
            "The height is the true chance η of the likeliest class at that place. "
            "The best possible rule says that class."
        )
    model, classes = flat_model(scene, region, caption), np.arange(generator.n_classes)
    model = _raised(model, heights, grid, classes, 1, True, level=0.5 if binary else None)
    model = replace(model, height_name="η", boundary_name="Bayes boundary")
    return _cut_at(model, 0.5, "η = ½") if binary else model


@functools.lru_cache(maxsize=2)
def _eta_on_grid(generator: Generator, region: Box) -> tuple[Floats, Field]:
    xs, ys = region.grid(_FINE_GRID)
    chances = generator.eta(xs[None], ys[:, None])
    return chances[1] if len(chances) == 2 else chances.max(axis=0), Field.from_scores(chances)


def _lifted_model(
    scene: Scene, feature: Feature, hidden: Hidden, checkpoint: Checkpoint
) -> SpaceModel:
    sample, region = scene.sample, scene.shown
    box, nodes = sample.frame.box, np.linspace(-1, 1, _NODES)
    # A place (u, v) of the region is at centre + zoom·(u, v) in the box's own coordinates.
    centre, zoom = box.to_unit(floats([region.x, region.y])), region.half / box.half
    is_covered = hidden.hides(parts.BOUNDARY)
    fit = None if is_covered else fit_linear(sample, feature, checkpoint)
    model = flat_model(scene, region, _lifted_caption(scene, feature, fit, is_covered))
    heights = feature.at(centre[0] + zoom * nodes[None], centre[1] + zoom * nodes[:, None])
    raised = feature.at(*(centre + zoom * model.points[:, :2]).T)
    reach = 1.08 * abs(raised).max(initial=0)
    if reach < 0.05 * abs(heights).max():  # too little of the surface would be left
        reach = np.inf
    low, high = np.clip([heights.min(initial=0), heights.max(initial=0)], -reach, reach).tolist()
    no_class, pale = np.full(heights.shape, NO_CLASS), np.zeros(heights.shape)
    surface = Surface(nodes, heights, no_class, pale, see_through=True)
    points = np.column_stack([model.points[:, :2], raised])
    model = replace(
        model, points=points, low=low, high=high, height_name=feature.formula, surface=surface
    )
    if not fit:
        return model
    normal, offset = fit.weights * [zoom, zoom, 1], float(fit.offset + fit.weights[:2] @ centre)
    scores = normal[0] * nodes[None] + normal[1] * nodes[:, None] + normal[2] * heights + offset
    grid, spread = Field.from_sign(scores), abs(normal) @ [1, 1, high - low]
    strengths = abs(scores) / (0.3 * spread or 1)
    surface = replace(surface, classes=fit.classes[grid.winners], strengths=strengths)
    return replace(
        model,
        surface=surface,
        plane=plane_corners(normal, offset, low, high),
        plane_name="fitted plane",
        boundary=surface.boundary(grid, continuous=True),
        boundary_name="boundary",
        shown_below=True,
        numbers=_training_errors(fit, fit_linear(sample, None, checkpoint), hidden),
    )


def _lifted_caption(scene: Scene, feature: Feature, fit: LinearFit | None, covered: bool) -> str:
    if covered:
        outcome = "The plane that is fitted there is behind the curtain."
    elif fit:
        outcome = (
            "A flat plane is fitted there, in place of the scene's learner, and makes a curved "
            "boundary on the floor. A kernel does the same with more features."
        )
    elif len(scene.sample.training.classes()) > 2:
        outcome = "One plane separates only two classes, so none is fitted."
    else:
        outcome = "A plane needs points of two classes."
    frame = scene.sample.frame
    scaled = ", with both axes scaled to run from −1 to 1" * (frame.rescaled or frame.box != Box())
    return f"Each point is lifted to the height {feature.formula}{scaled}. {outcome}"


def _training_errors(lifted: LinearFit, flat: LinearFit | None, hidden: Hidden) -> str:
    shown = [
        f"{rule} {risk_text(fit.training_error)}"
        for name, fit, rule in ((LIFTED_ERROR, lifted, "this plane"), (FLAT_ERROR, flat, "a line"))
        if fit and not hidden.hides(name)
    ]
    return f"Training error: {', '.join(shown)}" if shown else ""


def flat_model(scene: Scene, region: Box, caption: str) -> SpaceModel:
    """Returns a model in which the points lie on the floor."""
    training = scene.sample.training
    shown = np.flatnonzero(region.contains(training.xy))
    if len(shown) > MOST_POINTS:
        caption += f" Only {MOST_POINTS:,} of the {len(shown):,} points are drawn."
        shown = np.random.default_rng(0).choice(shown, MOST_POINTS, replace=False)
    points = np.column_stack([region.to_unit(training.xy[shown]), np.zeros(len(shown))])
    return SpaceModel(scene, region, caption, points, training.labels[shown])


def _raised(
    model: SpaceModel,
    heights: Floats,
    grid: Field,
    classes: Ints,
    full_lead: float,
    continuous: bool,
    *,
    level: float | None,
) -> SpaceModel:
    """Adds the surface of heights that are given pixel by pixel, and puts the points on it."""
    size = len(heights)
    kept = np.unique(np.linspace(0, size - 1, _NODES).round().astype(np.int64))
    coarse = grid.spread(kept, kept)
    surface = Surface(
        (2 * kept + 1) / size - 1,
        floats(heights[np.ix_(kept, kept)]),
        np.where(coarse.lead > 0, classes[coarse.winners], NO_CLASS),
        floats(np.nan_to_num(coarse.lead)) / full_lead,
    )
    uv = model.points[:, :2]
    columns, rows = ((uv + 1) * size / 2).astype(np.int64).clip(0, size - 1).T
    return replace(
        model,
        points=np.column_stack([uv, heights[rows, columns]]),
        surface=surface,
        boundary=surface.boundary(coarse, continuous=continuous, level=level),
        boundary_name="boundary",
    )


def _cut_at(model: SpaceModel, level: float, name: str) -> SpaceModel:
    return replace(model, plane=plane_corners(_UP, -level, model.low, model.high), plane_name=name)
