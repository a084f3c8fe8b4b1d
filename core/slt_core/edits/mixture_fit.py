"""This module fits a mixture to a scene's points, so that a drawing or a table has a true risk."""

import warnings
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from slt_core.common.errors import InputError
from slt_core.common.limits import MAX_POINTS
from slt_core.common.progress import Checkpoint, never_cancel
from slt_core.data.geometry import Box, CoordinateSystem
from slt_core.data.points import Points
from slt_core.data.sample import Sample
from slt_core.generators.blobs import Blob
from slt_core.generators.mixture import Mixture, clamp_blob
from slt_core.scene import Provenance, Scene

_MOST_PER_CLASS, _MOST_POINTS = 10, 2000


def to_distribution(scene: Scene, checkpoint: Checkpoint = never_cancel) -> Scene:
    """Give the scene a mixture of Gaussians, fitted to its points, as its distribution.

    The points stay. They do not count as a sample of the mixture until they are drawn again.
    """
    sample, training = scene.sample, scene.sample.training
    classes, box = training.classes(), scene.sample.frame.box
    if len(classes) < 2:
        raise InputError("A distribution needs points of two classes or more.")
    blobs = [
        clamp_blob(blob, box)
        for label, old in enumerate(classes)
        for blob in _fit_class(training, old, label, box, checkpoint)
    ]
    # A mixture numbers its classes without gaps; the others follow.
    order = [*classes.tolist(), *(k for k in scene.class_names if k not in classes)]
    numbers = np.zeros(max(order) + 1, np.int64)
    numbers[order] = np.arange(len(order))
    points = Points(sample.points.xy, numbers[sample.points.labels])
    return replace(
        scene,
        sample=Sample(points, sample.held, CoordinateSystem(box, sample.frame.axes)),
        class_names={new: scene.class_names[old] for new, old in enumerate(order)},
        generator=Mixture.from_settings({"blobs": blobs, "square": box}),
        provenance=Provenance.HAND,
        draws=min(len(training), MAX_POINTS),
        table_name="",
        skipped_rows=0,
        independent_copies=False,
    )


def _fit_class(
    points: Points, old: int, label: int, box: Box, checkpoint: Checkpoint
) -> Iterator[Blob]:
    """Fit one class with as many Gaussians as the Bayesian information criterion asks for."""
    from sklearn.mixture import GaussianMixture

    centre = np.array([box.x, box.y])
    xy = (points.xy[points.labels == old] - centre) / box.half
    share = len(xy) / len(points)
    xy = np.random.default_rng(0).permutation(xy)[:_MOST_POINTS]
    xy = np.vstack([xy, xy]) if len(xy) == 1 else xy
    models = []
    for count in range(1, min(max(len(xy) // 8, 1), _MOST_PER_CLASS) + 1):
        checkpoint()
        with warnings.catch_warnings(action="ignore"):  # of repeated points, or slow convergence
            model = GaussianMixture(
                count, reg_covar=0.03**2, init_params="k-means++", random_state=0
            )
            models.append(model.fit(xy))
    best = min(models, key=lambda model: float(model.bic(xy)))
    for mean, covariance, weight in zip(best.means_, best.covariances_, best.weights_, strict=True):
        variances, axes = np.linalg.eigh(covariance)
        (x, y), (width, length) = centre + box.half * mean, box.half * np.sqrt(variances)
        angle = float(np.arctan2(axes[1, 1], axes[0, 1]))
        yield Blob(label, x, y, length, width, angle, float(10 * share * weight))
