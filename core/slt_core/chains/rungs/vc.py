"""This module computes the rungs of the proofs about a whole class of limited growth.

Z is the worst gap: the most by which a rule's true risk exceeds its training error. The Rademacher
average r is the best agreement of a rule with random signs.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from slt_core.bounds.base import require
from slt_core.bounds.rademacher_mc import MOST_POINTS
from slt_core.chains.context import GHOSTS, NOISE, NoNumber, ProofContext, mean_of
from slt_core.chains.model import Amount
from slt_core.chains.rungs.shared import Measure, certified, masses
from slt_core.chains.searches.cells import search_rectangles, search_stumps
from slt_core.chains.searches.frontier import FoundRule, RiskFrontier
from slt_core.chains.searches.lines import search_half_planes
from slt_core.common.arrays import Floats
from slt_core.data.points import Points
from slt_core.theory.exact_erm import least_errors
from slt_core.theory.growth import log_growth_cover
from slt_core.theory.rademacher.averages import finite_class_bound
from slt_core.theory.tails import hoeffding_width

_SEARCHES = {
    "half_planes": search_half_planes,
    "stumps": search_stumps,
    "rectangles": search_rectangles,
}
_LABELLINGS = 16


def searchable_family(context: ProofContext) -> str:
    growth = require(context.fit.capacity.growth)
    if not growth.exact_erm:
        raise NoNumber(f"the app cannot search all the {growth.family}")
    return growth.exact_erm


def frontier(context: ProofContext) -> RiskFrontier:
    assert context.generator
    family = searchable_family(context)
    context.allow(MOST_POINTS[family], "the search")
    return context.searched(_SEARCHES[family], masses(context), context.training)


@dataclass(frozen=True)
class Deviation:
    """A deviation is one way to measure how much a rule's training error flatters it."""

    name: str
    of: Callable[[Floats, Floats, float], Floats]
    """It takes rules' training errors and true risks, and the fit's training error."""
    limit: Callable[[float, float], float]
    """It takes the worst deviation and the fit's training error, and limits the fit's risk."""

    def of_the_fit(self, context: ProofContext) -> Amount:
        error = context.training_error
        value = self.of(np.array([error]), np.array([context.risk]), error)[0]
        return Amount(float(value), integrated=True)

    def worst_rule(self, context: ProofContext) -> FoundRule:
        return frontier(context).worst(
            lambda errors, risks: self.of(errors / context.n, risks, context.training_error),
            (context.evidence.errors, context.risk),
        )

    def worst(self, context: ProofContext) -> Amount:
        return Amount(context.once(self.worst_rule).score, lower=True, integrated=True)

    def rung(self, context: ProofContext) -> Amount:
        return self.worst(context).through(lambda worst: self.limit(worst, context.training_error))


def _limit_of_relative_gap(worst: float, error: float) -> float:
    half = max(worst, 0) / 2
    return (half + math.sqrt(half * half + error)) ** 2


GAP = Deviation("gap", lambda error, risk, _: risk - error, lambda worst, error: error + worst)
RELATIVE_GAP = Deviation(
    "gap/√risk",
    lambda error, risk, _: (risk - error) / np.sqrt(risk + 1e-12),
    _limit_of_relative_gap,
)
GAP_OVER_DOUBLE = Deviation(
    "risk − 2·error",
    lambda error, risk, _: risk - 2 * error,
    lambda worst, error: 2 * error + worst,
)
RISK_WITH_AS_FEW_ERRORS = Deviation(
    "true risk", lambda error, risk, own: np.where(error <= own, risk, -1), lambda worst, _: worst
)


def fresh_measures(context: ProofContext) -> Floats:
    """Returns three rows over the fresh samples: Z, the worst gap to a ghost sample, and Rad."""
    generator, family, n = context.generator, searchable_family(context), context.n
    grid, checkpoint = masses(context), context.checkpoint

    def measure(points: Points, index: int) -> Sequence[float]:
        risks = _SEARCHES[family](grid, points, checkpoint).risks
        both = with_flipped_ghosts(points, generator.sample(n, index, GHOSTS))
        ghost = least_errors(family, both.xy, [2 * both.labels - 1], checkpoint)[0]
        signs = np.random.default_rng([NOISE, index]).choice([-1, 1], (_LABELLINGS, n))
        noise = least_errors(family, points.xy, signs, checkpoint).mean()
        return (risks - np.arange(n + 1) / n).max(), 1 - ghost / n, 1 - 2 * noise / n

    return context.over_fresh_samples(("class", family), measure).T


def with_flipped_ghosts(points: Points, ghosts: Points) -> Points:
    """A rule with the fewest errors on these does best on the sample and worst on its ghost."""
    return points + Points(ghosts.xy, 1 - ghosts.labels)


def width(context: ProofContext) -> float:
    return hoeffding_width(context.delta, context.n)


def mean_worst_gap(context: ProofContext) -> Amount:
    return mean_of(fresh_measures(context)[0], lower=True, integrated=True)


def mean_ghost_gap(context: ProofContext) -> Amount:
    return mean_of(fresh_measures(context)[1])


def mean_agreement(context: ProofContext) -> Amount:
    return mean_of(fresh_measures(context)[2])


def likely_worst_gap(context: ProofContext) -> Amount:
    return mean_worst_gap(context) + width(context)


def massart_limit(context: ProofContext) -> Amount:
    """Points from a density almost surely have no three on a line, and so the most labellings."""
    assert context.generator
    if require(context.fit.capacity.growth).exact_erm != "half_planes":
        raise NoNumber("the app counts a sample's labellings only for lines")
    return Amount(finite_class_bound(log_growth_cover(context.n, 3), context.n))


def growth_limit(context: ProofContext) -> Amount:
    log_growth = require(context.fit.capacity.growth).log_growth(context.n)
    return Amount(finite_class_bound(log_growth, context.n))


def chaining_limit(context: ProofContext) -> Amount:
    return certified(context) - (context.training_error + width(context))


def above_the_error(term: Measure) -> Measure:
    """Returns the rung that adds this term and McDiarmid's width to the training error."""
    return lambda context: term(context) + (context.training_error + width(context))


def worst_gap_less_agreement(context: ProofContext) -> Amount:
    return GAP.worst(context) - context.inputs["r"]


def likely_gap_less_agreement(context: ProofContext) -> Amount:
    gaps, _, agreements = fresh_measures(context)
    return mean_of(gaps - agreements, lower=True, integrated=True) + 3 * width(context)


def after_joint_mcdiarmid(context: ProofContext) -> Amount:
    return likely_gap_less_agreement(context) + (context.training_error + context.inputs["r"])


def after_joint_ghosts(context: ProofContext) -> Amount:
    _, ghost_gaps, agreements = fresh_measures(context)
    return mean_of(ghost_gaps - agreements) + after_joint_signs(context).value


def after_joint_signs(context: ProofContext) -> Amount:
    return Amount(context.training_error + context.inputs["r"] + 3 * width(context))


def likely_relative_gap(context: ProofContext) -> Amount:
    log_growth = require(context.fit.capacity.growth).log_growth(2 * context.n)
    return Amount(2 * math.sqrt((log_growth + math.log(4 / context.delta)) / context.n))


def after_relative_deviation(context: ProofContext) -> Amount:
    worst = likely_relative_gap(context).value
    return Amount(_limit_of_relative_gap(worst, context.training_error))


def likely_gap_over_double(context: ProofContext) -> Amount:
    return certified(context) - 2 * context.training_error
