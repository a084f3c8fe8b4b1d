"""This module computes the concentration lab's view of upper confidence limits on the risk.

It shows how often each kind of limit covers the true risk, and how often it misses.
"""

import numpy as np

from slt_core.figure import Chart, Colour, Curve, Dots, Guide, Scale
from slt_core.labs.base import Number, Outcome
from slt_core.labs.drawing import knob, strokes
from slt_core.theory import binomial
from slt_core.theory.tails import hoeffding_width

METHODS = {"normal": "Normal", "clopper_pearson": "Clopper–Pearson", "hoeffding": "Hoeffding"}
_METHOD_COLOURS: dict[str, Colour] = {"normal": 4, "clopper_pearson": "risk", "hoeffding": 0}
_TESTS = 100


def intervals(n: int, p: float, delta: float, method: str, seed: int) -> Outcome:
    counts = np.arange(n + 1)
    limits = {
        "normal": binomial.normal_upper(counts, n, delta),
        "clopper_pearson": binomial.clopper_pearson(counts, n, delta),
        "hoeffding": counts / n + hoeffding_width(delta, n),
    }
    ps = np.append(np.geomspace(0.002, 0.98, 240), p)
    # Below 1 a limit grows with the count, so the counts that miss are the smallest.
    coverage = {
        key: 1 - binomial.at_most(upper.clip(max=1).searchsorted(ps) - 1, n, ps)
        for key, upper in limits.items()
    }
    errors = binomial.at_most(counts, n, p).searchsorted(np.random.default_rng(seed).random(_TESTS))
    upper, rows = limits[method][errors].clip(max=1), np.arange(1.0, _TESTS + 1)
    # An upper limit claims that the risk is anywhere from 0 up to it.
    ends, missed = np.column_stack([np.zeros(_TESTS), upper]), upper < p
    tests = (
        Curve(*strokes(ends[~missed], rows[~missed, None]), colour="bound", name="covers p"),
        Curve(*strokes(ends[missed], rows[missed, None]), width=3, colour="error", name="misses"),
        Dots(errors / n, rows, 4, name="test error"),
        Dots(upper[missed], rows[missed], 7, colour="error"),
        Guide(p, colour="risk", name="p"),
    )
    curves = (
        *(
            Curve(ps[:-1], coverage[key][:-1], colour=_METHOD_COLOURS[key], name=title)
            for key, title in METHODS.items()
        ),
        Guide(1 - delta, vertical=False, dashed=True, name="1 − δ"),
        knob("p", p, coverage[method][-1]),
    )
    title = f"{_TESTS} tests, each from 0 to its {METHODS[method]} limit"
    risks = Scale("true risk p", (0.002, 1), log=True)
    charts = (
        Chart(Scale("risk"), Scale("test", (0, _TESTS + 1)), tests, title),
        Chart(risks, Scale("chance of covering p", (0, 1.02)), curves, "Exact coverage"),
    )
    numbers = (
        Number("misses", missed.sum(), f"misses in {_TESTS}", "error"),
        *(
            Number(
                f"coverage_{key}",
                c[-1],
                f"{METHODS[key]} covers",
                _METHOD_COLOURS[key],
                f"{c[-1]:.1%}",
            )
            for key, c in coverage.items()
        ),
    )
    reading = (
        f"The {METHODS[method]} limit covers p with probability "
        f"{coverage[method][-1]:.1%}, against a promised {1 - delta:.1%}. The normal "
        "approximation collapses when np is small: after no errors it claims that the risk is 0."
    )
    return Outcome(charts, numbers, reading)
