"""The trials' ghosts and the rounded line, which lie under the points on screen and in figures."""

import functools
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QPixmap

from slt_core.backdrop import Stroke
from slt_core.bounds import Target
from slt_core.experiments.ghosts import OUTLINED, Ghosts
from slt_core.pipeline import Result
from slt_core.rules.functions import Affine
from slt_gui.plots.legend import Entry
from slt_gui.plots.marks import draw_line, pen_of
from slt_gui.plots.stamps import Stamper, as_image
from slt_gui.plots.viewport import Viewport
from slt_gui.state.spotlight import GhostImage
from slt_gui.state.workspace import Workspace
from slt_gui.style.theme import Theme

_SIDE, _LARGEST_SIDE = 1000, 2400
_DEEPEST_TINT, _LINE_OPACITY = 0.38, 0.6


def _tint(colour: str, opacity: float) -> QColor:
    tinted = QColor(colour)
    tinted.setAlphaF(opacity)
    return tinted


def render_ghosts(ghosts: Ghosts, theme: Theme) -> GhostImage:
    """For a worker thread."""
    image = _disagreement(ghosts, theme)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        _outline(painter, ghosts, Viewport(ghosts.box, 0, 0, _SIDE), theme, _LINE_OPACITY)
    return GhostImage(ghosts, image)


def _disagreement(ghosts: Ghosts, theme: Theme) -> QImage:
    opacity = (2 * ghosts.disagreement()[::-1, :, None]).clip(max=1) * _DEEPEST_TINT
    channels = (opacity * QColor(theme.error).getRgb()).astype(np.uint32)
    pixels = (channels @ [1 << 16, 1 << 8, 1, 1 << 24]).astype(np.uint32)
    smooth = Qt.TransformationMode.SmoothTransformation
    return as_image(pixels, opaque=False).scaled(_SIDE, _SIDE, mode=smooth)


def _outline(
    painter: QPainter, ghosts: Ghosts, viewport: Viewport, theme: Theme, opacity: float
) -> None:
    painter.setPen(QPen(_tint(theme.risk, opacity), 1))  # a wider pen is far slower
    for line in ghosts.lines:
        draw_line(painter, *viewport.to_screen(line))


@functools.lru_cache(maxsize=1)
def _scaled(shown: GhostImage, side: int) -> QPixmap:
    image: QImage = shown.image.scaled(side, side, mode=Qt.TransformationMode.SmoothTransformation)
    return QPixmap.fromImage(image)


@dataclass(frozen=True)
class Spotlit:
    """What the spotlight is on at one moment, so that a worker may have it."""

    ghosts: GhostImage | None = None
    bound: str = ""

    @classmethod
    def of(cls, workspace: Workspace) -> "Spotlit":
        spotlight = workspace.spotlight
        return cls() if workspace.curtain else cls(spotlight.ghosts, spotlight.bound)

    def entries(self, result: Result, theme: Theme) -> Iterator[Entry]:
        if self.ghosts:
            count = self.ghosts.ghosts.count
            outlined = f"{min(count, OUTLINED)} trials' boundaries"
            yield Entry(outlined, Stroke(QColor(theme.risk).rgba(), 1))
            yield Entry(
                f"{count} fits disagree", Stroke(_tint(theme.error, _DEEPEST_TINT).rgba(), 7)
            )
        if self._rounded_line(result):
            yield Entry("rounded line", _rounded_stroke(theme))

    def paint(self, stamper: Stamper, result: Result | None) -> None:
        painter, viewport, theme = stamper.painter, stamper.viewport, stamper.theme
        if shown := self.ghosts:
            target = viewport.rect_of(shown.ghosts.box)
            if stamper.vector:
                painter.drawImage(target, _disagreement(shown.ghosts, theme))
                _outline(painter, shown.ghosts, viewport, theme, _LINE_OPACITY / 2)
            else:
                side = round(target.width() * painter.device().devicePixelRatioF())
                pixmap = _scaled(shown, min(max(side, 1), _LARGEST_SIDE))
                painter.drawPixmap(QRectF(target.toRect()), pixmap, QRectF(pixmap.rect()))
        if result and (line := self._rounded_line(result)):
            painter.setPen(pen_of(_rounded_stroke(theme), theme))
            painter.drawLine(_across(line, viewport))

    def _rounded_line(self, result: Result) -> Affine | None:
        """While the chosen bound is about it."""
        targets = [v.bound.target for v in result.verdicts if v.bound.name == self.bound]
        if Target.ROUNDED_RISK in targets and result.evidence and result.evidence.rounded:
            return result.evidence.rounded.fit.affine[0]
        return None


UNLIT = Spotlit()


def _rounded_stroke(theme: Theme) -> Stroke:
    return Stroke(QColor(theme.error).rgba(), 1.8, dash=5, gap=5)


def _across(f: Affine, viewport: Viewport) -> QLineF:
    """The line f = 0, long enough to cross the view."""
    view, length = viewport.view, float(np.hypot(*f.w))
    centre, normal = np.array([view.x, view.y]), f.w / length
    foot = centre - normal * np.clip(f.at(centre[None])[0] / length, -2 * view.half, 2 * view.half)
    along = 1.5 * view.half * np.array([-normal[1], normal[0]])
    return QLineF(viewport.point(foot - along), viewport.point(foot + along))
