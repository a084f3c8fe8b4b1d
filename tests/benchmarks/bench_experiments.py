"""Trials against a scikit-learn loop on the same cores, sweeps against GridSearchCV, and memory."""

import time
import tracemalloc
from collections import deque
from dataclasses import replace
from functools import partial
from unittest import mock

import numpy as np
from joblib import Parallel, delayed
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier
from threadpoolctl import threadpool_limits

from slt_core import edits, sources
from slt_core.bounds import rademacher_mc
from slt_core.experiments.parallel import cores
from slt_core.experiments.sweeps import grids_of, stream_sweep
from slt_core.experiments.trials import run_trials, stream_trials
from slt_core.experiments.validation import fold_numbers
from slt_core.generators.moons import Moons
from slt_core.learners import LEARNERS
from slt_core.pipeline import Pipeline
from slt_core.scene import Scene

TRIALS, BASELINE_TRIALS = 1000, 60
RIVALS = {
    "knn": (KNeighborsClassifier(5), 20),
    "svm": (SVC(C=10, gamma=1 / 0.18), 20),
    "lda": (LinearDiscriminantAnalysis(), 2),
    "tree": (DecisionTreeClassifier(max_depth=4), 2),
}


def scene_for(learner, n):
    return sources.generate(Scene(learner=LEARNERS.create(learner)), Moons(), n=n)


def seconds(work, repeats=3):
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def refit_and_score(estimator, seeds, xy, labels):
    for seed in seeds:
        points = Moons().sample(200, seed)
        estimator.fit(points.xy, points.labels).score(xy, labels)


def trials(name, pool):
    (estimator, target), scene = RIVALS[name], scene_for(name, 200)
    test, shares = Moons().sample(100_000, 1), np.array_split(range(BASELINE_TRIALS), cores())
    loop = [delayed(refit_and_score)(estimator, part, test.xy, test.labels) for part in shares]
    theirs = seconds(partial(pool, loop)) * TRIALS / BASELINE_TRIALS
    with mock.patch.dict(rademacher_mc.MOST_POINTS, half_planes=0):
        ours = seconds(partial(run_trials, scene, TRIALS))
    first = seconds(lambda: next(stream_trials(scene, TRIALS, ghosts=True)))
    print(
        f"{TRIALS:,} trials, {name:<5}{ours:6.2f} s against {theirs:6.2f} s: {theirs / ours:5.1f}× "
        f"(target {target}×); first result after {first * 1000:.0f} ms"
    )


def sweep(name, key, theirs_key, convert):
    scene = scene_for(name, 2000)
    points, values = scene.sample.training, grids_of(scene, [key])[key]
    search = GridSearchCV(
        RIVALS[name][0],
        {theirs_key: [convert(value) for value in values]},
        cv=PredefinedSplit(fold_numbers(2000, 5, scene.seed)),
        n_jobs=cores(),
        refit=False,
    )
    theirs = seconds(lambda: search.fit(points.xy, points.labels))
    folds = seconds(lambda: next(s for s in stream_sweep(scene, [key]) if s.progress >= 0.5))
    whole = seconds(lambda: deque(stream_sweep(scene, [key]), maxlen=0))
    print(
        f"{len(values)} values of {key}, {name}: {folds:.2f} s against {theirs:.2f} s: "
        f"{theirs / folds:.1f}× (target 5×); with true risks and bounds {theirs / whole:.1f}×"
    )


def frame(name):
    scene, pipeline = scene_for(name, 2000), Pipeline(costly=False)
    moves = (edits.move_points(scene, np.array([0]), np.full(2, i / 1000)) for i in range(1, 99))
    deltas = (replace(scene, delta=0.05 + i / 1000) for i in range(99))
    drag = seconds(lambda: pipeline.run(next(moves), dragging=True).best, 40)
    judged = seconds(lambda: pipeline.run(next(deltas), dragging=True).best, 40)
    print(
        f"A drag at n = 2,000, {name:<5}{drag * 1000:5.2f} ms, of which bounds {judged * 1000:.2f}"
    )


def memory():
    peaks = []
    for count in (500, 5000):
        tracemalloc.start()
        run_trials(scene_for("tree", 200), count)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    print(f"Memory: {(peaks[1] - peaks[0]) / 4500:.0f} bytes for each further trial")


def main():
    print(f"{cores()} cores; scikit-learn's trials are scaled up from {BASELINE_TRIALS}")
    with threadpool_limits(1, "blas"):
        with Parallel(cores()) as pool:
            for name in RIVALS:
                trials(name, pool)
        sweep("knn", "k", "n_neighbors", int)
        sweep("svm", "sigma", "gamma", lambda sigma: 0.5 / sigma**2)
        sweep("svm", "C", "C", float)
        for name in RIVALS:
            frame(name)
        memory()


if __name__ == "__main__":
    main()
