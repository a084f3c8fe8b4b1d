"""This module runs all compiled code once, so that none is compiled or loaded during a drag."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from slt_core import _jit, sources
from slt_core.edits import point_edits
from slt_core.generators.gaussians import Gaussians
from slt_core.kernels import Gaussian
from slt_core.learners import LEARNERS, Learner
from slt_core.learners.network import Network
from slt_core.pipeline import Pipeline
from slt_core.regions.picture import PictureCache
from slt_core.regions.pixels import Palette, Stroke, paint_lines, paint_regions
from slt_core.risk.true_risk import forget_truths
from slt_core.rules.functions import Expansion
from slt_core.scene import OVERLAYS, Scene
from slt_core.theory import covering
from slt_core.theory.local_rademacher.lines import training_errors
from slt_core.theory.rademacher.symmetrisation import three_suprema

_PALETTE = Palette(0, np.zeros((3, 2), np.uint32), 0, {"boundary": Stroke(0, 1.0)})


def compilations() -> list[str]:
    """The functions that this process has had to compile."""
    return _jit.cache.compilations


def warm_up(first: Learner | None = None) -> Iterator[str]:
    """Fit and paint every learner on a few points, yielding its title before each one."""
    learners = [each for _, kind in LEARNERS.items() if kind.warmed_up for each in kind.variants()]
    if first:
        learners.insert(0, first)
    for classes in (2, 3):
        scene = sources.generate(
            Scene(overlays=frozenset(OVERLAYS)), Gaussians(classes=classes), n=30, holdout=5
        )
        for learner in learners:
            yield learner.title
            _fit_and_paint(replace(scene, learner=learner))
    # A network is trained in single precision only on many points.
    _fit_and_paint(replace(sources.generate(scene, Gaussians(), n=500), learner=Network(epochs=2)))
    many = np.random.default_rng(0).uniform(-1, 1, (1000, 2))
    Expansion(Gaussian(), many, np.ones(1000), 0.0).at(many)  # only so long a sum is interpolated
    _run_the_labs_loops()
    # The window starts without these two packages.
    from slt_core.chains.warmup import prepare_chains
    from slt_core.space.painting import prepare_painting

    prepare_painting()
    prepare_chains()
    forget_truths()  # their grids take tens of megabytes


def _run_the_labs_loops() -> None:
    rng, patterns = np.random.default_rng(0), covering.Patterns.on(np.eye(2))
    covering.covers(patterns)
    patterns.rademacher(rng, 2)
    three_suprema(rng, 2, 2)
    training_errors(np.eye(2), np.arange(2), 2)


def _fit_and_paint(scene: Scene) -> None:
    pipeline = Pipeline()
    pipeline.run(scene, dragging=True)
    moved = point_edits.move_points(scene, np.array([0]), np.full(2, 0.01))
    picture = PictureCache().picture(pipeline.run(moved, dragging=True), 80, nodes=64)
    paint_lines(picture, _PALETTE, paint_regions(picture, _PALETTE, shaded=True, zoom=1.0), 1.0)
