"""This module charts a few numbers side by side, such as the two sides of an inequality."""

from collections.abc import Sequence

from slt_core.common.arrays import floats
from slt_core.common.formatting import format_number
from slt_core.figure import Chart, Colour, Labels, Layer, Scale, Shapes


def comparison(title: str, rows: Sequence[tuple[str, float, Colour]]) -> Chart:
    """Returns a chart with one horizontal bar for each name and value, the first at the top."""
    reach = 1.3 * max(*(value for _, value, _ in rows), 1e-9)
    layers: list[Layer] = []
    for place, (_, value, colour) in enumerate(rows):
        sides = floats([-0.3, -0.3, 0.3, 0.3]) - place
        text = format_number(round(value, 9))
        layers += [
            Shapes(floats([0, value, value, 0]), sides, 0.9, colour=colour),
            Labels(floats([value + 0.115 * reach]), floats([-place]), (text,)),
        ]
    names = tuple((-float(place), name) for place, (name, _, _) in enumerate(rows))
    scales = Scale("", (0, reach), ticks=()), Scale("", (0.4 - len(rows), 0.6), ticks=names)
    return Chart(*scales, tuple(layers), title)
