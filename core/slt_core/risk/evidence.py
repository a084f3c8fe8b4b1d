"""This module measures how a fit does on the points, which is all that a bound may look at."""

import math
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from slt_core import _jit
from slt_core.capacity import Capacity, Code, Growth, Norm
from slt_core.common.arrays import Floats, Mask, floats, ints
from slt_core.common.memo import Memo
from slt_core.common.progress import Checkpoint, never_cancel
from slt_core.data.geometry import CoordinateSystem
from slt_core.data.points import Points
from slt_core.data.sample import Sample
from slt_core.data.tuning import Tuning
from slt_core.learners import Fit
from slt_core.learners.shared.rounding import round_half_plane
from slt_core.risk.freshness import Freshness, before_freezing, freshness_of
from slt_core.risk.refitting import Refitter
from slt_core.rules.combined import SignRule
from slt_core.scene import Provenance, Scene
from slt_core.spec import TuningCost
from slt_core.theory.codes import COST_HALF_PLANE


@dataclass(frozen=True, eq=False)
class Performance:
    """This says which training points a fit gets wrong, and gives the margin of each point."""

    wrong: Mask
    margins: Floats
    """A margin is the score of a point's own class less the best other's, or y·f(x) if binary."""

    @property
    def errors(self) -> int:
        return int(np.count_nonzero(self.wrong))

    @property
    def error_rate(self) -> float | None:
        return self.errors / len(self.wrong) if len(self.wrong) else None


def count_errors(fit: Fit, points: Points) -> int:
    return int(np.count_nonzero(fit.predict(points.xy) != points.labels)) if len(points) else 0


def evaluate(fit: Fit, training: Points) -> Performance:
    scores, labels = floats(fit.rule.scores(training.xy)), training.labels
    own = fit.classes.searchsorted(np.arange(labels.max(initial=0) + 1)).take(labels)
    if len(fit.classes) == 1:
        return Performance(own != 0, scores[:, 0])
    found = Performance(np.empty(len(own), bool), np.empty(len(own)))
    _jit.performance.compare_scores(scores, ints(own), found.wrong, found.margins)
    return found


@dataclass(frozen=True)
class Origin:
    """This says how the points and settings came about, which decides what a bound can promise."""

    provenance: Provenance
    has_distribution: bool
    independent_copies: bool
    seed: int
    tunings: tuple[tuple[Tuning, TuningCost], ...]
    """This pairs each setting that was tuned on these points with the cost that it declares."""
    picked: bool
    """The sample was picked out of many."""
    freshness: Freshness | None = None
    """This says how the points stand to a fixed rule. It is None if a learner made the fit."""

    @property
    def all_held_out(self) -> bool:
        """Every point was drawn after the rule was fixed, so the whole sample is its hold-out."""
        return self.freshness in (Freshness.FRESH, Freshness.PICKED)

    @classmethod
    def of(cls, scene: Scene) -> "Origin":
        freshness = freshness_of(scene)
        # Freezing does not excuse a fit from paying for tuning.
        learning = before_freezing(scene) if freshness == Freshness.AS_TRAINED else scene
        tunings = learning.tunings_in_force
        controls = learning.learner.controls() if tunings else {}
        return cls(
            scene.provenance,
            scene.generator is not None,
            scene.independent_copies,
            scene.seed,
            tuple((each, controls[each.key].tuning) for each in tunings),
            picked=scene.generator is not None and scene.picked_seed == scene.seed,
            freshness=freshness,
        )


@dataclass(frozen=True, eq=False)
class Evidence:
    """The evidence holds a fit, its errors on both parts of the sample, and the sample's origin."""

    fit: Fit
    sample: Sample
    performance: Performance
    holdout_errors: int
    origin: Origin
    training_memo: Memo[float]
    """This keeps what depends on the training points alone, and is shared with other fits."""
    checkpoint: Checkpoint = never_cancel
    refitter: Refitter | None = None
    """This can fit the learner again and draw unlabelled points, if there is a distribution."""
    memo: Memo[Any] = field(default_factory=lambda: Memo(size=16), init=False)
    """This keeps what several bounds ask about this fit, or one bound several times."""

    @property
    def exact_family(self) -> str | None:
        """This names the fit's class of rules, if its best fit to any labels can be found."""
        growth = self.fit.capacity.growth
        return growth.exact_erm if isinstance(growth, Growth) else None

    @property
    def rounded(self) -> "Evidence | None":
        """This is the evidence for the nearest half-plane on the grid, if the fit is one off it."""
        rounded: Evidence | None = self.memo.get("rounded", self._round)
        return rounded

    def _round(self) -> "Evidence | None":
        fit, is_half_plane = self.fit, self.exact_family == "half_planes"
        if not is_half_plane or not fit.affine or isinstance(fit.capacity.code, Code):
            return None
        rule = SignRule(round_half_plane(fit.affine[0], self.frame.box), fit.rule.full_lead)
        capacity = Capacity(code=Code(COST_HALF_PLANE, log_count=COST_HALF_PLANE))
        rounded = Fit(rule, "rounded", capacity, classes=fit.classes, box=fit.box)
        return replace(self, fit=rounded, performance=evaluate(rounded, self.training))

    @property
    def training(self) -> Points:
        return self.sample.training

    @property
    def holdout_size(self) -> int:
        return len(self.sample.points if self.origin.all_held_out else self.sample.holdout)

    @property
    def frame(self) -> CoordinateSystem:
        return self.sample.frame

    @property
    def n(self) -> int:
        return len(self.training)

    @property
    def errors(self) -> int:
        return self.performance.errors

    def diagonal(self, norm: Norm) -> Floats:
        """Return the kernel's value k(x, x) at each training point x."""
        xs, ys = self.training.xy.T
        found: Floats = self.memo.get(
            ("diagonal", norm.kernel), lambda: norm.kernel.diagonal(xs * xs + ys * ys)
        )
        return found

    def geometry(self) -> "MarginGeometry | None":
        norm = self.fit.capacity.norm
        if isinstance(norm, str):
            return None
        radius = math.sqrt(self.diagonal(norm).max())
        # A constant score has no margin, and a solver leaves rounding noise for its w = 0.
        if norm.weight_norm * radius <= 1e-6 * abs(norm.offset) or norm.weight_norm == 0:
            return None
        margin = float(self.performance.margins.min()) / norm.weight_norm
        return MarginGeometry(norm.weight_norm, margin, radius)


@dataclass(frozen=True)
class MarginGeometry:
    """This gives ‖w‖, the margin and the points' radius, all in the kernel's feature space."""

    weight_norm: float
    margin: float
    """This is ρ = min y·f / ‖w‖, which is positive when the points are separated."""
    radius: float
    """This is R, the largest norm of a point."""
