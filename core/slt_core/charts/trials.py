"""These functions chart the trials as three histograms, or as one dot each."""

import numpy as np

from slt_core.bounds import Target
from slt_core.bounds.selection import is_left_out
from slt_core.charts.risks import bound_style, risk_scale, spot
from slt_core.common.arrays import Floats
from slt_core.common.formatting import format_number
from slt_core.experiments.trials import INVALID, BoundRecord, Trials
from slt_core.figure import Band, Chart, Colour, Curve, Dash, Dots, Guide, Layer, Scale, round_step

_BINS = 110
_MOST_DOTS = 2000  # besides the misses; more would only hide each other


def _error_name(trials: Trials) -> str:
    return f"{trials.scene.learner.new_points_role} error"


def trial_histograms(trials: Trials, record: BoundRecord, loaded: int | None) -> Chart:
    """Vacuous values are counted at 1."""
    series: list[tuple[str, Colour, Dash, Floats]] = [
        (_error_name(trials), "ink", False, trials.training_error),
        ("true risk", "risk", False, trials.true_risk),
    ]
    if record.applied:
        values = record.values[np.isfinite(record.values)].clip(max=1)
        series.append((record.bound.label, *bound_style(record.bound), values))
    x = risk_scale("error, risk or bound", [values for *_, values in series])
    assert x.limits
    # A whole number of training errors to a bin, or the histogram would be a comb.
    n = trials.scene.draws
    width = max(round(x.limits[1] * n / _BINS), 1) / n
    edges = np.arange(-0.5 / n, x.limits[1] + width, width)
    layers: list[Layer] = []
    tallest = 1
    for name, colour, dash, values in series:
        if values is trials.true_risk and not trials.scene.learner.learns:
            layers.append(Guide(float(values[0]), name=name, colour=colour))  # it has one value
            continue
        own = _lattice_edges(values, width) if name == record.bound.label else None
        counts, own = np.histogram(values, edges if own is None else own)
        xs, ys = own.repeat(2), np.pad(counts.repeat(2), 1).astype(float)
        raised = np.convolve(ys, [1, 1, 1], "same") > 0
        layers += [
            Band(xs, 0 * ys, ys, colour=colour),
            Curve(xs, np.where(raised, ys, np.nan), dash, width=1.6, name=name, colour=colour),
        ]
        tallest = max(tallest, counts.max())
    layers.append(Guide(trials.bayes_risk, dashed=True, name="Bayes", colour="bayes"))
    if loaded is not None:
        layers.append(spot(trials.true_risk[loaded], 0, "risk", "on the canvas"))
    step = round_step(max(tallest / 5, 1))
    y = Scale("trials", (0, step * (tallest // step + 1)), counts="trial")
    return Chart(Scale(x.title, (edges[0], x.limits[1])), y, tuple(layers))


def _lattice_edges(values: Floats, width: float) -> Floats | None:
    """A bound on a count of errors takes few values. Each then gets a bin to itself."""
    distinct = np.unique(values)
    gaps = np.diff(distinct)
    if len(gaps) < 2 or gaps.min() < width / 3:
        return None
    reach = 0.65 * np.median(gaps)
    lows = np.maximum(distinct - reach, np.append(-np.inf, distinct[1:] - gaps / 2))
    highs = np.minimum(distinct + reach, np.append(distinct[1:] - gaps / 2, np.inf))
    return np.union1d(lows, highs)


def _places(trials: Trials, record: BoundRecord) -> tuple[Floats, Floats]:
    if not record.applied:
        return trials.training_error, trials.true_risk
    return record.values.clip(max=1), record.truths


def _scales(trials: Trials, record: BoundRecord) -> tuple[Scale, Scale]:
    xs, ys = _places(trials, record)
    titles = (_error_name(trials), Target.RISK.noun)
    if record.applied:
        titles = record.bound.label, record.bound.target.noun
    return risk_scale(titles[0], [xs]), risk_scale(titles[1], [ys])


def trial_dots(trials: Trials, record: BoundRecord, loaded: int | None) -> Chart:
    """Puts the bound on the x axis and the truth on y, so that a miss lies above the diagonal."""
    (xs, ys), missed = _places(trials, record), record.missed
    held = np.flatnonzero(~missed & np.isfinite(xs))[:_MOST_DOTS]
    diagonal = np.array([0.0, 1.0])
    layers: list[Layer] = [
        Dots(xs[held], ys[held], 5, opacity=0.45, name="a trial", colour="risk"),
        Dots(xs[missed], ys[missed], 6, name="a miss", colour="error"),
        Curve(diagonal, diagonal, dashed=True, width=1.3, name="equal", colour="muted"),
    ]
    if loaded is not None and np.isfinite(xs[loaded]):
        layers.append(spot(xs[loaded], ys[loaded], "ink", "on the canvas", 12))
    return Chart(*_scales(trials, record), tuple(layers))


def trial_at_dot(trials: Trials, record: BoundRecord, x: float, y: float, aspect: float) -> int:
    """Returns the trial that looks nearest on a chart that is `aspect` times as wide as high."""
    xs, ys = _places(trials, record)
    x_scale, y_scale = _scales(trials, record)
    assert x_scale.limits and y_scale.limits
    x_gaps, y_gaps = (xs - x) * aspect / x_scale.limits[1], (ys - y) / y_scale.limits[1]
    return int(np.nanargmin(np.hypot(x_gaps, y_gaps)))


def trial_at_value(trials: Trials, record: BoundRecord, x: float) -> int:
    """Returns the trial whose true risk, training error or bound is nearest."""
    gaps = abs(np.array([trials.true_risk, trials.training_error, record.values.clip(max=1)]) - x)
    return int(np.nanargmin(gaps)) % len(trials)


def percent(share: float) -> str:
    return f"{format_number(100 * share, 2)}%"


def describe_misses(trials: Trials, record: BoundRecord) -> str:
    bound, (low, high), delta = record.bound, record.interval, trials.scene.delta
    if is_left_out(bound, trials.scene):
        remedy = "Pin it on its card, and run again."
        return f"{bound.label} is slow, so the trials leave it out. {remedy}"
    if not record.applied:
        return f"{bound.label} applied in none of the {len(trials):,} trials."
    allowed = f"δ = {percent(delta)}".replace(" ", "\N{NO-BREAK SPACE}")
    text = (
        f"{bound.label}: wrong in {record.misses:,} of {len(trials):,} trials "
        f"({percent(low)} to {percent(high)}), against {allowed}."
    )
    if record.applied < len(trials):
        text += f" It applied in {record.applied:,}."
    if bound is INVALID:
        text += " It is no bound: it treats the training points as a hold-out."
    return text
