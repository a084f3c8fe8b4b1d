"""This module holds the words of the view `rademacher/ghost`, which has one statement per move."""

from dataclasses import replace

from slt_core.common.formatting import counted
from slt_core.labs.base import DrawButtons, Symbol, View
from slt_core.labs.draws import Tally

MOVES = {
    "ghost": "1. Bring in the ghosts",
    "swap": "2. Swap pairs",
    "split": "3. Split the sum",
}
SERIES = {
    "ghost": ("to the true risk", "to the ghosts"),
    "swap": ("as drawn", "after swaps"),
    "split": ("one rule for both", "a rule for each"),
}
"""Each move compares two gaps, which have these names."""
HISTOGRAMS = {
    "ghost": "The two largest gaps",
    "swap": "The gap over many draws",
    "split": "The gap and the split sum",
}

_LINKS = (
    r"E\,\sup_h\,(R-\hat R)",
    r"\;\leq\;",
    r"E\,\text{gap as drawn}",
    r"\;=\;",
    r"E\,\text{gap after swaps}",
    r"\;\leq\;",
    r"E\,\mathrm{Rad}(H)",
)


def _proof(move: int) -> str:
    """Returns the whole proof in one line, with the two sides of one move in colour."""
    start, end = 2 * move, 2 * move + 3
    pieces = ("muted", _LINKS[:start]), ("risk", _LINKS[start:end]), ("muted", _LINKS[end:])
    return "".join(rf"\textcolor{{{role}}}{{{''.join(links)}}}" for role, links in pieces if links)


def _results(move: str) -> dict[str, tuple[str, ...]]:
    return dict.fromkeys(("mean_before", "mean_after"), (f"chart.{HISTOGRAMS[move]}",))


_SIGN, _GHOST = r"\textcolor{bayes}{\sigma_i}", r"\textcolor{holdout}{\ell(h,W'_i)}"
_GAP = r"\textcolor{risk}{\mathrm{gap}}"
_RULE = Symbol("h", "a rule in H, which says +1 to the right of a cut")
_LOSS = Symbol("ℓ", "the loss: 1 for an error, or else 0")
_POINT = Symbol("W_i", "point i, with its label")
_GHOST_POINT = Symbol("W′_i", "its ghost: a second point, which no rule is trained on", "holdout")
_RISKS = Symbol("R, R̂", "the true risk of h, and its error rate on the points")
_MEAN = Symbol("E", "the mean over all draws")
_AVERAGE = Symbol("Rad", "how well H agrees with random signs, as in the first view")
_SHARED = _RULE, _LOSS, _POINT, _GHOST_POINT

SWAP = View(
    title="The ghost sample",
    settings=("move", "n", "peek", "seed"),
    theorem="Symmetrisation",
    assumes="The n points and n ghosts are drawn independently from one distribution, and the "
    "swaps are chosen before seeing them.",
    idea="Then swaps leave the distribution of the gap unchanged.",
    formula=(rf"{_GAP}=\max_h\tfrac{{1}}{{n}}\sum_i{_SIGN}({_GHOST}-\ell(h,W_i))",),
    symbols=(
        *_SHARED,
        Symbol("σ_i", "−1 if pair i is swapped, and +1 if not", "bayes"),
        _RISKS,
        _MEAN,
        _AVERAGE,
    ),
    source="Blanchard, Theorem 6.5; Bousquet, lecture 1",
    hint="Move 2 of 3: click ↔ to swap a few pairs. Then draw 100 times, and compare the means.",
    headline=_proof(1),
    wide=True,
    draws=DrawButtons("Draw new points"),
    broken_by={"peek": "The swaps are now chosen after seeing the points, to widen the gap."},
    results=_results("swap"),
)
VIEWS = {
    "ghost": replace(
        SWAP,
        settings=("move", "n", "seed"),
        assumes="The n points and n ghosts are drawn independently from one distribution.",
        idea="A rule's error rate on the ghosts is on average its true risk. So the largest gap "
        "to the ghosts is on average at least the largest gap to the true risk.",
        formula=(rf"{_GAP}=\max_h\tfrac{{1}}{{n}}\sum_i({_GHOST}-\ell(h,W_i))",),
        symbols=(*_SHARED, _RISKS, _MEAN, _AVERAGE),
        hint="Move 1 of 3: ghosts stand in for the true risk. Draw 100 times to compare them.",
        headline=_proof(0),
        broken_by={},
        results=_results("ghost"),
    ),
    "swap": SWAP,
    "split": replace(
        SWAP,
        settings=("move", "n", "seed"),
        assumes="A fair coin gives each pair its sign, independently of the points.",
        idea="Then the mean gap is at most the mean Rad of the view “Random signs”.",
        formula=(
            rf"{_GAP}\leq\max_h\tfrac{{1}}{{n}}\sum_i{_SIGN}{_GHOST}",
            rf"+\max_h\tfrac{{1}}{{n}}\sum_i(-{_SIGN})\ell(h,W_i)",
            rf"\mathrm{{Rad}}(H)=E_\sigma\max_h\tfrac{{1}}{{n}}\sum_i{_SIGN}h(x_i)",
        ),
        symbols=(
            _RULE,
            _LOSS,
            Symbol("W_i, W′_i", "point x_i with its label y_i, and its ghost"),
            Symbol("σ_i", "the sign of pair i", "bayes"),
            _RISKS,
            Symbol("E, E_σ", "the mean over draws, or over signs"),
        ),
        why=(
            "Each side could keep the shared rule, so its own choice is no worse.",
            "The loss is ½ − ½ y_i h(x_i). With random signs, the first ½ averages to 0, and y_i "
            "only turns a fair coin over.",
            "So each side has the mean ½ E Rad, and the two add up to E Rad.",
        ),
        hint="Move 3 of 3: each side now picks its own cut. Draw new points, and watch.",
        headline=_proof(2),
        broken_by={},
        results=_results("split"),
    ),
}


def reading(move: str, before: Tally, after: Tally, *, swapped: int, peek: bool) -> str:
    """Says what the draws so far show. `swapped` is the number of pairs that the user swapped."""
    count = len(before.values)
    if move == "swap" and not (swapped or peek):
        return (
            "A point and its ghost are drawn alike, so it should not matter which is which. No "
            "pair is swapped yet, so the two gaps are the same. Swap a few."
        )
    if count < 30:
        gaps = {
            "ghost": "Training errors flatter a rule: here by up to {:.2f} against its true risk, "
            "which a learner cannot see, and by up to {:.2f} against a second sample, the ghosts.",
            "swap": "The largest gap is {:.2f} as drawn, and {:.2f} after the swaps.",
            "split": "Each error adds +1 or −1 to its side's column, as the coin says. A cut "
            "shared by both sides reaches {:.2f}. With a cut each, they fit the coins alone and "
            "reach {:.2f}, which is never less.",
        }
        found = gaps[move].format(before.latest, after.latest)
        return f"{found} The theorem is about the means, so draw many times."
    morals = {
        "ghost": "The ghosts' gap is the larger on average, so it is enough to bound that. Press "
        "“Next move”, on the left.",
        "swap": "Swaps fixed beforehand cannot change the mean, so coins may choose them. Press "
        "“Next move”, on the left.",
        "split": "The second mean estimates E Rad, and it is the larger. So a class that cannot "
        "fit random signs cannot overfit much either, which ends the proof.",
    }
    moral = morals[move]
    if peek:
        moral = "Swaps chosen after looking move the errors to the ghost side, so the mean rises."
    return f"The means are of {counted(count, 'draw')}, ± 2 standard errors. {moral}"
