"""This module reads *quantities*, the numbers that a lesson can name in its text and its goals."""

import functools
import math
import re
from collections import Counter, deque
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace

import numpy as np

from slt_core.bounds import BOUNDS
from slt_core.capacity import Code, Compression, TreeSize
from slt_core.common.errors import InputError
from slt_core.common.formatting import bound_text, format_number, risk_text
from slt_core.common.progress import Checkpoint, never_cancel
from slt_core.edits.resampling import seeds_at
from slt_core.experiments.spread import FittedRow, spread_of
from slt_core.labs import Context, lab_of
from slt_core.labs.base import Number
from slt_core.learners.fixed.by_hand import ByHand
from slt_core.learners.fixed.frozen import Frozen
from slt_core.learners.steps import TrainingCurve
from slt_core.lessons.former_quantities import FORMER
from slt_core.lessons.step_controls import SETTING_GROUPS
from slt_core.panes import PANES
from slt_core.pipeline import Pipeline, Result
from slt_core.regions.terms import terms_of
from slt_core.risk.freshness import Freshness, freshness_of
from slt_core.scene import MOST_PINNED, Scene
from slt_core.spec import Spec

Readings = dict[str, float | None]
"""These are quantities' values by their names, with None for one that has no value."""

_PINS = {
    f"{prefix}{position + 1}": (noun, position)
    for prefix, noun in (("pinned", "learner"), ("pinned_scene", "scene"))
    for position in range(MOST_PINNED)
}
"""For each prefix of a name, this says whether a learner or a scene is meant, and which."""


@dataclass(frozen=True)
class FormattedValue:
    """This holds a quantity's title and its value, as they are shown."""

    title: str
    text: str


class QuantityReader:
    """A reader gives the quantities of one scene, and computes no more than they need."""

    def __init__(
        self,
        scene: Scene,
        start: Scene,
        result: Result | None = None,
        checkpoint: Checkpoint = never_cancel,
    ) -> None:
        """`start` is the scene that the step began with; `result` is this one's, if at hand."""
        self.scene, self.start, self._result, self._checkpoint = scene, start, result, checkpoint
        self._rivals: dict[str, QuantityReader] = {}
        self._measured: dict[str, Mapping[str, float | None]] = {}

    def read(self, names: Iterable[str]) -> Readings:
        values = {name: self._value(name) for name in names}
        return {k: None if v is None or math.isnan(v) else float(v) for k, v in values.items()}

    @property
    def result(self) -> Result:
        if not self._result:
            self._result = Pipeline(costly=False).run(self.scene, checkpoint=self._checkpoint)
        return self._result

    def completed(self) -> Result:
        self._result = self.result.completed(self._checkpoint)
        return self._result

    def title(self, name: str) -> str:
        """Return a quantity's title, in the words of the scene's own labels where it has any."""
        group, _, rest = name.partition(".")
        noun, pin = _PINS.get(group, ("", 0))
        if noun == "learner" and pin < len(self.scene.pinned):
            return f"{self.title(rest)} of {self.scene.pinned[pin].title}"
        if group == "lab" and rest in self.lab_numbers:
            number = self.lab_numbers[rest]
            if number.meaning:
                return number.meaning
            return number.label if number.label else title_of(name)
        spec = self._spec(group)
        control = spec.controls().get(rest) if spec else None
        return control.label if control else title_of(name)

    def _spec(self, group: str) -> Spec | None:
        if group == "lab":
            return lab_of(self.scene)
        if group in PANES:
            return PANES[group].of(self.scene)
        return {"learner": self.scene.learner, "data": self.scene.generator}.get(group)

    def shown(self, name: str) -> FormattedValue:
        """Return a quantity's title and value as text. A lab's number is rounded as in the lab."""
        value, title = self.read([name])[name], self.title(name)
        number = self.lab_numbers.get(name[4:]) if name.startswith("lab.") else None
        group, _, key = name.partition(".")
        if value is not None and isinstance(_numbers(self._spec(group)).get(key), bool):
            return FormattedValue(title, _yes_or_no(value))
        if not number or value is None:
            return FormattedValue(title, written(name, value))
        if isinstance(number.value, bool | np.bool_):
            return FormattedValue(title, _yes_or_no(value))
        plain = re.fullmatch(r"[\d.,−]+|vacuous", number.shown)
        return FormattedValue(title, number.shown if plain else format_number(value))

    @functools.cached_property
    def lab_numbers(self) -> dict[str, Number]:
        lab = lab_of(self.scene)
        if not lab:
            return {}
        try:
            outcome = deque(lab.run(Context(self.scene, self._checkpoint)), maxlen=1)[0]
        except InputError:
            return {}
        return {number.key: number for number in outcome.numbers}

    @functools.cached_property
    def updates(self) -> TrainingCurve | None:
        """A perceptron's count of updates."""
        fit = self.result.fit
        if not (fit and fit.steps and self.scene.learner.name.endswith("perceptron")):
            return None
        replay = self.result.replay
        steps = replay.steps if replay else fit.steps(self._checkpoint)
        return steps.curve

    def _value(self, name: str) -> float | None:
        group, _, rest = name.partition(".")
        if group in _PINS:
            return self._rival(group, rest)
        former = FORMER.get((self.scene.exercise[0], name)) if self.scene.exercise else None
        if former and (as_it_was := former(self.scene, self.result)) is not None:
            return as_it_was
        if group == "bound":
            verdict = next((v for v in self.result.verdicts if v.bound.name == rest), None)
            if verdict and verdict.pending:
                self._result = self.result.completed(self._checkpoint, lambda b: b.name == rest)
                verdict = next(v for v in self._result.verdicts if v.bound.name == rest)
            return verdict.value if verdict else None
        if group == "lab" and rest in self.lab_numbers:
            return self.lab_numbers[rest].value
        if group in PANES and rest in PANES[group].quantities:
            if group not in self._measured:
                pane = PANES[group].of(self.scene)
                self._measured[group] = pane.measure(self.result, self._checkpoint)
            return self._measured[group].get(rest)
        if group in SETTING_GROUPS:
            return _numbers(self._spec(group)).get(rest)
        return QUANTITIES[name].read(self)

    def _rival(self, group: str, name: str) -> float | None:
        (noun, position), scene = _PINS[group], self.scene
        if group not in self._rivals:
            rivals = list(scene.pinned_scenes)
            if noun == "learner":
                rivals = [replace(scene, learner=each, step=None) for each in scene.pinned]
            if position >= len(rivals):
                return None
            self._rivals[group] = QuantityReader(
                rivals[position], self.start, None, self._checkpoint
            )
        return self._rivals[group]._value(name)

    @functools.cached_property
    def ghosts(self) -> FittedRow | None:
        """The fits to the earlier samples that have the scene's own n."""
        scene = self.scene
        if not (scene.generator and seeds_at(scene, scene.draws)):
            return None
        return spread_of(scene, self._checkpoint).row_at(scene.draws)


def _numbers(spec: Spec | None) -> dict[str, float]:
    settings = spec.settings() if spec else {}
    return {key: value for key, value in settings.items() if isinstance(value, int | float)}


def _yes_or_no(value: float) -> str:
    return "yes" if value else "no"


def _edited_points(reader: QuantityReader) -> int:
    """A point that was moved counts once."""
    now, before = (
        Counter(zip(*points.xy.T.tolist(), points.labels.tolist(), strict=True))
        for points in (reader.scene.sample.training, reader.start.sample.training)
    )
    return max((now - before).total(), (before - now).total())


def _leaves(reader: QuantityReader) -> int | None:
    fit = reader.result.fit
    tree = fit.capacity.tree if fit else None
    return tree.leaves if isinstance(tree, TreeSize) else None


def _description_length(reader: QuantityReader) -> float | None:
    fit = reader.result.fit
    code = fit.capacity.code if fit else None
    return code.length if isinstance(code, Code) else None


def _kept_points(reader: QuantityReader) -> int | None:
    fit = reader.result.fit
    scheme = fit.capacity.compression if fit else None
    return int(scheme.kept.sum()) if isinstance(scheme, Compression) else None


def _chosen_alpha(reader: QuantityReader) -> float | None:
    terms = terms_of(reader.scene, reader.result.fit)
    return float(terms.alphas[terms.chosen]) if terms and terms.chosen is not None else None


def _terms(reader: QuantityReader) -> int | None:
    terms = terms_of(reader.scene, reader.result.fit)
    return int(np.count_nonzero(terms.alphas)) if terms else None


def _best_bound(reader: QuantityReader) -> float | None:
    best = reader.completed().best
    return best.value if best else None


def _margin(reader: QuantityReader) -> float | None:
    geometry = reader.result.geometry
    return geometry.margin if geometry else None


def _ramp_slope(reader: QuantityReader) -> float | None:
    found = (v.certificate for v in reader.result.verdicts if v.bound.name == "margin_ramp")
    return certificate.inputs.get("Λ") if (certificate := next(found, None)) else None


def _weight_norm(reader: QuantityReader) -> float | None:
    geometry = reader.result.geometry
    return geometry.weight_norm if geometry else None


def _weights(reader: QuantityReader) -> tuple[float, float, float] | None:
    """Return w₁, w₂ and b of a linear score with two classes, at the training step on show."""
    fit = reader.result.fit
    if not (fit and len(fit.affine) == 1):
        return None
    (score,) = fit.affine
    return float(score.w[0]), float(score.w[1]), score.offset


def _first_weight(reader: QuantityReader) -> float | None:
    weights = _weights(reader)
    return weights[0] if weights else None


def _squared_length(reader: QuantityReader) -> float | None:
    weights = _weights(reader)
    return sum(each * each for each in weights) if weights else None


def _training_step(reader: QuantityReader) -> int | None:
    replay = reader.result.replay
    return replay.index if replay else None


def _converged(reader: QuantityReader) -> bool | None:
    fit = reader.result.fit
    return fit.converged if fit else None


def _is_fresh(reader: QuantityReader) -> bool | None:
    freshness = freshness_of(reader.scene)
    return freshness == Freshness.FRESH if freshness else None


def _earlier_guarantee(reader: QuantityReader) -> float | None:
    earlier = reader.result.earlier_guarantee
    return earlier.value if earlier else None


def _margin_dimension(reader: QuantityReader) -> float | None:
    shape = reader.result.geometry
    return (shape.radius / shape.margin) ** 2 if shape and shape.margin > 1e-100 else None


@dataclass(frozen=True)
class Quantity:
    """This says what one quantity is called, how it is read from a scene, and how it is written."""

    title: str
    read: Callable[[QuantityReader], float | None]
    write: Callable[[float], str] = format_number


QUANTITIES = {
    "training_error": Quantity("Training error", lambda r: r.result.training_error, risk_text),
    "holdout_error": Quantity("Hold-out error", lambda r: r.result.holdout_error, risk_text),
    "true_risk": Quantity("True risk", lambda r: r.result.true_risk, risk_text),
    "bayes_risk": Quantity("Bayes risk", lambda r: r.result.bayes_risk, risk_text),
    "excess_risk": Quantity("Excess risk", lambda r: r.result.excess_risk, risk_text),
    "ghosts": Quantity("Past fits at this n", lambda r: len(seeds_at(r.scene, r.scene.draws))),
    "mean_risk": Quantity(
        "Mean of the samples' risks", lambda r: r.ghosts.mean if r.ghosts else None, risk_text
    ),
    "risk_spread": Quantity(
        "Standard deviation of the samples' risks",
        lambda r: r.ghosts.deviation if r.ghosts else None,
        risk_text,
    ),
    "best_bound": Quantity("Best bound", _best_bound, bound_text),
    "n": Quantity("Training points", lambda r: len(r.scene.sample.training)),
    "holdout": Quantity("Hold-out points", lambda r: len(r.scene.sample.holdout)),
    "edited_points": Quantity("Points added, moved or erased", _edited_points),
    "delta": Quantity("δ", lambda r: r.scene.delta),
    "leaves": Quantity("Leaves", _leaves),
    "description_length": Quantity("Description length c(h)", _description_length),
    "kept_points": Quantity("Points kept by the fit", _kept_points),
    "terms": Quantity("Points with α ≠ 0", _terms),
    "chosen_alpha": Quantity("α of the chosen point", _chosen_alpha),
    "margin": Quantity("Margin ρ", _margin),
    "margin_dimension": Quantity("R²/ρ²", _margin_dimension),
    "ramp_slope": Quantity("Slope Λ of the margin bound", _ramp_slope),
    "weight_norm": Quantity("‖w‖", _weight_norm),
    "first_weight": Quantity("First weight w₁", _first_weight),
    "squared_length": Quantity("‖w‖² + b²", _squared_length),
    "training_step": Quantity("Training step on show", _training_step),
    "updates": Quantity("Updates", lambda r: r.updates.y[-1] if r.updates else None),
    "novikov": Quantity("Novikov's bound", lambda r: r.updates.level if r.updates else None),
    "converged": Quantity("Converged", _converged, _yes_or_no),
    "by_hand": Quantity("Drawn by hand", lambda r: isinstance(r.scene.learner, ByHand), _yes_or_no),
    "frozen": Quantity(
        "The fit is frozen", lambda r: isinstance(r.scene.learner, Frozen), _yes_or_no
    ),
    "fresh_sample": Quantity("Tested on fresh points", _is_fresh, _yes_or_no),
    "earlier_guarantee": Quantity("Earlier guarantee", _earlier_guarantee, bound_text),
}


def _own(name: str) -> str:
    """Return the name without any prefix of a pin, so "pinned1.true_risk" gives "true_risk"."""
    group, _, rest = name.partition(".")
    return rest if group in _PINS else name


def check_name(name: str) -> None:
    group, _, rest = _own(name).partition(".")
    setting = group in SETTING_GROUPS and rest.isidentifier()
    if not (setting or _own(name) in QUANTITIES or (group == "bound" and rest in BOUNDS)):
        raise InputError(f"unknown quantity {name[:60]!r}")


def written(name: str, value: float | None) -> str:
    own = _own(name)
    if value is None:
        return "–"
    if own.startswith("bound."):
        return bound_text(value)
    if own.startswith(("why.rung", "why.slack")):
        return risk_text(value).replace("-", "−")
    return QUANTITIES[own].write(value) if own in QUANTITIES else format_number(value)


def title_of(name: str) -> str:
    group, _, rest = name.partition(".")
    if group in _PINS:
        noun, position = _PINS[group]
        return f"{title_of(rest)}, pinned {noun} {position + 1}"
    if group == "bound":
        return f"Bound: {BOUNDS[rest].title}"
    if group in PANES and rest in PANES[group].quantities:
        return PANES[group].quantities[rest]
    return QUANTITIES[name].title if name in QUANTITIES else rest.replace("_", " ")


def available(reader: QuantityReader) -> dict[str, str]:
    """Return the quantities that have a value in the reader's scene, with their titles."""
    scene = reader.scene
    if lab := lab_of(scene):
        settings = [key for key in lab.controls() if key not in lab.idle_settings()]
        settings += ["draws"] if lab.current.draws else []
        names = [f"lab.{key}" for key in (*reader.lab_numbers, *settings)]
    else:
        names = [
            *QUANTITIES,
            *(f"bound.{name}" for name in BOUNDS),
            *(f"learner.{key}" for key in _numbers(scene.learner)),
            *(f"data.{key}" for key in _numbers(scene.generator)),
            *(
                f"{scene.pane}.{key}"
                for key in (PANES[scene.pane].quantities if scene.pane else ())
            ),
            *(f"{pin}.{risk}" for pin in _PINS for risk in ("training_error", "true_risk")),
        ]
    return {name: reader.title(name) for name, x in reader.read(names).items() if x is not None}
