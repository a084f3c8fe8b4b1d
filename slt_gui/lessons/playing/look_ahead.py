"""This module does, while a student reads, the work that would delay a step's first paint."""

from slt_core.labs import lab_of
from slt_core.lessons.model import LessonStep
from slt_gui.style.theme import current_theme
from slt_gui.style.typesetting import typeset
from slt_gui.widgets.rich_text import prepare

_LAB_FORMULA_SIZE = 16


def prepare_step(step: LessonStep) -> None:
    """A lab sets its theorem's formulas as it opens, even if they are not on show."""
    prepare(step.texts)
    if lab := lab_of(step.scene):
        for line in filter(None, (lab.current.headline, *lab.current.formula)):
            typeset(line, current_theme().px(_LAB_FORMULA_SIZE), "ink")
    if "why" in step.display.panes or "pane.why" in step.controls:
        from slt_gui.playground.panes.why import pane  # noqa: F401
