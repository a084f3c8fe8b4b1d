"""Banners give notices and the state of the work. They lie over the plane, so nothing shifts."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, QRectF

from slt_gui.plots.panels import Paragraph
from slt_gui.state.workspace import Workspace
from slt_gui.style.theme import Theme

if TYPE_CHECKING:
    from slt_gui.plots.view import ItemPool

_TEXT_SIZE, _INSET = 12.5, 6


def notices(workspace: Workspace) -> list[str]:
    frame = workspace.frame
    texts = [workspace.message]
    if frame and not workspace.runner.stale:  # the data panel, not a banner, counts skipped rows
        result = frame.result
        texts += [result.refusal or "", *(result.fit.notices if result.fit else ())]
    return [text for text in texts if text]


def status(workspace: Workspace) -> str:
    if not workspace.warmup.ready:
        return "Preparing the fast code…"
    if workspace.runner.stale:
        done = workspace.runner.progress
        return "Fitting…" if done is None else f"Fitting… {done:.0%}"
    return "provisional" if workspace.frame and workspace.frame.provisional else ""


def draw_banners(pool: ItemPool, plane: QRectF, workspace: Workspace, theme: Theme) -> None:
    room = plane.adjusted(_INSET, _INSET, -_INSET, -_INSET)
    top = room.top()
    for text in notices(workspace):
        banner = Paragraph(text, room.width(), theme, _TEXT_SIZE, fill=theme.notice)
        pool.panel(banner, QPointF(room.center().x() - banner.size.width() / 2, top))
        top += banner.size.height() + 4
    if text := status(workspace):
        banner = Paragraph(text, room.width(), theme, _TEXT_SIZE, fill=theme.selected)
        pool.panel(banner, room.bottomRight() - QPointF(*banner.size.toTuple()))
