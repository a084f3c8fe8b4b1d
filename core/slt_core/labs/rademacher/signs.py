"""This module runs the views `rademacher/signs` and `rademacher/kernel`.

In both, a class fits random signs on fixed points. The Rademacher average that they report is the
mean over a table of sets of signs, apart from the tosses that the user makes.
"""

from __future__ import annotations

import functools
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from slt_core.capacity import Growth
from slt_core.common.arrays import Floats, floats
from slt_core.common.formatting import counted
from slt_core.data.points import Points
from slt_core.kernels.gaussian import Gaussian
from slt_core.labs.base import Context, Number, Outcome
from slt_core.labs.drawing import UNIT_BOX
from slt_core.labs.draws import Tally, draw_stream, draws_chart, measured_draws, with_reference
from slt_core.labs.inputs import points_of
from slt_core.labs.rademacher import signs_charts, signs_text
from slt_core.labs.recall import recalled
from slt_core.learners.erm import ExactErm
from slt_core.theory.rademacher import averages

if TYPE_CHECKING:
    from slt_core.labs.rademacher.lab import RademacherLab

MOST_POINTS, SETS = 300, 400
_SIZES = (2, 4, 8, 16, 32, 64, 128, MOST_POINTS)


@functools.lru_cache(maxsize=2)
def _table(seed: int) -> Floats:
    return averages.fair_signs(np.random.default_rng([seed, 1]), (SETS, MOST_POINTS))


@dataclass(frozen=True, eq=False)
class _Experiment:
    """This record holds the lab's points, and gives the signs of each toss on them."""

    lab: RademacherLab
    all_points: Floats
    one_coin: bool = False

    @classmethod
    def of(cls, lab: RademacherLab, context: Context, *, one_coin: bool = False) -> _Experiment:
        xy = points_of(lab.data, MOST_POINTS, lab.seed, context).xy
        return cls(lab, xy[np.random.default_rng(lab.seed).permutation(len(xy))], one_coin)

    @property
    def xy(self) -> Floats:
        return self.all_points[: self.lab.n]

    @property
    def key(self) -> tuple[object, ...]:
        return self.xy.tobytes(), self.lab.draw, self.lab.flips, self.one_coin

    @property
    def notice(self) -> str:
        n = len(self.xy)
        return f"The playground has only {counted(n, 'point')}." if n < self.lab.n else ""

    @property
    def table(self) -> Floats:
        return self._tied(_table(self.lab.seed)[:, : len(self.xy)])

    def tossed(self, streams: list[np.random.Generator]) -> Floats:
        """Each coin keeps or reverses a sign of the starting set, which gives fair signs again."""
        coins = floats([averages.fair_signs(rng, len(self.xy)) for rng in streams])
        return self._tied(coins) * self._start()

    def shown(self) -> Floats:
        has_tossed = self.lab.draws or self.lab.earlier_draws
        return floats(self.tossed([draw_stream(self.lab)])[0]) if has_tossed else self._start()

    @property
    def flips(self) -> Floats:
        """This is −1 for each flipped sign, and 1 for the others. One coin flips them all."""
        flips = floats(1 - 2 * np.isin(np.arange(len(self.xy)), self.lab.flips))
        return np.full(len(flips), flips.prod()) if self.one_coin else flips

    def _start(self) -> Floats:
        return floats(self.table[self.lab.draw - 1] * self.flips)

    def _tied(self, signs: Floats) -> Floats:
        return np.broadcast_to(signs[:, :1], signs.shape) if self.one_coin else signs


def _numbers(tally: Tally, of_table: Floats) -> tuple[Number, ...]:
    return (
        Number("agreement", tally.latest, "A, for these signs", "risk"),
        *tally.numbers("mean_agreement", "mean of your tosses"),
        Number("average", of_table.mean(), "Rad, simulated", meaning="Rademacher average"),
        Number("standard_error", of_table.std() / np.sqrt(SETS)),
    )


@functools.lru_cache(maxsize=1024)
def _finite_class_bound(family: str, n: int) -> float:
    return averages.finite_class_bound(_growth(family).log_growth(n), n)


@functools.cache
def _growth(family: str) -> Growth:
    fit = ExactErm().updated(family=family).fit(Points(np.eye(2), np.arange(2)), UNIT_BOX)
    assert isinstance(fit.capacity.growth, Growth)
    return fit.capacity.growth


def rule_outcomes(lab: RademacherLab, context: Context) -> Iterator[Outcome]:
    experiment, family = _Experiment.of(lab, context), lab.family
    xy, signs, n = experiment.xy, experiment.shown(), len(experiment.xy)

    def agreements(signs: Floats) -> Floats:
        points = experiment.all_points[: signs.shape[1]]
        return averages.rule_agreements(family, points, signs, context.checkpoint)

    def decay() -> Floats:
        sizes = [size for size in _SIZES if size <= len(experiment.all_points)]
        means = [agreements(_table(lab.seed)[:, :size]).mean() for size in sizes]
        return np.column_stack([sizes, means])

    of_table = recalled(
        ("signs", family, xy.tobytes(), lab.seed), lambda: agreements(experiment.table)
    )
    fit = ExactErm().updated(family=family).fit(Points(xy, (signs > 0) * 1), UNIT_BOX)
    missed, bound = fit.predict(xy) != (signs > 0), _finite_class_bound(family, n)
    agreement, picture = 1 - 2 * missed.mean(), signs_charts.best_rule_chart(fit, xy, signs, missed)
    bounds = {m: _finite_class_bound(family, m) for m in map(round, np.geomspace(2, 300, 30))}
    bins = signs_charts.agreement_bins(n, 1.1 * max(bound, of_table.max()), stepped=True)
    stages = measured_draws(
        lab, (family, experiment.key), lambda rngs: agreements(experiment.tossed(rngs)), context
    )
    key = "decay", family, experiment.all_points.tobytes(), lab.seed
    for values, measured, progress in with_reference(stages, key, decay, context):
        tally = Tally("tosses", values, agreement)
        rows = np.empty((0, 2)) if measured is None else measured
        charts = (
            picture,
            draws_chart("Your tosses", *bins, [tally], mean_within=("allowed mean", 0, bound)),
            signs_charts.decay_chart(n, of_table.mean(), bounds, rows),
        )
        limit = Number("finite_class_bound", bound, "bound on Rad", "bayes")
        reading = signs_text.signs_reading(n, int(missed.sum()), agreement, bound)
        numbers = *_numbers(tally, of_table), limit
        yield Outcome(charts, numbers, reading, experiment.notice, progress)


def ball_outcomes(lab: RademacherLab, context: Context) -> Iterator[Outcome]:
    experiment = _Experiment.of(lab, context, one_coin=lab.one_coin)
    xy, signs, n = experiment.xy, experiment.shown(), len(experiment.xy)
    gram = floats(Gaussian(sigma=lab.sigma).matrix(xy, xy))
    of_table = averages.ball_agreements(gram, experiment.table)
    agreement = float(averages.ball_agreements(gram, signs[None])[0])
    lower, upper = (2 * n) ** -0.5, n**-0.5
    walk = signs_charts.walk_chart(averages.unrolled_walk(gram, signs, experiment.flips), signs)
    function = signs_charts.best_function_chart(xy, signs, lab.sigma)
    top = 1.1 * max(2 * upper, of_table.max(), agreement)
    bins = signs_charts.agreement_bins(n, top, stepped=False)

    def measure(streams: list[np.random.Generator]) -> Floats:
        return averages.ball_agreements(gram, experiment.tossed(streams))

    for values, progress in measured_draws(lab, (lab.sigma, experiment.key), measure, context):
        tally = Tally("tosses", values, agreement)
        tosses = draws_chart(
            "Your tosses", *bins, [tally], mean_within=("allowed mean", lower, upper)
        )
        numbers = (
            *_numbers(tally, of_table),
            Number("trace_bound", upper, "bound on Rad", "bayes", meaning="trace bound"),
            Number("lower_bound", lower, meaning="lower bound"),
        )
        reading = signs_text.kernel_reading(n, agreement, one_coin=lab.one_coin)
        yield Outcome((walk, tosses, function), numbers, reading, experiment.notice, progress)
