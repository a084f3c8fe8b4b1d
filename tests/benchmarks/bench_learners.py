"""Each learner against scikit-learn, and under a drag.

    python tests/benchmarks/bench_learners.py [--n 200 2000] [--generators moons] [--only svm]

A run is a fresh fit and a 512×512 grid. A drag's frame is a refit after one point moves, with
every number of the window and the field. Slow baselines predict part of the grid, and are scaled.
"""

import argparse
import time
import warnings

import numpy as np
from scipy.spatial.distance import cdist
from sklearn import discriminant_analysis as gaussians
from sklearn import linear_model, naive_bayes
from sklearn.base import clone
from sklearn.kernel_approximation import RBFSampler
from sklearn.kernel_ridge import KernelRidge
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

import slt_core
from slt_core import edits, sources
from slt_core.generators import GENERATORS
from slt_core.learners import LEARNERS
from slt_core.pipeline import Pipeline
from slt_core.scene import Scene

AXIS = np.linspace(-1, 1, 512)
NODES = np.stack(np.meshgrid(AXIS, AXIS), axis=-1).reshape(-1, 2)
GAMMA = 1 / 0.18
DENSE_LIMIT = 5000
FIELD, COARSE_FIELD = 512, 128


def cases(xy):
    """The learner, its settings, and its counterpart if there is one."""
    n = len(xy)

    def dense(model):
        return model if n <= DENSE_LIMIT else None

    def after(transform, model):
        return make_pipeline(FunctionTransformer(transform), model)

    def laplace(model):
        return dense(after(lambda a: np.exp(-2 * cdist(a, xy)), model))

    def bits(a):
        return (a[:, :, None] > np.linspace(-0.75, 0.75, 7)).reshape(len(a), -1)

    ridge = {"alpha": n * 1e-3}
    network = {"batch_size": 32, "learning_rate_init": 0.03, "n_iter_no_change": 200}
    return [
        ("knn", {}, KNeighborsClassifier()),
        ("lda", {}, gaussians.LinearDiscriminantAnalysis()),
        ("qda", {}, gaussians.QuadraticDiscriminantAnalysis()),
        ("naive_bayes", {}, naive_bayes.GaussianNB()),
        ("naive_bayes", {"model": "bernoulli"}, after(bits, naive_bayes.BernoulliNB())),
        ("ridge", {}, linear_model.RidgeClassifier(**ridge)),
        ("logistic", {}, linear_model.LogisticRegression(C=500 / n)),
        ("perceptron", {}, linear_model.Perceptron(shuffle=False, tol=None, max_iter=20)),
        ("tree", {}, after(lambda a: np.floor(16 * a + 16), DecisionTreeClassifier(max_depth=4))),
        ("tree", {"prune": True, "max_depth": 8}, None),
        ("histogram", {"regularised": True}, None),
        ("condensed_nn", {}, None),
        ("svm", {}, SVC(C=10, gamma=GAMMA)),
        ("svm", {"kernel": "linear"}, SVC(C=10, kernel="linear")),
        ("svm", {"kernel": "polynomial"}, SVC(C=10, kernel="poly", gamma=1, coef0=1)),
        ("svm", {"kernel": "laplace"}, laplace(SVC(C=10, kernel="precomputed"))),
        ("svm", {"kernel": "exponential"}, None),
        ("svm", {"kernel": "negative_binomial"}, None),
        ("svm", {"loss": "squared_hinge"}, None),
        ("kernel_perceptron", {}, None),
        ("kernel_ridge", {}, dense(KernelRidge(kernel="rbf", gamma=GAMMA, **ridge))),
        ("kernel_ridge", {"sigma": 0.02}, dense(KernelRidge(kernel="rbf", gamma=1250, **ridge))),
        (
            "kernel_ridge",
            {"kernel": "laplace"},
            laplace(KernelRidge(kernel="precomputed", **ridge)),
        ),
        ("kernel_logistic", {}, None),
        ("kernel_logistic", {"kernel": "laplace"}, None),
        ("rff", {}, make_pipeline(RBFSampler(gamma=GAMMA), linear_model.RidgeClassifier(**ridge))),
        ("network", {}, dense(MLPClassifier((8, 8), "tanh", **network))),
        ("erm", {}, None),
        ("adaboost", {}, None),
        ("forest", {}, None),
    ]


def seconds(work, budget=0.15):
    """The best of as many runs as fit in the budget."""
    times = []
    while sum(times) < budget:
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def baseline(model, xy, labels):
    fitted, part = clone(model), NODES[::61]
    training = seconds(lambda: fitted.fit(xy, 2 * labels - 1))
    scaled = seconds(lambda: fitted.predict(part), 0.03) * len(NODES) / len(part)
    return training + (scaled if scaled > 0.3 else seconds(lambda: fitted.predict(NODES)))


def drag(scene):
    """Median seconds for the fit alone, and for a whole frame."""
    pipeline, fits, frames = Pipeline(), [], []
    fit = pipeline.run(scene, dragging=True).fit
    while len(frames) < 3 or (len(frames) < 15 and sum(frames) < 0.4):
        scene = edits.move_points(scene, np.array([0]), np.array([0.02, -0.01]))
        start = time.process_time()
        scene.learner.fit(scene.sample.training, scene.shown, warm_start=fit.memory)
        middle = time.process_time()
        fit = pipeline.run(scene, dragging=True).fit
        fit.rule.field(*scene.shown.grid(COARSE_FIELD if fit.rule.costly else FIELD))
        fits.append(middle - start)
        frames.append(time.process_time() - middle)
    return np.median(fits), np.median(frames)


def measure(generator, n, only):
    scene = sources.generate(Scene(), GENERATORS.create(generator), n=n)
    xy, labels = scene.sample.training.xy, scene.sample.training.labels
    print(f"\n{generator}, n = {n:,}{'':28} ms   × scikit-learn   fits/s  frames/s")
    for name, settings, model in cases(xy):
        if only and name not in only:
            continue

        def run(count=n, name=name, settings=settings):
            slt_core.fit(name, xy[:count], labels[:count], **settings).predict_grid(AXIS, AXIS)

        run(50)
        ours = seconds(run)
        ratio = "" if model is None else f"{baseline(model, xy, labels) / ours:.1f}"
        line = f"{name} {' '.join(f'{key}={value}' for key, value in settings.items())}"
        line = f"{line:38} {1000 * ours:8.1f} {ratio:>16}"
        if n == 2000:
            start = Scene(learner=LEARNERS.create(name, **settings))
            fit, frame = drag(sources.generate(start, scene.generator, n=n))
            line += f" {1 / fit:8.0f} {1 / frame:9.0f}"
        print(line, flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--n", type=int, nargs="+", default=[200, 2000, 20_000])
    parser.add_argument("--generators", nargs="+", default=["moons", "gaussians", "checkerboard"])
    parser.add_argument("--only", nargs="+", choices=list(LEARNERS))
    arguments = parser.parse_args()
    warnings.filterwarnings("ignore", module="sklearn")
    for generator in arguments.generators:
        for n in arguments.n:
            measure(generator, n, arguments.only)


if __name__ == "__main__":
    main()
