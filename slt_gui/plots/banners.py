"""Notices and the state of the work, laid over the plane so that nothing shifts."""

import functools

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen, QPixmap

from slt_gui.state.workspace import Workspace
from slt_gui.style.theme import Theme

_WRAP = Qt.TextFlag.TextWordWrap


def notices(workspace: Workspace) -> list[str]:
    frame = workspace.frame
    texts = [workspace.message]
    if frame and not workspace.runner.stale:  # the data panel, not a banner, counts skipped rows
        result = frame.result
        texts += [result.refusal or "", *(result.fit.notices if result.fit else ())]
    return [text for text in texts if text]


def status(workspace: Workspace) -> str:
    if not workspace.preparation.ready:
        return "Preparing the fast code…"
    if workspace.runner.stale:
        done = workspace.runner.progress
        return "Fitting…" if done is None else f"Fitting… {done:.0%}"
    return "provisional" if workspace.frame and workspace.frame.provisional else ""


def paint_banners(painter: QPainter, plane: QRectF, workspace: Workspace, theme: Theme) -> None:
    ratio, top = painter.device().devicePixelRatioF(), plane.top() + 6
    for text in notices(workspace):
        banner = _banner(text, theme.notice, int(plane.width()) - 12, ratio, theme)
        size = banner.deviceIndependentSize()
        painter.drawPixmap(QPointF(int(plane.center().x() - size.width() / 2), top), banner)
        top += size.height() + 4
    if text := status(workspace):
        banner = _banner(text, theme.selected, int(plane.width()), ratio, theme)
        size = banner.deviceIndependentSize()
        painter.drawPixmap(
            plane.bottomRight() - QPointF(size.width() + 6, size.height() + 6), banner
        )


@functools.lru_cache(maxsize=16)
def _banner(text: str, fill: str, widest: int, ratio: float, theme: Theme) -> QPixmap:
    font, pad = theme.font(12.5), theme.px(7)
    words = QFontMetricsF(font).boundingRect(QRectF(pad, pad / 2, widest - 2 * pad, 0), _WRAP, text)
    words.setWidth(min(words.width() + 1, widest - 2 * pad))
    box = QRectF(words.adjusted(-pad, -pad / 2, pad, pad / 2).toAlignedRect())
    pixmap = QPixmap((box.size() * ratio).toSize())
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(theme.muted), 1))
        painter.setBrush(QColor(fill))
        painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)
        painter.setFont(font)
        painter.setPen(QColor(theme.ink))
        painter.drawText(words, _WRAP, text)
    return pixmap
