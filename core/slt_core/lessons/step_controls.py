"""The names of the controls that a lesson's step, or a lecturer, puts on the stage."""

from collections.abc import Collection, Iterable

from slt_core.bounds import BOUNDS
from slt_core.common.errors import InputError
from slt_core.learners import LEARNERS

PLAIN = {
    "tools": "Drawing tools",
    "generator": "Gallery of generators",
    "n": "Points n",
    "holdout": "Hold-out",
    "resample": "Resample",
    "learners": "Choice of learner",
    "compare": "Pin to compare",
    "delta": "Failure chance δ",
    "bounds": "The tightest bounds",
    "card": "The chosen bound's formula",
}
TABS = ("Margins", "Steps", "Inside", "ROC", "Compare", "Risk vs n", "Risk vs …", "Trials")
_CHOICES: dict[str, Collection[str]] = {"learners": LEARNERS, "bound": BOUNDS, "tab": TABS}
_SETTINGS = ("data", "learner", "lab")

USUAL = ("tools", "n", "resample", "learners", "learner.*", "bounds", "lab.*")
"""What presenting shows outside a lesson. A * stands for every setting."""


def check_names(names: Iterable[str]) -> None:
    for name in names:
        kind, _, item = name.partition(".")
        known = item in _CHOICES[kind] if kind in _CHOICES else kind in _SETTINGS and item
        if name not in PLAIN and not known:
            raise InputError(f"there is no control called {name[:60]!r}")


def items(names: Iterable[str], kind: str) -> list[str]:
    """What follows `kind` and a dot."""
    return [name.partition(".")[2] for name in names if name.startswith(f"{kind}.")]


def settings(names: Iterable[str], kind: str) -> frozenset[str] | None:
    """None for all of them."""
    keys = frozenset(items(names, kind))
    return None if "*" in keys else keys
