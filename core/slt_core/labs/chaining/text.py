"""This module holds the statements and the readings of the chaining lab's views."""

import math
from collections.abc import Sequence
from dataclasses import replace

from slt_core.common.arrays import Floats
from slt_core.common.formatting import counted, format_number
from slt_core.labs.base import DrawButtons, Symbol, View
from slt_core.theory.chaining.dudley import CoverChain
from slt_core.theory.chaining.generic import CellPriors

PRICES, AREAS = "More links, but shorter ones", "Prices drawn as areas"
COSTS = "Weights below, and the ceilings on luck above"
MANY_POINTS = 10_000

_SOURCE = "Bousquet, lecture 1"
_AVERAGE = (
    "Each of n points gets a random sign σ_i. Rad(H) is how well the best rule of the class H "
    "agrees with the signs, on average: its room to overfit."
)

COVER = View(
    title="A cover",
    settings=("data", "epsilon", "n", "any_labels", "seed"),
    theorem="Covering numbers",
    assumes="Take any n points, and a class of rules whose VC dimension V is finite. A cover is a "
    "list of rules that has one within ε of every rule in the class.",
    idea="Then there is a cover whose size has a bound that does not grow with n.",
    formula=(
        r"\textcolor{4}{d(h,h')}=\sqrt{\textcolor{4}{k}/n}\;\leq\;\varepsilon",
        r"\textcolor{risk}{N(\varepsilon)}\leq e\,(V+1)\,(2e/\varepsilon^2)^V",
    ),
    symbols=(
        Symbol("h", "your rule; a line says +1 on one side, and −1 on the other"),
        Symbol("h′", "its stand-in: the nearest rule in the cover", 4),
        Symbol("k", "how many points they differ on", 4),
        Symbol("N(ε)", "the size of the cover", "risk"),
        Symbol("V", "the most points that the class can label in every way: 3 for lines"),
    ),
    source=_SOURCE + "; the bound is Haussler's",
    hint="Drag the two circles on your line, and try to get further than ε from the cover.",
    broken_by={"any_labels": "The class now has every labelling, so its VC dimension is infinite."},
    results={"haussler": ("curve.bound",)},
)

DUDLEY = View(
    title="Dudley's chain",
    settings=("data", "start", "n", "areas", "seed"),
    theorem="Chaining",
    assumes=_AVERAGE,
    idea="Reach each rule in ever shorter links, and pay for each level:",
    headline=r"h=h_0+\textcolor{4}{(h_1-h_0)}+\textcolor{4}{(h_2-h_1)}+\cdots",
    formula=(
        r"\mathrm{Rad}(H)\leq\Sigma_j\,\textcolor{risk}{\mathrm{price}_j}",
        r"\textcolor{risk}{\mathrm{price}_j}=4\varepsilon_j\sqrt{2\ln N(\varepsilon_j)/n}",
    ),
    symbols=(
        Symbol(
            "h_j",
            "a stand-in for h, from a list (a cover) that comes within ε_j = 2^{−j} of every rule",
            4,
        ),
        Symbol("N(ε_j)", "the length of that list, and so the number of links on level j"),
    ),
    why=(
        "A link that changes few labels can win little agreement by luck.",
        "The luckiest of N links wins only about √(ln N) times as much. That is the price.",
    ),
    source=_SOURCE + " (Dudley)",
    hint="Press h₂, h₃ and h₄ in turn, and watch the orange line close in on yours.",
    results={"average": (), "paid": (), "chain_bound": (f"chart.{PRICES}",)},
)
DUDLEY_WITH_AREAS = replace(
    DUDLEY,
    formula=(
        DUDLEY.formula[0]
        + r"\leq\tfrac{12}{\sqrt{n}}\int_0^1\sqrt{\ln N(\varepsilon)}\,d\varepsilon",
        DUDLEY.formula[1],
    ),
)

_GENERIC = View(
    title="Generic chaining",
    settings=("chained", "data", "n", "bet", "seed"),
    theorem="Generic chaining",
    assumes=f"{_AVERAGE} Sort H into cells of similar rules, split those into finer cells, and so "
    "on. On each level, share a weight of 1 among the cells.",
    idea="A rule's cost is a ceiling on its luck with the signs, so the highest cost bounds Rad:",
    formula=(
        r"\textcolor{risk}{\mathrm{cost}(h)}=\Sigma_j\,2^{-j}"
        r"\sqrt{\ln(1/\textcolor{bayes}{\pi_j(h)})}",
        r"\mathrm{Rad}(H)\leq\tfrac{K}{\sqrt{n}}\max_h\textcolor{risk}{\mathrm{cost}(h)}",
    ),
    symbols=(
        Symbol(
            "j", "the level: rules in one cell differ on a share 4^{−j} of the n points at most"
        ),
        Symbol("π_j(h)", "the weight of the cell of rule h", "bayes"),
        Symbol("K", "a constant, the same for all classes"),
    ),
    why=(
        "A cell's weight is the chance that we allow its luck to pass its ceiling. A small chance "
        "needs a high ceiling.",
        "The weights add up to 1. So, made K times as high, all the ceilings are likely "
        "to hold at once.",
        "A rule's luck is the sum of its cells' luck, so stack their ceilings.",
    ),
    source=_SOURCE + " (Talagrand). The last level shown includes all finer ones.",
    hint="Drag the knob to give more weight to the cells of your rule, and watch who pays.",
    results={"functional": (), "even": ("curve.even",)},
)
CLASSES = {"uneven": "23 uneven rules", "half_planes": "Half-planes"}
GENERIC = {
    "half_planes": _GENERIC,
    "uneven": replace(
        _GENERIC,
        settings=("chained", "seed"),
        hint="Drag the two knobs until every bar is under the dashed line.",
    ),
}

GHOST = View(
    title="A double sample",
    settings=("data", "family", "pairs", "levels", "delta", "unlike", "seed"),
    theorem="A union bound on 2n points",
    assumes="Each of n points is paired with a ghost, a second point. All 2n are independent "
    "draws from one distribution.",
    idea="Rules that label all 2n alike count as one, so a union bound over a short list is "
    "enough. With probability 1 − δ or more, every rule h has:",
    formula=(
        r"\textcolor{risk}{\mathrm{gap}(h)}=\tfrac{1}{n}\sum_i\mathrm{term}_i(h)",
        r"\leq\textcolor{bayes}{\sqrt{2\ln(|S|/\delta)/n}}",
    ),
    symbols=(
        Symbol("gap", "how much worse h does on the ghosts than on the points", "risk"),
        Symbol("term", "h's error (1 or 0) on ghost i, less its error on point i", "holdout"),
        Symbol("S", "a list with one rule for each labelling of all 2n points; |S| is its length"),
    ),
    source=_SOURCE + ": transductive priors",
    hint="Click a rule's number to see its errors. Click ↔ to swap a pair: the list S stays.",
    draws=DrawButtons("Swap at random", unaffected_by=("swaps", "delta", "column")),
    broken_by={"unlike": "Every point is now +1 and every ghost −1, so they are not drawn alike."},
    results={"bound": ("curve.bound",)},
)


def cover_reading(size: int, labellings: int, bound: float, *, constant: bool) -> str:
    unseen = (
        " Your stand-in gives every point one label, so it may have no line." if constant else ""
    )
    return (
        f"Lines label these points in {labellings:,} ways, and each is within ε of this cover of "
        f"{counted(size, 'rule')}. The bound, {format_number(bound)}, is generous, but it would "
        f"hold for a million points too.{unseen}"
    )


def any_labels_reading(needed: float) -> str:
    return (
        "Your rule now labels each point by a coin flip, and h′ is the nearest rule in the old "
        f"cover. A cover of all labellings needs at least {counted(math.ceil(needed), 'rule')}. "
        "For any ε under 0.7, that number grows exponentially with n."
    )


def dudley_reading(chain: CoverChain, level: int, agreements: Floats) -> str:
    if level == 0:
        return (
            "The chain starts from one fixed rule. It cannot adapt to the signs, so it is free. "
            "Press h₁ to take the first link."
        )
    if level < chain.last:
        changed = int((agreements != 0).sum())
        yours = f"Your link changes {counted(changed, 'label') if changed else 'no label'}."
        links, price = counted(int(chain.sizes[level]), "link"), f"{chain.prices[level]:.2f}"
        if level == 1:
            return (
                f"{yours} Links this long can be very lucky, but the first level has only {links} "
                f"to choose from. So it adds at most {price} to Rad."
            )
        return (
            f"{yours} This level has {links} to choose from, but they are half as long as before. "
            f"So it adds at most {price} to Rad."
        )
    total = chain.prices.sum()
    loose = ", which is loose, as Rad is never above 1" if total > 1 else ""
    return (
        f"You have reached your rule, and Rad is at most {total:.2f}{loose}. The gain is in the "
        "rate: more points hardly enlarge the covers, so the sum falls as 1/√n, with no ln n."
    )


def uneven_reading(priors: CellPriors, names: Sequence[str]) -> str:
    costs = priors.costs
    if costs.max() < priors.even_cost:
        return (
            "Every bar is a ceiling on its rules' luck, so the tallest bounds Rad, and yours beats "
            "even weights. You let the lone rule A pass its ceiling less often, and spent that "
            "chance on the crowded cells."
        )
    tallest, lowest = names[int(costs.argmax())], names[int(costs.argmin())]
    return (
        f"Any rule may be the luckiest, so the tallest ceiling, {tallest}'s, bounds Rad. More "
        f"weight lets {tallest} pass its ceiling more often (red dots), so that ceiling can be "
        f"lower. Take the weight from {lowest}."
    )


def favoured_reading(priors: CellPriors) -> str:
    yours, others = priors.costs
    return (
        f"Your rule costs {yours:.2f}, and a rule outside its cells costs {others:.2f}. Only the "
        "largest cost counts, so favouring one rule never helps. Uneven weights pay off in a class "
        "whose parts are crowded on different levels: choose the 23 uneven rules."
    )


def ghost_reading(rules: int, gaps: Floats, as_drawn: float, bound: float, *, unlike: bool) -> str:
    if bound >= 1:
        return (
            "No gap can exceed 1, so this bound says nothing. It needs more points, a larger δ, or "
            f"a shorter list than these {rules:,} rules: try stumps on a coarse grid."
        )
    if unlike:
        return (
            f"Before any swap the largest gap is {as_drawn:.2f}, above the bound. Random swaps "
            "still obey it, but the sample no longer looks like the result of a random swap."
        )
    if not len(gaps):
        return (
            "Each pair was just as likely to come swapped. So each column is a sum of coin flips, "
            f"which Hoeffding's inequality bounds. Swaps never change S, so {rules:,} such bounds "
            "cover every rule of the class."
        )
    return (
        f"The largest gap exceeded the bound in {(gaps > bound).sum():,} of "
        f"{counted(len(gaps), 'random swap')}; the theorem allows a share δ. The unswapped sample "
        "is just one more such draw, so it too exceeds the bound with a chance of δ at most."
    )
