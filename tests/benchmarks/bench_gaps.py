"""Each learner on inputs that nothing was tuned to, against scikit-learn: the worst gaps first.

    python tests/benchmarks/bench_gaps.py [--only svm] [--inputs tiny outliers]

A run is a fresh `slt_core.fit` and a 512×512 grid, in CPU time.
"""

import argparse
import contextlib
import warnings

import numpy as np
from bench_learners import AXIS, baseline, cases, seconds
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC

import slt_core
from slt_core.generators import GENERATORS
from slt_core.learners import LEARNERS

_MOST_FOR_A_SLOW_BASELINE = 2000


def drawn(name, n, **settings):
    points = GENERATORS.create(name, **settings).sample(n, seed=77)
    return points.xy, points.labels


def with_outliers():
    xy, labels = drawn("gaussians", 1500, distance=2)
    return np.vstack([xy[:-6] / 200, np.sign(xy[-6:]) * 0.99]), labels


INPUTS = {
    "tiny": lambda: drawn("spirals", 20),
    "3 classes": lambda: drawn("gaussians", 1000, classes=3, unequal=0.8),
    "10 classes": lambda: drawn("gaussians", 1000, classes=10),
    "outliers": with_outliers,
    "noisy": lambda: drawn("circles", 1000, noise=0.4),
    "large": lambda: drawn("xor", 100_000, noise=0.1),
}
EXTREMES = [
    *(("knn", {"k": k}, KNeighborsClassifier(k)) for k in (1, 201)),
    *(("svm", {"sigma": s}, SVC(C=10, gamma=0.5 / s**2)) for s in (0.01, 10)),
    *(("svm", {"C": c}, SVC(C=c, gamma=0.5 / 0.3**2)) for c in (0.01, 10_000)),
]


def gaps(title, only):
    xy, labels = INPUTS[title]()
    for name, settings, model in cases(xy) + EXTREMES:
        slow = name == "network" or LEARNERS[name].max_points < len(xy)
        if model is None or (only and name not in only) or settings.get("k", 0) > len(xy):
            continue
        if (slow and len(xy) > _MOST_FOR_A_SLOW_BASELINE) or (
            name == "kernel_ridge" and labels.max() > 1
        ):
            continue

        def run(name=name, settings=settings):
            slt_core.fit(name, xy, labels, **settings).predict_grid(AXIS, AXIS)

        run()
        ours = seconds(run, 0.05)
        words = " ".join([name, *(f"{key}={value}" for key, value in settings.items())])
        with contextlib.suppress(np.linalg.LinAlgError):  # scikit-learn refuses some of these
            yield baseline(model, xy, labels) / ours, ours, f"{title}: {words}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--inputs", nargs="+", default=list(INPUTS), choices=list(INPUTS))
    parser.add_argument("--only", nargs="+", choices=list(LEARNERS))
    arguments = parser.parse_args()
    warnings.filterwarnings("ignore", module="sklearn")
    print(f"{'':<48}{'ms':>9}  × scikit-learn")
    for ratio, ours, words in sorted(g for t in arguments.inputs for g in gaps(t, arguments.only)):
        print(f"{words:<48}{1000 * ours:9.1f}{ratio:9.1f}")


if __name__ == "__main__":
    main()
