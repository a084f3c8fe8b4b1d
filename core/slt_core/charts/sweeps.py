"""A sweep as curves, as the two parts of the excess risk, or as a heat map."""

import numpy as np

from slt_core.charts.risks import bound_curves, caveat, error_curves, risk_scale, series_name, spot
from slt_core.common.arrays import Floats
from slt_core.common.formatting import risk_text
from slt_core.experiments.candidates import nearest, on_log_scale
from slt_core.experiments.sweeps import Sweep
from slt_core.experiments.tuning import least
from slt_core.figure import Chart, Curve, Guide, Heat, Layer, Scale
from slt_core.learners import Learner

_HEAT_CELLS = 240


def _axis(sweep: Sweep, key: str, *, room: float = 0) -> Scale:
    """With `room` for that many steps beyond each end."""
    control, values = sweep.scene.learner.controls()[key], sweep.grids[key]
    log, (low, high) = on_log_scale(control), values[[0, -1]].tolist()
    share = room / (len(values) - 1)
    if log:
        return Scale(
            control.label, (low * (low / high) ** share, high * (high / low) ** share), True
        )
    return Scale(control.label, (low - share * (high - low), high + share * (high - low)))


def _in_use(sweep: Sweep, learner: Learner) -> list[Layer]:
    (key,) = sweep.grids
    value = learner.settings().get(key)
    return [] if value is None else [Guide(value, dashed=True, name="in use", colour="muted")]


def sweep_chart(sweep: Sweep, learner: Learner, chosen: str, *, with_bounds: bool = True) -> Chart:
    """`learner` gives the value in use."""
    ((key, x),), table = sweep.grids.items(), sweep.table
    layers, shown = error_curves(x, table.errors, sweep.folds), list(table.errors.values())
    if with_bounds:
        layers += bound_curves(x, table.bounds, chosen)
        shown += [values for bound, values in table.bounds.items() if bound.name == chosen]
    y = risk_scale("error or risk", shown)
    title = caveat(table.bounds, table.objections, chosen) if with_bounds else ""
    return Chart(_axis(sweep, key), y, (*layers, *_in_use(sweep, learner)), title)


def split_chart(sweep: Sweep, learner: Learner) -> Chart:
    """Needs the best rule in the class."""
    ((key, x),), errors = sweep.grids.items(), sweep.table.errors
    excess = errors["true"] - errors["bayes"]
    approximation = np.minimum(errors["best_in_class"] - errors["bayes"], excess)
    layers = (
        Curve(x, excess, width=2.8, name="excess risk", colour="risk"),
        Curve(x, approximation, name="approximation", colour="bayes"),
        Curve(x, excess - approximation, name="estimation", colour="holdout"),
    )
    y = risk_scale("excess risk", [excess])
    return Chart(_axis(sweep, key), y, (*layers, *_in_use(sweep, learner)))


def heat_chart(sweep: Sweep, learner: Learner, measure: str) -> Chart:
    """The darkest cells are the best."""
    (across, xs), (up, ys) = sweep.grids.items()
    x, y = _axis(sweep, across, room=0.5), _axis(sweep, up, room=0.5)
    assert x.limits and y.limits
    values = sweep.table.errors[measure]
    cells = values.reshape(len(xs), len(ys)).T[np.ix_(_cells(ys, y), _cells(xs, x))]
    low = float(np.nanmin(values))
    high = max(min(float(np.nanmax(values)), 3 * low + 0.03), low + 0.001)
    name = series_name(measure, sweep.folds)
    ends = (low, risk_text(low)), (high, f"≥ {risk_text(high)}")
    column, row = divmod(least(values), len(ys))
    layers: list[Layer] = [
        Heat(cells, (*x.limits, *y.limits), (high, low), ends=ends, name=name, colour="risk"),
        spot(xs[column], ys[row], 1, "least", 13),
    ]
    settings = learner.settings()
    place = settings.get(across, np.nan), settings.get(up, np.nan)
    if x.limits[0] <= place[0] <= x.limits[1] and y.limits[0] <= place[1] <= y.limits[1]:
        layers.append(spot(*place, "error", "in use", 9))
    return Chart(x, y, tuple(layers))


def _cells(values: Floats, scale: Scale) -> list[int]:
    """Round values are unevenly spaced, so the image is finer than the sweep."""
    assert scale.limits
    marks = (np.geomspace if scale.log else np.linspace)(*scale.limits, 2 * _HEAT_CELLS + 1)
    return [nearest(values, place, log=scale.log) for place in marks[1::2]]


def row_at(sweep: Sweep, *place: float) -> int:
    """The candidate nearest to a place on one of these charts."""
    row = 0
    for (key, values), value in zip(sweep.grids.items(), place, strict=False):
        row = row * len(values) + nearest(values, value, log=_axis(sweep, key).log)
    return row
