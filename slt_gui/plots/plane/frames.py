"""A frame holds all that a worker prepares for one repaint of the playground."""

import functools
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextvars import copy_context
from dataclasses import dataclass, replace

import numpy as np

from slt_core.charts.margins import margin_chart
from slt_core.common.arrays import Pixels
from slt_core.common.progress import Checkpoint, Progress, never_cancel
from slt_core.curtain import parts
from slt_core.curtain.hidden import NOTHING_HIDDEN, Hidden
from slt_core.curtain.results import visible_result
from slt_core.edits.pinning import rival_scenes
from slt_core.figure import Chart
from slt_core.learners import Fit
from slt_core.pipeline import Pipeline, Result
from slt_core.regions.picture import Picture, PictureCache
from slt_core.regions.pixels import paint_lines, paint_regions, paint_stroke
from slt_core.scene import MOST_PINNED, Scene
from slt_gui.plots.plane.resolution import Detail, Resolution
from slt_gui.style.theme import Theme


@dataclass(frozen=True, eq=False)
class Request:
    """A request says which scene to fit, and at what size and in which colours to draw it."""

    scene: Scene
    dragging: bool
    side: int
    """Of the plane on screen, in logical pixels."""
    pixel_ratio: float
    theme: Theme
    hidden: Hidden = NOTHING_HIDDEN
    """The frame leaves this out, so that no view can show it by mistake."""


@dataclass(frozen=True, eq=False)
class Frame:
    """A frame answers a request with the fit's numbers and its picture."""

    request: Request
    result: Result
    margins: Chart | None = None
    picture: Picture | None = None
    pixels: Pixels | None = None
    """The regions and lines, top row first."""
    coarse: bool = False
    rivals: tuple["Frame", ...] = ()
    """Those of `rival_scenes`. They have pixels of their own only when side by side."""
    picture_only: bool = False
    """It has no true risk, bounds or chart, since it passes too quickly for them to be read."""

    @classmethod
    def failed(cls, request: Request, reason: str) -> "Frame":
        result = Result(request.scene, refusal=reason)
        return cls(request, result, margin_chart(result))

    @property
    def provisional(self) -> bool:
        fit = self.result.fit
        return (
            self.coarse or bool(fit and fit.provisional) or any(r.provisional for r in self.rivals)
        )


def _always() -> bool:
    return True


class FrameMaker:
    """It turns requests into frames, and serves one thread at a time."""

    def __init__(self) -> None:
        self._stages = [
            (Pipeline(costly=False), PictureCache(), Resolution()) for _ in range(MOST_PINNED + 1)
        ]
        self._artist = ThreadPoolExecutor(1, "pictures")
        self._pinned_frames: dict[int, Frame] = {}

    def make(
        self,
        request: Request,
        checkpoint: Checkpoint = never_cancel,
        progress: Progress | None = None,
        will_be_read: Callable[[], bool] = _always,
    ) -> Frame:
        """Unless it `will_be_read`, a frame with one plane may be `picture_only`."""
        scene = request.scene
        others, rivals = rival_scenes(scene), []
        is_read = _always if others else will_be_read  # a rival's heading has numbers in it
        main = self._make_one(
            scene, 0, request, checkpoint, progress, alone=not others, will_be_read=is_read
        )
        for position, each in enumerate(others):
            # Whatever is pinned keeps its stages, and so its fit, whatever the others do.
            if position < len(scene.pinned_scenes):
                rival = self._pinned_frame(each, MOST_PINNED - position, request, checkpoint)
            else:
                slot = 1 + scene.pinned.index(each.learner)
                rival = self._make_one(
                    each, slot, request, checkpoint, progress, alone=scene.in_panes
                )
            rivals.append(rival)
        if not rivals:
            return main
        assert main.picture
        pixels = _pixels_of(main.picture, scene, request, rivals)
        return replace(main, pixels=pixels, rivals=tuple(rivals))

    def _pinned_frame(
        self, scene: Scene, slot: int, request: Request, checkpoint: Checkpoint
    ) -> Frame:
        """No edit touches a pinned scene, so it usually has the frame that it had before."""
        last = self._pinned_frames.get(slot)
        same = last and last.result.scene == scene and _looks(last.request) == _looks(request)
        if last and same and (request.dragging or not last.coarse):
            return last
        made = self._make_one(scene, slot, request, checkpoint, None, alone=True, settled=True)
        self._pinned_frames[slot] = made
        return made

    def _make_one(
        self,
        scene: Scene,
        slot: int,
        request: Request,
        checkpoint: Checkpoint,
        progress: Progress | None,
        *,
        alone: bool,
        settled: bool = False,
        will_be_read: Callable[[], bool] = _always,
    ) -> Frame:
        """The picture is made on a second core while this one computes the numbers.

        A picture that stands `alone` has no rival's line to wait for, and is painted there too.
        The numbers of a `settled` scene are exact even in a drag, which only moves its view.
        """
        pipeline, painter, resolution = self._stages[slot]
        pictures: list[Future[tuple[Picture, Pixels | None, Detail, float]]] = []
        began, is_read = time.perf_counter(), functools.cache(will_be_read)

        def picture_of(fit: Fit | None) -> tuple[Picture, Pixels | None, Detail, float]:
            on_screen, start = round(request.side * request.pixel_ratio), time.thread_time()
            detail = resolution.detail(fit, on_screen, dragging=request.dragging)
            picture = painter.picture(Result(scene, fit), detail.pixels, checkpoint, detail.nodes)
            seconds = time.thread_time() - start
            return picture, _pixels_of(picture, scene, request) if alone else None, detail, seconds

        def draw(fit: Fit | None) -> None:
            # The context says what to do about code that is not compiled yet.
            pictures.append(self._artist.submit(copy_context().run, picture_of, fit))

        try:
            result = pipeline.run(
                scene,
                dragging=request.dragging and not settled,
                checkpoint=checkpoint,
                progress=progress,
                fitted=None if request.hidden.hides(parts.FIT) else draw,
                needs_risks=is_read,
            )
        except Exception:
            wait(pictures)  # a cancelled picture must not carry on into the next request
            raise
        result = visible_result(result, request.hidden)
        if not pictures:
            draw(None)
        _ = result.best  # computed here, so that the GUI thread need not
        margins = margin_chart(result) if is_read() and not slot else None
        picture, pixels, detail, seconds = pictures[0].result()
        resolution.note(picture, detail.nodes, seconds, time.perf_counter() - began)
        return Frame(
            request,
            result,
            margins,
            picture,
            pixels,
            detail.is_coarse,
            picture_only=not is_read(),
        )

    def close(self) -> None:
        self._artist.shutdown()


def _looks(request: Request) -> object:
    return request.side, request.pixel_ratio, request.theme, request.hidden


def _pixels_of(
    picture: Picture, scene: Scene, request: Request, rivals: Sequence[Frame] = ()
) -> Pixels:
    theme, zoom = request.theme, request.theme.zoom * picture.size / request.side
    pixels = paint_regions(picture, theme.palette, shaded="regions" in scene.overlays, zoom=zoom)
    for stroke, rival in zip(theme.rival_strokes, rivals, strict=False):
        if rival.picture and rival.pixels is None:
            paint_stroke(rival.picture.resized("boundary", picture.size), stroke, pixels, zoom)
    paint_lines(picture, theme.palette, pixels, zoom)
    return np.ascontiguousarray(pixels[::-1])
