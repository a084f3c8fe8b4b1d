"""This module holds the statements and readings of the lab `bayes`."""

from slt_core.common.formatting import format_number
from slt_core.labs.base import Symbol, View
from slt_core.theory.bayes.plug_in import PlugInLoss

_ETA = "the chance that a point at x has the label +1"
_BAYES_RISK = "the least risk of any rule, which the Bayes rule has"

COSTS = View(
    title="Costs",
    settings=("data", "cost_fp", "cost_fn", "seed"),
    theorem="The Bayes rule",
    assumes="The distribution is known, and each kind of wrong answer has a fixed cost.",
    idea="Then no rule costs less on average than the one that gives the cheaper answer at each "
    "place. It says +1 when:",
    formula=(
        r"\textcolor{1}{c_{FP}\,(1-\eta(x))}<\textcolor{0}{c_{FN}\,\eta(x)}",
        r"\text{that is, }\eta(x)>t=\frac{c_{FP}}{c_{FP}+c_{FN}}",
    ),
    symbols=(
        Symbol("η(x)", _ETA, "risk"),
        Symbol("c_{FP}", "the cost of a false +1", 1),
        Symbol("c_{FN}", "the cost of a false −1", 0),
        Symbol("t", "the threshold on η"),
        Symbol("R*", "the least chance of an error, reached with equal costs", "bayes"),
    ),
    source="Blanchard, Propositions 1.6 and 1.8",
    hint="Drag the place x across the solid line. Then drag the two costs up and down.",
    results={
        "cost": ("chart.No other threshold is cheaper",),
        "plain_cost": ("chart.No other threshold is cheaper",),
        "bayes_risk": ("curve.equal costs",),
    },
)

PLUG_IN = View(
    title="Plug-in",
    settings=("data", "bump"),
    theorem="The plug-in inequality",
    assumes="The rule h says +1 where an estimate of η exceeds ½.",
    idea="It differs from the Bayes rule only where ½ lies between η and the estimate. There η "
    "is nearer to ½ than to the estimate, so:",
    formula=(
        r"R(h)-R^{*}=2\,E\,\textcolor{error}{|\eta-\tfrac12|\,1_{h\neq h^{*}}}",
        r"\leq 2\,E\,\textcolor{risk}{|\hat{\eta}-\eta|}\leq 2\sqrt{E\,(\hat{\eta}-\eta)^2}",
    ),
    symbols=(
        Symbol("η", _ETA, "bayes"),
        Symbol("η̂", "your estimate of η", "risk"),
        Symbol("h*", "the Bayes rule: +1 where η > ½", "bayes"),
        Symbol("R, R*", "the chances that h and h* err"),
        Symbol("1_{h≠h*}", "1 where they differ, or else 0", "error"),
        Symbol("E", "the mean over all points x"),
    ),
    source="Blanchard, Proposition 1.14",
    hint="Drag the top of the bump down through ½. The lower knob slides the bump sideways.",
    results={
        "excess_risk": ("curve.what h loses", "curve.h loses"),
        "l1_bound": (),
        "l2_bound": (),
        "bayes_risk": (),
    },
)

TRADEOFF = View(
    title="Approximation and estimation",
    settings=("data", "n", "cells", "seed"),
    theorem="Two kinds of error",
    assumes="H holds all rules with one answer in each cell: blue for −1, or yellow for +1. The "
    "rule ĥ takes each cell's majority among n points, or −1 if there is none.",
    idea="Splitting the cells keeps every old rule, so A cannot rise. But fewer points then "
    "decide each cell.",
    formula=(
        r"R(\hat h)-R^{*}=\textcolor{risk}{A}+\textcolor{error}{S}",
        r"\textcolor{error}{S}\leq 2\,\max_{h\in H}|R(h)-\hat R(h)|",
    ),
    symbols=(
        Symbol("R, R̂", "a rule's true risk, and its error rate on the points"),
        Symbol("R*", _BAYES_RISK, "bayes"),
        Symbol("A", "approximation error: the least risk in H, minus R*", "risk"),
        Symbol("S", "estimation error: R(ĥ), minus the least risk in H", "error"),
    ),
    source="Blanchard, section 1.4 and Proposition 3.13",
    hint="Drag the corner of the bottom left cell, or press “Split the cells” twice.",
    results={
        "approximation": ("curve.A, approximation", "chart.Mean error of each grid"),
        "estimation": ("curve.S, estimation", "chart.Mean error of each grid"),
        "estimation_bound": (),
        "best_cells": ("chart.Mean error of each grid",),
    },
)


def costs_reading(eta: float, cost_fp: float, cost_fn: float) -> str:
    """The sums use η as it is printed, so that a reader can check them."""
    says_plus, eta = cost_fp * (1 - eta) < cost_fn * eta, round(eta, 3)
    plus, minus = round(cost_fp * (1 - eta), 3), round(cost_fn * eta, 3)
    verdict = f"the rule says {'+1' if says_plus else '−1'}"
    if plus == minus or (plus < minus) != says_plus:
        verdict = "neither is clearly cheaper"
    return (
        f"At x, the label is +1 with chance η = {eta:.3f}. Saying +1 there costs {cost_fp:g} × "
        f"{1 - eta:.3f} = {plus:.3f} on average, and saying −1 costs {cost_fn:g} × {eta:.3f} = "
        f"{minus:.3f}, so {verdict}. On the solid line the two costs are equal."
    )


def plug_in_reading(loss: PlugInLoss) -> str:
    if not loss.l1_bound:
        return (
            "The estimate is exact, so h is the Bayes rule. Drag the bump up or down to spoil it."
        )
    if not loss.excess_risk:
        return (
            "The estimate is wrong, but never on the wrong side of ½, so h loses nothing. Both "
            "bounds still charge for the error: classifying is easier than estimating."
        )
    return (
        f"Over the whole plane, h differs from the Bayes rule on {loss.disagreement:.1%} of the "
        "points. The red area always lies inside the purple one, which is the proof. An error that "
        "does not cross ½ costs nothing."
    )


def tradeoff_reading(own: float, approximation: float, estimation: float, samples: int) -> str:
    """`own` is the estimation error of the sample on show, and `estimation` is its mean."""
    verdict = "S is the larger: the cells need more points"
    if approximation >= estimation:
        verdict = "A is at least as large as S, and more points cannot lower it"
    return (
        "In purple, a cell is too coarse to follow the Bayes rule. In red, a cell's points mislead "
        f"ĥ, or it has none, which costs {format_number(own)} here. On average over {samples} "
        f"simulated samples, {verdict}."
    )
