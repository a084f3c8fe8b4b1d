"""These functions chart a learning curve, either plainly or as the excess risk on log axes."""

from collections.abc import Collection

import numpy as np

from slt_core.bounds import Bound
from slt_core.charts.risks import (
    COLOURS,
    bound_curves,
    caveat,
    error_curves,
    named_bounds,
    risk_scale,
)
from slt_core.common.formatting import format_number
from slt_core.experiments.curves import FOLDS, LearningCurve
from slt_core.figure import Band, Chart, Curve, Dots, Layer, Scale


def _sizes(curve: LearningCurve) -> Scale:
    title = f"{curve.scene.learner.new_points_role} points n"
    return Scale(title, (float(curve.planned[0]), 1.1 * curve.planned[-1]), log=True)


def curve_chart(curve: LearningCurve, bound_names: Collection[str] = ()) -> Chart:
    """Draws the errors and the named bounds. A band holds the middle 80% of the repeats."""
    ranges, x = dict(curve.errors), curve.sizes
    held_out = ranges.pop("holdout", None)
    if held_out and not curve.scene.generator:
        ranges["folds"] = held_out
    layers: list[Layer] = [
        Band(x, ranges[key].low, ranges[key].high, colour=COLOURS[key])
        for key in ("training", "true", "folds")
        if key in ranges
    ]
    means = {key: each.mean for key, each in ranges.items()}
    layers += error_curves(x, means, FOLDS, curve.scene.learner.new_points_role)
    bounds = named_bounds(curve.bounds, bound_names)
    highs = [each.high for each in ranges.values()]
    sizes, y = _sizes(curve), risk_scale("error or risk", [*highs, *bounds.values()])
    note = (
        "Errors are means over fresh samples"
        if curve.scene.generator
        else "Errors are means over random parts of the points"
    ) + ", and a shaded band holds the middle 80% of them."
    if bounds:
        note += " Bounds are medians."
        layers += bound_curves(x, bounds)
        if y.limits and y.limits[1] >= 0.5:
            ends, half = np.array(sizes.limits), np.full(2, 0.5)
            layers.append(Curve(ends, half, "dotted", 1.5, name="coin toss", colour="muted"))
    return Chart(sizes, y, tuple(layers), note=note, caveat=caveat(bounds, curve.objections))


def excess_chart(curve: LearningCurve) -> Chart:
    x, errors = curve.sizes, curve.errors
    layers: list[Layer] = [Dots(x, curve.excess, 8, name="mean excess risk", colour="risk")]
    if rate := curve.rate():
        fitted = rate.factor * rate.sizes**rate.slope
        layers.append(Curve(rate.sizes, fitted, name=f"slope {format_number(rate.slope, 2)}"))
    if best := errors.get("best_in_class"):
        approximation, estimation = (
            best.mean - errors["bayes"].mean,
            errors["true"].mean - best.mean,
        )
        resolved = np.where(approximation > 1e-5, approximation, np.nan)
        layers += [
            Curve(x, resolved, dashed=True, name="approximation", colour="muted"),
            Curve(x, estimation, width=1.5, name="estimation", colour="holdout"),
        ]
    return Chart(_sizes(curve), Scale("excess risk", log=True), tuple(layers))


def half_way_sentence(curve: LearningCurve, name: str) -> str:
    """Says from which n the named bound is below ½."""
    bound = next(each for each in curve.bounds if each.name == name)
    if (n := curve.below_half_from(bound)) is None:
        return "The bound does not beat a coin toss (½)."
    if n == curve.sizes[0]:
        return "The bound beats a coin toss (½) throughout."
    return f"The bound beats a coin toss (½) from n ≈ {format_number(float(f'{n:.2g}'))}."


def half_way_rows(curve: LearningCurve) -> list[tuple[str, str, str]]:
    """Lists each bound's name, its label and the n from which it is below ½, earliest first."""
    found = {bound: curve.below_half_from(bound) for bound in curve.bounds}

    def text(bound: Bound) -> str:
        if (n := found[bound]) is None:
            return f"not by n = {format_number(curve.sizes[np.isfinite(curve.bounds[bound])][-1])}"
        relation, rounded = "≤" if n == curve.sizes[0] else "≈", float(f"{n:.2g}")
        return f"n {relation} {format_number(rounded)}"

    order = sorted(found, key=lambda bound: found[bound] or np.inf)
    return [(bound.name, bound.label, text(bound)) for bound in order]
