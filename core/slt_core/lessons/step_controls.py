"""This module names the controls that a lesson's step, or a lecturer, can put on the stage."""

from collections.abc import Collection, Iterable
from enum import StrEnum

from slt_core.bounds import BOUNDS
from slt_core.common.errors import InputError
from slt_core.learners import LEARNER_CHOICES
from slt_core.panes import PANES


class TabId(StrEnum):
    """A lesson file names a tab by its id, after "tab.". Saved files hold these, so they stay."""

    MARGINS = "Margins"
    STEPS = "Steps"
    INSIDE = "Inside"
    ROC = "ROC"
    COMPARE = "Compare"
    SPREAD = "Spread"
    CURVES = "Risk vs n"
    SWEEP = "Risk vs …"
    TRIALS = "Trials"


PLAIN = {
    "tools": "Drawing tools",
    "generator": "Gallery of generators",
    "n": "Points n",
    "holdout": "Hold-out",
    "resample": "Resample",
    "learners": "Choice of learner",
    "compare": "Pin to compare",
    "freeze": "Freeze the fit",
    "delta": "Failure chance δ",
    "bounds": "The tightest bounds",
    "card": "The chosen bound's formula",
}
TABS: dict[str, str] = {
    TabId.MARGINS: "Margins",
    TabId.STEPS: "Steps",
    TabId.INSIDE: "Inside",
    TabId.ROC: "ROC",
    TabId.COMPARE: "Compare",
    TabId.SPREAD: "Variation",
    TabId.CURVES: "Risk vs n",
    TabId.SWEEP: "By setting",
    TabId.TRIALS: "Trials",
}
"""This gives the title that users see for each tab's id. A title may be reworded freely."""
FIRST_TOOLS = ("point", "spray", "erase", "relabel", "probe", "blobs")
"""A step may begin with one of these tools of the canvas, in place of the usual one."""
_CHOICES: dict[str, Collection[str]] = {
    "learners": LEARNER_CHOICES,
    "bound": BOUNDS,
    "tab": TABS,
    "pane": PANES,
}
SETTING_GROUPS = ("data", "learner", "lab", *PANES)
"""A lesson names a setting as GROUP.KEY, in its controls, its recipes and its quantities."""

USUAL = ("tools", "n", "resample", "learners", "learner.*", "bounds", "lab.*")
"""Presenting shows these outside a lesson. A * stands for every setting."""


def check_names(names: Iterable[str]) -> None:
    for name in names:
        kind, _, item = name.partition(".")
        is_choice = item in _CHOICES.get(kind, ())
        is_setting = kind in SETTING_GROUPS and item != ""
        if not (name in PLAIN or is_choice or is_setting):
            raise InputError(f"there is no control called {name[:60]!r}")


def items(names: Iterable[str], kind: str) -> list[str]:
    """Returns what follows `kind` and a dot, in the names that begin so."""
    return [name.partition(".")[2] for name in names if name.startswith(f"{kind}.")]


def pictures(names: Collection[str]) -> list[str]:
    """Returns the panes that are among the names, and then the tabs."""
    return [*items(names, "pane"), *items(names, "tab")]


def settings(names: Iterable[str], kind: str) -> frozenset[str] | None:
    """Returns the keys of the staged settings of this kind, or None for all of them."""
    keys = frozenset(items(names, kind))
    return None if "*" in keys else keys
