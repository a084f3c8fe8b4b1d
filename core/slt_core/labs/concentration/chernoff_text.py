"""This module holds the words of the views of Chernoff's method and of sub-Gaussian variables."""

from dataclasses import replace

from slt_core.common.formatting import format_number
from slt_core.labs.base import Symbol, View
from slt_core.labs.concentration.binomial_text import TESTED

STEEPEST = 4.0

CHERNOFF = View(
    title="Choose λ",
    settings=("n", "p", "t", "slope"),
    theorem="Chernoff's method",
    assumes=TESTED,
    idea="For every λ ≥ 0 an exponential lies above the tail's step, so its mean bounds the "
    "tail. That mean is a product of n equal factors.",
    formula=(
        r"\textcolor{error}{P(S\leq k)}\leq\textcolor{risk}{E\,e^{\lambda(k-S)}}"
        r"=\textcolor{risk}{e^{n(\psi(\lambda)-\lambda t)}}",
        r"\leq\textcolor{0}{e^{n(\lambda^2/8-\lambda t)}}",
    ),
    symbols=(
        Symbol("S", "the number of errors"),
        Symbol("k", "n(p − t), where the tail begins", "error"),
        Symbol("λ", "the slope, which you choose", "risk"),
        Symbol("ψ(λ)", "ln E e^{λ(p − ℓ)}, for one point's loss ℓ"),
        Symbol("λ²/8", "a bound on ψ; see the next view", 0),
    ),
    source="Blanchard, Propositions 3.3 and 3.4",
    hint="Drag the knob to bend the exponential. Which λ makes the purple bars smallest in all?",
    results={
        **dict.fromkeys(("bound", "best_bound", "best_slope"), ("curve.bound",)),
        "sub_gaussian_bound": ("curve.with λ²/8",),
    },
)

SUB_GAUSSIAN = View(
    title="Sub-Gaussian",
    settings=("n", "t", "terms", "outlier"),
    theorem="Hoeffding's lemma",
    assumes="A variable X lies between 0 and 1.",
    idea="Then its spread ψ stays under a parabola, as a normal (Gaussian) variable's does. Such "
    "an X is called sub-Gaussian, and means of it seldom stray:",
    formula=(
        r"\textcolor{risk}{\psi(\lambda)}=\ln E\,e^{\lambda(X-\mu)}\leq\textcolor{0}{\lambda^2/8}",
        r"\textcolor{error}{P(M\geq\mu+t)}\leq\textcolor{0}{e^{-2nt^2}}",
    ),
    symbols=(
        Symbol("ψ", "a measure of spread, in which far values weigh exponentially", "risk"),
        Symbol("μ", "the mean of X", "bayes"),
        Symbol("λ", "how steep the exponential is"),
        Symbol("M", "the mean of n independent copies of X", "error"),
    ),
    source="Blanchard, Definition 3.5 to Corollary 3.9",
    hint="Drag the bars to spread X out. Can you push the purple curve ψ above the blue one?",
    broken_by={"outlier": "X now takes the value 10 twice in a hundred, far outside [0, 1]."},
    results={
        "tail_hoeffding": ("curve.Hoeffding",),
        **dict.fromkeys(("psi", "variance_proxy"), ("curve.ψ",)),
    },
)
SUB_GAUSSIAN_PROOF = replace(
    SUB_GAUSSIAN,
    why=(
        "ψ and λ²/8 both start flat at 0, so compare how fast they bend.",
        "Scaled to add up to 1, the thin bars are a law on [0, 1]. Its variance is the second "
        "derivative of ψ.",
        "No such variance exceeds ¼, the second derivative of λ²/8.",
        "Chernoff's method with λ = 4t then bounds the tail.",
    ),
)


def chernoff_reading(slope: float, best: float | None, bound: float, least: float) -> str:
    if bound <= 1.02 * least:
        advice = "That is as low as any λ can bring it, to within 2%: you have Chernoff's bound."
    elif slope == STEEPEST and (best is None or slope < best):
        advice = "The best λ lies beyond the end of the slider."
    elif best is None or slope < best:
        advice = "This λ is too small: the common results to the right of k weigh too much."
    else:
        advice = "This λ is too large: the rare results to the left of k weigh too much."
    return (
        "Multiply each result's chance by the height of the exponential. The products add up to "
        f"{format_number(bound)}, which bounds the tail. {advice}"
    )


def sub_gaussian_reading(variance: float, *, outlier: bool, crosses: bool) -> str:
    """`crosses` says whether the exact tail is anywhere seen above Hoeffding's bound."""
    if outlier:
        tail = "The exact tail now" if crosses else "With other n or t the tail too"
        return (
            f"One rare, large value lifts ψ far above λ²/8. {tail} rises above Hoeffding's bound. "
            "That is why the bound needs a loss with a known range."
        )
    if variance > 0.2495:
        return (
            "A fair coin on 0 and 1 is as spread out as X can be. Near λ = 0 its ψ hugs λ²/8, but "
            "never crosses it. So Hoeffding's bound holds for every loss between 0 and 1."
        )
    return (
        f"X has the variance {format_number(variance)}, and ψ lies under λ²/8. So the red tail "
        "lies under Hoeffding's bound. Now try the widest law of all: press “A fair coin”."
    )
