"""This module holds the statements and the readings of the lab `dimension`."""

from dataclasses import replace

from slt_core.common.formatting import counted, format_number
from slt_core.labs.base import Symbol, View

_D = Symbol("d", "the number of coordinates")
_HUNDRED = Symbol("100", "how many values of ρ you may try")

VIEWS = {
    "distances": View(
        title="Distances",
        settings=("d", "copied", "seed"),
        theorem="Distances concentrate",
        assumes="Two points x and z have d coordinates each, all drawn independently and "
        "uniformly from [0, 1].",
        idea="Then their squared distance is a sum of d independent terms, so it settles near "
        "its mean d/6. All points become about equally far from x.",
        formula=(
            r"\textcolor{risk}{D}^2=\tfrac{6}{d}\sum_j(z_j-x_j)^2",
            r"P(|\textcolor{risk}{D}^2-1|\geq\textcolor{bayes}{t})\leq\frac{1.4}{d\,t^2}",
        ),
        symbols=(
            _D,
            Symbol("x_j, z_j", "coordinate j of each point"),
            Symbol("D", "their distance, divided by the typical distance √(d/6)", "risk"),
            Symbol("t", "any tolerance; the green band has the t that makes the bound ¼", "bayes"),
        ),
        source="Chebyshev's inequality",
        hint="Drag the knob from d = 2 to d = 1,000, and watch the two circles on the right.",
        broken_by={"copied": "The coordinates are no longer independent: all copy the first two."},
        results={
            "ratio": ("curve.one line for each point", "chart.The points as x sees them"),
            "nearest": (),
            "farthest": (),
            "inside": ("curve.chance ≥ ¾",),
        },
    ),
    "idle": View(
        title="Idle coordinates",
        settings=("d", "k", "n", "seed"),
        theorem="The curse of dimension",
        assumes="Two coordinates tell the label. The other d − 2 are idle: they are noise of "
        "variance 1. The purple point x has them at 0.",
        idea="Then the best possible risk is the same for every d. But k-NN adds the noise into "
        "every distance, while a line averages it over n points.",
        formula=(
            r"\|x_i-x\|^2=\textcolor{bayes}{\mathrm{useful}}+\textcolor{muted}{\mathrm{idle}}",
            r"w=\tfrac{1}{n}\sum_i y_i\,x_i",
        ),
        symbols=(
            Symbol("x_i, y_i", "point i and its label, ±1"),
            Symbol("k-NN", "the vote of the k points nearest to the purple point x", "risk"),
            Symbol("w", "the line's weights: it says the sign of ⟨w, x⟩"),
            Symbol("Bayes", "the least risk of any rule", "bayes"),
        ),
        source="Compare Blanchard, Theorem 4.4",
        hint="Drag the point x. Then drag d down to 2 and back, and watch its neighbours.",
        results={
            "knn_risk": ("curve.k-NN",),
            "line_risk": ("curve.line",),
            "bayes_risk": ("curve.Bayes",),
        },
    ),
    "shatter": View(
        title="VC dimension",
        settings=("axes", "centre"),
        theorem="Linear rules shatter d + 1 points",
        assumes="Take d + 1 points: the origin, and one point on each of the d axes.",
        idea="Then some linear rule gives them any labels that you ask for. For any d + 2 points, "
        "some labels are out of reach.",
        formula=(
            r"\textcolor{risk}{\mathrm{score}}=\langle w,x\rangle+b",
            r"b=y_0,\quad w_i=y_i-y_0",
            r"\textcolor{bayes}{V}=d+1",
        ),
        symbols=(
            Symbol("score", "the rule says its sign", "risk"),
            Symbol("w, b", "a weight for each coordinate of x, and an offset", "risk"),
            Symbol("y_0, y_i", "the labels of the origin and of point i"),
            Symbol("V", "the VC dimension: the most points that can get every labelling", "bayes"),
        ),
        source="Blanchard, Proposition 6.20 and Corollary 6.21",
        hint="Click a label to flip it, and see which weights answer. Can you defeat the rule?",
        broken_by={"centre": "There are now d + 2 points. Find labels that no linear rule gives."},
        results={"vc_dimension": ("chart.What linear rules can label",)},
    ),
    "margin": View(
        title="Margin",
        settings=("d", "rho", "growing", "seed"),
        theorem="A bound without d",
        assumes="The n = 2,000 points are independent, and lie within a radius r of the origin.",
        idea="Then each bound holds with probability 1 − δ = 95%, for all weights w of length 1. "
        "The margin bound, which comes first, has no d in it.",
        formula=(
            r"R\leq\textcolor{error}{\hat R_\rho}+\textcolor{risk}{\tfrac{2r}{\rho\sqrt{n}}}"
            r"+\sqrt{\tfrac{\ln(100/\delta)}{2n}}",
            r"R\leq\hat R+\textcolor{4}{\sqrt{\tfrac{2V\ln(en/V)}{n}}}"
            r"+\sqrt{\tfrac{\ln(1/\delta)}{2n}}",
        ),
        symbols=(
            Symbol("R, R̂", "the true risk and the training error of the rule sign⟨w, x⟩"),
            Symbol("margin", "a point's label times ⟨w, x⟩"),
            Symbol("ρ", "the margin that you ask for", "risk"),
            Symbol("R̂_ρ", "the share of margins under ρ", "error"),
            _HUNDRED,
            Symbol("V", "the VC dimension, at most d + 1", 4),
        ),
        why=(
            "A rule overfits by fitting chance. But on random labels, no fit can expect a mean "
            "margin above r/√n, in any dimension.",
            "The next tab, Ramp, turns that into the bound, at the price of a factor 2/ρ.",
        ),
        source="Mohri, Rostamizadeh and Talwalkar, sections 3.3 and 5.4; Bousquet, lecture 4",
        hint="Drag the knob at the upper right to raise d. Which of the two bounds moves?",
        broken_by={"growing": "The radius r is no longer held at 1: it grows like √d."},
        results={
            "margin_bound": ("curve.margin bound", "chart.Best fit to random labels"),
            "vc_bound": ("curve.VC bound",),
        },
    ),
    "ramp": View(
        title="Ramp",
        settings=("rho", "jumps", "seed"),
        theorem="Why margin bounds use a ramp loss",
        assumes="Take n = 2,000 independent points of length 1 at most. The ramp loss is 1 up to "
        "the margin 0, and falls in a straight line to 0 at ρ.",
        idea="With probability 1 − δ = 95%, no w of length 1 has a true risk far above its mean "
        "ramp loss, unless ρ is small.",
        formula=(
            r"R\leq\textcolor{risk}{\hat R_\varphi}+\text{gap}"
            r"\leq\textcolor{error}{\hat R_\rho}+\text{gap}",
            r"\text{gap}\leq\textcolor{0}{\tfrac{2}{\rho\sqrt{n}}"
            r"+\sqrt{\tfrac{\ln(100/\delta)}{2n}}}",
            r"\textcolor{4}{|\varphi(a)-\varphi(b)|}\leq\textcolor{bayes}{|a-b|/\rho}",
        ),
        symbols=(
            Symbol("R", "the true risk of the rule sign⟨w, x⟩"),
            Symbol("margin", "a point's label y times ⟨w, x⟩"),
            Symbol("φ, R̂_φ", "the ramp loss, and its sample mean", "risk"),
            Symbol("R̂_ρ", "the share of margins under ρ", "error"),
            Symbol("gap", "the true mean of φ, less R̂_φ"),
            _HUNDRED,
            Symbol("a, b", "one point's margin before and after a change of the rule"),
        ),
        why=(
            "The ramp lies between the error and the dashed step, which gives the first line.",
            "A rule overfits by nudging margins to lower its loss. On the ramp, a nudge from "
            "a to b gains at most |a − b|/ρ. That is the 1/ρ in the bound on the gap.",
        ),
        source="Blanchard, Proposition 6.9 and section 6.5",
        hint="Drag the foot of the ramp to the right. Where is the bound on R lowest?",
        broken_by={
            "jumps": "The loss now jumps at 0, and a rule in d = 1,000 dimensions exploits that."
        },
        results={
            "ramp_loss": (),
            **dict.fromkeys(("ramp_bound", "false_bound"), ("curve.bound on R",)),
            "limit": (),
        },
    ),
    "descent": View(
        title="Double descent",
        settings=("features", "noise", "ridge", "seed"),
        theorem="Past the point of interpolation",
        assumes="A weighted sum of p random waves is fitted to n = 12 points by least squares. "
        "Among equally good weights, the shortest are taken.",
        idea="From p = n on, the fit passes through every point, and a further wave can only "
        "shorten the weights.",
        formula=(
            r"\textcolor{risk}{f}(x)=\sum_{j\leq p}w_j\cos(a_jx+b_j)",
            r"p\geq n\;\Rightarrow\;\textcolor{4}{\|w^{(p+1)}\|\leq\|w^{(p)}\|}",
        ),
        symbols=(
            Symbol("a_j, b_j", "the random frequency and phase of wave j, a “feature”"),
            Symbol("w^{(p)}", "the weights with p waves, of length ‖w‖", 4),
            Symbol("error", "the mean squared distance from the fit f to the target", "risk"),
        ),
        source="Belkin, Hsu, Ma and Mandal (2019)",
        hint="Drag a point up and down. Then set p to 5 and to 500 with a knob, and drag it again.",
        broken_by={"ridge": "Long weights are now penalised, so the fit need not meet the points."},
        results={
            "median_error": ("chart.Error over many samples", "chart.Length of the weights"),
            "peak": (),
        },
    ),
}

SHATTER_WITH_CENTRE = replace(
    VIEWS["shatter"],
    formula=(VIEWS["shatter"].formula[0], r"b=t_0,\quad w_i=t_i-t_0", VIEWS["shatter"].formula[2]),
    symbols=(
        *VIEWS["shatter"].symbols[:2],
        Symbol(
            "t_0, t_i",
            "the scores chosen for the origin and point i: the label, times d + 1 if the centre "
            "needs that point's help",
        ),
        VIEWS["shatter"].symbols[3],
    ),
)
"""With the centre among the points, a corner's score may have to be larger than its label."""


def distances_reading(d: int, ratio: str, *, copied: bool) -> str:
    moral = (
        "Copies bring nothing new to average over, so the distances never draw together. What "
        "counts is the number of independent coordinates."
        if copied
        else "As d grows, large and small differences average out, and the nearest point is "
        "hardly nearer than any other. All the lines share x, so they can stray together."
    )
    return f"At d = {d:,}, the farthest point is {ratio} times as far as the nearest. {moral}"


def idle_reading(d: int, k: int, kept: int) -> str:
    if d == 2:
        return (
            "No coordinate is idle, so the neighbours of x are the points that you see beside it. "
            "Raise d to add coordinates that say nothing about the label."
        )
    return (
        f"With {counted(d - 2, 'idle coordinate')}, x keeps {kept} of the "
        f"{counted(k, 'neighbour')} that it has in the plane. The more the grey parts of the "
        "distances vary, the more the neighbours are chosen by luck. The line suffers too, but "
        "only once d is comparable to n."
    )


def shatter_reading(d: int, *, centre: bool, failed: bool) -> str:
    if failed:
        return (
            "No linear rule can do this. The centre is the mean of the other points, so its score "
            "is the mean of their scores, and must have the sign that they all share."
        )
    if centre:
        return (
            "The centre has no weight of its own: its score is the mean of the others. The rule "
            "gets by as long as some point shares the centre's label, by giving that point a "
            "large score if need be."
        )
    return (
        f"The offset serves the origin, and each other point has a weight to itself, so all "
        f"{2 ** (d + 1)} labellings can be had. A perfect fit to so few points is therefore no "
        "evidence of learning. In 100 dimensions the same goes for 101 points."
    )


def margin_reading(d: int, real: float, random: float) -> str:
    """`real` and `random` are the mean margins that a rule reaches on those kinds of label."""
    return (
        f"At d = {d:,} the rule has a mean margin of {format_number(real, 2)}. On random labels "
        f"the best rule reaches only {format_number(random, 2)}, and more coordinates do not help "
        "it. So a wide margin is no accident, and its bound stays level while the VC bound climbs."
    )


def growing_reading(d: int, radius: float) -> str:
    return (
        f"At d = {d:,} the radius is r = {format_number(radius)}. Longer points let a rule fit "
        "random labels better, so the margin bound now rises with d as well. It ignores the "
        "dimension only while r/ρ stays put."
    )


def ramp_reading(nudge: float, change: float, gap: float) -> str:
    """A margin that moves by `nudge`, from a to b, has this `change` of loss."""
    return (
        f"A rule overfits by nudging margins. The nudge of {format_number(round(nudge, 2))} from "
        f"a to b changes the loss by {format_number(round(change, 2))}. A gentler ramp limits "
        f"such gains, which lowers the bound on the gap, now {gap:.3f}. But it charges more "
        "points, so the best ρ lies between."
    )


def jump_reading(idle: int, error: float, ramp: float, *, fails: bool) -> str:
    verdict = "the bound fails" if fails else "the bound fails once you raise ρ"
    return (
        f"This rule ignores the one useful coordinate of its {idle + 1:,}, so its true risk is ½. "
        f"Yet it nudges {1 - error:.0%} of the margins just past 0, where the error charges "
        f"nothing, and {verdict}. The ramp is not fooled: its mean is {ramp:.2f}."
    )


def descent_reading(p: int, n: int, *, ridge: bool) -> str:
    if ridge:
        return (
            "The penalty forbids the huge weights that it takes to meet every point at p = n. "
            "Compare the grey curves, which have no penalty: their peak comes from insisting on an "
            "exact fit with barely enough features."
        )
    if p < n:
        return (
            f"With {counted(p, 'feature')} for {n} points, the fit cannot meet them all. More "
            "features help at first. But as p nears n the fit chases the noise, and its weights "
            "and its error shoot up."
        )
    if p == n:
        return (
            "With as many features as points, exactly one choice of weights meets every point. It "
            "must be taken however long it is, so a small move of one point can swing the whole "
            "curve. Add more features."
        )
    return (
        f"With {p} features for {n} points, many choices of weights meet every point, and the "
        "shortest is taken. The more there are to choose from, the calmer the curve tends to be, "
        "so the error falls a second time."
    )
