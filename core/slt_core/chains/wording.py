"""This module writes a chain's numbers as text, and fits a step's words to the scene."""

import math
from dataclasses import replace

from slt_core.capacity import Growth
from slt_core.chains.context import ProofContext
from slt_core.chains.model import Amount, ProofStep
from slt_core.chains.words.symbols import SYMBOLS
from slt_core.common.formatting import format_number
from slt_core.rules.cells import TreeRule

_NOUNS = {"half_planes": "line", "stumps": "stump", "rectangles": "rectangle"}


def rule_noun(context: ProofContext) -> str:
    """Returns what to call one member of the fit's class."""
    fit, growth = context.fit, context.fit.capacity.growth
    if isinstance(growth, Growth) and growth.exact_erm:
        return _NOUNS[growth.exact_erm]
    if len(fit.affine) == 1:
        return "line"
    return "tree" if isinstance(fit.rule, TreeRule) else "rule"


def in_words(step: ProofStep, context: ProofContext) -> ProofStep:
    """Returns the step with its class's noun filled in, and a sentence in place of its symbols."""
    noun = rule_noun(context)
    meanings = "; ".join(SYMBOLS[key] for key in step.symbols.split())
    return replace(
        step,
        heading=step.heading.format(rule=noun),
        sides=(step.sides[0].format(rule=noun), step.sides[1].format(rule=noun)),
        reason=step.reason.format(rule=noun),
        symbols=f"Here {meanings}.".format(rule=noun) if meanings else "",
    )


def delta_note(context: ProofContext) -> str:
    causes = []
    if (candidates := context.verdict.candidates) > 1:
        causes.append(f"by {candidates:,} for the tuning")
    if context.class_share < 1:
        causes.append(f"by {round(1 / context.class_share):,} for the choice of size")
    if not causes:
        return ""
    return f"δ is divided {' and '.join(causes)}, which leaves {format_number(context.delta, 2)}"


def signed_text(value: float) -> str:
    return "+0" if abs(value) < 1e-9 else f"{value:+.3f}".replace("-", "−")


def rounded_up(value: float) -> str:
    """Writes a bound as the risk panel does, but keeps the digits of one that is above 1."""
    return f"{math.ceil(value * 1000 - 1e-9) / 1000:.3f}"


def rung_text(amount: Amount) -> str:
    """Writes a rung without its standard error. An exact one is a bound, and is rounded up."""
    if amount.exact:
        return rounded_up(amount.value)
    return f"{'≥ ' if amount.lower else ''}{amount.value:.3f}"


def error_text(amount: Amount) -> str:
    return f"± {rounded_up(amount.error)}" if amount.error > 1e-9 else ""


def side_text(amount: Amount | None) -> str:
    """Writes one side of an inequality, which may be far smaller or larger than a risk."""
    if amount is None:
        return "not computed"
    value = amount.value
    if abs(value) >= 10:
        text = format_number(value)
    elif 1e-9 < abs(value) < 0.005:
        text = f"{value:.{1 - math.floor(math.log10(abs(value)))}f}"
    else:
        text = rounded_up(value) if amount.exact else f"{value:.3f}"
    return text.replace("-", "−") + (" or more" if amount.lower else "")


def chance_text(delta: float) -> str:
    """Writes 1 − δ as a percentage, which is never rounded up."""
    if delta < 1e-5:
        return f"1 − {format_number(delta, 2)}"
    digits = max(1 - math.floor(math.log10(100 * delta)), 1)
    return f"{math.floor(100 * (1 - delta) * 10**digits + 1e-6) / 10**digits:g}%"
