"""This module defines the rule of a trained neural network."""

import numpy as np

from slt_core import _jit
from slt_core.common.arrays import Floats, Ints, Singles, floats
from slt_core.data.geometry import Box
from slt_core.rules.base import Field, Rule

_MAP_SIZE = 32


class NetworkRule(Rule):
    """This rule takes its scores from the outputs of a neural network.

    The weights are laid out as `_jit.network` says. The inputs are scaled so that the box is
    [−1,1]².
    """

    full_lead = 6.0

    def __init__(self, weights: Floats, sizes: Ints, kind: int, box: Box) -> None:
        self.weights, self.sizes, self.kind, self.box = weights, sizes, kind, box
        self.continuous = kind != _jit.network.SIGN
        self.costly = len(weights) > 600

    def _last_units(self, count: int, xs: Floats, ys: Floats) -> Floats:
        out = np.empty((count, len(xs)))
        _jit.network.evaluate(self.weights, self.sizes, self.kind, 1.0, xs, ys, out)
        return out

    def _on_grid(self, count: int, xs: Floats, ys: Floats) -> Floats:
        unit_xs, unit_ys = (xs - self.box.x) / self.box.half, (ys - self.box.y) / self.box.half
        values = self._last_units(count, np.tile(unit_xs, len(ys)), np.repeat(unit_ys, len(xs)))
        return values.reshape(count, len(ys), len(xs))

    def scores(self, xy: Floats) -> Floats:
        outputs = self._last_units(self.sizes[-1], *floats(self.box.to_unit(xy).T)).T
        return outputs if self.sizes[-1] > 1 else outputs * np.array([-0.5, 0.5])

    def field(self, xs: Floats, ys: Floats) -> Field:
        outputs = self._on_grid(self.sizes[-1], xs, ys)
        return Field.from_scores(outputs) if len(outputs) > 1 else Field.from_sign(outputs[0])

    def hidden_maps(self) -> tuple[Singles, ...]:
        maps = self._on_grid(self.sizes[1:].sum(), *self.box.grid(_MAP_SIZE)).astype(np.float32)
        return tuple(np.split(maps, self.sizes[1:-1].cumsum())[:-1])
