"""Banners give notices and the state of the work. They stand outside the plane and its points."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, QRectF, QSize

from slt_core.common.formatting import counted
from slt_core.curtain.results import visible_earlier_guarantee
from slt_core.learners.fixed.by_hand import ByHand
from slt_core.learners.fixed.frozen import Frozen
from slt_core.pipeline import Result
from slt_core.scene import Scene
from slt_gui.plots.panels import Paragraph
from slt_gui.plots.plane.legend import has_room_beside
from slt_gui.state.curtain import Curtain
from slt_gui.state.messages import Messages
from slt_gui.state.runner import Runner
from slt_gui.state.store import Store
from slt_gui.state.warmup import Warmup
from slt_gui.style.theme import current_theme

if TYPE_CHECKING:
    from slt_gui.plots.view import ItemPool

_TEXT_SIZE, _INSET, _GAP = 12.5, 6, 2
_TWO_LINES, _BUTTONS_HEIGHT, _NARROWEST = 46, 40, 150
_FIRST_HANDLES = tuple(ByHand.model_fields[key].default for key in ("x1", "y1", "x2", "y2"))


def notices(runner: Runner, messages: Messages) -> list[str]:
    frame = runner.frame
    texts = [messages.text]
    if frame and not runner.stale:  # the data panel, not a banner, counts skipped rows
        result = frame.result
        texts += [result.refusal or "", *(result.fit.notices if result.fit else ())]
    return [text for text in texts if text]


def about_freezing(scene: Scene, *, briefly: bool) -> str:
    if not isinstance(scene.learner, Frozen):
        return ""
    if scene.exercise:  # the step's own controls say what may be done
        return "This fit is frozen."
    if briefly:
        return "Frozen. Press K to unfreeze."
    test = "R for fresh points, or " if scene.generator else ""
    return f"This fit is frozen. Press {test}K to unfreeze it."


def how_to_draw(scene: Scene) -> str:
    """Says how to begin a rule that is drawn by hand."""
    rule = scene.learner
    if not isinstance(rule, ByHand) or not len(scene.sample.training):
        return ""
    if rule.shape == "painting":
        return "" if rule.painting else "Choose a class, and paint the places that should get it."
    untouched = (rule.x1, rule.y1, rule.x2, rule.y2) == _FIRST_HANDLES
    return "Drag the line or its handles, or drag out a new line." if untouched else ""


def about_the_test(result: Result) -> str:
    """Says why a fixed rule on fresh points has two different errors."""
    evidence, hidden = result.evidence, len(result.scene.sample.holdout)
    if not evidence or not evidence.origin.all_held_out or not hidden or result.scene.exercise:
        return ""
    return (
        f"The test error is on the {counted(evidence.n, 'fresh point')} shown. The hold-out pools "
        f"them with {hidden:,} more, which makes m = {evidence.holdout_size:,}."
    )


def status(runner: Runner, warmup: Warmup) -> str:
    if not warmup.ready:
        return "Preparing the fast code…"
    if runner.stale:
        done = runner.progress
        return "Fitting…" if done is None else f"Fitting… {done:.0%}"
    return "provisional" if runner.frame and runner.frame.provisional else ""


class Banners:
    """This lays out the notices in the margin that the legend also uses.

    The margin is there all the time, so the plane stays still as notices come and go. Only notices
    that last, as a fit's warnings do, or that are too long for it push the plane aside, and never
    in the middle of a drag.
    """

    def __init__(
        self,
        store: Store,
        runner: Runner,
        messages: Messages,
        warmup: Warmup,
        curtain: Curtain,
    ) -> None:
        self._curtain = curtain
        self._store, self._runner, self._messages, self._warmup = store, runner, messages, warmup
        self._texts_at_rest: list[str] = []
        self._lasting_at_rest = ""
        self._warned: tuple[object, tuple[str, ...]] = None, ()
        """A kind of learner and of data, and the latest warnings that a fit of that kind gave."""

    def _note_warnings(self) -> None:
        """Their room stays once they go, or the plane would jump as points are placed."""
        if frame := self._runner.frame:
            scene, fit = frame.result.scene, frame.result.fit
            kind = type(scene.learner), type(scene.generator)
            warnings = fit.notices if fit and len(fit.classes) > 1 else ()
            if warnings or kind != self._warned[0]:
                self._warned = kind, warnings

    def _lasting(self, *, over_the_plane: bool = False) -> str:
        """Returns the notice about a fixed rule, which stays too long to hide the legend."""
        frame, hidden = self._runner.frame, self._curtain.hidden
        is_current = frame and not self._runner.stale
        if frame and is_current and (earlier := visible_earlier_guarantee(frame.result, hidden)):
            return earlier
        test = about_the_test(frame.result) if frame and not over_the_plane else ""
        return f"{about_freezing(self._store.scene, briefly=over_the_plane)} {test}".strip()

    def _texts(self, *, over_the_plane: bool = False) -> list[str]:
        passing = how_to_draw(self._store.scene), *notices(self._runner, self._messages)
        return [text for text in (self._lasting(over_the_plane=over_the_plane), *passing) if text]

    def room(self, canvas: QSize, beside: int, below: int, *, alone: bool) -> tuple[int, int]:
        """Returns the legend's margin, beside and below the plane, widened for the notices."""
        px, spare = current_theme().px, canvas.width() - canvas.height()
        if not self._store.dragging:
            self._texts_at_rest, self._lasting_at_rest = self._texts(), self._lasting()
            self._note_warnings()
        if alone and has_room_beside(canvas, current_theme()):
            needed = _height(self._texts_at_rest, px(_NARROWEST)) + px(_BUTTONS_HEIGHT)
            return (max(beside, spare - px(32)) if needed > canvas.height() else beside), 0
        if not alone and "legend" in self._store.scene.overlays:
            below = px(_TWO_LINES)
        lasting = [text for text in (self._lasting_at_rest, *self._warned[1]) if text]
        if below and lasting:
            below += _height(lasting, canvas.width() - 2 * _INSET) + _GAP
        below = max(below, px(_TWO_LINES))
        if alone and not lasting:
            # Height that a narrow plane cannot use lets a notice and the legend both fit.
            below = max(below, min(px(32) - spare, below + px(_TWO_LINES)))
        needed = _height(self._texts_at_rest, canvas.width() - 2 * _INSET)
        return 0, max(below, min(needed, canvas.height() // 2))

    def height(self, canvas: QSize) -> int:
        """Returns the height of the notices when they span the canvas."""
        return _height(self._texts(), canvas.width() - 2 * _INSET) + _GAP

    def places(self, canvas: QSize, planes: QRectF, below: int) -> list[tuple[Paragraph, QRectF]]:
        """Returns each notice with its rectangle, given the margin that `room` left below."""
        px, placed = current_theme().px, []
        if below:
            left, top = float(_INSET), float(canvas.height() - below)
        else:
            left, top = planes.right() + px(12), px(_BUTTONS_HEIGHT)
        width = canvas.width() - left - _INSET
        over_the_plane = bool(below) and top < planes.center().y()
        if over_the_plane and self._store.scene.view is None and not self._runner.slow:
            top = planes.top() + _INSET  # no button is in the way, and few points lie at the edge
        for text in self._texts(over_the_plane=over_the_plane):
            banner = _notice(text, width)
            indent = (width - banner.size.width()) / 2 if below and not over_the_plane else 0
            placed.append((banner, QRectF(QPointF(left + indent, top), banner.size)))
            top += banner.size.height() + _GAP
        return placed

    def draw_status(self, pool: ItemPool, planes: QRectF) -> None:
        """Draws the state of the work just under the plane, at the end of its axis."""
        if text := status(self._runner, self._warmup):
            theme = current_theme()
            banner = Paragraph(text, planes.width(), theme, 11.5, fill=theme.selected)
            pool.panel(banner, planes.bottomRight() + QPointF(-banner.size.width(), 0))


def _notice(text: str, width: float) -> Paragraph:
    return Paragraph(text, width, current_theme(), _TEXT_SIZE, fill=current_theme().notice)


def _height(texts: list[str], width: float) -> int:
    return sum(int(_notice(text, width).size.height()) + _GAP for text in texts) - _GAP
