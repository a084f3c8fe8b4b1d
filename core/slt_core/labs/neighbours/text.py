"""This module holds the statements and the readings of the lab `neighbours`."""

from slt_core.common.formatting import counted
from slt_core.labs.base import Symbol, View

_ETA = Symbol("η(x)", "the chance of the label +1 at x")
_BAYES = Symbol("R*", "the Bayes risk: the least risk of any rule", "bayes")

VIEWS = {
    "fixed": View(
        title="A fixed k",
        settings=("data", "k", "n", "seed"),
        theorem="The limit for a fixed k",
        assumes="The points are independent, η is continuous, and k is fixed as n grows.",
        idea="Then the k neighbours close in on x, and their labels become k tosses of one coin, "
        "whose vote can still go wrong.",
        formula=(
            r"E\,R\to\textcolor{risk}{E\,\alpha_k(\eta(X))}",
            r"\textcolor{risk}{\alpha_k(\eta)}=\eta\,Q+(1-\eta)(1-Q)",
        ),
        symbols=(
            Symbol("R", "the true risk of the k-NN rule"),
            Symbol("E", "the mean, over samples or places"),
            _ETA,
            Symbol("Q", "the chance that at most half of the k tosses give +1"),
            Symbol("α_k", "the chance that the vote errs", "risk"),
            Symbol("Bayes", "the least risk of any rule", "bayes"),
        ),
        source="Blanchard, Theorem 4.1",
        hint="Drag the purple place x. Then drag the knob to raise n, and watch its disc shrink.",
        results={"limit": ("curve.limit", "curve.your k"), "bayes_risk": ("curve.Bayes",)},
    ),
    "cover_hart": View(
        title="Cover–Hart",
        settings=("k",),
        theorem="The Cover–Hart inequality",
        assumes="Take any distribution with two labels, and let n grow without end.",
        idea="Then one neighbour errs when two tosses of the same coin differ, and its mean risk "
        "ends up within twice the Bayes risk.",
        formula=(
            r"\alpha_1(\eta)=2\eta(1-\eta)",
            r"\textcolor{bayes}{R^{*}}\leq\textcolor{4}{E\,\alpha_1(\eta)}\leq 2R^{*}(1-R^{*})",
        ),
        symbols=(
            Symbol("η", "the chance of the label +1 at a place"),
            _BAYES,
            Symbol("α_k(η)", "the chance that a vote of k neighbours errs there", "risk"),
            Symbol("E α_1", "its mean over all places for k = 1: the limit of 1-NN's risk", 4),
        ),
        source="Blanchard, section 4.2",
        hint="Drag the knobs to set η on five equally likely parts. Can the orange dot get out?",
        results={
            "bayes_risk": ("curve.k = 1", "curve.your k"),
            "limit": ("curve.your k",),
            "limit_one": ("curve.k = 1",),
            "cover_hart": ("curve.2R*(1 − R*)", "curve.possible for k = 1"),
        },
    ),
    "growing": View(
        title="A growing k",
        settings=("data", "power", "n", "seed"),
        theorem="Universal consistency",
        assumes="The points are independent, and the number of voters k grows with n, but more "
        "slowly.",
        idea="Then the vote averages the noise away while it stays near x, and for every "
        "distribution the risk tends to the Bayes risk.",
        formula=(
            r"\textcolor{risk}{k}\approx n^{\beta},\quad 0<\beta<1",
            r"\textcolor{risk}{k}\to\infty,\ \ \textcolor{risk}{k}/n\to 0"
            r"\ \ \Rightarrow\ \ R\to\textcolor{bayes}{R^{*}}",
        ),
        symbols=(
            Symbol("k", "the odd number of points in the disc round x", "risk"),
            Symbol("R", "the true risk of the k-NN rule"),
            _BAYES,
            _ETA,
        ),
        source="Blanchard, Theorem 4.4",
        hint="Drag the knob to raise n: the disc round x shrinks, yet holds more voters.",
        results={"bayes_risk": ("curve.Bayes", "curve.k coin tosses"), "limit": ("curve.1-NN",)},
    ),
    "cones": View(
        title="Stone's cones",
        settings=("data", "k", "crowd", "surround", "seed"),
        theorem="Stone's lemma",
        assumes="Take n distinct points in the plane. Each chooses its k nearest neighbours to "
        "vote on its label.",
        idea="Then no point votes for more than 6k others. So a few misleading points can spoil "
        "only a few votes.",
        formula=(r"\textcolor{4}{\text{points that choose the tip}}\leq\textcolor{risk}{6k}",),
        symbols=(Symbol("tip", "any one point, with six cones of 60°", "risk"),),
        why=(
            "Within a cone, a far point is closer to a near one than to the tip. So only the k "
            "nearest in each cone can choose the tip.",
            "There are nk votes in all. So a share b of the points casts at most a share 6b.",
            "A voter misleads if its chance of +1 is unlike that of the points nearby. In any "
            "distribution, ever fewer do as n grows. By step 2 their votes fade too, so a growing "
            "k reaches the Bayes risk.",
        ),
        source="Blanchard, Lemmas 4.6 and 4.7",
        hint="Drag the purple tip: can any bar pass k? Click a point to see whom it chooses.",
        results={"stone": ("curve.at most k in each", "curve.limit 6b")},
    ),
}

COVER_HART_READING = (
    "One neighbour reaches the upper edge when the noise is the same everywhere, and the lower "
    "edge when η is only ever 0, ½ or 1. A large vote comes near to the Bayes risk."
)


def fixed_reading(k: int, limit: float, bayes: float) -> str:
    moral = (
        f"That is {limit - bayes:.3f} above the Bayes risk, and no amount of data closes the gap. "
        "A large k narrows it, and a k that grows with n closes it."
        if limit - bayes >= 5e-4
        else "Here a vote of k loses next to nothing to the Bayes rule."
    )
    return f"With k = {k} the mean risk settles on {limit:.3f}. {moral}"


def growing_reading(power: float, first: int, last: int, limit: float) -> str:
    """`first` and `last` are k at the ends of the simulation, and `limit` is that of the last."""
    if not power:
        return "With β = 0, k stays at 1. That breaks the hypothesis, and the risk stalls."
    course = f"stays at {last}" if first == last else f"goes from {first} to {last}"
    return (
        f"In the upper chart k {course}, and a fixed vote of {last} would settle on {limit:.3f}. "
        "The lower chart carries on, as if all k voters stood at x itself. The smaller β is, the "
        "more points it takes to near the Bayes risk."
    )


def cones_reading(k: int, bad: int, n: int, share: float, *, chooses: bool) -> str:
    """The `bad` most chosen of the n points cast this `share` of the votes."""
    verdict = (
        "The green point has fewer than k others in its disc, so it chooses the tip."
        if chooses
        else f"The green point finds {counted(k, 'neighbour')} closer than the tip."
    )
    return (
        f"{verdict} No point has much say: if any {bad} of the {n} points, tip included, had "
        f"bad labels, they would cast at most {share:.0%} of the votes. So rare bad labels "
        "cannot keep a growing k from the Bayes risk."
    )
