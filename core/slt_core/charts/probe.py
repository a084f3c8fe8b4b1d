"""This module puts a fit into words in the file's units: its answers, reasons and coefficients."""

import math
from dataclasses import dataclass

import numpy as np

from slt_core.charts.class_names import shown_names
from slt_core.common.arrays import Floats, Ints
from slt_core.common.formatting import format_number
from slt_core.data.geometry import Axis, CoordinateSystem
from slt_core.learners import Fit
from slt_core.rules.combined import SignRule
from slt_core.rules.duels import DuelRule
from slt_core.rules.explanation import Explanation, Question
from slt_core.rules.functions import Affine
from slt_core.rules.marks import Mark
from slt_core.scene import Scene

_MOST_REASONS = 6


@dataclass(frozen=True, eq=False)
class Reading:
    """A reading is what the Probe tool says and marks for one place, whose class is `label`."""

    place: Floats
    label: int
    lines: tuple[str, ...]
    marks: tuple[Mark, ...]
    classes: Ints
    first_reason: int
    """The lines from this position on say how the rule came to its answer."""


def _in_units(value: float, axis: Axis, frame: CoordinateSystem) -> str:
    """Writes a coordinate in the file's units, precise to a thousandth of the box."""
    given, side = axis.origin + axis.unit * value, axis.unit * frame.box.half
    digits = 3 + math.floor(math.log10(max(abs(given) / side, 1)))
    return f"{given:.{min(max(digits, len(f'{abs(given):.0f}')), 15)}g}".replace("-", "−")


def locate(x: float, y: float, frame: CoordinateSystem) -> str:
    return f"({_in_units(x, frame.axes[0], frame)}, {_in_units(y, frame.axes[1], frame)})"


def ask(question: Question, frame: CoordinateSystem, longest_name: int = 24) -> str:
    axis = frame.axes[question.axis]
    name = axis.name if len(axis.name) <= longest_name else "xy"[question.axis]
    return f"{name} {'≥' if question.above else '<'} {_in_units(question.cut, axis, frame)}"


def probe(scene: Scene, fit: Fit, place: Floats) -> Reading:
    frame, generator = scene.sample.frame, scene.generator
    scores, explanation = fit.rule.scores(place[None])[0], fit.explain(place)
    winner = int(scores.argmax())
    # With two classes η is the chance of the second, as in the courses.
    about = 1 if len(scores) == 2 else winner
    label, name = int(fit.classes[about]), shown_names(scene)[int(fit.classes[about])]
    lines = [
        f"{shown_names(scene)[int(fit.classes[winner])]} at {locate(place[0], place[1], frame)}"
    ]
    if isinstance(fit.rule, SignRule):
        lines.append(f"score f = {format_number(scores[1] - scores[0])}")
    elif len(scores) > 1:
        runner_up = np.sort(scores)[-2]
        lines.append(f"score {format_number(scores[winner])}, next best {format_number(runner_up)}")
    if explanation.eta is not None:
        lines.append(f"estimated η({name}) = {explanation.eta[about]:.3f}")
    if generator and label < generator.n_classes and generator.box.contains(place[None])[0]:
        lines.append(f"true η({name}) = {generator.eta(place[:1], place[1:])[label, 0]:.3f}")
    told = (*lines, *_reasons(explanation, frame))
    return Reading(
        place, int(fit.classes[winner]), told, explanation.marks, fit.classes, len(lines)
    )


def _reasons(explanation: Explanation, frame: CoordinateSystem) -> list[str]:
    path = [f"  {ask(question, frame)}" for question in explanation.path]
    if len(path) > _MOST_REASONS:
        path[2 : 3 - _MOST_REASONS] = [f"  … {len(path) - _MOST_REASONS + 1} more"]
    terms = [(term.value, locate(term.x, term.y, frame)) for term in explanation.contributions]
    if explanation.remainder is not None:
        terms.append((explanation.remainder, "the others and the offset"))
    parts = [f"  {'+' * (value >= 0)}{format_number(value)} from {where}" for value, where in terms]
    return [explanation.note, *path, *parts] if explanation.note else [*path, *parts]


def coefficients(scene: Scene, fit: Fit) -> list[tuple[str, float, float, float]]:
    """For each affine score: its name, its weights on the two axes, and its offset."""
    names = [shown_names(scene)[label] for label in fit.classes.tolist()]
    scores: dict[str, object] = dict(zip(names, fit.affine, strict=False))
    if len(fit.affine) == 1:
        scores = {f"{names[1]} against {names[0]}": fit.affine[0]}
    elif isinstance(fit.rule, DuelRule):
        scores = {f"{names[b]} against {names[a]}": f for (a, b), f in fit.rule.duels.items()}
    origin, unit = np.array([(axis.origin, axis.unit) for axis in scene.sample.frame.axes]).T
    return [
        (name, f.w[0] / unit[0], f.w[1] / unit[1], f.offset - float(f.w / unit @ origin))
        for name, f in scores.items()
        if isinstance(f, Affine)
    ]
