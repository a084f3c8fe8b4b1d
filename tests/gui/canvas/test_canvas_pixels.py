"""The canvas and its figure are read as they are drawn: their pixels and their texts."""

import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from plot_support import around, has_colour, rgb, svg_texts, words
from slt_core import sources
from slt_core.data.geometry import Box
from slt_core.generators import GENERATORS
from slt_core.learners import LEARNERS
from slt_core.pipeline import Pipeline, Result
from slt_core.scene import Scene
from slt_gui.plots.export import to_image
from slt_gui.plots.legend import Legend
from slt_gui.plots.plane.axes import fit_viewport
from slt_gui.plots.plane.figure import plane_figure
from slt_gui.style.theme import LIGHT

BLUE, ORANGE = LIGHT.classes[:2]
PAGE = QRectF(0, 0, 600, 570)
BIRDS = [(1000, 20, "a"), (1400, 26, "a"), (2600, 44, "b"), (3000, 60, "b")]


@pytest.fixture
def open_rows(open_window, tmp_path):
    def opener(rows):
        path = tmp_path / "table.csv"
        lines = ["mass,length,label", *(",".join(map(str, row)) for row in rows)]
        path.write_text("\n".join(lines), encoding="utf-8")
        user = open_window(Scene(learner=LEARNERS.create("knn")))
        user.window.open_path(path)
        user.wait(lambda: len(user.scene.sample.points) == len(rows))
        user.settle()
        return user

    return opener


def drawn(n, *overlays):
    scene = sources.generate(Scene(), GENERATORS.create("moons"), n=n, seed=1, holdout=0)
    return replace(scene, learner=LEARNERS.create("lda"), overlays=frozenset(overlays))


def both_pictures(user):
    """Yields the pixels and the viewport of the canvas, and then those of its figure."""
    scene = user.scene
    yield rgb(user.page.canvas), user.page.canvas.viewport
    page = fit_viewport(PAGE, scene.shown, scene.sample.frame, LIGHT)
    yield rgb(to_image(plane_figure(Pipeline().run(scene)), 96)), page


@pytest.mark.parametrize("n", [20, 9000], ids=["symbols", "dots"])
@pytest.mark.parametrize("view", [None, Box(0.1, 0.2, 0.6)], ids=["whole", "zoomed"])
def test_each_point_has_its_class_colour_at_its_place(open_window, n, view):
    user = open_window(replace(drawn(n), view=view))
    points = user.scene.sample.training
    for pixels, viewport in both_pictures(user):
        seen = np.flatnonzero(
            replace(viewport.view, half=0.95 * viewport.view.half).contains(points.xy)
        )
        for i in seen[-8:]:  # the last are drawn on top
            spot = around(pixels, viewport.point(points.xy[i]), 2)
            assert has_colour(spot, LIGHT.classes[points.labels[i]]).any()
        assert has_colour(
            around(pixels, viewport.rect.topRight() + QPointF(-6, 6), 2), "white"
        ).all()


def test_the_workers_image_reaches_the_screen_unchanged(open_window):
    scene = drawn(20, "regions", "boundary")  # LDA's bound would draw its rounded line on top
    user = open_window(replace(scene, learner=LEARNERS.create("qda")))
    rect, made = user.page.canvas.viewport.rect.toRect(), user.workspace.frame.pixels
    on_screen = rgb(user.page.canvas.grab(rect).toImage()) @ [1 << 16, 1 << 8, 1]
    rows, columns = np.nonzero((on_screen != made & 0xFFFFFF)[1:-1, 1:-1])  # inside the frame
    xs, ys = user.page.canvas.viewport.to_screen(user.scene.sample.points.xy)
    across, down = columns[:, None] + rect.left() - xs, rows[:, None] + rect.top() - ys
    assert (np.hypot(across, down).min(axis=1) < 12).all()  # they differ only under the points


def test_a_stale_frame_is_dimmed_and_its_points_are_not(open_window, monkeypatch):
    user = open_window(drawn(20, "regions"))
    canvas, points = user.page.canvas, user.scene.sample.training
    corner, point = (canvas.viewport.point(xy) for xy in (np.array([-0.95, 0.95]), points.xy[-1]))
    fresh = 255 - around(rgb(canvas), corner, 0)
    monkeypatch.setattr(user.workspace.runner, "stale", True)
    pixels = rgb(canvas)
    assert fresh.max() > 40
    assert 255 - around(pixels, corner, 0) == pytest.approx(0.35 * fresh, abs=3)
    assert has_colour(around(pixels, point, 0), LIGHT.classes[points.labels[-1]]).all()


def test_ticks_are_in_the_files_units(open_rows):
    user = open_rows(BIRDS)
    scene, canvas = user.scene, user.page.canvas
    places = scene.sample.training.xy
    page = fit_viewport(PAGE, scene.shown, scene.sample.frame, LIGHT)
    texts = {text: (x, y) for text, x, y in svg_texts(plane_figure(user.settle()))}
    assert {"mass", "length"} <= set(texts)
    for row in (0, 3):  # these two lie on ticks
        (mass, length, _), spot = BIRDS[row], page.point(places[row])
        assert texts[str(mass)][0] + 15 == pytest.approx(spot.x(), abs=3)
        assert texts[str(length)][1] - 4 == pytest.approx(spot.y(), abs=2)

    (plot,) = canvas.plot_view.plots(1, LIGHT)
    image = canvas.grab()
    with QPainter(image) as painter:
        written = plot.x_axis.generateDrawSpecs(painter)[2]
    centres = {text: plot.x_axis.mapToScene(rect.center()).x() for rect, _, text in written}
    for row in (0, 3):
        spot = canvas.viewport.point(places[row])
        assert centres[str(BIRDS[row][0])] == pytest.approx(spot.x(), abs=1)
        label = around(rgb(canvas), QPointF(spot.x(), canvas.viewport.rect.bottom() + 13), 5)
        assert has_colour(label, LIGHT.muted, 60).any()


def test_coincident_points_of_different_classes_both_show(open_rows):
    user = open_rows([(1, 1, "a"), (1, 1, "b")])
    for pixels, viewport in both_pictures(user):
        spot = around(pixels, viewport.point(user.scene.sample.training.xy[0]), 14)
        assert has_colour(spot, BLUE, 30).sum() >= 5 and has_colour(spot, ORANGE, 30).sum() >= 5


def test_they_both_show_in_a_crowd_too(open_rows):
    user = open_rows([(k % 3, k // 3 % 3, "ab"[k >= 5000]) for k in range(10_000)])
    user.store.set_overlay("errors", False)
    user.store.set_overlay("support", False)
    user.settle()
    canvas = user.page.canvas
    spot = around(rgb(canvas), canvas.viewport.point(user.scene.sample.training.xy[0]), 4)
    assert has_colour(spot, BLUE).any() and has_colour(spot, ORANGE).any()


def test_the_shading_has_a_colour_scale(qapp):
    result = Pipeline().run(drawn(50, "regions", "legend"))
    figure, full = plane_figure(result), f"{result.fit.rule.full_lead:.2g}"
    assert {f"−{full}", full, "score"} <= set(words(figure))
    legend = rgb(to_image(figure, 96))[:, 590:]
    for shades in LIGHT.palette.shades[:2]:
        assert has_colour(legend, f"#{shades[-1] & 0xFFFFFF:06x}", 3).sum() > 20
    assert "score" not in words(plane_figure(Pipeline().run(drawn(50, "legend"))))


def test_awkward_class_names_give_a_valid_legend_that_tells_them_apart(open_rows):
    long = "Northern population, measured by the second observer in the early".replace(",", "")
    names = f"{long} spring", f"{long} summer", "bell\x07<i>"
    user = open_rows([(k, k * k % 5, names[k % 3]) for k in range(9)])
    written = words(plane_figure(user.settle()))  # which parses the SVG
    for ending in ("spring", "summer", "<i>"):
        assert sum(text.endswith(ending) for text in written) == 1


def test_pyqtgraph_is_loaded_only_after_the_first_paint():
    code = """if True:
        import os, sys
        from slt_core import sources
        from slt_gui.app import Window, application
        app, window = application(), Window(sources.opening_scene())
        def note(frame):
            print("pyqtgraph" in sys.modules, flush=True)
            if frame:
                os._exit(0)
        window.playground.canvas.painted.connect(note)
        window.show()
        app.exec()
    """
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True, timeout=300).split()
    assert (loaded[0], loaded[-1]) == ("False", "True")


def test_the_legend_leaves_a_corner_that_has_points(open_rows):
    user = open_rows([(0, 0, "a"), (1, 1, "a"), (9, 9, "b"), (10, 10, "b"), (10, 0, "b")])
    user.store.set_overlay("errors", False)
    user.settle()
    pixels, points = rgb(user.page.canvas), user.scene.sample.training
    for xy, label in zip(points.xy, points.labels, strict=True):
        spot = around(pixels, user.page.canvas.viewport.point(xy), 1)
        assert has_colour(spot, LIGHT.classes[label]).any()


@pytest.mark.parametrize("box", [Box(0, 0, 1e-290), Box(0, 0, 1e90), Box(1e9, -1e9, 1)])
def test_a_plane_of_any_size_is_drawn(qapp, box):
    result = Pipeline().run(drawn(20))
    sample = result.scene.sample
    points = replace(sample.points, xy=[box.x, box.y] + box.half * sample.points.xy)
    moved = replace(sample, points=points, frame=replace(sample.frame, box=box))
    pixels = rgb(to_image(plane_figure(Result(replace(result.scene, sample=moved))), 96))
    spot = fit_viewport(PAGE, box, moved.frame, LIGHT).point(points.xy[-1])
    assert has_colour(around(pixels, spot, 1), LIGHT.classes[points.labels[-1]]).any()


def test_a_long_legend_stays_below_the_ticks(open_window):
    user = open_window(size=(1024, 736))
    user.page.dock.open("ROC")
    user.store.set_overlay("density", True)
    user.store.set_overlay("disagreement", True)
    user.qtbot.wait(50)
    user.settle()
    canvas = user.page.canvas
    canvas.grab(), canvas.grab()
    (legend,) = (
        item
        for item in canvas.plot_view.items()
        if isinstance(getattr(item, "panel", None), Legend)
    )
    assert canvas.viewport.rect.bottom() + 20 <= legend.y()
    assert legend.y() + legend.panel.size.height() <= canvas.height()
