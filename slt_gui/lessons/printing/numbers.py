"""This module lists the numbers that a step shows beside its picture, for a handout."""

from collections.abc import Iterator

from slt_core.bounds.base import marked_value, objections_to
from slt_core.common.formatting import capitalised
from slt_core.curtain import parts
from slt_core.curtain.hidden import Hidden
from slt_core.curtain.outcomes import visible_findings
from slt_core.labs import final_outcome
from slt_core.lessons import step_controls
from slt_core.lessons.flow.display import StepDisplay
from slt_core.lessons.model import LessonStep
from slt_core.lessons.quantities import QuantityReader
from slt_gui.state.staged_controls import BOUNDS


def step_numbers(
    step: LessonStep, display: StepDisplay, reader: QuantityReader, hidden: Hidden
) -> list[str]:
    """Give each tile and bound as its name and its value, with a question mark if it is hidden."""
    if step.scene.lab:
        return list(_of_lab(step, display, hidden)) if reader.lab_numbers else []
    found = []
    for name in parts.RISKS if display.tiles is None else display.tiles:
        if name != parts.READING and reader.read([name])[name] is not None:
            shown = reader.shown(name)
            found.append(f"{shown.title}: {'?' if hidden.hides(name) else shown.text}")
    return [*found, *_bounds(step, display, reader, hidden)]


def _of_lab(step: LessonStep, display: StepDisplay, hidden: Hidden) -> Iterator[str]:
    for number in visible_findings(final_outcome(step.scene), hidden).numbers:
        if number.label and (display.tiles is None or f"lab.{number.key}" in display.tiles):
            yield f"{capitalised(number.label)}: {number.shown}"


def _bounds(
    step: LessonStep, display: StepDisplay, reader: QuantityReader, hidden: Hidden
) -> Iterator[str]:
    names = list(step_controls.items(step.controls, "bound"))
    reader.read(f"bound.{name}" for name in names)  # this completes the slow ones
    verdicts = [each for each in reader.result.verdicts if each.bound.name in names]
    wants_best = not names and BOUNDS in (*step.controls, *display.panes)
    if wants_best and not hidden.hides("best_bound") and (best := reader.completed().best):
        verdicts.append(best.verdict)
    shown = [each for each in verdicts if not hidden.hides(f"bound.{each.bound.name}")]
    for verdict in verdicts:
        value = marked_value(verdict) if any(verdict is each for each in shown) else "?"
        yield f"Bound “{verdict.bound.label}”: {value}"
    yield from objections_to(shown)
