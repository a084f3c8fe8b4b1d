"""The canvas shows the plane that is drawn on, or one plane for each learner being compared."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent

from slt_core.common.memo import Memo
from slt_core.edits.pinning import rival_scenes
from slt_core.learners.fixed.by_hand import ByHand
from slt_gui.canvas.annotations import draw_blobs, draw_line_handles, draw_pointer, draw_reading
from slt_gui.canvas.banners import Banners
from slt_gui.canvas.compared import plane_contents
from slt_gui.canvas.legend import CanvasLegend
from slt_gui.canvas.line_covers import LineCovers
from slt_gui.canvas.links import draw_lit_points, point_under
from slt_gui.canvas.pointer import Pointer
from slt_gui.canvas.probe import Probe
from slt_gui.plots.area import PlotArea
from slt_gui.plots.plane.axes import (
    filling_viewport,
    has_own_units,
    heading_lines,
    pane_viewports,
    place_plane,
)
from slt_gui.plots.plane.frames import Frame
from slt_gui.plots.plane.headings import draw_heading
from slt_gui.plots.plane.legend import has_room_beside
from slt_gui.plots.plane.markers import MarkerPainter
from slt_gui.plots.plane.marks import draw_marks
from slt_gui.plots.plane.scene import draw_plane
from slt_gui.plots.plane.trial_overlays import NO_HIGHLIGHTS
from slt_gui.plots.plane.viewport import Viewport
from slt_gui.state.tool_state import Tool
from slt_gui.state.workspace import Workspace
from slt_gui.style.theme import current_theme
from slt_gui.widgets.build import STRETCH, button, column, row
from slt_gui.widgets.keyboard import take_idle_keys
from slt_gui.widgets.plot_widget import PlotWidget
from slt_gui.widgets.visibility import while_shown

if TYPE_CHECKING:
    from slt_gui.plots.panels import Paragraph
    from slt_gui.plots.view import PlotView

_CURSORS = {Tool.MOVE: Qt.CursorShape.ArrowCursor, Tool.PAN: Qt.CursorShape.OpenHandCursor}
_FRAME_MS = 14


class Canvas(PlotWidget):
    """It draws the workspace's scene and latest frame, and passes input on to its pointer."""

    painted = Signal(object)
    """With the frame that is now on screen, or None."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._store = workspace, workspace.store
        self._viewports, self._in_a_drag = Memo[list[Viewport]](), Memo[list[Viewport]]()
        self._legend = CanvasLegend(workspace.store, workspace.highlights, self.redraw)
        self._banners = Banners(
            self._store, workspace.runner, workspace.messages, workspace.warmup, workspace.curtain
        )
        self._below = 0
        self.picture_first = False
        """The plane gives up its axes and the legend's margin, as it does on the projector."""
        self._drawn: Frame | None = None
        self._probe_card: QRectF | None = None
        self._soon = QTimer(self, singleShot=True, interval=_FRAME_MS)
        self._soon.setTimerType(Qt.TimerType.PreciseTimer)
        self._soon.timeout.connect(self.redraw)
        self.pointer = Pointer(
            workspace.store, workspace.tool_state, workspace.messages, self.viewports, self
        )
        self.probe = Probe(workspace.runner, workspace.tool_state, workspace.jobs, self)
        self.covers = LineCovers(workspace.runner, workspace.curtain, self)
        self.stop = button("Stop", "Give up this fit.", workspace.runner.stop)
        self.reset = button(
            "Reset view", "Show the whole box (V).", lambda: self._store.set_view(None)
        )
        buttons = row(STRETCH, self.stop, self.reset)
        self.setLayout(column(buttons, STRETCH, margins=(6, 6)))
        self.setAccessibleName("Canvas")
        self.setAccessibleDescription("The arrows move a pointer; Space clicks, and Shift drags.")
        self.setMinimumSize(260, 220)
        take_idle_keys(self)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._pointing = workspace.highlights.pointing
        self._has_lit_points = False
        self._pointing.changed.connect(self._follow_pointing)
        self.pointer.hovered.connect(self.probe.hover)
        self.pointer.hovered.connect(self._point_at)
        for signal in (self.pointer.changed, self.probe.changed):
            signal.connect(self.redraw)
        workspace.runner.pictured.connect(self._show_frame)
        workspace.highlights.bound_changed.connect(self.redraw)
        workspace.highlights.ghosts_changed.connect(self.redraw)
        changes = (
            self._store.changed,
            workspace.tool_state.changed,
            workspace.messages.changed,
            workspace.curtain.changed,
            workspace.highlights.marks_changed,
            workspace.runner.stale_changed,
            workspace.runner.progressed,
            workspace.warmup.changed,
        )
        while_shown(self, self._follow, *changes)

    def _show_frame(self) -> None:
        """The first frame is painted at once, ahead of all the work that its arrival sets off."""
        if self._drawn is None and self.plot_view:
            self.plot_view.viewport().repaint()
        else:
            self.redraw()

    def _is_bare(self, panes: int) -> bool:
        """Tells whether the plane goes without axes. A table's are kept for their names."""
        frame = self._store.scene.sample.frame
        return self.picture_first and panes == 1 and not has_own_units(frame)

    def _is_filled(self, panes: int) -> bool:
        """Tells whether the notices must lie over the plane, with the legend right under it."""
        return self._is_bare(panes) and not has_room_beside(self.size(), current_theme())

    def _margin(self, panes: int) -> tuple[int, int]:
        """Returns the room beside and below the planes that the legend and the notices have."""
        if self._is_filled(panes):
            return 0, self._legend.foot(self.size())
        for_legend = self._legend.room(self.size()) if panes == 1 else (0, 0)
        return self._banners.room(self.size(), *for_legend, alone=panes == 1)

    def placed_notices(self) -> list[tuple[Paragraph, QRectF]]:
        viewports = self.viewports()
        planes = viewports[0].rect.united(viewports[-1].rect)
        below = self._below
        if self._is_filled(len(viewports)):  # they begin just under the buttons
            below = self.height() - current_theme().px(38)
        elif len(viewports) > 1:  # their legend comes first
            below = min(below, self._banners.height(self.size()))
        return self._banners.places(self.size(), planes, below)

    def viewports(self) -> list[Viewport]:
        """Returns where each plane lies. This is asked five times in each frame of a drag."""
        scene = self._store.scene
        if self._store.dragging:  # the margins then stay as they are
            return self._in_a_drag.get(
                (self.size(), scene.view, scene.sample.frame), self._place_planes
            )
        self._in_a_drag.clear()
        return self._place_planes()

    def _place_planes(self) -> list[Viewport]:
        scene = self._store.scene
        panes = 1 + len(rival_scenes(scene)) if scene.in_panes else 1
        beside, self._below = self._margin(panes)
        # Planes that share the canvas have no axes, under which the state of the work could go.
        foot = self._below + current_theme().px(20) * (panes > 1)
        area = QRectF(self.rect()).adjusted(0, 0, -beside, -foot)
        if self._is_bare(panes):
            return [filling_viewport(area, scene.shown, current_theme())]
        shape = panes, heading_lines(scene)
        key = area, scene.shown, scene.sample.frame, shape, current_theme()
        return self._viewports.get(key, lambda: pane_viewports(area, scene, panes, current_theme()))

    @property
    def viewport(self) -> Viewport:
        return self.viewports()[0]

    def plot_area(self) -> PlotArea:
        return self.viewport.area

    def subject(self) -> object:
        return len(self.viewports())

    def _follow(self) -> None:
        workspace = self._workspace
        self.reset.setVisible(workspace.scene.view is not None)
        self.stop.setVisible(workspace.runner.slow)
        if self.cursor().shape() != (
            shape := _CURSORS.get(workspace.tool_state.tool, Qt.CursorShape.CrossCursor)
        ):
            self.setCursor(shape)
        if not self._store.dragging:
            self.redraw()
            return
        self._pointing.point_at(None, self)  # an edit may renumber the points
        if not self._soon.isActive():
            self._soon.start()  # the fit usually comes sooner, and then one painting does for both

    def _on_a_pinned_scene(self) -> bool:
        """Tells whether the pointer is on a plane that can be panned and zoomed, but not edited."""
        count = len(self._store.scene.pinned_scenes)
        return self.pointer.viewport in self.viewports()[1 : 1 + count]

    def _point_at(self, place: object) -> None:
        spot, viewport, lit = self.pointer.position, self.pointer.viewport, None
        if place is not None and spot is not None and not self._on_a_pinned_scene():
            lit = point_under(spot, viewport, self._store.scene)
        self._pointing.point_at(lit, self)

    def _follow_pointing(self) -> None:
        if self._has_lit_points or self._pointing.lit_in(self):
            self.redraw()

    def draw(self, view: PlotView) -> None:
        workspace, viewports = self._workspace, self.viewports()
        scene, stale, alone = workspace.scene, workspace.runner.stale, len(viewports) == 1
        frame = workspace.runner.pictured_frame
        self._soon.stop()
        # While fits keep coming, a painting between two of them would only delay the next.
        self._soon.setInterval(_FRAME_MS if frame is self._drawn else 2 * _FRAME_MS)
        self._drawn, self._probe_card = frame, None
        lit_points = self._pointing.lit_in(self)
        self._has_lit_points = lit_points is not None
        placed = self.placed_notices()
        taken_to = placed[-1][1].bottom() + 1 if placed else 0
        plots = view.plots(len(viewports), current_theme())
        contents = plane_contents(
            scene, frame, workspace.curtain.hidden, workspace.highlights.bound
        )
        for plot, square, content in zip(plots, viewports, contents, strict=False):
            first, shown, pinned = plot is plots[0], content.frame, content.is_pinned_scene
            viewport = replace(square, view=content.scene.shown) if pinned else square
            dimmed = stale and not pinned
            lit = workspace.highlights.snapshot() if first else NO_HIGHLIGHTS
            has_axes = alone and not self._is_bare(1)
            place_plane(plot, viewport, scene.sample.frame if has_axes else None, current_theme())
            with plot.contents as pool:
                painter = draw_plane(
                    pool,
                    viewport,
                    content.scene,
                    shown,
                    current_theme(),
                    stale=dimmed,
                    highlights=lit,
                )
                if lit_points and not pinned:
                    draw_lit_points(painter, lit_points, scene)
                if shown and content.heading:
                    draw_heading(pool, viewport, content.heading, current_theme(), stale=dimmed)
                elif shown and "legend" in scene.overlays and self._is_filled(1):
                    self._legend.draw_inside(pool, viewport, shown, self.size())
                elif shown and "legend" in scene.overlays:
                    self._legend.draw(pool, viewport, shown, self.size(), taken_to)
                if first:
                    self._annotate(painter)
                if not pinned:
                    draw_pointer(painter, self.pointer, scene, workspace.tool_state)
        with plots[0].overlay as pool:
            for banner, place in placed:
                pool.panel(banner, place.topLeft())
            if frame and not alone and "legend" in scene.overlays:
                top = viewports[-1].rect.bottom() + current_theme().px(20)  # under the status
                bottom = placed[0][1].top() if placed else self.height()
                frames = [content.frame for content in contents if content.frame]
                room = QRectF(6, top, self.width() - 12, bottom - top)
                self._legend.draw_shared(pool, frames, room)
            above_status = viewports[0].rect.united(viewports[-1].rect)
            if self._is_bare(len(viewports)):  # there is no room under the plane
                above_status.setRight(above_status.center().x() + current_theme().px(60))
                above_status.setHeight(current_theme().px(6))
            self._banners.draw_status(pool, above_status)

    def after_paint(self) -> None:
        # Asked for here, so that the window is up before any fitting starts.
        self._workspace.requests.set_plane(int(self.viewport.side), self.devicePixelRatioF())
        self.covers.place(self.viewport.rect.toRect())
        self.probe.place_button(self._probe_card)
        self.painted.emit(self._drawn)

    def _annotate(self, painter: MarkerPainter) -> None:
        workspace = self._workspace
        rule = workspace.scene.learner
        if workspace.tool_state.tool == Tool.RULE and isinstance(rule, ByHand):
            draw_line_handles(painter, rule, workspace.scene.sample.frame)
        if workspace.tool_state.tool == Tool.BLOBS and not workspace.curtain.drawn:
            draw_blobs(painter, workspace.scene, workspace.tool_state)
        if not workspace.runner.stale:
            draw_marks(
                painter,
                workspace.highlights.marks,
                workspace.tool_state.selection[:0],
                emphasis=True,
            )
            if self.probe.reading:
                corner = self.probe.close_button.width()
                self._probe_card = draw_reading(painter, self.probe.reading, corner)

    # Qt turns a finger or a pen into mouse events, since those two are left unhandled.
    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not self.pointer.gesture:
            self.pointer.move(event.position())
            other_button = event.button() != Qt.MouseButton.LeftButton
            self.pointer.press(panning=other_button or self._on_a_pinned_scene())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.pointer.move(event.position())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.buttons() == Qt.MouseButton.NoButton:
            self.pointer.release()

    def zoom(self, factor: float, about: QPointF, *, pinching: bool = False) -> None:
        if pinching:
            self._store.abandon()  # the first finger was not drawing after all
        self.pointer.zoom(factor, about)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._on_a_pinned_scene() and not self.pointer.gesture:
            self.pointer.move(self.viewport.rect.center())  # the keys edit the live scene
        if not self.pointer.take_key(event):
            super().keyPressEvent(event)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Shift and self.pointer.by_keyboard:
            self.pointer.release()

    def event(self, event: QEvent) -> bool:
        kind = event.type()
        if kind in (QEvent.Type.FocusOut, QEvent.Type.Hide):
            self.pointer.release()
            self._pointing.point_at(None, self)
        elif kind == QEvent.Type.Leave and not self.pointer.gesture:
            self.pointer.move(None)
        return super().event(event)
