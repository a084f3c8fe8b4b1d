"""These tests check figures of a chosen size and style, and the frames of animations."""

import gc
import io
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QSize

from plot_support import rgb, svg_texts, words
from slt_core import InputError
from slt_core.animation import through_range
from slt_core.charts.curves import curve_chart
from slt_core.charts.sweeps import sweep_chart
from slt_core.curtain.hidden import Hidden, RevealStage
from slt_core.experiments.curves import stream_curve
from slt_core.experiments.sweeps import stream_sweep
from slt_core.figure import Chart, Curve, Scale
from slt_core.io.result_tables import ResultTable
from slt_core.scene import Provenance
from slt_gui.plots.animation import AnimationFrames
from slt_gui.plots.charts.state import ChartState
from slt_gui.plots.export import to_image, to_svg
from slt_gui.plots.gif import to_gif
from slt_gui.plots.page import SIZES, FigureStyle
from slt_gui.plots.recording import record
from slt_gui.plots.subjects import CanvasSubject, ChartSubject, GroupSubject, TableSubject
from support import ROOT, scene_of

pytestmark = pytest.mark.usefixtures("qapp")
X = np.linspace(0, 100, 5)
CHART = Chart(Scale("x"), Scale("y"), (Curve(X, X, name="up"), Curve(X, -X, name="down")), "Old")


@pytest.mark.parametrize("style", SIZES.values(), ids=SIZES)
def test_a_figure_has_its_size_and_keeps_its_text_on_the_page(style):
    for subject in (CanvasSubject(scene_of(n=40)), ChartSubject(CHART)):
        figure = subject.figure(replace(style, title="<b>&"))
        assert figure.size.toTuple() == (style.width, style.height) and "<b>&" in words(figure)
        assert all(0 <= x < style.width and 0 < y < style.height for _, x, y in svg_texts(figure))
        pixels = rgb(to_image(figure, 96))
        assert (pixels[:, [0, -1]] == 255).all() and (pixels[[0, -1]] == 255).all()


def test_a_chart_keeps_its_zoom_and_loses_what_is_hidden_or_switched_off():
    subject = ChartSubject(CHART, ChartState(frozenset({"down"}), ((0, 10), (0, 10))))
    written = set(words(subject.figure(FigureStyle())))
    assert subject.title == "Old" and {"up", "10"} <= written
    assert not {"down", "100", "Old"} & written
    assert "up" not in words(subject.figure(FigureStyle(legend=False)))


def test_no_garbage_is_collected_while_a_figure_is_drawn(qapp):
    gc.enable()  # as it is without a window
    during = []
    record(QSize(100, 100), lambda _: during.append(gc.isenabled()))
    assert during == [False] and gc.isenabled()


def test_a_caveat_outlasts_the_title_and_the_legend():
    scene = replace(scene_of("knn", n=30, holdout=20), provenance=Provenance.HAND)
    *_, sweep = stream_sweep(scene, ["k"], threads=1)
    subject = ChartSubject(sweep_chart(sweep, scene.learner, ["holdout_hoeffding"]))
    for each in (subject, GroupSubject([subject, ChartSubject(CHART)])):
        for title in ("", "Mine"):
            figure = each.figure(FigureStyle(1200, 500, title=title, legend=False))
            assert "No guarantee: points placed by hand" in " ".join(words(figure))


def test_the_canvas_shows_neither_what_is_off_nor_what_is_behind_the_curtain():
    scene = scene_of(n=40)

    def shown(*arguments, **options):
        return words(CanvasSubject(*arguments, **options).figure(FigureStyle()))

    assert "Bayes boundary" in shown(scene)
    assert "Bayes boundary" not in shown(scene, hidden=Hidden(RevealStage.ERRORS))
    assert "boundary" not in shown(scene, hidden=Hidden(RevealStage.POINTS))
    assert "Bayes boundary" not in shown(replace(scene, overlays=scene.overlays - {"bayes"}))
    assert not CanvasSubject(replace(scene, overlays=frozenset())).legend


def test_text_that_leaves_no_room_is_refused():
    with pytest.raises(InputError, match="too little room"):
        CanvasSubject(scene_of(n=20)).figure(FigureStyle(200, 200, 30))


@pytest.mark.parametrize("style", SIZES.values(), ids=SIZES)
def test_each_frame_says_its_value_and_no_other_text_moves(style):
    animation = through_range(scene_of(n=60), "sigma", 0.02, 5, 4)
    frames, places = AnimationFrames(animation, style), {}
    for index, caption in enumerate(animation.captions):
        texts = svg_texts(frames.figure(index))
        assert caption in [text for text, _, _ in texts]  # in one piece, despite its Greek letter
        for text, x, y in texts:
            places.setdefault(text, {}).setdefault(index, []).append((x, y))
    assert len(places["training error"]) in (1, 2, 3)  # an entry that comes and goes
    for text in ("0", "boundary", "support vector", "training error"):
        first, *later = places[text].values()
        assert all(each == first for each in later), text


def test_a_gif_keeps_the_figures_colours():
    figure = CanvasSubject(scene_of(n=60)).figure(FigureStyle())
    with Image.open(io.BytesIO(to_gif([(figure, 100)], 96))) as gif:
        error = abs(np.array(gif.convert("RGB")) - rgb(to_image(figure, 96))).max(axis=-1)
    assert np.quantile(error, 0.9) <= 2 and error.max() < 40


def test_a_gif_needs_nothing_that_the_frozen_app_leaves_out():
    script = """
import sys, trimming
sys.modules.update(dict.fromkeys(m for m in trimming.UNUSED_MODULES if m.startswith("PIL.")))
from PySide6.QtCore import QSize
from slt_gui.plots import export, gif
export.start_without_display()
print(gif.to_gif([(export.Figure(QSize(9, 9), lambda _: None), 50)] * 2, 96)[:6].decode())
"""
    command = [sys.executable, "-c", script]
    assert subprocess.check_output(command, cwd=ROOT / "packaging", text=True) == "GIF89a\n"


def test_a_tables_note_is_directly_under_it():
    table = ResultTable(["name", "value"], [["a", "1"]], [], "A note.")
    image = to_image(TableSubject("A table", table).figure(FigureStyle(300, 700)), 96)
    paper = image.pixel(0, 0)
    inked = [y for y in range(700) if any(image.pixel(x, y) != paper for x in range(300))]
    assert 50 < inked[-1] - inked[0] < 90


def test_a_learning_curves_figure_explains_its_bands_and_its_dashed_line():
    *_, curve = stream_curve(scene_of("lda", holdout=4), 40)
    chart = curve_chart(curve, ["holdout_hoeffding"])
    drawing = to_svg(ChartSubject(chart).figure(FigureStyle(1800, 500))).decode()
    assert "middle 80%" in drawing and "coin toss" in drawing
    *_, low = stream_curve(scene_of("lda", "separable", holdout=2000), 40)
    chart = curve_chart(low, ["holdout_hoeffding"])
    assert chart.y.limits[1] < 0.5 and "dashed" not in chart.note
