"""This module holds the statements and the readings of the `losses` lab."""

from dataclasses import replace

from slt_core.common.formatting import format_number
from slt_core.labs.base import Symbol, View

PRICES, CONSTANTS = "3. Every chance η", "C for every η"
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
    hint="Drag the score f to its least mean loss. Then pull the ring at margin 0 right down.",
    results={"calibrated": (f"chart.{PRICES}",)},
)

_BELOW = "curve.ψ", "curve.impossible"
FITS = View(
    title="From loss to risk",
    settings=("loss", "n", "bins", "low_noise", "alpha", "seed"),
    theorem="The ψ inequality",
    assumes="A score function f answers +1 where it is above 0, and −1 elsewhere.",
    idea="With a calibrated loss, each wrong sign has a price. So a small excess loss forces "
    "a small excess risk:",
    formula=(r"\textcolor{error}{\psi(\Delta)}\leq\textcolor{risk}{L}",),
    symbols=(
        Symbol("Δ", "excess risk: f's chance of error, less the least possible"),
        Symbol("L", "excess loss: f's mean loss, less the least possible", "risk"),
        Symbol(
            "ψ(Δ)", "the least loss that so many extra errors can cost, whatever the data", "error"
        ),
    ),
    source=_SOURCE,
    hint="Drag a step of f across 0, and try to push the dot f under the curve ψ.",
    results={"psi": _BELOW, "price": ("curve.price of a wrong sign",), "violations": ()},
)
FITS_WITH_LOW_NOISE = replace(
    FITS,
    assumes="The noise is low: every f has the wrong sign with chance at most cΔ^α.",
    idea="Then a second limit holds:",
    formula=(
        *FITS.formula,
        r"\textcolor{holdout}{c\,\Delta^\alpha\,\psi(\Delta^{1-\alpha}/2c)}\leq\textcolor{risk}{L}",
    ),
    results={**FITS.results, "psi": ("curve.ψ", "curve.low noise")},
)

VARIANCE = View(
    title="Variance",
    settings=("loss", "eta", "compare"),
    theorem="Curvature or low noise",
    assumes="At one place, the label Y is +1 with chance η. D is the loss of your score f, less "
    "that of the best score f*.",
    idea="If D is small whenever its mean is, then n labels bring the excess loss down to about "
    "C/n, which is a fast rate:",
    formula=(r"D=\varphi(Yf)-\varphi(Yf^{*})", r"E[D^2]\leq C\times E[D]"),
    symbols=(
        _LOSS,
        Symbol("E", "the mean over the label Y"),
        Symbol("C", "the least factor that serves every f from −1 to 1"),
    ),
    why=(
        "An average of n values of D is off by about √(E[D²]/n).",
        "So f can pass for f* only while E[D] is below √(C × E[D]/n), that is, below C/n.",
        "A curved loss has a small C for every η. The straight hinge needs low noise: η far "
        "from ½.",
    ),
    source="Bousquet, lectures 3 and 4",
    hint="Drag the knob between two blocks towards ½, and see whose blocks stay tall.",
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


def fits_reading(wrong_share: float, least: float, paid: float, *, calibrated: bool) -> str:
    start = f"The sign of f is wrong on {wrong_share:.0%} of the line."
    if not calibrated:
        return f"{start} This loss is not calibrated: ψ starts flat, so L can be 0 while Δ is not."
    if not wrong_share:
        return "Every sign of f is right, so it makes no extra errors. Drag a step across 0."
    return (
        f"{start} Those errors cost at least {format_number(least)} in loss, and f pays "
        f"{format_number(paid)}. Errors are never free, so a learner that drives L to 0 drives Δ "
        "to 0 too."
    )


def low_noise_reading(c: float, better_below: float | None) -> str:
    """Says up to which excess risk the second limit is the higher one, if it ever is."""
    start = f"Here c = {format_number(c)}."
    if better_below is None:
        return (
            f"{start} The dashed limit is nowhere above ψ in this chart, so it adds nothing. It "
            "needs a curved loss, such as the logistic, and a large α."
        )
    return (
        f"{start} For Δ below {format_number(better_below, 2)}, the dashed limit is above ψ. So "
        "with low noise, the same small excess loss promises fewer errors."
    )


def variance_reading(constants: dict[str, float | None]) -> str:
    """Says how many labels each loss needs, given its constant C or None if that is infinite."""
    needs = [
        "has no guarantee" if c is None else f"needs about {float(f'{100 * c:.2g}'):,.0f} labels"
        for c in constants.values()
    ]
    said = ", and ".join(
        f"the {title.lower()} loss {need}" for title, need in zip(constants, needs, strict=True)
    )
    return (
        "Tall blocks that nearly cancel hide their mean in noise. "
        f"To bring C/n down to 0.01, {said}."
    )
