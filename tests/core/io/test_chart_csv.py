"""A chart's numbers are written whole, and only as far as they are shown."""

import csv
import io

import numpy as np

from slt_core import figure
from slt_core.figure import Chart, Scale
from slt_core.io.chart_csv import chart_csv

X, Y = np.array([0.1, 1 / 3, 0.9]), np.array([-2 / 7, 1e-17, 0.5])


def rows_of(*layers, x=None, window=None):
    chart = Chart(x or Scale("n"), Scale("risk"), layers)
    return list(csv.DictReader(io.StringIO(chart_csv(chart, window=window))))


def test_every_kind_of_layer_is_written_at_full_precision():
    layers = (
        figure.Curve(X, Y),
        figure.Dots(X, Y),
        figure.Shapes(X, Y),
        figure.Labels(X, Y, ("a", "b", "c")),
        figure.Handles("knob", X, Y),
        figure.Band(X, Y, Y + 1),
        figure.Bars(X, np.ones(2), np.array([3.0, 6])),
        figure.Guide(0.25, vertical=False),
        figure.Heat(np.array([[1, np.nan]]), (0, 2, 0, 1), (0, 1)),
        figure.Regions(np.array([[0, 1, -1]]), (0, 3, 0, 1), 0.5, 4.0),
    )
    assert {type(layer) for layer in layers} == set(figure.Layer.__subclasses__())
    for layer in layers[:6]:
        assert [(float(r["n"]), float(r["risk"])) for r in rows_of(layer)] == list(
            zip(X, Y, strict=True)
        )
    assert [row["risk"] for row in rows_of(*layers[6:8])] == ["2.0", "5.0", "0.25"]
    cells = [(row["n"], row["value"]) for row in rows_of(*layers[8:])]
    assert cells == [("0.5", "1.0"), ("0.5", "-2.0"), ("1.5", "2.0")]


def test_a_window_leaves_out_what_is_not_in_view():
    rows = rows_of(figure.Curve(X, Y), figure.Guide(0.8), window=((0.2, 0.5), (-1, 1)))
    assert [float(row["n"]) for row in rows] == [1 / 3]


def test_names_stay_text_in_a_spreadsheet():
    labels = figure.Labels(X[:1], Y[:1], ("\t@SUM(A1)",), name='=1+1,"a"')
    (row,) = rows_of(labels, x=Scale("+x", ticks=((0.1, "-cmd"),)))
    assert (row["series"], row["text"], row["'+x (label)"]) == ('\'=1+1,"a"', "'@SUM(A1)", "'-cmd")
