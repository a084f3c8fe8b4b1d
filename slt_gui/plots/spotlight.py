"""The trials' ghosts and the rounded line, laid over the canvas with their key."""

import functools

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QPixmap

from slt_core.backdrop import Stroke
from slt_core.bounds import Target
from slt_core.experiments.ghosts import OUTLINED, Ghosts
from slt_core.rules.functions import Affine
from slt_gui.plots.batches import polygon
from slt_gui.plots.legend import Entry, Legend, legend_pixmap
from slt_gui.plots.marks import paint_fit, paint_points, pen_of
from slt_gui.plots.stamps import Stamper, as_image
from slt_gui.plots.viewport import Viewport
from slt_gui.state.spotlight import GhostImage
from slt_gui.state.workspace import Workspace
from slt_gui.style.theme import Theme

_SIDE, _LARGEST_SIDE = 1000, 2400
_DEEPEST_TINT, _LINE_OPACITY = 0.38, 0.3


def _tint(colour: str, opacity: float) -> QColor:
    tinted = QColor(colour)
    tinted.setAlphaF(opacity)
    return tinted


def render_ghosts(ghosts: Ghosts, theme: Theme) -> GhostImage:
    """For a worker thread."""
    opacity = (2 * ghosts.disagreement()[::-1, :, None]).clip(max=1) * _DEEPEST_TINT
    channels = (opacity * QColor(theme.error).getRgb()).astype(np.uint32)
    pixels = (channels @ [1 << 16, 1 << 8, 1, 1 << 24]).astype(np.uint32)
    image = as_image(pixels, opaque=False).scaled(
        _SIDE, _SIDE, mode=Qt.TransformationMode.SmoothTransformation
    )
    viewport = Viewport(ghosts.box, 0, 0, _SIDE)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(_tint(theme.risk, 2 * _LINE_OPACITY), 1))  # a wider pen is far slower
        for line in ghosts.lines:
            painter.drawPolyline(polygon(*viewport.to_screen(line)))
    return GhostImage(ghosts, image)


@functools.lru_cache(maxsize=1)
def _scaled(shown: GhostImage, side: int) -> QPixmap:
    image: QImage = shown.image.scaled(side, side, mode=Qt.TransformationMode.SmoothTransformation)
    return QPixmap.fromImage(image)


def _rounded_line(workspace: Workspace) -> Affine | None:
    """While the chosen bound is about it."""
    result = workspace.frame.result if workspace.frame and not workspace.runner.stale else None
    chosen = workspace.spotlight.bound
    if (
        not result
        or not result.evidence
        or result.scene.sample.frame != workspace.scene.sample.frame
    ):
        return None
    targets = [v.bound.target for v in result.verdicts if v.bound.name == chosen]
    rounded = result.evidence.rounded if Target.ROUNDED_RISK in targets else None
    return rounded.fit.affine[0] if rounded else None


def paint_spotlight(workspace: Workspace, stamper: Stamper) -> None:
    painter, viewport, theme = stamper.painter, stamper.viewport, stamper.theme
    ratio, entries = painter.device().devicePixelRatioF(), []
    if shown := workspace.spotlight.ghosts:
        target, count = viewport.rect_of(shown.ghosts.box), shown.ghosts.count
        pixmap = _scaled(shown, min(max(round(target.width() * ratio), 1), _LARGEST_SIDE))
        painter.drawPixmap(QRectF(target.toRect()), pixmap, QRectF(pixmap.rect()))
        paint_points(stamper, workspace.scene)  # again, so that no ghost veils them
        if workspace.frame and not workspace.runner.stale:
            paint_fit(stamper, workspace.frame.result)
        entries += [
            Entry(
                f"{min(count, OUTLINED)} trials' boundaries", Stroke(QColor(theme.risk).rgba(), 1)
            ),
            Entry(f"{count} fits disagree", Stroke(_tint(theme.error, _DEEPEST_TINT).rgba(), 7)),
        ]
    if line := _rounded_line(workspace):
        stroke = Stroke(QColor(theme.error).rgba(), 1.8, dash=5, gap=5)
        painter.setPen(pen_of(stroke, theme))
        painter.drawLine(_across(line, viewport))
        entries.append(Entry("rounded line", stroke))
    if entries and "legend" in workspace.scene.overlays:
        key = legend_pixmap(Legend(tuple(entries), theme), ratio)
        width = key.deviceIndependentSize().width()
        beside = viewport.rect.right() + width + 10 <= painter.viewport().width()
        painter.save()
        painter.setClipping(False)
        shift = QPointF(7, 0) if beside else QPointF(-width - 6, 6)
        painter.drawPixmap(viewport.rect.topRight() + shift, key)
        painter.restore()


def _across(f: Affine, viewport: Viewport) -> QLineF:
    """The line f = 0, long enough to cross the view."""
    view, length = viewport.view, float(np.hypot(*f.w))
    centre, normal = np.array([view.x, view.y]), f.w / length
    foot = centre - normal * np.clip(f.at(centre[None])[0] / length, -2 * view.half, 2 * view.half)
    along = 1.5 * view.half * np.array([-normal[1], normal[0]])
    return QLineF(viewport.point(foot - along), viewport.point(foot + along))
