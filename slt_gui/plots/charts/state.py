"""A chart's state is what the user has done to it: the names hidden, and the zoom."""

from dataclasses import dataclass, replace

from slt_core.curtain.parts import without_numbers
from slt_core.figure import Band, Chart, Curve, Layer
from slt_gui.plots.area import PlotArea, Range

_MOST_ZOOM, _LEAST_ZOOM = 100, 1 / 4


@dataclass(frozen=True)
class ChartState:
    """It is plain data, so that an export can show just what a view shows."""

    hidden: frozenset[str] = frozenset()
    """The names of the layers that are not drawn."""
    ranges: tuple[Range, Range] | None = None
    """Of x and y, as logarithms on a log axis. None shows the whole chart."""

    def shown_layers(self, chart: Chart) -> list[Layer]:
        """A band without a name is hidden together with the curve of its colour."""
        if not self.hidden:
            return list(chart.layers)
        gone = [layer for layer in chart.layers if layer.name in self.hidden]
        colours = {layer.colour for layer in gone if isinstance(layer, Curve)}
        return [
            layer
            for layer in chart.layers
            if layer not in gone
            and not (isinstance(layer, Band) and not layer.name and layer.colour in colours)
        ]

    def toggled(self, name: str) -> "ChartState":
        return replace(self, hidden=self.hidden ^ {name})

    def isolated(self, name: str, chart: Chart) -> "ChartState":
        """Hides all the other names, or shows them all again if this one is already alone."""
        others = frozenset(names_of(chart)) - {name}
        return replace(self, hidden=frozenset() if self.hidden == others else others)

    def carried_over(self, old: Chart, new: Chart) -> "ChartState":
        """Returns the state for a chart that replaces another in the same view.

        It lasts while only numbers change, including those in a name such as "true 0.93".
        """
        if self == WHOLE_CHART or subject_of(old) != subject_of(new):
            return WHOLE_CHART
        before, after = names_of(old), names_of(new)
        renamed = dict(zip(before, after, strict=True)) if len(before) == len(after) else {}
        hidden = {
            name
            if name in after or without_numbers(renamed.get(name, "")) != without_numbers(name)
            else renamed[name]
            for name in self.hidden
        }
        return replace(self, hidden=frozenset(hidden))


WHOLE_CHART = ChartState()


def names_of(chart: Chart) -> list[str]:
    return list(dict.fromkeys(layer.name for layer in chart.layers if layer.name))


def subject_of(chart: Chart) -> object:
    return (
        without_numbers(chart.title),
        chart.x.title,
        chart.x.log,
        chart.y.title,
        chart.y.log,
        chart.equal,
    )


def zoomed(
    area: PlotArea, whole: tuple[Range, Range], factor: float, about: tuple[float, float]
) -> tuple[Range, Range] | None:
    """Returns the ranges after zooming in about a place, which stays where it is."""
    now = (whole[0][1] - whole[0][0]) / (area.x_range[1] - area.x_range[0])
    wanted = min(max(now * factor, _LEAST_ZOOM), _MOST_ZOOM)
    if abs(wanted - 1) < 1e-6:
        return None
    x_range, y_range = (
        (centre + (low - centre) * now / wanted, centre + (high - centre) * now / wanted)
        for centre, (low, high) in zip(about, (area.x_range, area.y_range), strict=True)
    )
    return _in_reach(x_range, whole[0]), _in_reach(y_range, whole[1])


def panned(
    area: PlotArea, whole: tuple[Range, Range], right: float, down: float
) -> tuple[Range, Range]:
    """Returns the ranges after the contents are dragged by so many pixels."""
    (x0, x1), (y0, y1), (width, height) = area.x_range, area.y_range, area.pixel_size
    return (
        _in_reach((x0 - right * width, x1 - right * width), whole[0]),
        _in_reach((y0 + down * height, y1 + down * height), whole[1]),
    )


def _in_reach(shown: Range, whole: Range) -> Range:
    """Keeps the middle of a range within the chart, so that the data cannot be lost."""
    middle = shown[0] / 2 + shown[1] / 2
    shift = min(max(middle, whole[0]), whole[1]) - middle
    return shown[0] + shift, shown[1] + shift
