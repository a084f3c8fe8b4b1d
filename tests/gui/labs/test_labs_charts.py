"""Charts and formulas as they are painted."""

import itertools
import re
import xml.etree.ElementTree as ET

import numpy as np
import pytest
from PySide6.QtCore import QByteArray
from PySide6.QtSvg import QSvgRenderer

from plot_support import rgb, shown, words
from slt_core import figure
from slt_core.figure import Chart, Scale
from slt_core.labs import LABS, Context
from slt_core.labs.drawing import bars, board, buttons
from slt_core.scene import Scene
from slt_gui.cli import main
from slt_gui.labs.line_breaks import unbroken
from slt_gui.plots.charts.axes import is_graph
from slt_gui.plots.charts.figure import chart_figure
from slt_gui.plots.charts.marks import label_colour, tallest_box
from slt_gui.plots.export import to_svg
from slt_gui.style.legibility import text_colour
from slt_gui.style.theme import CONTRAST, DARK, LIGHT
from slt_gui.style.typesetting import in_theme, typeset

# ziamath 0.13 warns as it is imported on Python 3.11.
pytestmark = pytest.mark.filterwarnings("ignore:path is deprecated")
VIEWS = [kind(view=view) for _, kind in LABS.items() for view in kind.views]
every_view = pytest.mark.parametrize("lab", VIEWS, ids=lambda lab: f"{lab.name}-{lab.view}")


@pytest.mark.parametrize(
    "values", [[], [np.nan], [0, 0], [-1, 1e300], [np.inf, 1], [1e-300, 2e-300]]
)
@pytest.mark.parametrize("log", [False, True])
def test_awkward_values_still_give_axes(qtbot, values, log):
    v, scale = np.array(values, float), Scale("<b>", log=log)
    layers = figure.Curve(v, v, name="a"), figure.Dots(v, v), figure.Band(v, v, v), figure.Guide(0)
    view = shown(qtbot, Chart(scale, scale, layers))
    view.zoom(0.5, view.plot.rect.center())
    view.set_crosshair(view.plot.rect.center())
    view.grab()
    plot = view.plot
    assert plot.area.x_range[0] < plot.area.x_range[1] and np.isfinite(plot.area.x_range).all()


@every_view
def test_every_chart_paints_and_exports(qtbot, lab):
    *_, outcome = itertools.islice(lab.run(Context(Scene())), 2)
    for chart in outcome.charts:
        view = shown(qtbot, chart, (400, 300))
        view.set_crosshair(view.plot.rect.center())
        view.grab()
        assert view.plot.rect.height() > 120
        graphs = [
            each for each in chart.layers if isinstance(each, figure.Curve) and is_graph(each)
        ]
        assert chart.equal or chart.x.ticks == () or all(graph.name for graph in graphs)
        svg = to_svg(chart_figure(chart))
        assert chart.title in "".join(ET.fromstring(svg).itertext()).replace("\n", "")
        assert b"non-scaling-stroke" not in svg


@every_view
def test_every_formula_is_typeset_at_a_size_that_fits(qapp, lab):
    from latex2mathml.converter import convert

    for line in filter(None, (*lab.current.formula, lab.current.headline)):
        assert not re.search(r"\\[a-zA-Z]", convert(line)), "an unknown command"
        size = QSvgRenderer(QByteArray(typeset(line, 17, "#000000").result())).viewBoxF()
        assert size.height() < 90 and size.width() < (640 if line == lab.current.headline else 340)


@pytest.mark.parametrize(
    ("suffix", "start"), [("png", b"\x89PNG"), ("svg", b"<?xml"), ("pdf", b"%PDF")]
)
def test_the_command_draws_a_lab(qapp, tmp_path, suffix, start):
    assert main(["lab", "shattering", "-o", str(path := tmp_path / f"wall.{suffix}")]) == 0
    assert path.read_bytes().startswith(start)


@pytest.mark.parametrize("theme", [LIGHT, DARK])
def test_a_term_takes_the_colour_of_its_role(theme):
    latex = r"a+\textcolor{risk}{\frac{b}{c}}+\textcolor{1}{d}+\textcolor{nonsense}{e}"
    drawing = in_theme(typeset(latex, 17, "ink").result(), theme).decode()
    # The second class is yellow, which is too pale for text on light paper.
    yellow = theme.classes[1] if theme is DARK else text_colour(1, theme).name()
    assert set(re.findall(r'fill="([^"]*)"', drawing)) == {theme.ink, theme.risk, yellow}
    assert theme is DARK or yellow != theme.classes[1]


def test_an_exported_lab_has_its_formula_in_colour(qapp, tmp_path):
    path = tmp_path / "ghost.svg"
    assert (
        main(["lab", "rademacher", "--set", "view=ghost", "--set", "move=swap", "-o", str(path)])
        == 0
    )
    formulas = path.read_text(encoding="utf-8").rpartition("</text>")[2]
    assert LIGHT.holdout in formulas and LIGHT.bayes in formulas


def test_buttons_in_a_column_shrink_until_they_are_apart(qtbot):
    layers = buttons("swaps", 0.5, np.arange(14), ["↔"] * 14, np.arange(14) % 2)
    axes = shown(qtbot, board("", layers, (0, 1), (-1, 14)), (300, 250)).plot
    row = axes.point(0, 0).y() - axes.point(0, 1).y()
    assert row - 3 < tallest_box(layers, axes, LIGHT) < row < 18


@pytest.mark.parametrize(("theme", "dark"), [(LIGHT, LIGHT.ink), (DARK, DARK.paper)])
def test_a_label_on_yellow_is_dark_in_both_themes(theme, dark):
    at = np.zeros(1)
    boxed = figure.Labels(at, at, ("+",), box="solid", colour=1)
    plain, disc = figure.Labels(at, at, ("+",)), figure.Dots(at, at, colour=1)
    assert label_colour(boxed, None, theme).name() == dark
    assert label_colour(plain, disc, theme).name() == dark
    assert label_colour(plain, None, theme).name() == theme.ink


def test_crowded_ticks_are_thinned_evenly(qapp):
    across = Scale("", (-0.5, 15.5), ticks=tuple((k, str(k)) for k in range(16)))
    drawn = words(chart_figure(Chart(across, Scale("", ticks=())), 260, 200))
    assert drawn == [str(k) for k in range(0, 16, 2)]


def test_a_line_breaks_neither_in_an_equation_nor_before_a_number():
    assert len(unbroken("KL = 1 − δ, in lecture 4").split(" ")) == 3


def test_the_grid_and_the_bars_behind_others_stay_pale_in_high_contrast(qtbot):
    chart = Chart(Scale("", (0, 2)), Scale("", (0, 1)), (bars([0, 1], [1], "line"),))
    view = shown(qtbot, chart, theme=CONTRAST)
    inside = view.plot.rect.toRect().adjusted(3, 3, -3, -3)
    assert 180 < rgb(view.grab(inside).toImage()).min() < 230
