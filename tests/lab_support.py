"""Runs labs without a window."""

from slt_core.labs import final_outcome, open_lab
from slt_core.scene import Scene


def outcome_of(name, /, scene=None, **settings):
    return final_outcome(open_lab(scene or Scene(), name, **settings))


def readouts_of(name, /, scene=None, **settings):
    return outcome_of(name, scene, **settings).readouts


def layer_of(outcome, name):
    """The first layer with this name in a legend."""
    return next(layer for chart in outcome.charts for layer in chart.layers if layer.name == name)
