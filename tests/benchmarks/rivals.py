"""scikit-learn's way of doing each learner's job."""

import numpy as np
from scipy.spatial.distance import cdist
from sklearn import discriminant_analysis, linear_model, naive_bayes
from sklearn.kernel_approximation import RBFSampler
from sklearn.kernel_ridge import KernelRidge
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier
from timing import best

from slt_core.rules.base import grid_points

_MOST_FOR_A_MATRIX = 5000
_SVC_WORK = 4e8  # points × steps; stopping it early can only flatter scikit-learn


class _RidgeClassifier(KernelRidge):
    def fit(self, X, y):
        signs = 2 * np.eye(y.max() + 1)[y] - 1
        return super().fit(X, signs if y.max() > 1 else signs[:, 1:])

    def predict(self, X):
        scores = super().predict(X)
        return scores.argmax(axis=1) if scores.shape[1] > 1 else scores[:, 0] > 0


def _after(transform, model):
    return make_pipeline(FunctionTransformer(transform), model)


def _with_kernel(kind, s, xy, **arguments):
    match s["kernel"]:
        case "linear":
            return kind(kernel="linear", **arguments)
        case "polynomial":
            return kind(kernel="poly", degree=s["degree"], gamma=1, coef0=s["coef0"], **arguments)
        case "gaussian":
            return kind(kernel="rbf", gamma=0.5 / s["sigma"] ** 2, **arguments)
        case "laplace" if len(xy) <= _MOST_FOR_A_MATRIX:
            model = kind(kernel="precomputed", **arguments)
            return _after(lambda a: np.exp(-s["a"] * cdist(a, xy)), model)
    return None


def rival(scene):
    """None if it lacks the learner, or is itself what the learner calls."""
    s, xy = scene.learner.settings(), scene.sample.training.xy
    n, cuts = len(xy), np.linspace(-0.75, 0.75, 7)
    match scene.learner.name:
        case "knn":
            return KNeighborsClassifier(min(s["k"], n))
        case "lda":
            return discriminant_analysis.LinearDiscriminantAnalysis()
        case "qda":
            return discriminant_analysis.QuadraticDiscriminantAnalysis(tol=1e-12)
        case "naive_bayes" if s["model"] == "gaussian":
            return naive_bayes.GaussianNB()
        case "naive_bayes":
            model = naive_bayes.BernoulliNB()
            return _after(lambda a: (a[:, :, None] > cuts).reshape(len(a), -1), model)
        case "ridge":
            return linear_model.RidgeClassifier(n * s["lam"])
        case "logistic":
            return linear_model.LogisticRegression(C=1 / (2 * n * s["lam"]))
        case "perceptron":
            return linear_model.Perceptron(shuffle=False, tol=None, max_iter=s["passes"])
        case "tree" if not s["prune"]:
            model = DecisionTreeClassifier(max_depth=s["max_depth"])
            return _after(lambda a: np.floor(16 * a + 16), model)
        case "svm" if s["loss"] == "hinge":
            steps = int(_SVC_WORK / n) if n > _MOST_FOR_A_MATRIX else -1
            return _with_kernel(SVC, s, xy, C=s["C"], max_iter=steps)
        case "kernel_ridge" if n <= _MOST_FOR_A_MATRIX:
            return _with_kernel(_RidgeClassifier, s, xy, alpha=n * s["lam"])
        case "rff":
            features = RBFSampler(gamma=0.5 / s["sigma"] ** 2, n_components=2 * s["features"])
            return make_pipeline(features, linear_model.RidgeClassifier(n * s["lam"]))
        case "network" if n <= _MOST_FOR_A_MATRIX:
            steps = {"learning_rate_init": s["rate"], "n_iter_no_change": s["epochs"]}
            return MLPClassifier((8, 8), "tanh", batch_size=min(32, n), **steps)
    return None


def rival_seconds(scene, xs, ys, patience):
    """For a fit, and for a fit and a grid.

    If the grid would take longer than `patience`, every 16th row is timed, and scaled up.
    """
    if (model := rival(scene)) is None:
        return None, None
    points, part, nodes = scene.sample.training, grid_points(xs, ys[8::16]), grid_points(xs, ys)
    fitting = best(lambda: model.fit(points.xy, points.labels))
    scaled = best(lambda: model.predict(part), 0.01) * len(nodes) / len(part)
    return fitting, fitting + (scaled if scaled > patience else best(lambda: model.predict(nodes)))
