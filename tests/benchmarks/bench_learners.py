"""A fresh `slt_core.fit` and a 512×512 grid, for each learner and kernel on each sample."""

from collections import deque
from dataclasses import astuple

from inputs import cases
from rivals import rival_seconds
from timing import best, rivalled, wanted

import slt_core

GRID = 512


def fresh_fits(title, scene, aim=2, patience=0.3):
    points, learner, (xs, ys) = scene.sample.training, scene.learner, scene.shown.grid(GRID)
    settings, fits = learner.settings() | {"box": astuple(scene.sample.frame.box)}, deque(maxlen=1)
    fitting = best(
        lambda: fits.append(slt_core.fit(learner.name, points.xy, points.labels, **settings))
    )
    grid = best(lambda: fits[-1].predict_grid(xs, ys))
    their_fit, their_whole = rival_seconds(scene, xs, ys, patience)
    yield rivalled("Python", f"fit and grid: {title}", fitting + grid, their_whole, aim)
    if their_fit:
        yield rivalled("Python", f"fit alone: {title}", fitting, their_fit)


def timings():
    for title, scene in cases(wanted):
        yield from fresh_fits(title, scene)
