"""Trials against a scikit-learn loop on the same cores, and sweeps against GridSearchCV."""

from collections import deque
from functools import partial
from unittest import mock

import numpy as np
from inputs import drawn, with_learner
from joblib import Parallel, delayed
from joblib.externals.loky import get_reusable_executor
from live import Live, seconds_from, seconds_until
from rivals import rival
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from timing import best, rivalled, wanted, within

from slt_core.bounds import rademacher_mc
from slt_core.experiments.curves import stream_curve
from slt_core.experiments.parallel import cores
from slt_core.experiments.sweeps import grids_of, stream_sweep
from slt_core.experiments.trials import run_trials
from slt_core.experiments.validation import fold_numbers
from slt_core.lessons.step_controls import TabId
from slt_gui.playground.tabs import TABS

COUNT, BASELINE_COUNT = 1000, 60
AIMS = {"knn": 20, "svm": 20, "lda": 2, "tree": 2}
SWEEPS = [
    ("knn", "k", "n_neighbors", int),
    ("svm", "sigma", "gamma", lambda sigma: 0.5 / sigma**2),
    ("svm", "C", "C", float),
]


def scene_for(name, n):
    return with_learner(drawn("moons", n, seed=0, holdout=0), name)


def refit_and_score(scene, seeds, test):
    for seed in seeds:
        points = scene.generator.sample(scene.draws, seed)
        rival(scene).fit(points.xy, points.labels).score(test.xy, test.labels)


def trials(job, name, pool):
    scene = scene_for(name, 200)
    test = scene.generator.sample(100_000, 1)
    shares = np.array_split(range(BASELINE_COUNT), cores())
    loop = [delayed(refit_and_score)(scene, share, test) for share in shares]
    pool(loop)  # its processes import scikit-learn
    theirs = best(partial(pool, loop), 1) * COUNT / BASELINE_COUNT
    with mock.patch.dict(rademacher_mc.MOST_POINTS, half_planes=0):  # the loop has no such bound
        return rivalled("Python", job, best(partial(run_trials, scene, COUNT)), theirs, AIMS[name])


def sweep(job, name, key, their_key, convert):
    scene = scene_for(name, 2000)
    points, values = scene.sample.training, grids_of(scene, [key])[key]
    search = GridSearchCV(
        rival(scene),
        {their_key: [convert(value) for value in values]},
        cv=PredefinedSplit(fold_numbers(2000, 5, scene.seed)),
        n_jobs=cores(),
        refit=False,
    )
    theirs = best(lambda: search.fit(points.xy, points.labels), 2)
    folds = best(lambda: next(s for s in stream_sweep(scene, [key]) if s.progress >= 0.5), 1)
    yield rivalled("Python", job, folds, theirs, 5)
    whole = best(lambda: deque(stream_sweep(scene, [key]), maxlen=0))
    yield within("Python", f"{job}, with true risks and bounds", whole, 3)


def in_the_window(live, name):
    """Each tab's first picture, and the last where it runs an experiment."""
    for title in TABS:
        if not wanted(job := f"tab {title}: {name}, 300 points"):
            continue
        live.show(scene_for(name, 300), rest=0.1)
        dock = live.window.playground.dock
        first = seconds_from(partial(dock.open, title), lambda: live.workspace.runner.idle)
        if title == TabId.TRIALS:
            dock.current.run(COUNT)
        yield within("window", f"opening {job}", first, 0.2)
        if (work := getattr(dock.current, "job", None)) and work.running:
            yield within("window", job, seconds_until(lambda work=work: not work.running), 3)
        dock.open(next(iter(TABS)))


def timings():
    with Parallel(cores()) as pool:
        for name in AIMS:
            if wanted(job := f"{COUNT:,} trials: {name}, 200 points"):
                yield trials(job, name, pool)
    for name, key, *theirs in SWEEPS:
        if wanted(job := f"sweep of {key}: {name}, 2,000 points"):
            yield from sweep(job, name, key, *theirs)
    get_reusable_executor().shutdown()
    for name in AIMS:
        if wanted(job := f"learning curve to 10,000 points: {name}"):
            curve = partial(stream_curve, scene_for(name, 200), 10_000)
            yield within("Python", job, best(lambda curve=curve: deque(curve(), maxlen=0)), 3)
    with Live() as live:
        for name in AIMS:
            yield from in_the_window(live, name)
