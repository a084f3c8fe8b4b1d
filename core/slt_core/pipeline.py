"""This module computes a scene's fit, errors, risks and bounds."""

import functools
import math
import time
from collections.abc import Callable
from dataclasses import dataclass, replace

from slt_core.bounds import Bound, Verdict
from slt_core.bounds.best import BestGuarantee, best_guarantee
from slt_core.bounds.verdicts import judge, refine_close_calls
from slt_core.common.errors import InputError
from slt_core.common.formatting import counted
from slt_core.common.memo import Memo
from slt_core.common.progress import Checkpoint, Progress, never_cancel
from slt_core.learners import Fit
from slt_core.learners.replay import Replay, Replayer
from slt_core.risk import promise
from slt_core.risk.evidence import (
    Evidence,
    MarginGeometry,
    Origin,
    Performance,
    count_errors,
    evaluate,
)
from slt_core.risk.refitting import Refitter
from slt_core.risk.true_risk import truth_of
from slt_core.scene import Scene

_RISK_SECONDS = 0.003  # of a frame in a drag
_FRAME_SECONDS = 0.012  # after this much of it, the true risk gets only the least that it needs


@dataclass(frozen=True, eq=False)
class Result:
    """A result holds everything that was computed for one scene, or the reason for no fit."""

    scene: Scene
    fit: Fit | None = None
    refusal: str | None = None
    """Why there is no fit."""
    performance: Performance | None = None
    geometry: MarginGeometry | None = None
    holdout_error: float | None = None
    true_risk: float | None = None
    bayes_risk: float | None = None
    verdicts: tuple[Verdict, ...] = ()
    evidence: Evidence | None = None
    replay: Replay | None = None
    """If the scene asks for a step; `fit` is then the fit as it was at that step."""
    earlier_guarantee: promise.EarlierGuarantee | None = None
    """A fixed rule was given this before the distribution changed."""

    @property
    def about_earlier_guarantee(self) -> str:
        """This says whether the earlier guarantee has survived. It is empty if there is none."""
        earlier, risk = self.earlier_guarantee, self.true_risk
        return earlier.in_words(risk) if earlier and risk is not None else ""

    @functools.cached_property
    def best(self) -> BestGuarantee | None:
        if not self.evidence:
            return None
        return best_guarantee(self.verdicts, self.evidence, self.scene.delta)

    def completed(
        self,
        checkpoint: Checkpoint = never_cancel,
        wanted: Callable[[Bound], bool] = lambda _: True,
    ) -> "Result":
        """Return this result with the `wanted` ones of its pending, costly bounds computed too."""
        if not self.evidence or not any(v.pending and wanted(v.bound) for v in self.verdicts):
            return self
        evidence = replace(self.evidence, checkpoint=checkpoint)
        verdicts = tuple(
            replace(each.bound.judge(evidence, self.scene.delta), truth=each.truth)
            if each.pending and wanted(each.bound)
            else each
            for each in self.verdicts
        )
        risk = self.true_risk
        if self.scene.generator and risk is not None:
            truth = truth_of(self.scene.generator)
            verdicts, risk = refine_close_calls(verdicts, evidence, truth, risk, checkpoint)
        return replace(self, verdicts=verdicts, evidence=evidence, true_risk=risk)

    @property
    def points_role(self) -> str:
        """The points are for "training", unless they came after a fixed rule and so "test" it."""
        are_new = self.evidence and self.evidence.origin.all_held_out
        return self.scene.learner.new_points_role if are_new else "training"

    @property
    def training_error(self) -> float | None:
        return self.performance.error_rate if self.performance else None

    @property
    def excess_risk(self) -> float | None:
        """The true risk less the Bayes risk. Only the quadrature's error could make it negative."""
        if self.true_risk is None or self.bayes_risk is None:
            return None
        return max(self.true_risk - self.bayes_risk, 0.0)

    @property
    def notices(self) -> tuple[str, ...]:
        notices = [self.refusal] if self.refusal else []
        if earlier := self.about_earlier_guarantee:
            notices.append(earlier)
        if skipped := self.scene.skipped_rows:
            notices.append(f"Skipped {counted(skipped, 'row')} with a missing value.")
        return (*notices, *(self.fit.notices if self.fit else ()))


def fit_inputs(scene: Scene) -> object:
    """Return a value that is equal for two scenes exactly when they have the same fit."""
    sample = scene.sample
    if not scene.learner.learns:
        return scene.learner, sample.frame, scene.possible_classes.tolist(), [*scene.class_names]
    return scene.learner, sample.frame, len(scene.possible_classes), sample.training


class Pipeline:
    """A pipeline turns scenes into results, and reruns only the stages whose inputs changed.

    Only one thread may use it at a time.
    """

    def __init__(self, *, costly: bool = True) -> None:
        """Without `costly`, and in any drag, costly bounds wait for `Result.completed`.

        Without it, the true risk in a drag also makes do with fewer grids if they are slow.
        """
        self._costly = costly
        self._fit: Fit | None = None
        self._fitted: tuple[object, type] | None = None
        self._replayer = Replayer()
        self._performance = Memo[Performance]()
        self._training_memo = Memo[Memo[float]]()
        self._evidence = Memo[Evidence]()
        self._risk = Memo[float]()
        self._earlier_errors = Memo[int]()
        self._verdicts = Memo[tuple[tuple[Verdict, ...], float | None]]()

    def adopt(self, scene: Scene, fit: Fit) -> None:
        """Take a fit that was already made for this scene, so that `run` need not make it again."""
        self._fit, self._fitted = fit, (fit_inputs(scene), type(scene.learner))

    def run(
        self,
        scene: Scene,
        *,
        dragging: bool = False,
        checkpoint: Checkpoint = never_cancel,
        progress: Progress | None = None,
        fitted: Callable[[Fit], None] | None = None,
        needs_risks: Callable[[], bool] = lambda: True,
    ) -> Result:
        """Compute the scene's result. Unless `dragging`, it depends on the scene alone.

        `fitted` is given the fit before its numbers are computed. `needs_risks` is asked once the
        errors are counted, and can leave the result without its true risk and its bounds.
        """
        sample, began = scene.sample, time.perf_counter()
        truth = truth_of(scene.generator) if scene.generator else None
        bayes_risk = truth.bayes_risk if truth else None
        if not len(sample.training):
            refusal = "There are no points yet. Draw some, or pick a generator."
            return Result(scene, refusal=refusal, bayes_risk=bayes_risk)
        try:
            fit = self._fit_to(scene, dragging, checkpoint, progress)
        except InputError as error:
            return Result(scene, refusal=str(error), bayes_risk=bayes_risk)
        checkpoint()
        replay = self._replayer.replay(fit, scene.step, checkpoint)
        fit = replay.fit if replay else fit
        if fitted:
            fitted(fit)
        performance = self._performance.get(
            (fit, sample.training), lambda: evaluate(fit, sample.training)
        )
        origin = Origin.of(scene)

        def gathered() -> Evidence:
            # A new hold-out makes a new sample, whose training points may still be the old ones.
            memo = self._training_memo.get(sample.training, lambda: sample.training_memo)
            holdout_errors = count_errors(fit, sample.holdout)
            if origin.all_held_out:
                holdout_errors += performance.errors
            refitter = Refitter.of(scene)
            return Evidence(
                fit, sample, performance, holdout_errors, origin, memo, refitter=refitter
            )

        evidence = self._evidence.get((fit, sample, origin, scene.generator), gathered)
        holdout_size = evidence.holdout_size
        result = Result(
            scene,
            fit,
            performance=performance,
            geometry=evidence.geometry(),
            holdout_error=evidence.holdout_errors / holdout_size if holdout_size else None,
            bayes_risk=bayes_risk,
            evidence=evidence,
            replay=replay,
        )
        if not needs_risks():
            return result
        risk = None
        if truth:
            left = _FRAME_SECONDS - (time.perf_counter() - began)
            seconds = math.inf if self._costly else min(_RISK_SECONDS, left)
            risk = self._risk.get(
                (fit, truth, dragging),
                lambda: truth.risk(fit, coarse=dragging, seconds=seconds, checkpoint=checkpoint),
            )
        checkpoint()

        def judged() -> tuple[tuple[Verdict, ...], float | None]:
            verdicts = judge(evidence, scene.delta, truth, risk, coarse=dragging)
            if dragging or not truth or risk is None:
                return verdicts, risk
            return refine_close_calls(verdicts, evidence, truth, risk, checkpoint)

        verdicts, risk = self._verdicts.get((evidence, truth, risk, scene.delta, dragging), judged)
        earlier = self._earlier_guarantee(scene, fit)
        result = replace(result, true_risk=risk, verdicts=verdicts, earlier_guarantee=earlier)
        return result.completed(checkpoint) if self._costly and not dragging else result

    def _earlier_guarantee(self, scene: Scene, fit: Fit) -> promise.EarlierGuarantee | None:
        test = promise.outdated_test(scene)
        if not test:
            return None
        errors = self._earlier_errors.get((test, fit), lambda: promise.errors_in(test, fit))
        return promise.earlier_guarantee(test, errors, scene)

    def _fit_to(
        self, scene: Scene, dragging: bool, checkpoint: Checkpoint, progress: Progress | None
    ) -> Fit:
        fitted, last = (fit_inputs(scene), type(scene.learner)), self._fit
        if last and fitted == self._fitted and (dragging or not last.provisional):
            return last
        same_kind = self._fitted is not None and self._fitted[1] is fitted[1]
        warm_start = last.memory if last and dragging and same_kind else None
        self._fit = scene.fit_to(
            scene.sample.training, checkpoint=checkpoint, warm_start=warm_start, progress=progress
        )
        self._fitted = fitted
        return self._fit
