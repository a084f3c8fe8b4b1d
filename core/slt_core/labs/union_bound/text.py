"""This module holds the statements and readings of the lab `union_bound`."""

from slt_core.labs.base import DrawButtons, Symbol, View

PROMISE = "promised for ĥ"

BEST = View(
    title="The best of N",
    settings=("rules", "n", "p", "delta", "seed"),
    theorem="The union bound",
    assumes="N classifiers are fixed and then tested on n points. Each gets an upper bound on its "
    "risk, which fails if it is below the true risk.",
    idea="If each may fail with chance δ/N, then even the winner's fails with chance δ at most:",
    formula=(
        r"P(\text{some }A_j)\leq\sum_j P(A_j)\leq N\textcolor{bayes}{\frac{\delta}{N}}=\delta",
    ),
    symbols=(
        Symbol("risk", "the chance of an error on a new point", "risk"),
        Symbol("A_j", "the event that the bound of classifier j fails", "error"),
        Symbol("P", "the chance over the test points"),
        Symbol("δ", "the chance of failure that you accept"),
    ),
    source="Blanchard, Proposition 3.11, Corollary 3.12",
    hint="Hold a few contests and watch the winner's two bounds. Then drag the knob to change N.",
    draws=DrawButtons("Hold a contest", unaffected_by=("delta",)),
    results={
        "true_risk": ("curve.true risk",),
        "exact_single": ("curve.δ each", "curve.fails", "curve.δ fails"),
        "failures": (),
        "exact_union": ("curve.δ/N each",),
        "misses_single": ("curve.δ each", "curve.fails", "curve.δ fails"),
        "misses_union": ("curve.δ/N each", "curve.bound with δ/N"),
    },
)

PRIOR = View(
    title="A prior",
    settings=("n", "delta", "copies", "seed"),
    theorem="The weighted union bound",
    assumes="A prior is your guess at which rules are good: weights π with sum 1, fixed before n "
    "independent points are drawn.",
    idea="Rule h gets the share π(h) of δ. The first formula is the green curve. The second, at "
    "its best h, is the orange bar: before any sample, it promises that the orange dot will lie "
    "below it. Each holds for all h with chance 1 − δ:",
    formula=(
        r"\textcolor{risk}{R(h)}\leq"
        r"\textcolor{bayes}{\hat R(h)+\sqrt{\frac{c(h)+\ln(1/\delta)}{2n}}}",
        r"\textcolor{4}{R(\hat h)}\leq\textcolor{4}{R(h)+\sqrt{\tfrac{c(h)}{2n}}"
        r"+\sqrt{\tfrac{2\ln(2/\delta)}{n}}}",
    ),
    symbols=(
        Symbol("h", "one of 41 rules “+1 where x > θ”"),
        Symbol("R, R̂", "its true risk and training error", "risk"),
        Symbol("c(h)", "ln(1/π(h)), its cost"),
        Symbol("ĥ", "the chosen rule, with the least sum of R̂ and √(c/(2n))", 4),
    ),
    source="Blanchard, Propositions 3.14 and 3.16",
    hint="Pull the green bound down at one knob. That rule takes more of δ, so the others rise.",
    draws=DrawButtons("Draw a new sample"),
    broken_by={"copies": "Each point now comes ten times, so the n points are not independent."},
    results={
        "true_risk": ("curve.true risk", "curve.chosen rule ĥ"),
        "bound": ("curve.your bound",),
        "oracle_bound": (f"curve.{PROMISE}",),
        "uniform_bound": ("curve.equal weights",),
        "misses": ("chart.Did every bound hold?",),
        "failures": ("chart.Did every bound hold?",),
    },
)


def best_reading(rules: int, score: float, delta: float) -> str:
    if rules == 1:
        return "With one classifier nothing is chosen, and the two bounds are the same. Raise N."
    return (
        f"All {rules:,} classifiers are equally good, so the winner's test error of {score:.3f} is "
        f"luck. A bound with δ fails at most {100 * delta:.3g}% of the time for a classifier named "
        "in advance. To promise that for the winner, all must share δ."
    )


def prior_reading(cost: float, flat_cost: float, gain: float, *, copies: bool) -> str:
    """`gain` is how far the chosen rule's bound lies below the best one with equal weights."""
    if copies:
        return (
            "The bounds count n points, but the sample holds only a tenth as many different ones. "
            "Draw many samples, and compare the share of failures with δ."
        )
    verdict = "Your guess does as well as equal weights."
    if abs(gain) >= 0.001:
        verdict = f"Your guess {'lowers' if gain > 0 else 'raises'} the bound by {abs(gain):.3f}."
    return (
        f"The chosen rule costs c = {cost:.2f}, against {flat_cost:.2f} with equal weights. "
        f"{verdict} Weights that you shape to suit this sample are valid only for new samples."
    )
