"""These functions write the heading above each of several planes that are being compared."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF

from slt_core.bounds import Bound
from slt_core.bounds.base import marked_value
from slt_core.bounds.selection import first_choice
from slt_core.common.formatting import risk_text
from slt_core.curtain.hidden import Hidden
from slt_core.edits.scene_captions import scene_captions
from slt_core.pipeline import Result
from slt_core.scene import Scene
from slt_gui.plots.panels import Paragraph
from slt_gui.plots.plane.axes import HEADING_LINE, draw_title, heading_lines
from slt_gui.plots.plane.viewport import Viewport
from slt_gui.plots.text import TEXT_SIZE, text_width
from slt_gui.style.theme import STALE_OPACITY, Theme

if TYPE_CHECKING:
    from slt_gui.plots.view import ItemPool


_RISKS = {
    "true_risk": "true risk",
    "excess_risk": "excess",
    "training_error": "training",
    "holdout_error": "hold-out",
}
"""Where there is no room for them all, the last ones are left out."""


@dataclass(frozen=True)
class Heading:
    """A heading is a plane's title and, if whole scenes are compared, its risks and a bound."""

    title: str
    risks: tuple[str, ...] = ()
    bound: tuple[str, ...] = ()
    """These are ever shorter ways to name the bound with its value."""
    lines: int = 1
    """Each line keeps its room while the curtain hides it."""


def headings(
    scenes: Sequence[Scene], results: Sequence[Result | None], hidden: Hidden, chosen: str = ""
) -> list[Heading]:
    """Gives the live scene and its rivals a heading each, without the numbers that are hidden.

    All planes quote the same bound, which is the `chosen` one if the live scene has its value.
    """
    live, titles = scenes[0], scene_captions(scenes)
    if not live.pinned_scenes:
        return [Heading(title) for title in titles]
    prefixes = [
        "",
        *(f"pinned_scene{k + 1}." for k in range(len(live.pinned_scenes))),
        *(f"pinned{k + 1}." for k, each in enumerate(live.pinned) if each != live.learner),
    ]
    bound = None if live.exercise else _bound_to_compare(results[0], chosen)
    lines = heading_lines(live)
    return [
        Heading(title, _risks(result, prefix, hidden), _bound(result, bound, prefix, hidden), lines)
        if result
        else Heading(title, lines=lines)
        for title, result, prefix in zip(titles, results, prefixes, strict=False)
    ]


def _bound_to_compare(live: Result | None, chosen: str) -> Bound | None:
    if not live or not (valued := [each for each in live.verdicts if each.certificate]):
        return None
    return next((v for v in valued if v.bound.name == chosen), first_choice(valued)).bound


def _bound(result: Result, bound: Bound | None, prefix: str, hidden: Hidden) -> tuple[str, ...]:
    if not bound or hidden.hides(f"{prefix}bound.{bound.name}"):
        return ()
    verdict = next((each for each in result.verdicts if each.bound.name == bound.name), None)
    names = f"bound “{bound.title}”", f"{bound.group.label} bound", "bound"
    return tuple(f"{name} {marked_value(verdict)}" for name in names) if verdict else ()


def _risks(result: Result, prefix: str, hidden: Hidden) -> tuple[str, ...]:
    """The `prefix` is that with which a lesson names this plane's numbers."""
    if result.refusal:
        return ("no fit",)
    shown = [key for key in _RISKS if not hidden.hides(prefix + key)]
    if "true_risk" not in shown and "excess_risk" in shown:  # it would give the true risk away
        shown.remove("excess_risk")
    names = _RISKS | {"training_error": result.points_role}
    values = {names[key]: getattr(result, key) for key in shown}
    return tuple(f"{name} {risk_text(risk)}" for name, risk in values.items() if risk is not None)


def draw_heading(
    pool: ItemPool, viewport: Viewport, heading: Heading, theme: Theme, *, stale: bool = False
) -> None:
    step = theme.px(HEADING_LINE)
    above = replace(viewport, top=viewport.top - step * (heading.lines - 1))
    draw_title(pool, above, heading.title, theme)
    texts = list(heading.risks)
    while len(texts) > 1 and text_width(" · ".join(texts), theme) > viewport.side:
        texts.pop()
    bound = next((each for each in heading.bound if text_width(each, theme) <= viewport.side), "")
    for position, text in enumerate((" · ".join(texts), bound), 1):
        if text:
            line = Paragraph(text, 2 * viewport.side, theme, TEXT_SIZE)
            corner = above.rect.topLeft() + QPointF(0, step * position - line.size.height() - 1)
            pool.panel(line, corner, STALE_OPACITY if stale else 1.0)
