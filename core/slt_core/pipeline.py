"""From a scene to its numbers. Each stage reruns only when its own inputs change."""

from dataclasses import dataclass, replace

from slt_core.bounds import BOUNDS, Target, Verdict
from slt_core.capacity import Norm
from slt_core.errors import InputError
from slt_core.evidence import Evidence, Geometry, Performance, count_errors, perform
from slt_core.learners import Fit
from slt_core.learners.base import Checkpoint, never_cancel
from slt_core.memo import Memo
from slt_core.scene import Scene
from slt_core.truth import truth_of
from slt_core.wording import counted


@dataclass(frozen=True, eq=False)
class Result:
    scene: Scene
    fit: Fit | None = None
    refusal: str | None = None
    """Why there is no fit."""
    performance: Performance | None = None
    geometry: Geometry | None = None
    holdout_error: float | None = None
    true_risk: float | None = None
    bayes_risk: float | None = None
    verdicts: tuple[Verdict, ...] = ()

    @property
    def training_error(self) -> float | None:
        return self.performance.error_rate if self.performance else None

    @property
    def notices(self) -> tuple[str, ...]:
        notices = [self.refusal] if self.refusal else []
        if skipped := self.scene.skipped_rows:
            notices.append(f"Skipped {counted(skipped, 'row')} with a missing value.")
        return (*notices, *(self.fit.notices if self.fit else ()))


def fit_inputs(scene: Scene) -> object:
    """Equal for two scenes exactly when they have the same fit."""
    sample = scene.sample
    return scene.learner, sample.frame.box, len(scene.possible_classes), sample.training


class Pipeline:
    """For one thread at a time."""

    def __init__(self) -> None:
        self._fit: Fit | None = None
        self._fitted: tuple[object, type] | None = None
        self._performance = Memo[Performance]()
        self._evidence = Memo[Evidence]()
        self._risk = Memo[float]()
        self._verdicts = Memo[tuple[Verdict, ...]]()

    def run(
        self, scene: Scene, *, dragging: bool = False, checkpoint: Checkpoint = never_cancel
    ) -> Result:
        """Unless `dragging`, the result depends on the scene alone."""
        sample, truth = scene.sample, truth_of(scene.generator) if scene.generator else None
        bayes_risk = truth.bayes_risk if truth else None
        if not len(sample.training):
            refusal = "There are no points yet. Draw some, or pick a generator."
            return Result(scene, refusal=refusal, bayes_risk=bayes_risk)
        try:
            fit = self._fit_to(scene, dragging, checkpoint)
        except InputError as error:
            return Result(scene, refusal=str(error), bayes_risk=bayes_risk)
        checkpoint()
        performance = self._performance.get(fit, lambda: perform(fit, sample.training))
        evidence = self._evidence.get(
            (fit, sample, scene.provenance),
            lambda: Evidence(
                fit,
                sample.training,
                performance,
                len(sample.holdout),
                count_errors(fit, sample.holdout),
                sample.frame,
                scene.provenance,
            ),
        )
        risk = None
        if truth:
            risk = self._risk.get(
                (fit, truth, dragging),
                lambda: truth.risk(fit, hurry=dragging, checkpoint=checkpoint),
            )
        checkpoint()
        verdicts = self._verdicts.get(
            (evidence, truth, risk, scene.delta), lambda: judge(evidence, scene, risk)
        )
        return Result(
            scene,
            fit,
            performance=performance,
            geometry=evidence.geometry(),
            holdout_error=evidence.holdout_errors / m if (m := evidence.holdout_size) else None,
            true_risk=risk,
            bayes_risk=bayes_risk,
            verdicts=verdicts,
        )

    def _fit_to(self, scene: Scene, dragging: bool, checkpoint: Checkpoint) -> Fit:
        fitted, last = (fit_inputs(scene), type(scene.learner)), self._fit
        if last and fitted == self._fitted and (dragging or not last.provisional):
            return last
        same_kind = self._fitted is not None and self._fitted[1] is fitted[1]
        warm_start = last.memory if last and dragging and same_kind else None
        self._fit = scene.learner.fit(
            scene.sample.training,
            scene.sample.frame.box,
            possible_classes=len(scene.possible_classes),
            checkpoint=checkpoint,
            warm_start=warm_start,
        )
        self._fitted = fitted
        return self._fit


def judge(evidence: Evidence, scene: Scene, risk: float | None) -> tuple[Verdict, ...]:
    """Every bound's verdict, each beside the true value of its own target."""
    verdicts = [kind().judge(evidence, scene.delta) for _, kind in BOUNDS.items()]
    mus = [v.certificate.mu for v in verdicts if v.certificate and v.certificate.mu is not None]
    norm, gibbs = evidence.fit.capacity.norm, {}
    if scene.generator and isinstance(norm, Norm):
        gibbs = dict(zip(mus, truth_of(scene.generator).gibbs_risk(norm, mus), strict=True))

    def truth(verdict: Verdict) -> float | None:
        if verdict.certificate and verdict.certificate.mu is not None:
            return gibbs.get(verdict.certificate.mu)
        return risk if verdict.bound.target == Target.RISK else None

    return tuple(replace(verdict, truth=truth(verdict)) for verdict in verdicts)
