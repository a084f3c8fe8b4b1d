"""This module holds what the charts of errors, risks and bounds share."""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence

import numpy as np

from slt_core.bounds import BOUNDS, Bound
from slt_core.common.arrays import Floats
from slt_core.common.caveats import cause_of, objection
from slt_core.common.formatting import counted
from slt_core.experiments.scoring import Objection
from slt_core.figure import SERIES_STYLES, Colour, Curve, Dash, Dots, Layer, Scale, round_step

COLOURS: dict[str, Colour] = {
    "training": "ink",
    "holdout": "holdout",
    "folds": 5,
    "leave_one_out": 2,
    "true": "risk",
    "bayes": "bayes",
    "best_in_class": "muted",
}
_NAMES = {
    "training": "training",
    "holdout": "hold-out",
    "leave_one_out": "leave-one-out",
    "true": "true risk",
    "bayes": "Bayes",
    "best_in_class": "best in class",
}


def series_name(key: str, folds: int) -> str:
    return f"{folds}-fold" if key == "folds" else _NAMES[key]


def error_curves(
    x: Floats, errors: Mapping[str, Floats], folds: int, points_role: str = "training"
) -> list[Layer]:
    """The error on the sample's own points is named after `points_role`."""
    return [
        Curve(
            x,
            errors[key],
            dashed=key in ("bayes", "best_in_class", "holdout"),
            width=2.8 if key == "true" else 1.7,
            name=points_role if key == "training" else series_name(key, folds),
            colour=colour,
        )
        for key, colour in COLOURS.items()
        if key in errors
    ]


def bound_style(bound: Bound) -> tuple[Colour, Dash]:
    """Returns the colour and the dash that the bound has in every chart."""
    names = list(BOUNDS)
    return SERIES_STYLES[names.index(bound.name) if bound.name in names else -1]


def bounds_to_draw(
    bounds: Mapping[Bound, Floats], ticked: Collection[str] | None, leading: str
) -> set[str]:
    """Returns the names of those `bounds` that a chart draws.

    They are the ones that the user has `ticked`. If there has been no such choice, or none of it
    applies here, the `leading` bound is drawn alone, or else the one that comes lowest,
    provided that it comes below 1.
    """
    offered = {bound.name for bound in bounds}
    if ticked is not None and (not ticked or offered.intersection(ticked)):
        return offered.intersection(ticked)
    if leading in offered:
        return {leading}
    lowest = {bound.name: np.fmin.reduce(each, initial=np.inf) for bound, each in bounds.items()}
    useful = [name for name, value in lowest.items() if value < 1]
    return {min(useful, key=lowest.__getitem__)} if useful else set()


def named_bounds(bounds: Mapping[Bound, Floats], names: Collection[str]) -> dict[Bound, Floats]:
    return {bound: values for bound, values in bounds.items() if bound.name in names}


def bound_curves(x: Floats, bounds: Mapping[Bound, Floats]) -> list[Layer]:
    curves: list[Layer] = []
    for bound, values in bounds.items():
        colour, dash = bound_style(bound)
        curves.append(Curve(x, values, dash, width=2.2, name=bound.label, colour=colour))
    return curves


def caveat(bounds: Iterable[Bound], objections: Sequence[Objection]) -> str:
    """Says in a sentence why the drawn `bounds` are no guarantee, if any of them is not."""
    drawn = set(bounds)
    found = [(bound, text) for bound, text in objections if bound in drawn]
    if not found:
        return ""
    first, reason = found[0]
    affected = {bound for bound, _ in found}
    if affected != {bound for bound, text in found if text == reason}:
        reason += ", among other reasons"
    if affected == drawn:
        return reason
    others = f" and {counted(len(affected) - 1, 'other')}" if len(affected) > 1 else ""
    return objection(cause_of(reason), f"{first.label}{others}")


def risk_scale(title: str, shown: Iterable[Floats]) -> Scale:
    """Returns an axis from 0 to a round number, at most 1, that takes in all the values `shown`."""
    values = np.concatenate([[0.02], *shown])
    top = min(float(np.nanmax(values)) * 1.04, 1.0)
    step = round_step(top / 8)
    return Scale(title, (0, min(step * math.ceil(top / step), 1.0)))


def spot(x: float, y: float, colour: Colour, name: str = "", size: float = 11) -> Dots:
    return Dots(np.array([x]), np.array([y]), size, name=name, colour=colour)
