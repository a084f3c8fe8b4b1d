from dataclasses import dataclass, replace

import numpy as np

from slt_core import _jit
from slt_core.arrays import Floats, Ints
from slt_core.capacity import BINARY_ONLY, Compression
from slt_core.geometry import Box
from slt_core.learners.affine import affine_capacity, affine_rule
from slt_core.learners.base import Fit, Learner, Task
from slt_core.marks import Arrow, Rings
from slt_core.rules.functions import Affine
from slt_core.spec import number
from slt_core.wording import counted

_VISITS_PER_CHUNK = 2_000_000


@dataclass(frozen=True, eq=False)
class _Run:
    function: Affine
    updates: Ints
    clean: bool


class Perceptron(Learner):
    """From w̃ = 0, visit the points in order and add y·(x, 1) whenever y⟨w̃, (x, 1)⟩ ≤ ϵ."""

    name = "perceptron"
    title = "Perceptron"
    about = (
        "Visits the points in order and turns towards each one that it gets wrong. "
        "With more than two classes, each is set against the rest."
    )
    objective = r"y_i \langle w, \tilde{x}_i \rangle \le \epsilon \;\Rightarrow\; w \leftarrow w + y_i \tilde{x}_i"  # noqa: E501
    source = "Blanchard, Theorem 2.4 (Novikov)"

    passes: int = number(
        20,
        "Most passes",
        "It stops sooner if a whole pass makes no update.",
        (1, 10_000),
        slider=(1, 1000),
        log=True,
    )
    margin: float = number(
        0.0,
        "Margin ϵ",
        "A point is also corrected when its score is right by no more than this.",
        (0, 1e6),
        slider=(0, 5),
    )

    def train(self, task: Task) -> Fit:
        labels = [1] if task.n_classes == 2 else list(range(task.n_classes))
        runs = [self._run(task, task.signs(label)) for label in labels]
        functions = [run.function for run in runs]
        clean = all(run.clean for run in runs)
        updates = np.sum([run.updates for run in runs], axis=0)
        compression = Compression(
            updates > 0,
            fixed=("ϵ", "the passes"),
            checked="The points are visited in the order drawn",
            unstable=None if clean else "the last pass still made updates",
        )
        steepest = max(float(np.hypot(*f.w)) for f in functions)
        arrows = (
            Arrow("model", "direction of w", _normal(f, task.box), None if len(runs) == 1 else k)
            for k, f in zip(labels, functions, strict=True)
            if f.w.any()
        )
        unfinished = (
            f"The perceptron has not converged after {counted(self.passes, 'pass', 'passes')}; "
            "it never will unless a line separates the classes."
        )
        return Fit(
            affine_rule(functions, full_lead=0.7 * steepest * task.box.half or 1.0),
            f"{counted(int(updates.sum()), 'update')} · {'' if clean else 'not '}converged",
            replace(
                affine_capacity(functions, task),
                compression=compression if task.binary else BINARY_ONLY,
            ),
            marks=(Rings("support", "updated on", task.xy[updates > 0]), *arrows),
            notices=() if clean else (unfinished,),
            margin_level=self.margin if self.margin > 0 and len(runs) == 1 else None,
            converged=clean,
        )

    def _run(self, task: Task, signs: Floats) -> _Run:
        weights, updates = np.zeros(3), np.zeros(len(signs), np.int64)
        left, clean = self.passes, False
        while left and not clean:
            task.checkpoint()
            chunk = min(left, _VISITS_PER_CHUNK // len(signs))
            clean = _jit.perceptron.run_passes(task.xy, signs, self.margin, chunk, weights, updates)
            left -= chunk
        return _Run(Affine(weights[:2], float(weights[2]), np.zeros(2)), updates, clean)


def _normal(f: Affine, box: Box) -> Floats:
    """An arrow along w, from the point of the line f = 0 that is nearest the box's centre."""
    length, centre = np.hypot(*f.w), np.array([box.x, box.y])
    direction = f.w / length
    foot = centre - direction * np.clip(f.at(centre[None])[0] / length, -box.half, box.half)
    return np.array([foot, foot + 0.35 * box.half * direction])
