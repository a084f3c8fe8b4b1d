"""This module runs the view `chaining/dudley`, in which the user follows a rule down its chain."""

import math

import numpy as np

from slt_core.labs.base import Number, Outcome
from slt_core.labs.chaining import dudley_charts as charts
from slt_core.labs.chaining import text
from slt_core.theory import covering
from slt_core.theory.chaining.dudley import CoverChain
from slt_core.theory.chaining.half_planes import HalfPlane, SeenClass


def _textbook_numbers(seen: SeenClass, start: float) -> list[Number]:
    """Returns the bounds that only scripts read, for the values ±1 and for the values 0 and 1."""
    halves = {
        ("average", "rademacher"): seen.rademacher / 2,
        ("dudley_bound", "dudley"): covering.dudley(seen.sizes, start).item(),
        ("best_dudley_bound", "best_dudley"): covering.dudley(
            seen.sizes, np.linspace(0, 1, 101)
        ).min(),
        ("finite_class_bound", "finite_class"): math.sqrt(
            math.log(len(seen.patterns)) / (2 * seen.patterns.n)
        ),
    }
    numbers = [Number("integral", covering.entropy_area(seen.sizes, start).item())]
    for (whole, half), value in halves.items():
        label = "Rad(H), simulated" if whole == "average" else ""
        numbers += [Number(whole, 2 * value, label), Number(half, value)]
    return numbers


def outcome(
    seen: SeenClass,
    rule: HalfPlane,
    grips: tuple[float, float],
    start: float,
    toss: int,
    *,
    areas: bool,
) -> Outcome:
    chain = CoverChain.to(seen.pattern_of(rule), seen)
    level = chain.level_at(start)
    before = chain.rules[max(level - 1, 0)]  # level 0 has no link, so it is compared with itself
    left = len(seen.differing(chain.rules[level], chain.rules[-1]))
    values = seen.patterns.values
    coins = np.random.default_rng([seen.seed, toss]).choice([-1.0, 1.0], seen.patterns.n)
    agreements = (values[chain.rules[level]] - values[before]) * coins
    pictures = (
        charts.link_chart(seen, chain, level, rule, grips, agreements),
        charts.table(chain, seen.patterns.n, level),
        *([charts.area_chart(seen, chain, level, start)] if areas else []),
    )
    numbers = (
        Number("left", left, f"disagreements of {charts.rule_name(level)} and h", 4),
        Number("paid", chain.prices[: level + 1].sum(), "prices so far", "risk"),
        Number("chain_bound", chain.prices.sum(), colour="risk", meaning="sum of all prices"),
        Number("level", level, meaning="level of the chain"),
        *_textbook_numbers(seen, start),
    )
    return Outcome(pictures, numbers, text.dudley_reading(chain, level, agreements))
