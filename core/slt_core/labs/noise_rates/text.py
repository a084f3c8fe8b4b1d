"""This module holds the statements and the readings of the `noise_rates` lab."""

from slt_core.common.formatting import format_number
from slt_core.labs.base import Symbol, View

_SOURCE = "Bousquet, lecture 2"
_ETA = Symbol("η", "the chance of the label +1 at x", "bayes")
_ERM = Symbol("ERM", "picks the cut with the fewest errors")
_EXCESS = "a rule's chance of error (its risk), less the least possible"
_NO_BAYES = {
    "no_bayes": "Only cuts from θ = 0.3 up are allowed, so the Bayes rule is not among them."
}

RATES = View(
    title="Rates",
    settings=("alpha", "h", "no_bayes", "seed"),
    theorem="Tsybakov's condition",
    assumes="The place x is uniform, η is seldom near ½, and the best of all rules (the Bayes "
    "rule) is one of the cuts.",
    idea="Then the excess risk of ERM falls faster than 1/√n. At α = 1 (Massart's "
    "condition) the rate is 1/n, the fastest.",
    formula=(
        r"|2\textcolor{bayes}{\eta}-1|=h\,|x|^{(1-\alpha)/\alpha}",
        r"E\,\Delta\leq C\,\textcolor{risk}{n^{-1/(2-\alpha)}}",
    ),
    symbols=(
        _ETA,
        Symbol("α, h", "how fast η leaves ½, and how far"),
        Symbol("cut", "a rule that says +1 where x > θ"),
        _ERM,
        Symbol("Δ", _EXCESS),
        Symbol("E, C", "the mean over samples of n points, and a constant"),
    ),
    source=_SOURCE,
    hint="Drag the knob on η up, so that η jumps over ½, or down. Watch the slope follow.",
    broken_by=_NO_BAYES,
    results={"theory": ("curve.slope −1/(2−α)",), "bayes_risk": ()},
)

VARIANCE = View(
    title="Variance",
    settings=("alpha", "h", "theta", "coin_zone"),
    theorem="Variance and excess risk",
    assumes="The place x is uniform, and η is seldom near ½, as the first formula says.",
    idea="Then a rule with little excess risk seldom disagrees with the Bayes rule, the best of "
    "all. So a sample compares the two with little noise, which makes learning fast.",
    formula=(
        r"|2\textcolor{bayes}{\eta}-1|\geq h\,|x|^{(1-\alpha)/\alpha}",
        r"\textcolor{4}{V}\leq\textcolor{error}{c\,\Delta^\alpha},\quad c=(h\alpha)^{-\alpha}",
    ),
    symbols=(
        _ETA,
        Symbol("α, h", "how fast η leaves ½, and how far"),
        Symbol("Δ", _EXCESS, "risk"),
        Symbol(
            "V",
            "the chance that they disagree. Only then can one err without the other, so the "
            "difference of their errors has variance at most V",
            4,
        ),
    ),
    source=_SOURCE,
    hint="Drag your cut towards the Bayes rule: area, strip and histogram all narrow. Then bend η.",
    broken_by={"coin_zone": "Now η is exactly ½ on half of the line, so the condition fails."},
    results=dict.fromkeys(("variance_bound", "c"), ("curve.bound", "curve.ruled out")),
)

FINITE = View(
    title="A fast bound",
    settings=("alpha", "h", "n", "delta", "no_bayes", "seed"),
    theorem="Bernstein and the union bound",
    assumes="ERM picks the one of N = 2,001 cuts “+1 where x > θ” that errs least on n points. One "
    "is the Bayes rule, the best possible.",
    idea="With chance 1 − δ, the pick has:",
    formula=(r"\textcolor{bayes}{\Delta}\leq\textcolor{holdout}{\sqrt{2c\,\Delta^\alpha u}+4u/3}",),
    symbols=(
        Symbol("Δ, S", "a cut's error rate less the Bayes rule's: in truth, and on the sample"),
        Symbol("cΔ^α", "a bound on the variance of each point's term in S (see Variance)"),
        Symbol("u", "ln(N/δ)/n, by the union bound"),
        Symbol("slow", "√(2 ln(2N/δ)/n), from Hoeffding, who ignores the variance", 4),
    ),
    why=(
        "By Bernstein, luck lowers S by at most the right side: the arrow.",
        "ERM errs no more than the Bayes rule on the sample, so its S is at most 0.",
        "So its arrow reaches 0, as in the band. The largest Δ there is the fast bound.",
    ),
    source=_SOURCE + "; Blanchard, Proposition 3.13",
    hint="Drag the knob towards the middle, until its arrow reaches below 0.",
    broken_by=_NO_BAYES,
    results={
        "fast_bound": ("curve.fast bound", "curve.fast"),
        "slow_bound": ("curve.slow",),
        "misses": (),
    },
)


def rates_reading(trials: int, slope: float, theory: float, floor: float | None) -> str:
    """Says how fast the excess risk falls. `floor` is its least value, if that is not 0."""
    measured = (
        f"In {trials:,} simulated samples of each size, ten times as many points divide the excess "
        f"risk by {10**-slope:.1f}."
    )
    if floor is not None:
        return f"{measured} It cannot fall below {format_number(floor)}, that of the best cut left."
    return (
        f"{measured} The theory says {10**-theory:.1f} for large n, and a bound that ignores the "
        "noise says 3.2."
    )


def variance_reading(differs: float, excess: float, bound: float, *, flat: bool) -> str:
    moral = "Disagreeing is cheap only where η is near ½, and a larger α leaves less room for that."
    if flat:
        moral = "Move the cut to where η is ½: it can disagree there at no cost."
    if differs > bound + 1e-9:
        moral = "That breaks the bound. Where η is ½, a rule can disagree at no cost."
    return (
        f"Your cut disagrees with the Bayes rule on {differs:.1%} of the line, which adds "
        f"{format_number(excess)} to its risk. {moral}"
    )


def finite_reading(excess: float, hidden: float, without_bayes: float | None, fast: float) -> str:
    """Judges the user's cut. `without_bayes` is ERM's excess risk if the Bayes rule is left out."""
    if without_bayes is not None:
        when = "" if without_bayes > fast else " once n is large enough"
        return (
            "ERM no longer has to do as well as the Bayes rule on the sample, so its S can be "
            f"above 0. Its Δ is {format_number(without_bayes)}, and exceeds the fast bound{when}."
        )
    verdict = (
        "is too little to fool ERM" if excess > hidden else "is enough to fool ERM into picking it"
    )
    moral = "The arrow shrinks near the best cut, so the band is narrow and the bound falls fast."
    if fast >= 1:
        moral = "With so few points the bound exceeds 1, and says nothing. Raise n."
    return (
        f"Your cut is worse than the best by {format_number(excess, 2)}. Luck can hide "
        f"{format_number(hidden, 2)}, which {verdict}. {moral}"
    )
