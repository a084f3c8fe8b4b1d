"""Banners give notices and the state of the work. They lie over the plane, so nothing shifts."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, QRectF

from slt_gui.plots.panels import Paragraph
from slt_gui.state.messages import Messages
from slt_gui.state.runner import Runner
from slt_gui.state.warmup import Warmup
from slt_gui.style.theme import Theme

if TYPE_CHECKING:
    from slt_gui.plots.view import ItemPool

_TEXT_SIZE, _INSET = 12.5, 6


def notices(runner: Runner, messages: Messages) -> list[str]:
    frame = runner.frame
    texts = [messages.text]
    if frame and not runner.stale:  # the data panel, not a banner, counts skipped rows
        result = frame.result
        texts += [result.refusal or "", *(result.fit.notices if result.fit else ())]
    return [text for text in texts if text]


def status(runner: Runner, warmup: Warmup) -> str:
    if not warmup.ready:
        return "Preparing the fast code…"
    if runner.stale:
        done = runner.progress
        return "Fitting…" if done is None else f"Fitting… {done:.0%}"
    return "provisional" if runner.frame and runner.frame.provisional else ""


def draw_banners(
    pool: ItemPool, plane: QRectF, runner: Runner, messages: Messages, warmup: Warmup, theme: Theme
) -> None:
    room = plane.adjusted(_INSET, _INSET, -_INSET, -_INSET)
    top = room.top()
    for text in notices(runner, messages):
        banner = Paragraph(text, room.width(), theme, _TEXT_SIZE, fill=theme.notice)
        pool.panel(banner, QPointF(room.center().x() - banner.size.width() / 2, top))
        top += banner.size.height() + 4
    if text := status(runner, warmup):
        banner = Paragraph(text, room.width(), theme, _TEXT_SIZE, fill=theme.selected)
        pool.panel(banner, room.bottomRight() - QPointF(*banner.size.toTuple()))
