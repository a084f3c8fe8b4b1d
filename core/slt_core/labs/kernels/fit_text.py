"""This module holds the words of the views on a kernel's width, its margin and its random waves."""

from slt_core.common.formatting import counted, format_number
from slt_core.labs.base import DrawButtons, Symbol, View

WIDTH = View(
    title="Width",
    settings=("data", "n", "width", "seed"),
    theorem="From one neighbour to a line",
    assumes="Kernel ridge fits a sum of bumps to the labels ±1 by least squares, with a penalty "
    "of 0.1/σ² on its squared length.",
    idea="As σ → 0, the nearest point outvotes all others. As σ → ∞, k becomes a parabola in d, "
    "and the boundary becomes a line.",
    formula=(
        r"f(x)=\sum_i\beta_i\,k(x_i,x)",
        r"k=e^{-d^2/2\sigma^2}\approx\textcolor{risk}{1-d^2/2\sigma^2}",
    ),
    symbols=(
        Symbol("f", "the score, whose sign is the answer"),
        Symbol(
            "β_i k",
            "the vote of the point x_i. It is for +1 if the fitted weight β_i is positive, and "
            "for −1 if that is negative",
        ),
        Symbol("d, σ", "the distance to x, and the width"),
        Symbol("1-NN", "the rule that copies the nearest label", "bayes"),
        Symbol("line", "the linear fit by ridge regression", "risk"),
    ),
    source="Bousquet, lecture 4; Blanchard, Theorem 5.9",
    hint="Drag the knob for σ, at the right, from end to end. Drag x to see who votes there.",
    results={"agrees_nearest": ("curve.with 1-NN",), "agrees_line": ("curve.with the line",)},
)

MARGIN = View(
    title="Margin",
    settings=("data", "n", "gap", "width", "shuffled", "seed"),
    theorem="The margin dimension",
    assumes="Take m points that lie within a radius R in feature space, and try every way to "
    "label them.",
    idea="Then the worst labels have a margin under a limit, whatever the dimension. Labels with "
    "a real pattern can do far better.",
    formula=(r"\rho_{\mathrm{worst}}<\textcolor{bayes}{R/\sqrt{m-2}}",),
    symbols=(
        Symbol("ρ", "the margin: the distance from the best plane to the nearest point", "risk"),
        Symbol("R", "1 for this Gaussian kernel", "bayes"),
        Symbol("m", "the number of points in use"),
    ),
    why=(
        "A margin ρ keeps the centres of the two classes at least 2ρ apart.",
        "But two random halves have nearly the same centre, about 2R/√m apart at most. So "
        "only about R²/ρ² points can take all labels with a margin ρ. That is the margin "
        "dimension.",
    ),
    source="Bousquet, lecture 4",
    hint="Click points to flip their labels. How soon does your margin sink under the limit?",
    results={
        **dict.fromkeys(("margin_dimension", "limit"), ("curve.limit", "curve.random labels")),
        "narrowest": ("curve.random labels",),
        "trace_bound": (),
    },
)

FEATURES = View(
    title="Random features",
    settings=("imitated", "width", "features", "delta", "same_wave", "seed"),
    theorem="Random Fourier features",
    assumes="The kernel k is the mean of a random wave, and p waves are drawn independently.",
    idea="Then for a fixed x and y, with probability at least 1 − δ, their mean is close to k. "
    "So a linear rule on the waves can stand in for the kernel.",
    formula=(
        r"\textcolor{risk}{K}=\tfrac{1}{p}\sum_j\cos\langle\omega_j,y-x\rangle",
        r"|\textcolor{risk}{K}-\textcolor{bayes}{k(x,y)}|\leq\sqrt{2\ln(2/\delta)/p}",
    ),
    symbols=(
        Symbol("ω_j", "the direction and frequency of wave j"),
        Symbol(
            "K",
            "their mean. It is an inner product of 2p features: each wave's cos and sin",
            "risk",
        ),
    ),
    source="Blanchard, Theorem 5.17, and Proposition 5.18 with its bound doubled",
    hint="Add a few waves, then raise p. Drag y: the waves agree at x, and cancel far from it.",
    draws=DrawButtons("Draw new waves", unaffected_by=("delta",)),
    broken_by={"same_wave": "All p waves are now copies of one, so they are not independent."},
    results={"rff_error": ("curve.± bound",), "draws_beyond": (), "misses": (), "slope": ()},
)


def width_reading(nearest_share: float, farthest_in_widths: float) -> str:
    moral = "A smaller σ leaves only the nearest points, and a larger one lets all of them vote."
    if farthest_in_widths < 0.7:
        moral = (
            "Every point lies where k is a parabola. Such votes add up to a nearly linear score."
        )
    elif nearest_share > 0.9:
        moral = "The kernel falls so fast that the nearest point decides alone, as it does in 1-NN."
    return (
        "Each line from x is a vote, in the colour of the class that it favours. A weight can have "
        f"either sign, so a point may vote against its own class, to offset its neighbours. {moral}"
    )


def margin_reading(margin: float | None, limit: float | None) -> str:
    if margin is None:
        return "At this width the SVM leaves a point on the wrong side, so it has no margin."
    if limit is None:
        return "With only two points, the theorem sets no limit."
    if margin < limit:
        return (
            f"Your margin of {format_number(margin, 2)} is under the limit. The kernel still "
            "separates your labels, but it separates random ones too. The theorem does not rule "
            "out that any labels would do as well."
        )
    return (
        "The limit is for the worst labels, and the small dots show some that obey it. Your labels "
        f"beat it, with {format_number(margin, 2)}. Not all labels can have so wide a margin, so "
        "it is a sign of a real pattern."
    )


def features_reading(p: int, error: float, bound: float, *, same_wave: bool) -> str:
    moral = "Four times as many waves halve the bound, whatever the width or the dimension."
    if same_wave:
        moral = "Copies cannot cancel. Raise p: the bound shrinks, but the errors do not."
    elif bound >= 2:
        moral = "No error can pass 2, so with this few waves the bound says nothing."
    return f"At y, the mean of {counted(p, 'wave')} misses the kernel by {error:.3f}. {moral}"
