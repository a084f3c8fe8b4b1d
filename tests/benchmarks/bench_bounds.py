"""Each bound on its own, for the learner that makes it slowest on each sample."""

from dataclasses import replace

from inputs import SAMPLES, with_learner
from timing import Timing, best, wanted

from slt_core.common.memo import Memo
from slt_core.learners import LEARNERS
from slt_core.pipeline import Pipeline

HOLDERS = ("knn", "lda", "tree", "histogram", "perceptron", "svm", "condensed_nn")


def timings():
    for sample, make in SAMPLES.items():
        slowest = {}
        for name in HOLDERS:
            scene = with_learner(make(LEARNERS[name].max_points), name)
            result = Pipeline(costly=False).run(scene)
            for verdict in result.verdicts:
                if (verdict.certificate or verdict.pending) and wanted(verdict.bound.name):
                    seconds = _seconds(verdict.bound, result.evidence, scene.delta)
                    key = verdict.bound.name
                    slowest[key] = max(slowest.get(key, (0, "")), (seconds, name))
        for bound, (seconds, name) in slowest.items():
            yield Timing("Python", f"bound: {bound} of {name}, {sample}", seconds)


def _seconds(bound, evidence, delta):
    # A copy of the evidence has forgotten what other bounds worked out, and a new memo the rest.
    return best(lambda: bound.judge(replace(evidence, training_memo=Memo()), delta), 0.005)
