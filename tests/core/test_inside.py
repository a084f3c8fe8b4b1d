"""Pruning, condensing and the network, and what the steps and the probe show."""

import math

import numpy as np
import pytest
from sklearn.ensemble import AdaBoostClassifier
from sklearn.neighbors import KNeighborsClassifier, NearestNeighbors
from sklearn.neural_network import MLPClassifier

from slt_core import _jit
from slt_core.explanation import softmax
from slt_core.generators import GENERATORS
from slt_core.geometry import Box
from slt_core.learners import LEARNERS, mistakes
from slt_core.learners.base import never_cancel
from slt_core.learners.network import cross_entropy
from slt_core.points import Points
from slt_core.rules.network import NetworkRule
from slt_core.theory.codes import cost_tree
from slt_core.theory.tails import binomial_inverse
from slt_core.truth import truth_of
from support import nodes, reference, sample

XY, LABELS = sample(n=400, noise=0.1)


def fitted(name, xy=XY, labels=LABELS, **settings):
    return LEARNERS.create(name, **settings).fit(Points(xy, labels), Box())


def subtrees(tree, node=0):
    """The leaves and the errors of each."""
    found = {(1, tree.counts[node].sum() - tree.counts[node].max())}
    if tree.axes[node] >= 0:
        left, right = (subtrees(tree, tree.children[node] + side) for side in (0, 1))
        found |= {(a + b, e + f) for a, e in left for b, f in right}
    return found


@pytest.mark.parametrize("generator", ["moons", "xor", "circles", "coin_flip"])
def test_pruning_finds_the_subtree_with_the_lowest_bound(generator):
    def bound(leaves, errors):
        return binomial_inverse(errors, 1000, math.log(0.05) - cost_tree(leaves, 62, 2))

    xy, labels = sample(generator, 1000, noise=0.1)
    grown, pruned = (fitted("tree", xy, labels, max_depth=6, prune=on) for on in (False, True))
    reached = bound(pruned.rule.leaves, (pruned.predict(xy) != labels).sum())
    assert reached == min(bound(*subtree) for subtree in subtrees(grown.rule))


def test_condensing_equals_the_plain_loop_and_is_rebuilt_from_what_it_keeps():
    kept, before = [0], 0
    while len(kept) > before:
        before = len(kept)
        for i in range(400):
            if LABELS[kept[np.linalg.norm(XY[kept] - XY[i], axis=1).argmin()]] != LABELS[i]:
                kept = sorted([*kept, i])
    fit = fitted("condensed_nn")
    assert np.flatnonzero(fit.capacity.compression.kept).tolist() == kept
    assert fitted("condensed_nn", XY[kept], LABELS[kept]).capacity.compression.kept.all()
    model = KNeighborsClassifier(1).fit(XY[kept], LABELS[kept])
    assert np.array_equal(fit.predict(nodes()), model.predict(nodes()))
    clash = fitted("condensed_nn", XY[[0, 0, 1]], np.array([0, 1, 0]))
    assert "coincident" in clash.capacity.compression


@pytest.mark.parametrize("outputs", [1, 3])
@pytest.mark.parametrize("kind", [0, 1])
def test_backpropagation_equals_finite_differences(kind, outputs):
    sizes, labels = np.array([2, 4, 3, outputs]), np.arange(20) % max(outputs, 2)
    weights = np.random.default_rng(0).normal(size=27 + 4 * outputs)
    slopes, room = np.empty_like(weights), np.empty((2, sizes.sum(), 32))
    _jit.network.gradient(weights, sizes, kind, 1.0, XY, labels, np.arange(20), room, slopes)

    def loss(at):
        return cross_entropy(NetworkRule(at, sizes, kind, Box()).scores(XY[:20]).T, labels)

    expected = [(loss(weights + h) - loss(weights - h)) / 2e-6 for h in 1e-6 * np.eye(len(weights))]
    assert slopes == pytest.approx(expected, abs=1e-7)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("activation", ["tanh", "relu"])
def test_scikit_learn_reads_the_same_weights_the_same_way(activation):
    fit = fitted("network", activation=activation, layers=1)
    model = MLPClassifier(8, activation, max_iter=1).fit(XY, LABELS)
    hidden, output = fit.rule.weights[:24].reshape(8, 3), fit.rule.weights[None, 24:]
    model.coefs_ = [layer[:, :-1].T for layer in (hidden, output)]
    model.intercepts_ = [layer[:, -1] for layer in (hidden, output)]
    assert np.allclose(softmax(fit.rule.scores(nodes()).T).T, model.predict_proba(nodes()))


@pytest.mark.parametrize("activation", ["tanh", "relu", "sign"])
def test_the_network_learns_the_moons(activation):
    truth, fit = (
        truth_of(GENERATORS.create("moons")),
        fitted("network", *sample(), activation=activation),
    )
    assert truth.risk(fit) < truth.bayes_risk + 0.05


def test_an_epoch_between_kept_states_is_trained_again():
    fit = fitted("network", epochs=301, width2=3)
    steps = fit.steps(never_cancel)
    assert np.array_equal(steps.at(301).rule.weights, fit.rule.weights)
    assert cross_entropy(steps.at(77).rule.scores(XY).T, LABELS) == steps.curve.y[77]
    assert [layer.shape for layer in steps.at(0).units] == [(8, 32, 32), (3, 32, 32)]


@pytest.mark.parametrize("name", ["perceptron", "kernel_perceptron"])
def test_each_update_corrects_a_mistake_and_they_stay_below_novikovs_bound(name):
    xy, labels = sample("separable")
    steps = fitted(name, xy, labels, passes=1000).steps(never_cancel)
    assert 0 < steps.curve.y[-1] <= steps.curve.level < 1e4
    for index in range(1, len(steps)):
        (point,) = np.flatnonzero((xy == steps.at(index).marks[0].xy).all(axis=1))
        assert steps.at(index - 1).rule.scores(xy)[point, labels[point]] <= 0
    for inputs, value in reference("novikoff"):
        assert mistakes.novikov_bound(*inputs.values()) == pytest.approx(value)


def test_a_long_run_jumps_to_its_end_and_has_no_bound_without_a_separator(monkeypatch):
    monkeypatch.setattr(mistakes, "MOST_STEPS", 50)
    fit = fitted("perceptron")
    steps = fit.steps(never_cancel)
    assert (len(steps), steps.at(-1).rule, steps.curve.level) == (52, fit.rule, None)


@pytest.mark.parametrize(
    ("name", "settings"), [("tree", {"prune": True}), ("adaboost", {"rounds": 9})]
)
def test_the_curve_is_each_steps_training_error(name, settings):
    steps = fitted(name, **settings).steps(never_cancel)
    errors = [np.mean(steps.at(i).rule.scores(XY).argmax(1) != LABELS) for i in range(len(steps))]
    assert steps.curve.y == pytest.approx(errors)


def test_a_round_of_boosting_equals_a_shorter_run():
    rule = fitted("adaboost").steps(never_cancel).at(6).rule
    model = AdaBoostClassifier(n_estimators=7, random_state=0).fit(XY, LABELS)
    assert np.allclose(2 * rule.scores(nodes())[:, 1], model.decision_function(nodes()))


def test_the_probe_gives_the_true_reasons():
    point = np.array([0.2, -0.1])
    distances, nearest = NearestNeighbors(n_neighbors=5).fit(XY).kneighbors([point])
    rings, circle = fitted("knn").explain(point).marks
    assert np.array_equal(rings.xy, XY[nearest[0]])
    assert np.allclose(np.linalg.norm(circle.xy - point, axis=1), distances.max())
    why = fitted("tree").explain(point)
    inside = np.all([(XY[:, q.axis] >= q.cut) == q.above for q in why.path], axis=0)
    assert why.eta[1] == pytest.approx(LABELS[inside].mean())
    svm = fitted("svm")
    why = svm.explain(point)
    total = sum(term.value for term in why.contributions) + why.remainder
    assert total == pytest.approx(svm.rule.function.at(point[None])[0])
    assert fitted("histogram", cells=64).explain([0.99, 0.99]).eta is None


@pytest.mark.parametrize("generator", ["moons", "checkerboard"])
def test_thinned_nodes_give_the_risks_of_the_whole_grids(generator, monkeypatch):
    distribution = GENERATORS.create(generator, noise=0.1)
    points, truth = distribution.sample(150, 0), truth_of(distribution)
    fit = fitted("kernel_ridge", points.xy, points.labels, kernel="laplace", lam=1e-6)

    def risks():
        return [truth.risk(fit), *truth.gibbs_risk(fit.capacity.norm, [3.0, 30.0])]

    assert fit.rule.costly
    thinned = risks()
    fit.rule.costly = False
    monkeypatch.setattr(type(fit.rule.function), "costly", False)
    assert thinned == pytest.approx(risks(), abs=1e-3)
