"""This module holds the statements and the readings of the `losses` lab."""

import math
from dataclasses import replace

from slt_core.common.formatting import format_number
from slt_core.labs.base import Symbol, View

PRICES, CONSTANTS = "3. Every chance η", "Dashed lines have the slope C"
_SOURCE = "Bousquet, lecture 3, after Bartlett, Jordan and McAuliffe"
_LOSS = Symbol("φ", "the loss that stands in for errors")
_ETA = Symbol("η", "the chance of the label +1")

CALIBRATION = View(
    title="Calibration",
    settings=("loss", "eta", "compare"),
    theorem="Calibrated losses",
    assumes="A loss is calibrated if, for every η but ½, any score of the wrong sign costs more "
    "than the best score.",
    idea="Exactly then does minimising the loss also minimise the errors. A convex loss is "
    "calibrated if it has a negative derivative at 0.",
    formula=(
        r"\textcolor{risk}{M(f)}=\eta\,\varphi(f)+(1-\eta)\,\varphi({-f})",
        r"\textcolor{error}{M^{-}}>\textcolor{bayes}{M^{*}}\quad(\eta\neq 1/2)",
    ),
    symbols=(
        Symbol("f", "the score at one place; its sign is the answer"),
        _ETA,
        _LOSS,
        Symbol("M(f)", "the mean loss of the score f", "risk"),
        Symbol("M*", "the least mean loss of any score", "bayes"),
        Symbol("M^−", "the least of those that are 0 or have the sign of the rarer label", "error"),
    ),
    source=_SOURCE,
    hint="Drag the score f to its least mean loss. Then bend the loss until a wrong sign is free.",
    results={"calibrated": (f"chart.{PRICES}",)},
)

_BELOW = "curve.ψ", "curve.impossible"
FITS = View(
    title="From loss to risk",
    settings=("loss", "n", "bins", "low_noise", "alpha", "seed"),
    theorem="The ψ inequality",
    assumes="A score function f answers +1 where it is above 0, and −1 elsewhere.",
    idea="Wherever its sign is wrong, it pays an extra loss of at least a price ψ. On average, a "
    "small excess loss L therefore forces a small excess risk Δ.",
    formula=(
        r"\textcolor{error}{\psi(\Delta)}\leq\textcolor{error}{\text{mean price}}"
        r"\leq\textcolor{risk}{L}",
    ),
    symbols=(
        Symbol("Δ", "f's chance of error, less the least possible"),
        Symbol("L", "its mean loss, less the least possible", "risk"),
        Symbol("best", "the score with the least mean loss at each place", "bayes"),
        Symbol(
            "ψ(t)",
            "the price of a wrong sign that adds t to the chance of error, lowered if need be "
            "until its graph is convex",
            "error",
        ),
    ),
    source=_SOURCE,
    hint="Drag the steps of f across 0. Can you get a large excess risk for a small excess loss?",
    results={"psi": _BELOW, "price": ("curve.price ψ",), "violations": ()},
)
FITS_WITH_LOW_NOISE = replace(
    FITS,
    assumes="The noise is low: every f has the wrong sign with chance at most cΔ^α.",
    idea="Then a second limit holds. For a curved loss and a small Δ, it is the better one.",
    formula=(
        *FITS.formula,
        r"\textcolor{holdout}{c\,\Delta^\alpha\,\psi(\Delta^{1-\alpha}/2c)}\leq\textcolor{risk}{L}",
    ),
    results={**FITS.results, "psi": (*_BELOW, "curve.low noise")},
)

VARIANCE = View(
    title="Variance",
    settings=("loss", "eta", "compare"),
    theorem="Curvature or low noise",
    assumes="At one place, the label Y is +1 with chance η. A learner compares your score f "
    "with the best score f* by averaging their difference in loss, D, over many labels.",
    idea="That takes few labels if D is small whenever its mean is:",
    formula=(
        r"D=\varphi(Yf)-\varphi(Yf^{*})",
        r"E[D^2]\leq C\times E[D]",
    ),
    symbols=(
        _LOSS,
        Symbol("E", "the mean over the label Y"),
        Symbol(
            "C",
            "the least that serves all f from −1 to 1. About C/ε labels tell a mean of ε from 0, "
            "where Hoeffding's inequality asks for 1/ε²",
        ),
    ),
    why=(
        "Write d for the distance from f to f*. A block's height is in proportion to d at most, so "
        "E[D²] is of the order d².",
        "If the loss curves upwards, its mean is a bowl around f*. So E[D] is of the order d² too, "
        "and one C serves every η.",
        "The hinge is straight, and has E[D] = d·s, where s is the distance from 2η to 1. Near η "
        "= ½ its blocks cancel but stay tall, and C = 2/s grows without limit.",
    ),
    source="Bousquet, lectures 3 and 4",
    hint="Drag the knob between two blocks towards ½. Whose blocks stay tall as the mean falls?",
    results=dict.fromkeys(("constant", "other_constant"), (f"chart.{CONSTANTS}",)),
)


def calibration_reading(eta: float, best: float, price: float, *, calibrated: bool) -> str:
    cost = f"at least {format_number(price)} more" if round(price, 9) else "nothing more"
    here = f"The best score here is {format_number(best)}, and the wrong sign costs {cost}."
    if eta == 0.5:
        here = "At η = ½ both labels are equally likely, so neither sign is wrong."
    if calibrated:
        return (
            f"{here} The price of the wrong sign is above 0 for every η but ½, so the least loss "
            "gives the fewest errors."
        )
    return (
        f"{here} For some η other than ½ the price is 0, so the loss can be least while the answer "
        "is wrong."
    )


def fits_reading(wrong_share: float, *, calibrated: bool, low_noise: bool) -> str:
    moral = (
        "Each wrong place pays at least its price, so your f can never get below ψ. To "
        "get close, put right steps on the best score, and wrong ones near 0."
    )
    if low_noise:
        moral = (
            "In the lower chart, your f can get below neither ψ nor the dashed curve. At each Δ "
            "the higher of the two is the better limit."
        )
    if not calibrated:
        moral = "This loss is not calibrated: ψ starts flat, so L can be 0 while Δ is not."
    return f"The sign of f is wrong on {wrong_share:.0%} of the line. {moral}"


def variance_reading(constants: dict[str, float | None]) -> str:
    """Says how many labels each loss needs, given its constant C or None if that is infinite."""
    needs = [
        "has no guarantee" if c is None else f"needs at most {math.ceil(100 * c):,} labels"
        for c in constants.values()
    ]
    said = ", and ".join(
        f"the {title.lower()} loss {need}" for title, need in zip(constants, needs, strict=True)
    )
    return (
        "Tall blocks that nearly cancel make a noisy average. For a mean of 0.01 to be as large as "
        f"the average's standard deviation, {said}."
    )
