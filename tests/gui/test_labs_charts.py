"""Charts and formulas as they are painted."""

import itertools
import re
import xml.etree.ElementTree as ET

import numpy as np
import pytest
from PySide6.QtCore import QByteArray
from PySide6.QtGui import QColor
from PySide6.QtSvg import QSvgRenderer

from slt_core import figure
from slt_core.figure import Chart, Scale
from slt_core.labs import LABS, Context
from slt_core.scene import Scene
from slt_gui.cli import main
from slt_gui.plots.charts.figure import chart_figure
from slt_gui.plots.export import to_image, to_svg
from slt_gui.style.theme import LIGHT
from slt_gui.widgets.chart_view import ChartView
from slt_gui.widgets.formula import typeset

# ziamath 0.13 warns as it is imported on Python 3.11.
pytestmark = pytest.mark.filterwarnings("ignore:path is deprecated")
VIEWS = [kind(view=view) for _, kind in LABS.items() for view in kind.views]
every_view = pytest.mark.parametrize("lab", VIEWS, ids=lambda lab: f"{lab.name}-{lab.view}")
UNIT, LOW = Scale("", (0, 1)), np.array([0.1, 0.4])


def shown(qtbot, chart):
    view = ChartView()
    qtbot.addWidget(view)
    view.resize(400, 300)
    view.show_chart(chart)
    return view


@pytest.mark.parametrize(
    "layer",
    [
        figure.Curve(LOW, LOW, width=8, colour="error"),
        figure.Dots(np.array([0.25]), np.array([0.25]), 20, colour="error"),
        figure.Dots(np.array([0.25]), np.array([0.25]), 20, "point", colour=1),
        figure.Bars(LOW, LOW[:1], LOW[1:]),
        figure.Band(LOW, LOW * 0, LOW * 0 + 0.4),
        figure.Shapes(np.array([0, 0.7, 0]), np.array([0, 0, 0.7])),
        figure.Heat(np.array([[1, np.nan], [0, 0]]), (0, 1, 0, 1), (0, 1)),
        figure.Heat(np.array([[-1.0, 0], [0, 0]]), (0, 1, 0, 1), (0, 1), below=0),
        figure.Regions(np.array([[1, -1], [-1, -1]]), (0, 1, 0, 1)),
    ],
    ids=lambda layer: type(layer).__name__,
)
def test_a_layer_lands_where_its_values_say_on_screen_and_in_a_file(qtbot, layer):
    chart = Chart(UNIT, UNIT, (layer,))
    view = shown(qtbot, chart)
    for image in (view.grab().toImage(), to_image(chart_figure(chart, 400, 300), 96)):
        places = (0.25, 0.25), (0.75, 0.25), (0.25, 0.75)
        colours = [image.pixelColor(view.plot.point(*place).toPoint()) for place in places]
        assert [colour == QColor(LIGHT.paper) for colour in colours] == [False, True, True]


@pytest.mark.parametrize(
    "values", [[], [np.nan], [0, 0], [-1, 1e300], [np.inf, 1], [1e-300, 2e-300]]
)
@pytest.mark.parametrize("log", [False, True])
def test_awkward_values_still_give_axes(qtbot, values, log):
    v, scale = np.array(values, float), Scale("<b>", log=log)
    layers = figure.Curve(v, v, name="a"), figure.Dots(v, v), figure.Band(v, v, v), figure.Guide(0)
    plot = shown(qtbot, Chart(scale, scale, layers)).plot
    assert plot.area.x_range[0] < plot.area.x_range[1] and np.isfinite(plot.area.x_range).all()


@every_view
def test_every_chart_paints_and_exports(qtbot, lab):
    *_, outcome = itertools.islice(lab.run(Context(Scene())), 2)
    for chart in outcome.charts:
        assert shown(qtbot, chart).plot.rect.height() > 120
        svg = to_svg(chart_figure(chart))
        assert chart.title in "".join(ET.fromstring(svg).itertext()).replace("\n", "")
        assert b"non-scaling-stroke" not in svg


@every_view
def test_every_formula_is_typeset_at_a_size_that_fits(qapp, lab):
    from latex2mathml.converter import convert

    for line in lab.current.formula:
        assert not re.search(r"\\[a-zA-Z]", convert(line)), "an unknown command"
        size = QSvgRenderer(QByteArray(typeset(line, 17, "#000000"))).viewBoxF()
        assert size.height() < 90 and size.width() < 340


@pytest.mark.parametrize(
    ("suffix", "start"), [("png", b"\x89PNG"), ("svg", b"<?xml"), ("pdf", b"%PDF")]
)
def test_the_command_draws_a_lab(qapp, tmp_path, suffix, start):
    assert main(["lab", "shattering", "-o", str(path := tmp_path / f"wall.{suffix}")]) == 0
    assert path.read_bytes().startswith(start)
