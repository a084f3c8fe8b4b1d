"""A second table can serve as a scene's hold-out, which the courses call a test set."""

from dataclasses import replace

import numpy as np

from slt_core.common.errors import InputError
from slt_core.common.limits import MAX_CLASSES
from slt_core.data.dataset import Dataset
from slt_core.data.geometry import check_coordinates
from slt_core.data.points import Points
from slt_core.data.sample import Sample
from slt_core.data.splitting import split
from slt_core.io.tables.classes import group_classes
from slt_core.scene import Provenance, Scene
from slt_core.sources import check_range, with_sample


def use_test_table(scene: Scene, dataset: Dataset) -> Scene:
    """Make the dataset's rows the hold-out. Classes are matched as they are within a table."""
    names, labels = dict(scene.class_names), []
    for name in dataset.class_names:
        same = [label for label, known in names.items() if known == name]
        alike = [
            k for k, known in scene.class_names.items() if len(group_classes([known, name])) == 1
        ]
        if same:
            label = same[0]
        elif alike:
            label = alike[0]
        else:
            label = min(set(range(len(names) + 1)) - names.keys())
            names[label] = name
        labels.append(label)
    if len(names) == len(scene.class_names) + len(dataset.class_names):
        raise InputError(
            f"the test classes ({', '.join(dataset.class_names)}) are none of "
            f"the training classes ({', '.join(scene.class_names.values())})"
        )
    check_range("the number of classes", len(names), 1, MAX_CLASSES)
    check_coordinates(dataset.xy)
    sample, test = scene.sample, Points(dataset.xy, np.array(labels)[dataset.labels])
    joined = Sample.joining(sample.points.where(~sample.held), test, sample.frame)
    # Components that an earlier hold-out helped to learn may have seen these very test rows.
    joined = replace(joined, seen=~joined.held | sample.holdout_was_seen)
    return replace(
        with_sample(scene, split(joined, joined.held)),
        class_names=names,
        provenance=Provenance.HAND if scene.provenance == Provenance.HAND else Provenance.TABLE,
        skipped_rows=scene.skipped_rows + dataset.skipped_rows,
    )
