"""What every registered learner must do, in every variant."""

import numpy as np
import pytest

import slt_core
from slt_core import sources
from slt_core.common.errors import Cancelled, InputError
from slt_core.common.progress import never_cancel
from slt_core.data.dataset import Dataset
from slt_core.data.geometry import Box
from slt_core.data.points import Points
from slt_core.edits import point_edits
from slt_core.generators import GENERATORS
from slt_core.learners import LEARNERS
from slt_core.pipeline import Pipeline
from slt_core.regions.picture import PictureCache
from slt_core.scene import OVERLAYS, Scene
from support import AXIS, describe, nodes, sample, slider_ends

DEFAULTS = [kind() for _, kind in LEARNERS.items()]
VARIANTS = [spec for _, kind in LEARNERS.items() for spec in kind.variants()]
ENDS = [spec for _, kind in LEARNERS.items() for spec in slider_ends(kind)]

STEPPED = {"perceptron", "kernel_perceptron", "tree", "logistic", "adaboost", "network"}


def awkward_inputs():
    rng = np.random.default_rng(0)
    halves, line = np.repeat([0, 1], 20), np.linspace(-0.9, 0.9, 40)
    cloud = rng.normal(0, 0.1, (40, 2)) + np.where(halves, 0.5, -0.5)[:, None]
    return {
        "one point": ([[0.1, 0.2]], [0]),
        "one class": (cloud, np.zeros(40, int)),
        "two points": ([[-0.5, 0], [0.5, 0]], [0, 1]),
        "lone point in a class": (cloud[:21], halves[:21]),
        "opposite labels at one place": ([[0.2, 0.2]] * 4, [0, 1, 0, 1]),
        "every point repeated": (np.vstack([cloud, cloud]), np.append(halves, 1 - halves)),
        "collinear": (np.column_stack([line, 0.5 * line]), halves),
        "no spread": (np.where(halves, 0.5, -0.5)[:, None] * [1, 1], halves),
        "constant column": (np.column_stack([line, np.full(40, 0.3)]), halves),
        "unseparable": (rng.uniform(-1, 1, (40, 2)), halves),
        "timestamps": (cloud * [1e6, 1] + [1.7e9, 0], halves),
        "tiny": (cloud * 1e-8, halves),
        "ten lone points": (rng.uniform(-1, 1, (10, 2)), np.arange(10)),
    }


AWKWARD = awkward_inputs()
EASY = ["collinear", "no spread", "constant column", "timestamps", "tiny"]


def table_scene(learner, xy, labels, scale="auto"):
    names = tuple(str(k) for k in range(max(labels) + 1))
    dataset = Dataset(np.array(xy, float), np.array(labels), names)
    scene = Scene(learner=learner, overlays=frozenset(OVERLAYS))
    return sources.use_table(scene, dataset, "table", scale)


def assert_sound(scene):
    result = Pipeline().run(scene)
    picture = PictureCache().picture(result, 48)
    assert np.isfinite(result.performance.margins).all()
    assert np.isfinite(picture.field.lead).all()
    assert (picture.field.lead >= 0).all()
    assert all(np.isfinite(mark.xy).all() for mark in result.fit.marks)
    drawn = result.fit.classes[picture.field.winners.ravel()]
    assert np.array_equal(drawn, result.fit.predict(nodes(*scene.shown.grid(48))))
    for verdict in result.verdicts:
        assert verdict.reason or 0 < verdict.value < np.inf, verdict.bound.name
    return result


@pytest.mark.parametrize("learner", VARIANTS, ids=describe)
class TestEveryVariant:
    @pytest.mark.parametrize("scale", ["auto", "none"])
    def test_awkward_points_get_a_sound_fit(self, learner, scale):
        for name, (xy, labels) in AWKWARD.items():
            result = assert_sound(table_scene(learner, xy, labels, scale))
            if len(set(labels)) == 1:
                assert "second class" in result.notices[0], name

    def test_plainly_separate_classes_are_separated(self, learner):
        for name in EASY:
            result = Pipeline().run(table_scene(learner, *AWKWARD[name]))
            assert result.training_error <= 0.1, name

    @pytest.mark.parametrize("classes", [2, 3, 10])
    def test_grid_equals_predict_and_the_lead_is_the_scores(self, learner, classes):
        xy, labels = sample("gaussians", 150, classes=classes, noise=0.1)
        fit = learner.fit(Points(xy, labels), Box())
        for xs, ys in [(AXIS, AXIS[:70]), (AXIS / 500 + 0.1, AXIS / 500), (AXIS * 40, AXIS * 40)]:
            scores, field = fit.rule.scores(nodes(xs, ys)), fit.rule.field(xs, ys)
            assert np.array_equal(field.winners.ravel(), scores.argmax(axis=1))
            assert np.array_equal(field.winners, fit.rule.winners_on(xs, ys))
            if xs is AXIS:
                ranked = np.sort(scores, axis=1)
                ahead = field.lead.ravel() > 0
                lead = (ranked[:, -1] - ranked[:, -2])[ahead]
                assert field.lead.ravel()[ahead] == pytest.approx(lead, rel=1e-4, abs=1e-6)

    def test_a_drag_ends_where_a_fresh_start_does(self, learner):
        scene = sources.generate(Scene(learner=learner), GENERATORS.create("moons"), n=120)
        pipeline = Pipeline()
        pipeline.run(scene)
        for step in range(6):
            scene = point_edits.move_points(scene, np.array([3]), np.array([0.1, -0.05]))
            scene = point_edits.add_points(scene, np.array([[0.1 * step, 0.3]]), step % 2)
            scene = point_edits.erase_points(scene, np.arange(step % 2))
            pipeline.run(scene, dragging=True)
        released, fresh = pipeline.run(scene), Pipeline().run(scene)
        assert not released.fit.provisional
        assert np.array_equal(released.fit.rule.scores(nodes()), fresh.fit.rule.scores(nodes()))
        assert released.true_risk == fresh.true_risk
        assert [v.value for v in released.verdicts] == [v.value for v in fresh.verdicts]

    @pytest.mark.parametrize("classes", [2, 3])
    def test_can_be_seen_inside(self, learner, classes):
        fit = learner.fit(Points(*sample("gaussians", 80, classes=classes, noise=0.1)), Box())
        for point in ([0.1, -0.2], [3.0, 0.0]):
            why = fit.explain(point)
            assert all(np.isfinite(mark.xy).all() for mark in why.marks)
            assert all((point[q.axis] >= q.cut) == q.above for q in why.path)
            if why.eta is not None:
                assert why.eta.sum() == pytest.approx(1)
                assert why.eta.argmax() == fit.predict(np.array([point]))[0]
        assert fit.steps or learner.name not in STEPPED
        if fit.steps:
            steps, middle = fit.steps(never_cancel), nodes(AXIS[::9], AXIS[::9])
            early = steps.at(len(steps) // 2)
            assert np.array_equal(steps.at(-1).rule.scores(middle), fit.rule.scores(middle))
            again = steps.at(len(steps) // 2)
            assert np.array_equal(again.rule.scores(middle), early.rule.scores(middle))
            assert steps.at(0).caption and steps.at(0).rule.field(AXIS, AXIS).lead.min() >= 0
            assert np.isfinite([steps.curve.x, steps.curve.y]).all()

    def test_settings_round_trip(self, learner):
        assert LEARNERS.create(learner.name, **learner.settings()) == learner


@pytest.mark.parametrize("learner", ENDS, ids=describe)
def test_sliders_at_either_end(learner):
    generator = GENERATORS.create("moons", noise=0.1)
    result = assert_sound(sources.generate(Scene(learner=learner), generator, n=60, holdout=20))
    assert result.bayes_risk <= result.true_risk <= 1
    assert result.fit.converged or result.notices


@pytest.mark.parametrize("learner", DEFAULTS, ids=describe)
class TestEveryLearner:
    def test_takes_any_labels_and_any_array(self, learner):
        xy, labels = sample(n=80)
        plain = slt_core.fit(learner.name, xy, labels)
        frozen = np.asfortranarray(xy)
        frozen.flags.writeable = False
        named = slt_core.fit(learner.name, frozen, np.array(["cat", "dog"])[labels].tolist())
        assert np.array_equal(named.predict(nodes()) == "dog", plain.predict(nodes()) == 1)
        assert named.predict(np.empty((0, 2))).shape == (0,)

    def test_grid_axes_may_come_in_any_order(self, learner):
        fit = slt_core.fit(learner.name, *sample(n=80))
        xs, ys = np.array([0.5, -0.5, 0.0, 0.5], np.float32), AXIS[::-3]
        assert np.array_equal(fit.predict_grid(xs, ys).ravel(), fit.predict(nodes(xs, ys)))
        assert fit.predict_grid([0.1], [0.2]).shape == (1, 1)

    def test_refuses_at_once_past_its_limit(self, learner):
        n = learner.max_points + 1
        with pytest.raises(InputError, match="at most"):
            learner.fit(Points(np.zeros((n, 2)), np.arange(n) % 2), Box())

    def test_has_a_help_card(self, learner):
        assert learner.about and learner.objective and learner.source
        assert all(control.label and control.help for control in learner.controls().values())


@pytest.mark.parametrize("name", ["network", "adaboost", "forest", "erm"])
def test_slow_fits_report_their_progress(name):
    fractions = []
    LEARNERS.create(name).fit(Points(*sample(n=500)), Box(), progress=fractions.append)
    assert len(fractions) > 1 and fractions == sorted(fractions)
    assert 0 <= fractions[0] < fractions[-1] <= 1


@pytest.mark.parametrize(
    "name", sorted(STEPPED - {"tree"} | {"svm", "kernel_ridge", "kernel_logistic", "forest", "erm"})
)
def test_long_fits_can_be_cancelled(name):
    def cancel():
        raise Cancelled

    with pytest.raises(Cancelled):
        LEARNERS.create(name).fit(Points(*sample()), Box(), checkpoint=cancel)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: slt_core.fit("svn", [[0, 0]], [0]), "unknown learner 'svn'"),
        (lambda: slt_core.fit("svm", [[0, 0]], [0], gamma=1), "no setting 'gamma'"),
        (lambda: slt_core.fit("svm", [[0, 0]], [0], kernel="rbf"), "unknown kernel"),
        (lambda: slt_core.fit("svm", [[0, 0]], [0], C=-1), "C = -1"),
        (lambda: slt_core.fit("knn", [[0, 0]], [0], k=1.5), "k = 1.5"),
        (lambda: slt_core.fit("qda", [[0, 0], [1, 1e-160]], [0, 1]), "rescale"),
        (lambda: slt_core.fit("lda", [], []), "no points"),
        (lambda: slt_core.fit("lda", [[0, 0, 0]], [0]), "shape"),
        (lambda: slt_core.fit("lda", [[0, 0], [1, np.nan]], [0, 1]), "point 2"),
        (lambda: slt_core.fit("lda", [[0, 0], [1, 1]], [0]), "2 points but 1 labels"),
        (lambda: slt_core.fit("lda", [[0, 0], [1, 1]], [0, np.nan]), "missing"),
        (lambda: slt_core.fit("lda", np.zeros((11, 2)), range(11)), "11 classes"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(InputError, match=cause):
        call()
