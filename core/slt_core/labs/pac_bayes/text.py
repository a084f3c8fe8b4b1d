"""This module holds the statements and readings of the lab `pac_bayes`."""

from slt_core.common.formatting import format_number
from slt_core.labs.base import DrawButtons, Symbol, View

_G = r"\textcolor{bayes}{G}"
_KL_FORM = rf"\mathrm{{kl}}(\hat G,{_G})\leq(\mathrm{{KL}}+\ln(2\sqrt{{n}}/\delta))/n"
_MCALLESTER = _G + r"\leq\textcolor{4}{\hat G+\sqrt{\frac{\mathrm{KL}+\ln(4n/\delta)}{2n-1}}}"
_RISKS = Symbol(
    "G, Ĝ", "the true risk and training error of a rule drawn from the posterior", "bayes"
)
_DIVERGENCE = Symbol(
    "KL", "the cost of leaving the prior: the posterior's mean of ln(posterior ÷ prior)"
)
_COINS = Symbol("kl", "KL between two coins with these chances of heads")

POSTERIOR = View(
    title="Random lines",
    settings=("data", "n", "mu", "delta", "seed"),
    theorem="The PAC-Bayes bounds",
    assumes="A distribution of lines, the prior, is fixed before n independent points are drawn.",
    idea="Afterwards you may choose any other, the posterior. With chance 1 − δ:",
    formula=(_MCALLESTER, _KL_FORM),
    symbols=(
        _RISKS,
        _DIVERGENCE,
        Symbol(
            "kl", "KL between two coins. The kl bound is the largest G that it allows", "holdout"
        ),
        Symbol("μ", "narrows the fan; KL = μ²/2"),
    ),
    source="McAllester; Langford and Seeger",
    hint="Drag the knob on the right to find the least bound. Then aim the thick line.",
    results={
        "gibbs_risk": ("curve.true risk G",),
        "pac_bayes_kl": ("curve.kl bound",),
        "pac_bayes_mcallester": ("curve.McAllester",),
        "best_mu": (),
    },
)

WINDOW = View(
    title="From prior to posterior",
    settings=("bits", "n", "delta", "seed"),
    theorem="The gain over the union bound",
    assumes="The prior gives equal weight to N = 2^b rules “+1 where x > θ”. Your posterior keeps "
    "M of them.",
    idea="The union bound charges ln N. PAC-Bayes charges only KL, plus ln 4n. Each holds with "
    "chance 1 − δ for all posteriors:",
    formula=(
        _G + r"\leq\hat G+\sqrt{\frac{\ln N+\ln(1/\delta)}{2n}}",
        _MCALLESTER,
    ),
    symbols=(_RISKS, Symbol("KL", "ln(N/M), the cost of leaving the prior", "risk")),
    source="Bousquet, lecture 1",
    hint="Drag the window's two edges inwards, to keep only the rules with a low training error.",
    results={
        "gibbs_risk": ("curve.true risk",),
        "pac_bayes_mcallester": ("curve.PAC-Bayes",),
        "union_bound": ("curve.union",),
    },
)

SAMPLES = View(
    title="Many samples",
    settings=("data", "model", "cells", "n", "delta", "peek", "seed"),
    theorem="Only the posterior may look",
    assumes="The prior is fixed before n independent points are drawn.",
    idea="The posterior may be tuned to them. This still holds with chance 1 − δ:",
    formula=(_KL_FORM,),
    symbols=(_RISKS, _DIVERGENCE, _COINS),
    source="Langford and Seeger",
    hint="Draw many samples. Then tick “Break it” and draw again.",
    draws=DrawButtons("Draw a new sample"),
    broken_by={"peek": "The prior is now a copy of the posterior, so it has seen the sample."},
    results={
        "own_risk": ("chart.Did the bound hold?", "chart.This sample"),
        "own_bound": ("chart.Did the bound hold?", "chart.This sample"),
        "failures": ("chart.Did the bound hold?",),
    },
)


def posterior_reading(divergence: float, bound: float, least: float, *, too_wide: bool) -> str:
    """Compares the kl bound with the `least` that a fan of any width has."""
    if bound <= least + 0.01:
        verdict = "Here fit and cost are in balance, and the bound is near its least."
    elif too_wide:
        verdict = "So wide a fan is cheap but errs often, and a narrower one has a lower bound."
    else:
        verdict = "So narrow a fan costs more than it gains, and a wider one has a lower bound."
    return (
        "Each prediction uses a new line from the purple fan. Gathering the grey lines into this "
        f"fan costs KL = {format_number(divergence)}, which lifts the bounds above the training "
        f"error. {verdict}"
    )


def window_reading(kept: int, rules: int, gain: float) -> str:
    if kept == rules:
        start = "The posterior is the prior alone, so KL = 0, but it keeps the bad rules too."
    elif kept == 1:
        start = "The posterior is a single rule, so KL = ln N and nothing is saved."
    else:
        start = f"The posterior keeps {100 * kept / rules:.3g}% of the {rules:,} rules."
    if gain > 0:
        return (
            f"{start} PAC-Bayes is {gain:.3f} below the union bound, since KL depends on the share "
            "that is kept and not on N."
        )
    return (
        f"{start} The union bound is lower by {-gain:.3f}. PAC-Bayes wins once the window holds "
        "more than about 4n rules."
    )


def samples_reading(model: str, divergence: float, *, peek: bool) -> str:
    if peek:
        why = "A line has little room to overfit, so try the cells."
        if model == "cells":
            why = "With many small cells it overfits, and the bound then fails far too often."
        return f"With KL = 0, the posterior pays nothing for fitting this sample. {why}"
    what = "The posterior is a fan of lines, as narrow"
    if model == "cells":
        what = (
            "The prior tosses a coin for each cell. The posterior leans to the label that is "
            "commoner there, as far"
        )
    return (
        f"{what} as makes the bound least. It pays KL = {format_number(divergence)} for what it "
        "takes from the sample."
    )
