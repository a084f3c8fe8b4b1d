import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier

import slt_core
from slt_core.data.points import Points
from slt_core.edits import point_edits
from slt_core.pipeline import Pipeline
from slt_core.rules.neighbours import NeighbourRule
from support import AXIS, nodes, sample, scene_of


def brute_votes(xy, labels, queries, k, leave_out=False):
    squares = ((queries[:, None] - xy) ** 2).sum(axis=2)
    if leave_out:
        np.fill_diagonal(squares, np.inf)
    nearest = labels[squares.argsort(axis=1, kind="stable")[:, :k]]
    return (nearest[:, :, None] == np.arange(labels.max() + 1)).sum(axis=1)


@pytest.mark.parametrize("k", [1, 4, 15, 201])
@pytest.mark.parametrize("classes", [2, 5])
def test_equals_scikit_learn(k, classes):
    xy, labels = sample("gaussians", 600, classes=classes, noise=0.2)
    expected = KNeighborsClassifier(k).fit(xy, labels).predict_proba(nodes())
    assert slt_core.fit("knn", xy, labels, k=k).scores(nodes()) == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(12))
def test_ties_and_repeats_go_to_the_earlier_point(seed):
    rng = np.random.default_rng(seed)
    n, side = rng.integers(30, 400), rng.integers(2, 9)
    xy, labels = rng.integers(0, side, (n, 2)).astype(float), np.arange(n) % 3
    if seed % 3 == 0:
        xy[0] = 1e7
    k, axis = int(rng.integers(1, n if seed % 2 else 8)), np.arange(-2, side + 2, 0.25)
    rule = NeighbourRule(Points(xy, labels), 3, k)
    votes = brute_votes(xy, labels, nodes(axis, axis), k)
    assert np.array_equal(rule.scores(nodes(axis, axis)), votes / k)
    assert np.array_equal(rule.winners_on(axis, axis).ravel(), votes.argmax(axis=1))
    left_out = brute_votes(xy, labels, xy, k, leave_out=True).argmax(axis=1)
    assert rule.leave_one_out_errors() == (left_out != labels).sum()


@pytest.mark.parametrize("k", [1, 6, 40])
def test_patching_after_an_edit_is_exact(k):
    rng = np.random.default_rng(k)
    points, rule = Points(*sample(n=150, noise=0.2)), None
    for step in range(40):
        xy, labels = points.xy.copy(), points.labels.copy()
        xy[rng.integers(150)] = xy[5] if step % 7 == 0 else rng.uniform(-1, 1, 2)
        labels[rng.integers(150)] ^= step % 2
        points = Points(xy, labels) + Points(*sample(n=int(step % 5 == 0), seed=step))
        rule, fresh = NeighbourRule(points, 2, k, rule), NeighbourRule(points, 2, k)
        assert np.array_equal(rule.field(AXIS, AXIS).lead, fresh.field(AXIS, AXIS).lead)
        assert np.array_equal(rule.winners_on(AXIS, AXIS), fresh.winners_on(AXIS, AXIS))
        assert np.array_equal(rule.scores(points.xy), fresh.scores(points.xy))
        assert rule.leave_one_out_errors() == fresh.leave_one_out_errors()


@pytest.mark.parametrize("k", [1, 6])
def test_an_answer_from_several_edits_ago_is_patched_exactly(k):
    rng = np.random.default_rng(k)
    points, rule = Points(*sample(n=1500, noise=0.2)), None
    for step in range(40):
        xy = points.xy.copy()
        xy[0] = rng.uniform(-0.4, 0.4, 2)
        points = Points(xy, points.labels) + Points(*sample(n=int(step % 9 == 0), seed=step))
        rule, fresh = NeighbourRule(points, 2, k, rule), NeighbourRule(points, 2, k)
        assert np.array_equal(rule.scores(points.xy), fresh.scores(points.xy))
        if step % 4 == 0:
            assert step == 0 or rule._old_fields
            assert np.array_equal(rule.winners_on(AXIS, AXIS), fresh.winners_on(AXIS, AXIS))
            assert rule.leave_one_out_errors() == fresh.leave_one_out_errors()


def test_k_above_n_lets_every_point_vote():
    fit = slt_core.fit("knn", [[0, 0], [1, 0], [5, 5]], ["a", "a", "b"], k=9)
    assert fit.predict([[5, 5]]) == ["a"]
    assert "exceeds the 3 points" in fit.notices[0]


@pytest.mark.parametrize("n", [300, 30_000])
def test_a_spray_gives_what_a_fresh_fit_gives(n):
    scene, pipeline, rng = scene_of("knn", n=n, k=7), Pipeline(), np.random.default_rng(n)
    for label in (0, 1, 1):
        result, fresh = pipeline.run(scene, dragging=True).completed(), Pipeline().run(scene)
        assert np.array_equal(result.performance.margins, fresh.performance.margins)
        assert [v.value for v in result.verdicts] == [v.value for v in fresh.verdicts]
        fields = (each.fit.rule.field(*scene.shown.grid(200)).lead for each in (result, fresh))
        assert np.array_equal(*fields)
        scene = point_edits.add_points(scene, rng.normal(0.1, 0.05, (40, 2)), label)


@pytest.mark.parametrize("offset", [0, 1e9])
@pytest.mark.parametrize("k", [1, 8])
def test_a_drag_among_tied_points_gives_the_votes_of_brute_force(k, offset):
    rng, axis = np.random.default_rng(k), offset + np.arange(0, 30, 1.5)
    xy, labels, rule = offset + rng.integers(30, size=(600, 2)), rng.integers(3, size=600), None
    for _ in range(8):
        xy = xy.astype(float)
        xy[0] = offset + rng.integers(10, 20, size=2)
        rule = NeighbourRule(Points(xy, labels), 3, k, rule)
        assert np.array_equal(rule.scores(xy) * k, brute_votes(xy, labels, xy, k))
        winners = brute_votes(xy, labels, nodes(axis, axis), k).argmax(axis=1)
        assert np.array_equal(rule.winners_on(axis, axis).ravel(), winners)
        left_out = brute_votes(xy, labels, xy, k, leave_out=True).argmax(axis=1)
        assert rule.leave_one_out_errors() == (left_out != labels).sum()
    assert len(rule._voters_near_edit) < 600
