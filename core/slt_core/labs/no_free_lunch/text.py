"""This module holds the statements and readings of the lab `no_free_lunch`."""

from slt_core.common.formatting import counted
from slt_core.labs.base import DrawButtons, Symbol, View

_SOURCE = "Blanchard, Theorem 1.15"
_RISK = "the risk: the share of places that the learner gets wrong"

RANDOM = View(
    title="Random labels",
    settings=("learner", "m", "n", "by_line", "seed"),
    theorem="No free lunch",
    assumes="In a world, each of m places gets its label from a fair coin. The learner sees n "
    "places, drawn at random with repeats, and guesses the rest.",
    idea="The true labels make a rule of risk 0. Yet any learner errs on half of the unseen "
    "places on average, so:",
    formula=(r"E\,\textcolor{error}{R}\geq\textcolor{risk}{\frac12\left(1-\frac1m\right)^n}",),
    symbols=(
        Symbol("R", _RISK, "error"),
        Symbol("k-NN", "a learner that takes a vote of the k nearest points that it saw"),
        Symbol("E", "the mean over worlds and draws"),
        Symbol("(1−1/m)^n", "the chance that a place stays unseen", "risk"),
    ),
    source=_SOURCE,
    hint="Click a hollow place to flip its label: the learner cannot notice. Then draw new worlds.",
    draws=DrawButtons("Draw a new world"),
    broken_by={"by_line": "A line now gives the labels, so those seen say much about the others."},
    results={
        "no_free_lunch": ("curve.lower bound",),
        "unseen_error": ("chart.Errors where unseen",),
        "wrong_unseen": ("chart.Errors where unseen",),
        "mean_unseen": ("chart.Errors where unseen",),
    },
)

TWIN = View(
    title="The twin world",
    settings=("learner", "n", "seed"),
    theorem="The idea of the proof",
    assumes="A world labels m = 100 places, and the learner sees n, drawn at random with "
    "repeats. Its twin has the opposite label at every unseen place.",
    idea="The learner cannot tell them apart, so at each unseen place it errs in one of the two:",
    formula=(
        r"\frac{\textcolor{error}{R}+\textcolor{error}{R_{\mathrm{twin}}}}{2}"
        r"\geq\frac{u}{2m}",
    ),
    symbols=(
        Symbol("R", _RISK, "error"),
        Symbol("R_{twin}", "the same in the twin world", "error"),
        Symbol("u", "the number of unseen places, which are drawn hollow"),
    ),
    source=_SOURCE,
    hint="Click a hollow place in your world. Its error moves from one world to the other.",
    results={"mean_risk": (), "bound": ()},
)


def random_reading(unseen: int, guessed_wrong: int, seen_wrong: int, *, by_line: bool) -> str:
    here = "Every place of this world was drawn."
    if unseen:
        here = f"Here the learner errs on {guessed_wrong} of {counted(unseen, 'unseen place')}."
    if seen_wrong:
        here += f" It also errs on {seen_wrong} that it saw, as its rule need not fit every point."
    if by_line:
        return f"{here} With a pattern to find, a learner can get below the bound."
    return f"{here} Single worlds vary: the bound is on the mean."


def twin_reading(unseen: int) -> str:
    if not unseen:
        return "Every place was drawn, so the twin is the same world and the bound is 0. Lower n."
    return (
        "Both worlds give the same sample, and so the same rule. They differ at the "
        f"{counted(unseen, 'unseen place')}, so each good guess in one is a mistake in the other. "
        "A learner does well in some worlds only by doing badly in others."
    )
