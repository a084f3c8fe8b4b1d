"""This lab shows the PAC-Bayes bounds, which hold for a distribution over classifiers.

That distribution is the posterior, and its bound grows with its divergence from a fixed prior.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Annotated, Any, ClassVar

from pydantic import Field

from slt_core.common.arrays import floats
from slt_core.labs.base import (
    Action,
    Changes,
    Context,
    Coordinate,
    Lab,
    Outcome,
    View,
    view_setting,
    within,
)
from slt_core.labs.grids import CELL_CORNER, cells_with_corner_at
from slt_core.labs.inputs import breaking_switch, data_setting, delta_setting, distribution_of
from slt_core.labs.pac_bayes import posterior, samples, text
from slt_core.labs.pac_bayes import window as window_view
from slt_core.labs.pac_bayes.window import FEWEST_BITS, MOST_BITS
from slt_core.spec import choice, number

_VIEWS = {"posterior": text.POSTERIOR, "window": text.WINDOW, "samples": text.SAMPLES}
_Place = Annotated[float, Field(ge=-1e100, le=1e100)]


class PacBayesLab(Lab):
    """This lab sets the PAC-Bayes bounds against the true risk of a rule drawn at random.

    The rules are lines with Gaussian weights, cuts of an interval, or answers in a grid's cells.
    """

    name = "pac_bayes"
    title = "PAC-Bayes"
    question = "What does it cost to be sure of one rule?"
    views = _VIEWS
    as_in_version_1: ClassVar[Mapping[str, Any]] = {"model": "lines"}

    view: str = view_setting(_VIEWS)
    data: str = data_setting("moons")
    n: int = number(200, "Points n", "In the sample.", (8, 2000), log=True)
    mu: float = number(
        6.0,
        "Concentration μ",
        "The prior on (w, b) is N(0, I). The posterior is that, moved by μ towards the line.",
        (0.1, 60),
        log=True,
    )
    bits: int = number(
        32, "Bits b", "A cut is stored in b bits, so there are 2ᵇ rules.", (FEWEST_BITS, MOST_BITS)
    )
    model: str = choice(
        "cells", "Rules", "What the posterior draws.", {"cells": "Cells", "lines": "Lines"}
    )
    cells: int = number(20, "Cells per axis", "Each cell has an answer of its own.", (1, 24))
    delta: float = delta_setting()
    peek: bool = breaking_switch(
        "the prior looks too", "Choose the prior after seeing the sample, equal to the posterior."
    )
    window: tuple[Coordinate, Coordinate] = (-0.4, 0.4)
    """The posterior of the view `window` keeps the cuts between these two."""
    ends: tuple[tuple[_Place, _Place], tuple[_Place, _Place]] | tuple[()] = ()
    """Two places on the posterior's middle line. Without them it is fitted."""

    def moved(self, key: str, index: int, x: float, y: float) -> Changes:
        if key in ("mu", "bits"):
            return self.slid(key, x)
        if key == CELL_CORNER:
            return self.slid("cells", cells_with_corner_at(x))
        if key == "share":
            return {"window": window_view.resized(self.window, x)}
        if key == "window":
            left, right = sorted(self.window)
            return {
                key: (left, within(x, left, 1, 5)) if index else (within(x, -1, right, 5), right)
            }
        # A fitted line's other end is not in the settings, so the handles' key carries it.
        ends = floats([float(word) for word in key.split()[1:]] or self.ends).reshape(2, 2)
        ends[index] = float(f"{x:.4g}"), float(f"{y:.4g}")
        return {"ends": tuple(map(tuple, ends.tolist()))}

    @property
    def current(self) -> View:
        view = super().current
        if self.view != "samples" or self.model == "cells":
            return view
        settings = tuple(key for key in view.settings if key != "cells")
        return replace(view, settings=settings)

    def actions(self) -> dict[str, Action]:
        if self.view == "posterior":
            fitted = Action("Fit the line", "Aim at logistic regression's line.", {"ends": ()})
            return super().actions() | {"fit": fitted}
        if self.view == "samples":
            return super().actions()
        one = {"window": (window_view.best_rule(self),) * 2}
        return {
            "prior": Action("The prior alone", "Keep every rule.", {"window": (-1.0, 1.0)}),
            "one": Action("One rule", "Keep only a rule near the least training error.", one),
        } | super().actions()

    def show_posterior(self, context: Context) -> Iterator[Outcome]:
        yield posterior.outcome(self, distribution_of(self.data, context))

    def show_window(self, context: Context) -> Iterator[Outcome]:
        yield window_view.outcome(self)

    def show_samples(self, context: Context) -> Iterator[Outcome]:
        return samples.outcomes(self, distribution_of(self.data, context), context)
