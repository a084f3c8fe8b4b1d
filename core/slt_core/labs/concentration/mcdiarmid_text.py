"""This module holds the words of the view `concentration/mcdiarmid`."""

from slt_core.common.formatting import format_number
from slt_core.labs.base import DrawButtons, Symbol, View

REPEATING = 0.3
"""The share of samples that repeat one point, when the user breaks independence."""

VIEW = View(
    title="McDiarmid",
    settings=("n", "t", "repeated", "seed"),
    theorem="McDiarmid's inequality",
    assumes="The n points are independent, and changing any one of them moves Z by at most 1/n.",
    idea="Then Z is seldom far above its mean.",
    formula=(
        r"\textcolor{risk}{Z}=\sup_\theta\,(\textcolor{bayes}{R(\theta)}-\hat R(\theta))",
        r"\textcolor{error}{P(Z\geq E\,Z+t)}\leq e^{-2nt^2}",
    ),
    symbols=(
        Symbol("θ", "a cut: the rule says +1 to its right"),
        Symbol("R", "the true risk of that rule", "bayes"),
        Symbol("R̂", "its training error on the n points"),
        Symbol("Z", "the most by which a training error falls below its true risk", "risk"),
        Symbol("E Z", "the mean of Z over all samples"),
        Symbol("t", "how far above it counts as far", "error"),
    ),
    source="Blanchard, Theorem 6.2 and Proposition 6.4",
    hint="Drag any point along, or to the other row. Can you change the arrow Z by more than 1/n?",
    draws=DrawButtons("Draw a sample", unaffected_by=("t", "changed")),
    broken_by={
        "repeated": f"{REPEATING:.0%} of samples now repeat one point, which breaks independence."
    },
    results={"tail_mcdiarmid": (), "tail_simulated": ()},
)


def reading(n: int, shift: float | None, share: float | None, bound: float) -> str:
    """`shift` is how far the user's change moved Z, and `share` is the simulated tail."""
    limit = f"1/n = {format_number(1 / n)}"
    change = f"Wherever one point goes, Z stays in the purple band, within {limit}."
    if shift is not None:
        change = f"Your change moved Z by {format_number(round(abs(shift), 9))}, within {limit}."
    if share is None:
        return change
    return f"{change} So Z is much the same in every sample. {_tail(share, bound)}"


def broken_reading(share: float, bound: float, worst: float | None) -> str:
    """`worst` is the t at which the bound fails most clearly, if there is one."""
    moral = "So the inequality fails."
    if share <= bound:
        advice = "Raise n" if worst is None else f"Set t to {worst:g}"
        moral = f"{advice} to see the inequality fail."
    return f"Copies all push Z the same way, and nothing cancels. {_tail(share, bound)} {moral}"


def _tail(share: float, bound: float) -> str:
    return (
        f"The simulated chance of Z ≥ E Z + t is {format_number(share)}, and McDiarmid allows "
        f"{format_number(bound)}."
    )
