"""This module draws the steps that lead from the worst gap to the growth function."""

import math

import numpy as np

from slt_core.bounds.base import require
from slt_core.bounds.rademacher_mc import MOST_POINTS
from slt_core.chains.context import GHOSTS, NOISE, ProofContext
from slt_core.chains.model import FactCard, Illustration
from slt_core.chains.pictures import plane
from slt_core.chains.pictures.curves import if_known, level, plain_chart, spread_of
from slt_core.chains.pictures.tails import chances
from slt_core.chains.rungs import vc
from slt_core.chains.wording import rule_noun, signed_text
from slt_core.common.arrays import floats
from slt_core.common.formatting import risk_text
from slt_core.common.progress import Checkpoint
from slt_core.data.geometry import Box
from slt_core.data.points import Points
from slt_core.figure import Band, Curve, Scale
from slt_core.labs.drawing import dot
from slt_core.learners import Fit
from slt_core.learners.erm import ExactErm
from slt_core.risk.evidence import count_errors


def worst_gaps(context: ProofContext) -> Illustration:
    gaps = vc.fresh_measures(context)[0]
    levels = [
        *if_known(lambda: level(vc.GAP.worst(context).value, "this sample")),
        level(float(gaps.mean()), "E Z", "muted", dashed=True),
        level(vc.likely_worst_gap(context).value, "E Z + ε", "error"),
    ]
    return spread_of(f"On {len(gaps)} fresh samples", "the worst gap Z", gaps, levels)


def worst_gaps_less_agreements(context: ProofContext) -> Illustration:
    gaps, _, agreements = vc.fresh_measures(context)
    levels = [
        *if_known(lambda: level(vc.worst_gap_less_agreement(context).value, "this sample")),
        level(vc.likely_gap_less_agreement(context).value, "mean + 3ε", "error"),
    ]
    return spread_of(f"On {len(gaps)} fresh samples", "Z − Rad", gaps - agreements, levels)


def _best_rule(family: str, points: Points, box: Box, checkpoint: Checkpoint) -> Fit:
    return ExactErm.from_settings({"family": family}).fit(points, box, checkpoint=checkpoint)


def _best_on(context: ProofContext, points: Points) -> Fit:
    family = vc.searchable_family(context)
    context.allow(min(MOST_POINTS[family], plane.MOST_POINTS_DRAWN), "the picture")
    return context.searched(_best_rule, family, points, context.box)


def ghost_sample(context: ProofContext) -> Illustration:
    points, n, noun = context.training, context.n, rule_noun(context)
    ghosts = context.generator.sample(n, context.scene.seed, GHOSTS)
    fit = _best_on(context, vc.with_flipped_ghosts(points, ghosts))
    regions, boundary = plane.rule_layers(context, fit.rule, fit.classes)
    own, ghostly = (count_errors(fit, each) / n for each in (points, ghosts))
    rows = (
        ("training error", risk_text(own)),
        ("ghost error", risk_text(ghostly)),
        ("gap", signed_text(ghostly - own)),
    )
    dots = *plane.class_dots(ghosts, hollow=True), *plane.class_dots(points)
    return plane.on_the_plane(
        context,
        "With the ghosts, hollow",
        [regions, *dots, plane.as_rival(boundary)],
        [FactCard(f"Worst {noun}", "error", rows)],
    )


def with_random_signs(context: ProofContext) -> Points:
    random = np.random.default_rng([NOISE, context.scene.seed])
    return Points(context.training.xy, random.integers(0, 2, context.n))


def random_signs(context: ProofContext) -> Illustration:
    noise, noun = with_random_signs(context), rule_noun(context)
    fit = _best_on(context, noise)
    regions, boundary = plane.rule_layers(context, fit.rule, fit.classes)
    wrong = count_errors(fit, noise) / context.n
    rows = ("right", risk_text(1 - wrong)), ("wrong", risk_text(wrong))
    return plane.on_the_plane(
        context,
        "Labelled by a coin",
        [regions, *plane.class_dots(noise), plane.as_rival(boundary)],
        [FactCard(f"Best {noun}", "error", (*rows, ("agreement", signed_text(1 - 2 * wrong))))],
    )


def best_of_many_patterns(context: ProofContext) -> Illustration:
    n, limit = context.n, vc.growth_limit(context).value
    reach = 4 / math.sqrt(n)
    heads = np.unique(np.linspace(n * (1 - reach) / 2, n * (1 + reach) / 2, 81).round().clip(0, n))
    agreements, heights = 2 * heads / n - 1, chances(heads, n, 0.5)
    layers = [
        Band(agreements, 0 * heights, heights, colour="risk"),
        Curve(agreements, heights, name="one labelling", colour="risk"),
        *if_known(lambda: level(vc.mean_agreement(context).value, "the best")),
        level(limit, "limit", "error"),
    ]
    x = Scale("agreement with the signs", (agreements[0], 1.08 * max(limit, agreements[-1])))
    return plain_chart("Agreement by chance", x, Scale("chance"), layers)


def growth(context: ProofContext) -> Illustration:
    n, log_growth = context.n, require(context.fit.capacity.growth).log_growth
    sizes = np.unique(np.linspace(1, max(n, 2), 80).round())
    logs = floats([log_growth(int(size)) for size in sizes])
    top = 2 * logs[-1]
    steep = np.array([1, min(top / math.log(2), sizes[-1])])
    layers = [
        Curve(steep, steep * math.log(2), True, name="all 2ⁿ", colour="muted"),
        Curve(sizes, np.minimum(logs, sizes * math.log(2)), name="Γ(n)", colour="error"),
        dot(n, log_growth(n), "error"),
    ]
    y = Scale("ln of the labellings", (0, top))
    return plain_chart("Labellings grow slowly", Scale("points n"), y, layers)


def entropy_integral(context: ProofContext) -> Illustration:
    dimension, scales = context.inputs["V"], np.linspace(0.005, 1, 100)
    heights = np.sqrt(1 + math.log(dimension + 1) + dimension * (1 + np.log(2 / scales**2)))
    layers = [
        Band(scales, 0 * heights, heights, colour="error"),
        Curve(scales, heights, colour="error", measure="√(1 + ln size)"),
    ]
    x, y = Scale("scale of the cover", (0, 1)), Scale("√(1 + ln size)", (0, heights[0]))
    return plain_chart("The integral I is this area", x, y, layers)
