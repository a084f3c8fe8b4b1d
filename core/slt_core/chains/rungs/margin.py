"""This module computes the rungs of the margin bounds.

T is the Gram matrix of the kernel k + 1. For random signs σ, the score of norm 1 that agrees with
them best reaches √(σᵀTσ)/n.
"""

import math
from collections.abc import Sequence

import numpy as np

from slt_core.bounds.base import require
from slt_core.bounds.margin_ramp import SLOPES, MarginRamp
from slt_core.capacity import Norm
from slt_core.chains.context import MOST_POINTS_FOR_MEANS, NOISE, NoNumber, ProofContext, mean_of
from slt_core.chains.model import Amount
from slt_core.chains.rungs.shared import Measure, mean_loss, uncomputed
from slt_core.chains.searches.masses import WeightedNodes
from slt_core.common.arrays import Floats, floats
from slt_core.common.progress import Checkpoint
from slt_core.data.points import Points
from slt_core.kernels import Kernel
from slt_core.theory.rademacher.averages import ball_agreements
from slt_core.theory.tails import hoeffding_width

_SIGNS_PER_FRESH_SAMPLE, _SIGNS_ON_THIS_SAMPLE = 16, 2000

over_the_ball = uncomputed("there are too many scores to try them all")


def norm_of(context: ProofContext) -> Norm:
    norm = require(context.fit.capacity.norm)
    if norm.length == 0:
        raise NoNumber("the fit's score is 0 everywhere, so the bound is simply 1")
    return norm


def slope(context: ProofContext) -> float:
    norm_of(context)
    return context.inputs["Λ"]


def true_ramp_loss(context: ProofContext) -> Amount:
    norm = norm_of(context)

    def ramp(nodes: WeightedNodes) -> Floats:
        scores = norm.function.at(nodes.xy) * (slope(context) / norm.length)
        return floats([1 + scores, 1 - scores]).clip(0, 1)

    return mean_loss(context, ramp)


def ramp_gap(context: ProofContext) -> Amount:
    return context.once(true_ramp_loss) - context.inputs["ramp loss"]


def above_the_ramp_loss(complexity: Measure) -> Measure:
    """Returns the rung that adds this term and McDiarmid's widths to the training ramp loss."""

    def rung(context: ProofContext) -> Amount:
        bound, term = context.verdict.bound, complexity(context)
        assert isinstance(bound, MarginRamp)
        width = hoeffding_width(context.delta / len(SLOPES), context.n)
        return term + (context.inputs["ramp loss"] + bound.widths * width)

    return rung


def _agreements(gram: Floats, count: int, seed: int) -> Floats:
    signs = np.random.default_rng([NOISE, seed]).choice([-1.0, 1.0], (count, len(gram)))
    return ball_agreements(gram, signs)


def _fresh_measures(context: ProofContext) -> Floats:
    kernel = norm_of(context).kernel

    def measure(points: Points, index: int) -> Sequence[float]:
        gram = kernel.matrix(points.xy, points.xy) + 1
        agreement = _agreements(gram, _SIGNS_PER_FRESH_SAMPLE, index).mean()
        return agreement, math.sqrt(gram.trace()) / len(gram)

    return context.over_fresh_samples(("ball", kernel), measure).T


def mean_agreement(context: ProofContext) -> Amount:
    return mean_of(_fresh_measures(context)[0]) * (2 * slope(context))


def mean_root_of_trace(context: ProofContext) -> Amount:
    return mean_of(_fresh_measures(context)[1]) * (2 * slope(context))


def by_kappa(context: ProofContext) -> Amount:
    """For the trace form κ²n is the trace, so this is 2Λ√(tr T)/n."""
    return Amount(2 * slope(context) * context.inputs["κ"] / math.sqrt(context.n))


def _agreements_on(kernel: Kernel, points: Points, _: Checkpoint) -> Floats:
    return _agreements(kernel.matrix(points.xy, points.xy) + 1, _SIGNS_ON_THIS_SAMPLE, 0)


def agreements_on_this_sample(context: ProofContext) -> Floats:
    context.allow(MOST_POINTS_FOR_MEANS, f"a mean over {_SIGNS_ON_THIS_SAMPLE:,} sets of signs")
    return context.searched(_agreements_on, norm_of(context).kernel, context.training)


def agreement_on_this_sample(context: ProofContext) -> Amount:
    return mean_of(agreements_on_this_sample(context)) * (2 * slope(context))
