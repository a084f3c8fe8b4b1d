"""This module defines the neural network learner, and runs its training epoch by epoch."""

import functools
import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from slt_core import _jit
from slt_core.capacity import Capacity, Growth
from slt_core.common.arrays import Floats, Ints, floats, ints
from slt_core.common.formatting import counted, format_number
from slt_core.common.progress import Checkpoint
from slt_core.learners.base import Fit, Learner, Task, seed_setting
from slt_core.learners.steps import Steps, TrainingCurve, TrainingStep
from slt_core.rules.explanation import softmax
from slt_core.rules.network import NetworkRule
from slt_core.spec import choice, number
from slt_core.theory.growth import log_growth_ann

_LAST_GAIN = 30.0
_STABLE_GAP = 2e-4  # between two weights; a calm training leaves about a fortieth of this
_FEWEST_FOR_ROUGH = 500
_HIGHEST_RATE_FOR_ROUGH = 0.03  # with longer steps, moving one point can unsettle a calm training
_KEPT_STATES = 256  # a step between two of them is trained again from the earlier
_WEIGHT_VISITS_PER_CHUNK = 4e7
_MOST_POINTS_PER_CHUNK = 250_000


def cross_entropy(scores: Floats, labels: Ints) -> float:
    """The mean of −ln softmax at each point's own class, for scores of shape (K, n)."""
    shifted = scores - scores.max(axis=0)
    own = shifted[labels, np.arange(len(labels))]
    return float((np.log(np.exp(shifted).sum(axis=0)) - own).mean())


def _coarsened(values: ArrayLike) -> Floats:
    """Round to single precision, which drops the last bits that vary from computer to computer."""
    return floats(np.asarray(values, np.float32))


@functools.lru_cache(maxsize=8)  # every fit of a drag asks for the same ones
def _orders(seed: int, n: int, epochs: range) -> Ints:
    """The order in which each of these epochs visits the points."""
    return ints([np.random.default_rng([seed, epoch]).permutation(n) for epoch in epochs])


def _width(layer: int) -> Any:
    return number(8, f"Width of layer {layer}", "Its number of units.", (1, 64), slider=(1, 16))


class Network(Learner):
    """This learner trains a small, fully connected neural network by the Adam gradient method.

    It minimises the mean cross-entropy plus λ‖W‖², where W holds the weights but not the biases.
    """

    name = "network"
    title = "Neural network"
    synonyms = "MLP", "multilayer perceptron", "deep learning", "ReLU"
    about = (
        "Layers of units x ↦ φ(Wx + b), trained by stochastic gradient descent (Adam) on the "
        "cross-entropy. Sign units have no gradient, so they learn as ever steeper tanh units."
    )
    objective = r"\min\; \frac{1}{n} \sum_i -\ln \hat{\eta}_{y_i}(x_i) + \lambda \|W\|^2"
    source = "Blanchard, section 6.7"

    activation: Literal["tanh", "relu", "sign"] = choice(
        "tanh",
        "Activation φ",
        "Only with sign units is a growth function known.",
        {"tanh": "tanh", "relu": "ReLU", "sign": "Sign"},
    )
    layers: int = number(2, "Hidden layers", "How many lie between input and output.", (1, 3))
    width: int = _width(1)
    width2: int = _width(2)
    width3: int = _width(3)
    epochs: int = number(
        200,
        "Epochs",
        "Passes over the points.",
        (1, 10_000),
        slider=(1, 1000),
        log=True,
        tuning="free",
    )
    rate: float = number(
        0.03,
        "Learning rate",
        "The length of the first steps. It falls evenly to 0 over the epochs.",
        (1e-6, 1),
        slider=(0.001, 0.3),
        log=True,
        tuning="free",
    )
    lam: float = number(
        1e-5,
        "Penalty λ",
        "Keeps the weights small.",
        (0, 1e6),
        slider=(1e-7, 0.1),
        log=True,
        tuning="free",
    )
    seed: int = seed_setting("the first weights and the order of the points")

    def idle_settings(self) -> frozenset[str]:
        return frozenset(("width2", "width3")[self.layers - 1 :])

    @property
    def widths(self) -> tuple[int, ...]:
        return (self.width, self.width2, self.width3)[: self.layers]

    def train(self, task: Task) -> Fit:
        last = task.warm_start
        known = last if isinstance(last, _Stability) and last.applies_to(self, task) else None
        rough = bool(known and known.is_stable)
        training = _Training(self, task, rough=rough)
        state = training.final_state()
        if known and known.is_stable is None:
            gap = abs(_Training(self, task, rough=True).final_state()[0] - state[0]).max()
            known = _Stability(self, task.xy, task.labels, bool(gap < _STABLE_GAP))
        return Fit(
            training.rule(state),
            f"{counted(state.shape[1], 'weight')} · {counted(self.epochs, 'epoch')}",
            Capacity(self._growth(task.possible_classes)),
            link=softmax,
            memory=known or _Stability(self, task.xy, task.labels),
            provisional=rough,
            steps=training.steps,
        )

    def _growth(self, n_classes: int) -> Growth | str:
        if self.activation != "sign":
            return "a growth function is known only for sign units"
        # The largest of K outputs follows from one sign for each pair of them.
        sizes = (2, *self.widths, n_classes * (n_classes - 1) // 2)
        weights = sum((inputs + 1) * units for inputs, units in itertools.pairwise(sizes))
        return Growth(
            functools.partial(log_growth_ann, weights=weights),
            f"sign networks with {weights:,} weights",
            fixed=("the layers and their widths",),
        )


@dataclass(frozen=True, eq=False)
class _Stability:
    """This records whether single precision gives nearly the same weights on these points.

    On some points a rounding error grows into quite another fit, and no setting foretells that.
    So the first fit of a drag is made in both precisions, and the rest go by the outcome.
    """

    network: Network
    xy: Floats
    labels: Ints
    is_stable: bool | None = None
    """It is None until the two have been compared."""

    def applies_to(self, network: Network, task: Task) -> bool:
        """The outcome carries over only while a single point of many has moved."""
        return bool(
            network == self.network
            and network.activation == "tanh"
            and network.rate <= _HIGHEST_RATE_FOR_ROUGH
            and len(task.xy) >= _FEWEST_FOR_ROUGH
            and np.array_equal(task.labels, self.labels)
            and (task.xy != self.xy).any(axis=1).sum() <= 1
        )


class _Training:
    """This class trains one network on one task.

    An epoch depends only on its number and the state before it, so any can be repeated. A `rough`
    training computes the units in single precision, which is twice as fast.
    """

    def __init__(self, network: Network, task: Task, *, rough: bool) -> None:
        self._rough = rough
        self._network, self._task, self._xy = network, task, _coarsened(task.box.to_unit(task.xy))
        self._sizes = ints([2, *network.widths, task.n_classes if task.n_classes > 2 else 1])
        kinds = {"tanh": _jit.network.TANH, "relu": _jit.network.RELU, "sign": _jit.network.SIGN}
        self._kind = kinds[network.activation]
        self._penalties = network.lam * np.concatenate(
            [np.tile([1.0] * inputs + [0.0], units) for inputs, units in self._layers()]
        )

    def _layers(self) -> Iterator[tuple[int, int]]:
        return itertools.pairwise(self._sizes.tolist())

    def first_state(self) -> Floats:
        rng = np.random.default_rng(self._network.seed)
        weights = np.concatenate(
            [rng.normal(0, inputs**-0.5, (inputs + 1) * units) for inputs, units in self._layers()]
        )
        return np.vstack([_coarsened(weights), np.zeros((2, len(weights)))])

    def final_state(self) -> Floats:
        state, epochs = self.first_state(), self._network.epochs
        self.run(state, range(epochs), lambda epoch: self._task.advance(epoch / epochs))
        return state

    def run(self, state: Floats, epochs: range, report: Callable[[int], None]) -> None:
        """Trains in chunks, each of several epochs or of a part of one, and reports before each."""
        network, n, batch = self._network, len(self._xy), _jit.network.BATCH
        points = min(_WEIGHT_VISITS_PER_CHUNK / state.shape[1], _MOST_POINTS_PER_CHUNK)
        chunk, batches_per_epoch = batch * int(points / batch), (n + batch - 1) // batch
        steepens = self._kind == _jit.network.SIGN
        at_once = max(min(chunk // n, (len(epochs) + 1) // 2), 1)
        kind, units = _jit.network.TANH if steepens else self._kind, int(self._sizes.sum())
        model = state, self._sizes, _jit.network.ROUGH_TANH if self._rough else kind
        data = self._xy, self._task.labels, self._penalties
        rows = _jit.lanes.aligned(units if self._rough else 2 * units)
        precision: Any = np.float32 if self._rough else np.float64
        room = rows.view(precision).reshape(2, units, batch)
        scratch = room, room.reshape(2, -1)
        for first in epochs[::at_once]:
            group = range(first, min(first + at_once, epochs.stop))
            done, orders = floats(group) / network.epochs, _orders(network.seed, n, group)
            gains = _coarsened([_LAST_GAIN**each if steepens else 1 for each in done.tolist()])
            rates = network.rate * (1 - done)
            for start in range(0, n, chunk):
                report(first)
                visits = ints(orders[:, start : start + chunk])
                steps_done = first * batches_per_epoch + start // batch
                _jit.network.train(*model, *data, visits, gains, rates, steps_done, *scratch)

    def rule(self, state: Floats) -> NetworkRule:
        return NetworkRule(state[0].copy(), self._sizes, self._kind, self._task.box)

    def steps(self, checkpoint: Checkpoint) -> Steps:
        epochs, task = self._network.epochs, self._task
        stride, state, kept, losses = epochs // _KEPT_STATES + 1, self.first_state(), [], []
        for epoch in range(epochs + 1):
            if epoch:
                self.run(state, range(epoch - 1, epoch), lambda _: checkpoint())
            if epoch % stride == 0:
                kept.append(state.copy())
            losses.append(cross_entropy(self.rule(state).scores(task.xy).T, task.labels))

        def build(index: int) -> TrainingStep:
            state = kept[index // stride].copy()
            self.run(state, range(index - index % stride, index), lambda _: None)
            rule = self.rule(state)
            when = f"Epoch {index:,}" if index else "Random weights"
            return TrainingStep(
                rule, f"{when}: loss {format_number(losses[index])}", units=rule.hidden_maps()
            )

        return Steps(TrainingCurve.by_step(np.array(losses), "epoch", "mean cross-entropy"), build)
