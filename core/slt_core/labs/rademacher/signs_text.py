"""This module holds the words of the two views in which a class fits random signs."""

from slt_core.common.formatting import format_number
from slt_core.labs.base import DrawButtons, Symbol, View

_SIGN, _BEST = r"\sigma_i", r"\textcolor{risk}{A}"
_TOSS = DrawButtons("Toss new signs")
_SIGNS = Symbol("σ_i", "the sign of the point x_i")
_AVERAGE = Symbol(
    "Rad",
    "the Rademacher average: the mean E of A over all tosses. If it is small, training errors "
    "can be trusted",
)

SIGNS = View(
    title="Random signs",
    settings=("data", "family", "n", "draw", "seed"),
    theorem="The finite-class lemma",
    assumes="Each of n fixed points gets a sign from its own fair coin.",
    idea="Rules that can label them in few ways then agree little with the signs, on average.",
    formula=(
        rf"{_BEST}=\max_h\tfrac{{1}}{{n}}\sum_i{_SIGN}\,h(x_i)",
        rf"\mathrm{{Rad}}=E\,{_BEST}\leq\textcolor{{bayes}}{{\sqrt{{2\ln\Gamma(n)/n}}}}",
    ),
    symbols=(
        _SIGNS,
        Symbol("h", "a rule, with the values −1 and +1; a stump is a cut along one axis"),
        Symbol("A", "the best agreement with the signs", "risk"),
        _AVERAGE,
        Symbol("toss", "a coin flip for each point. Rad is simulated from 400 example tosses"),
        Symbol("Γ(n)", "the most ways in which the rules can label n points", "bayes"),
    ),
    source="Blanchard, Definition 6.6, Theorem 6.16 and Lemma 6.17",
    hint="Click a sign to flip it, and watch the rules try to match. Then toss many times.",
    draws=_TOSS,
    results={"finite_class_bound": ("curve.allowed mean", "curve.finite-class bound")},
)

KERNEL = View(
    title="A kernel ball",
    settings=("data", "sigma", "n", "draw", "one_coin", "seed"),
    theorem="The trace bound",
    assumes="Each of n points gets a sign from its own fair coin, and a bump: a function that "
    "is 1 there and fades around it.",
    idea="Functions add and scale as arrows do, so each bump is drawn as an arrow of length 1. "
    "Random signs make the arrows cancel, so no short f fits the signs well:",
    formula=(
        rf"{_BEST}=\max_{{\|f\|\leq 1}}\tfrac{{1}}{{n}}\sum_i{_SIGN}f(x_i)"
        rf"=\tfrac{{1}}{{n}}\|\sum_i{_SIGN}k_i\|",
        r"\tfrac{\sqrt{\mathrm{tr}\,G}}{n\sqrt{2}}\leq\mathrm{Rad}\leq"
        r"\textcolor{bayes}{\tfrac{\sqrt{\mathrm{tr}\,G}}{n}}",
    ),
    symbols=(
        _SIGNS,
        Symbol("k_i", "its bump; f(x_i) is the dot product of f and k_i"),
        Symbol("f, ‖f‖", "a weighted sum of bumps, and its length"),
        Symbol("A", "the best agreement with the signs", "risk"),
        Symbol("Rad", "the mean of A over all tosses"),
        Symbol("tr G", "the sum of all ‖k_i‖², which is n", "bayes"),
    ),
    source="Blanchard, Proposition 6.11; Bousquet, lecture 4",
    hint="Each numbered arrow is the bump at one point. Click its sign to reverse it.",
    draws=_TOSS,
    broken_by={"one_coin": "One coin now gives every sign, so a click on one flips them all."},
    results={
        "trace_bound": ("curve.allowed mean", "curve.radius √n"),
        "lower_bound": ("curve.allowed mean",),
    },
)


def signs_reading(n: int, missed: int, agreement: float, bound: float) -> str:
    moral = "The bound is on the mean of A, which falls as n grows. One toss may exceed it."
    if bound >= 1:
        moral = "So few points are easy to match, and a bound above 1 says nothing. Raise n."
    return (
        f"The best rule matches {n - missed} of the {n} signs, so its agreement A is "
        f"({n - missed} − {missed})/{n} = {format_number(agreement)}. {moral}"
    )


def kernel_reading(n: int, agreement: float, *, one_coin: bool) -> str:
    found = (
        f"The sum has length {format_number(n * agreement)}, so the best f, which points along it, "
        f"has A = {format_number(agreement)}."
    )
    if one_coin:
        return (
            "The signs are no longer independent, so overlapping bumps always add up, and the sum "
            f"can go far beyond √n = {format_number(n**0.5)}. {found}"
        )
    return (
        "Nearby bumps of one sign add up, so their arrows lead outwards. Opposite signs cancel, "
        f"and lead back. {found} Coins keep the length near "
        f"√n = {format_number(n**0.5)}."
    )
