"""What the charts of errors, risks and bounds share."""

import math
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from slt_core.bounds import Bound
from slt_core.common.arrays import Floats
from slt_core.common.formatting import counted
from slt_core.experiments.scoring import Objection
from slt_core.figure import Colour, Curve, Dots, Layer, Scale, round_step

COLOURS: dict[str, Colour] = {
    "training": "ink",
    "holdout": "holdout",
    "folds": 5,
    "leave_one_out": 2,
    "true": "risk",
    "bayes": "bayes",
    "best_in_class": "muted",
}
BOUND_COLOUR: Colour = 4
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


def error_curves(x: Floats, errors: Mapping[str, Floats], folds: int) -> list[Layer]:
    return [
        Curve(
            x,
            errors[key],
            dashed=key in ("bayes", "best_in_class", "holdout"),
            width=2.8 if key == "true" else 1.7,
            name=series_name(key, folds),
            colour=colour,
        )
        for key, colour in COLOURS.items()
        if key in errors
    ]


def bound_curves(x: Floats, bounds: Mapping[Bound, Floats], chosen: str) -> list[Layer]:
    """The chosen one stands out."""
    others: list[Layer] = [
        Curve(x, values, width=1.1, name="other bounds", colour="bound")
        for bound, values in bounds.items()
        if bound.name != chosen and not bound.implied_by
    ]
    return others + [
        Curve(x, values, width=2.2, name=bound.label, colour=BOUND_COLOUR)
        for bound, values in bounds.items()
        if bound.name == chosen
    ]


def caveat(bounds: Iterable[Bound], objections: Sequence[Objection], chosen: str) -> str:
    """A title that says why bounds on the chart are no guarantee; the chosen one comes first."""
    drawn = {bound for bound in bounds if bound.name == chosen or not bound.implied_by}
    found = [(bound, text) for bound, text in objections if bound in drawn]
    if not found:
        return ""
    first, reason = min(found, key=lambda objection: objection[0].name != chosen)
    affected = {bound for bound, text in found if text == reason}
    if affected == drawn:
        return reason
    others = f" and {counted(len(affected) - 1, 'other')}" if len(affected) > 1 else ""
    return reason.replace("No guarantee:", f"No guarantee from {first.label}{others}:")


def risk_scale(title: str, shown: Iterable[Floats]) -> Scale:
    """From 0 to a round number, at most 1, that takes in all the values `shown`."""
    values = np.concatenate([[0.02], *shown])
    top = min(float(np.nanmax(values)) * 1.04, 1.0)
    step = round_step(top / 8)
    return Scale(title, (0, min(step * math.ceil(top / step), 1.0)))


def spot(x: float, y: float, colour: Colour, name: str = "", size: float = 11) -> Dots:
    return Dots(np.array([x]), np.array([y]), size, name=name, colour=colour)
