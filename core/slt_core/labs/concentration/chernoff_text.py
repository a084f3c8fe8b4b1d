"""This module holds the words of the views of Chernoff's method and of sub-Gaussian variables."""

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
    settings=("n", "t", "outlier"),
    theorem="Hoeffding's lemma",
    assumes="A variable X lies between 0 and 1.",
    idea="The curve ψ below measures its spread. A normal variable's ψ is a parabola, and X is "
    "called sub-Gaussian if a parabola covers its ψ. The lemma says that λ²/8 always does.",
    formula=(
        r"\textcolor{risk}{\psi(\lambda)}=\ln E\,e^{\lambda(X-\mu)}\leq\textcolor{0}{\lambda^2/8}",
        r"\textcolor{error}{P(M\geq\mu+t)}\leq e^{n(\psi(\lambda)-\lambda t)}",
        r"\lambda=4t\;\Rightarrow\;\textcolor{error}{P(M\geq\mu+t)}\leq\textcolor{0}{e^{-2nt^2}}",
    ),
    symbols=(
        Symbol("ψ", "a measure of spread, in which far values weigh exponentially", "risk"),
        Symbol("μ", "the mean of X", "bayes"),
        Symbol("λ", "how steep the exponential is. For the tail, it must be positive"),
        Symbol("M", "the mean of n independent copies of X", "error"),
        Symbol("s²", "the least number for which s²λ²/2 covers ψ in the chart", 4),
    ),
    why=(
        "ψ and λ²/8 both start flat at 0, so compare how fast they bend.",
        "Scale the thin bars to add up to 1. They are another law on [0, 1], whose variance is the "
        "second derivative of ψ.",
        "No such law has a variance above ¼, which is the second derivative of λ²/8.",
    ),
    source="Blanchard, Definition 3.5 to Corollary 3.9",
    hint="Drag the bars, or spread X out. Can you push ψ above the parabola λ²/8?",
    broken_by={"outlier": "X now takes the value 10 twice in a hundred, far outside [0, 1]."},
    results={"tail_hoeffding": ("curve.Hoeffding",), "variance_proxy": ("curve.ψ", "curve.s²λ²/2")},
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


def sub_gaussian_reading(proxy: float, *, outlier: bool, crosses: bool) -> str:
    """`crosses` says whether the exact tail is anywhere seen above Hoeffding's bound."""
    if outlier:
        tail = "The exact tail now" if crosses else "With other n or t the tail too"
        return (
            "One rare, large value lifts ψ far above λ²/8. X is still sub-Gaussian, but only with "
            f"a much larger s². {tail} rises above Hoeffding's bound."
        )
    if proxy > 0.2495:
        return (
            "Near λ = 0, ψ now bends exactly as much as λ²/8. A fair coin on 0 and 1 is the worst "
            "case, so the constant ¼ cannot be improved."
        )
    return (
        f"In the chart, ψ stays below a parabola with s² = {format_number(proxy)}. Spreading X out "
        "raises that number, but never past ¼: every value is within ½ of the middle, so no "
        "variance can exceed ½ × ½. Chernoff's method then bounds the tail."
    )
