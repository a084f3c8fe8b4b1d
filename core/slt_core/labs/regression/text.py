"""This module holds the statements and the readings of the lab `regression`."""

from slt_core.common.formatting import counted, format_number
from slt_core.labs.base import Symbol, View

TUNING = "estimator", "bins", "degree", "k", "width", "lam"
_FIT, _TARGET = r"\textcolor{risk}{f}", r"\textcolor{bayes}{f^{*}}"

VIEWS = {
    "bias": View(
        title="Bias and variance",
        settings=(*TUNING, "n", "noise", "seed"),
        theorem="Bias and variance",
        assumes="A curve is fitted to a random sample: noisy points round the green target.",
        idea="Then its mean squared error is that of the mean fit, plus the spread of the fits.",
        formula=(
            rf"E({_FIT}-{_TARGET})^2=\textcolor{{0}}{{(Ef-f^{{*}})^2}}",
            r"+\,\textcolor{4}{E(f-Ef)^2}",
        ),
        symbols=(
            Symbol("f, f*", "the fit and the target, at some x"),
            Symbol("E", "the mean over samples"),
            Symbol("bias²", "how far the mean fit Ef misses", 0),
            Symbol("variance", "how far the fits scatter", 4),
            Symbol("kernel", "the shape of the bumps that kernel ridge adds up"),
            Symbol("ridge", "a fit that pays a penalty λ for large weights"),
        ),
        source="Blanchard, Propositions 1.7 and 1.13",
        hint="Drag the target into shape, and the knob along the error curve.",
        results={
            "bias": ("curve.bias²",),
            "variance": ("curve.variance", "curve.with the variance"),
            "error": ("curve.sum", "curve.with the variance"),
            "best": ("curve.sum",),
        },
    ),
    "points": View(
        title="Your points",
        settings=TUNING,
        theorem="Weighted sums",
        assumes="Take any of these five estimators, and any place x.",
        idea="Then the fit at x is a weighted sum of the points' heights, with weights that do "
        "not depend on those heights. The estimators differ only in their weights.",
        formula=(rf"{_FIT}(x)=\sum_i\textcolor{{4}}{{w_i(x)}}\,y_i",),
        symbols=(
            Symbol("f(x)", "the fit at the knob's place x", "risk"),
            Symbol("y_i", "the height of point i"),
            Symbol("w_i(x)", "its weight at x", 4),
            Symbol("residual", "a point's height minus the fit there", "error"),
            Symbol("regressogram", "a step in each bin, near the mean of its points"),
            Symbol("least squares", "the closest polynomial"),
            Symbol("ridge", "the same, with a penalty"),
            Symbol("k-NN", "the mean of the k nearest"),
            Symbol("kernel ridge", "a penalised sum of bumps"),
        ),
        source="Blanchard, equation 1.6 and sections 2.4, 2.7 and 5.4",
        hint="Drag the points, or click to add one. Drag the knob to see the weights at another x.",
        results={"freedom": ()},
    ),
    "rate": View(
        title="How many bins?",
        settings=("exponent", "factor", "noise", "seed"),
        theorem="The regressogram's rate",
        assumes="A regressogram sorts n points into J equal bins. In each it divides the sum of "
        "the heights by their count plus 1, so that an empty bin gives 0.",
        idea="Then wide bins cost the first term and nearly empty bins the second. With γ = ⅓ "
        "both fall like n^{−2/3}.",
        formula=(
            r"\textcolor{risk}{\mathrm{error}}\leq\textcolor{0}{\frac{2A^2}{J^2}}"
            r"+\textcolor{4}{\frac{J(\sigma^2+2M^2)}{n+1}}",
            r"J=c\,n^{\gamma}",
        ),
        symbols=(
            Symbol("error", "the mean squared distance from the fit to the target", "risk"),
            Symbol("A, M", "the target's greatest steepness and size"),
            Symbol("σ", "the noise's standard deviation"),
            Symbol("slope", "the power of n with which the error falls"),
        ),
        why=(
            "Across a bin the target moves by A/J at most, which a flat step misses.",
            "A bin holds about n/J points, so its step scatters with a variance like J/n.",
        ),
        source="Blanchard, Proposition 1.13",
        hint="Drag the knob at the upper right to add points. Then try another γ below it.",
        results={
            "slope": (),
            "promised_slope": ("curve.bins too wide", "curve.too empty"),
            **dict.fromkeys(("regressogram", "fit_bound"), ("curve.bound",)),
        },
    ),
    "oracle": View(
        title="The oracle",
        settings=("decay", "lam", "width", "noise", "delta", "seed"),
        theorem="Kernel ridge's oracle inequality",
        assumes="A curve's cost J is its mean squared error plus a penalty for roughness. The fit "
        "f has the least cost on n independent points, and the oracle g the least true cost.",
        idea="With chance 1 − δ ≥ ½, f is nearly as good as g.",
        formula=(
            r"J(f)=E(Y-f(X))^2+\lambda\|f\|^2",
            rf"J({_FIT})-J(\textcolor{{4}}{{g}})\leq\textcolor{{error}}{{\mathrm{{gaps}}}}"
            r"\leq C/(\lambda\sqrt{n})",
        ),
        symbols=(
            Symbol("‖f‖", "large if f is rough"),
            Symbol("λ", "the slider's penalty, divided by n^γ"),
            Symbol("C", "48 max Y² √ln(1/δ), a loose constant"),
        ),
        why=(
            "On the sample f beats g. So in truth it loses by at most the two gaps between true "
            "and sample cost.",
            "The penalty keeps both curves smooth. Smooth curves cannot follow noise, so their "
            "gaps shrink as 1/√n.",
        ),
        source="Blanchard, Proposition 6.14, Corollary 6.15",
        hint="Drag the knob at the upper right to add points: f nears g, and the red gaps close.",
        results={
            **dict.fromkeys(("gaps", "lead"), ("curve.gaps",)),
            **dict.fromkeys(("shortfall", "gaps_bound", "krr_oracle", "norm_bound"), ()),
        },
    ),
}

_BIAS_AT_BOTH_ENDS = {
    "width": "A very narrow kernel is biased too, since its fit falls back to 0 between points.",
    "bins": "Very many bins are biased too, since a nearly empty bin is pulled towards 0.",
}


def bias_reading(samples: int, setting: str, *, biased: bool) -> str:
    cause = (
        "bias: the fits agree with each other, and miss the target together"
        if biased
        else "variance: the mean fit is near the target, but each fit follows its own sample"
    )
    aside = _BIAS_AT_BOTH_ENDS.get(setting, "A new point's error has the noise's σ² on top.")
    return f"Over {samples} samples, most of the error is {cause}. {aside}"


def points_reading(probe: float, total: float, n: int) -> str:
    pull = ", and a sum below 1 pulls the fit towards 0" if total < 0.995 else ""
    return (
        f"At x = {format_number(probe)} the weights add up to {format_number(round(total, 9))}"
        f"{pull}. The degrees of freedom say how freely the fit bends: 1 for a flat mean, and {n} "
        f"if it copies its {counted(n, 'point')}, noise and all."
    )


def rate_reading(exponent: float, per_bin: float) -> str:
    """A bin of the picture holds `per_bin` points on average."""
    if exponent < 0.02:
        moral = "The bins hardly narrow, so the steps miss the target however many points come."
    elif exponent < 0.3:
        moral = "The bins narrow too slowly: in the end their width holds the error up."
    elif exponent <= 0.37:
        moral = "The two terms fall together, so eight times the points quarter the error."
    elif exponent <= 0.98:
        moral = "The bins narrow too fast: each holds too few points to average the noise away."
    else:
        moral = "The bins multiply as fast as the points, so they never fill and the error stays."
    count = round(per_bin)
    pull = (
        f"pulls its step {1 / (count + 1):.0%} of the way to 0" if count < 50 else "hardly matters"
    )
    steps = f"A bin holds about {counted(count, 'point')}, so the 1 added to its count {pull}."
    if not count:
        steps = "Most bins are empty, and there the fit is 0."
    return f"{steps} {moral}"


def oracle_reading(decay: float, lead: float, shortfall: float) -> str:
    """The fit's cost is below the oracle's by `lead` on the sample, and above it in truth."""
    if decay == 0:
        moral = "With a fixed λ the gaps close, but the oracle never nears the target."
    elif decay < 0.5:
        moral = "More points close the gaps, so f becomes as good as g without knowing the target."
    else:
        moral = "From γ = ½ on, λ√n no longer grows, so nothing promises that the gaps close."
    return (
        f"The oracle g knows the target. The fit f follows the noise, so it beats g on the sample "
        f"by {format_number(lead, 2)}, and loses in truth by {format_number(shortfall, 2)}. {moral}"
    )
