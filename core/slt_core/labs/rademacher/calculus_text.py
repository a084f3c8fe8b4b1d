"""This module holds the words of the view `rademacher/calculus`, for each of its operations."""

from dataclasses import replace

from slt_core.common.formatting import format_number
from slt_core.labs.base import Symbol, View

OPERATIONS = {
    "scale": "Scale by a",
    "shift": "Shift by a",
    "sum": "Add a class G",
    "hull": "Convex hull",
    "contraction": "Apply tanh(a·f)",
}
NEW_NAMES = {"scale": "aF", "shift": "F + g", "sum": "F + G", "hull": "hull", "contraction": "φ(F)"}
ADDED_NAMES = {"shift": "g", "sum": "G"}
TABLE_TITLE = "The best agreements"

_OF_F = r"\textcolor{risk}{\mathrm{Rad}(F)}"
_AVERAGE = rf"{_OF_F}=E\,\max_f\tfrac{{1}}{{2}}(\sigma_1f(x_1)+\sigma_2f(x_2))"
_SHARED = (
    Symbol("F", "a class of functions f; each is a dot, at its values on x_1 and x_2", "risk"),
    Symbol("σ_1, σ_2", "two signs, drawn as an arrow; the best f lies furthest along it"),
    Symbol("E", "the mean over the four pairs of signs; press one in the table to see it"),
)
_PURPOSE = (
    "Rad limits overfitting, but it is hard to compute for a large class. These rules get it from "
    "the class's simple parts."
)
_USES = {
    "scale": "So larger weights fit more noise, which is why an SVM keeps its weights short.",
    "shift": "So a fixed part of a model, which is not learnt, adds no overfitting.",
    "sum": "So a model that adds parts, such as one curve for each feature, can be bounded one "
    "part at a time.",
    "hull": "So a weighted vote of any number of rules, as in boosting, has a score that fits no "
    "more noise than the rules themselves do.",
    "contraction": "If the map has no jump, a bound for scores thus carries over to their losses, "
    "or through a neuron.",
}
"""This says what each rule is needed for."""
_FACTOR = Symbol("a", "the number that the slider sets")
_BASE = View(
    title="The calculus",
    settings=("operation", "factor"),
    theorem="Rules for averages",
    idea="",
    formula=(),
    source="Blanchard, Proposition 6.8",
    hint="Drag a purple dot outwards, and watch the bottom row of the table obey the rule.",
    results=dict.fromkeys(("new_average", "by_the_rule"), (f"chart.{TABLE_TITLE}",)),
)


def _view(assumes: str, idea: str, new: str, rule: str, *symbols: Symbol) -> View:
    formula = _AVERAGE, rf"\textcolor{{4}}{{\mathrm{{Rad}}({new})}}{rule}"
    assumes = f"{_PURPOSE} {assumes}"
    return replace(_BASE, assumes=assumes, idea=idea, formula=formula, symbols=(*_SHARED, *symbols))


VIEWS = {
    "scale": _view(
        "Every function is multiplied by a.",
        "The four maxima grow by the factor |a|, though a negative a swaps opposite ones.",
        "aF",
        rf"=|a|\,{_OF_F}",
        _FACTOR,
    ),
    "shift": _view(
        "One function g is added to every function of F.",
        "What one pair of signs gains, the opposite pair loses, so the average stays.",
        "F+g",
        f"={_OF_F}",
        Symbol("g", "the shift, which the slider scales", "bayes"),
    ),
    "sum": _view(
        "F + G holds every sum of a function of F and one of G.",
        "For any signs, the best sum is the sum of the two best, so the averages add.",
        "F+G",
        rf"={_OF_F}+\textcolor{{bayes}}{{\mathrm{{Rad}}(G)}}",
        Symbol("G", "a second class, which the slider scales", "bayes"),
    ),
    "hull": replace(
        _view(
            "The convex hull of F holds every weighted mean of its functions.",
            "No such mean agrees with the signs better than the best corner does.",
            r"\mathrm{hull}",
            f"={_OF_F}",
        ),
        settings=("operation",),
    ),
    "contraction": replace(
        _view(
            "A map φ, which stretches no distance by more than |a|, is applied to every value.",
            "The average then grows by that factor at most.",
            r"\varphi(F)",
            rf"\leq|a|\,{_OF_F}",
            Symbol("φ", "the map from u to tanh(a·u)", 4),
            _FACTOR,
        ),
        settings=("operation", "factor", "jump"),
        source="Blanchard, Proposition 6.9 and Lemma 6.10",
        broken_by={"jump": "φ is now the sign of a·u, whose jump stretches without any limit."},
    ),
}


def reading(operation: str, before: float, found: float, predicted: float) -> str:
    verdict = "just as the rule says"
    if operation == "contraction":
        side = "more than" if found > predicted + 1e-9 else "within"
        verdict = f"which is {side} the {format_number(predicted)} that the rule allows"
    return (
        f"F fits noise with Rad = {format_number(round(before, 12))}, and the orange class with "
        f"{format_number(round(found, 12))}, {verdict}. {_USES[operation]}"
    )
