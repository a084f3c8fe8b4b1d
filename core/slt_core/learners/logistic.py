"""This module defines the logistic regression learner, and the Newton solver that trains it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from slt_core.common.arrays import Floats
from slt_core.common.formatting import counted, format_number
from slt_core.learners.affine import affine_capacity, normal_arrows, score_rule
from slt_core.learners.base import Fit, Task, penalty_setting, unit_notices
from slt_core.learners.shared.rounding import Roundable
from slt_core.learners.steps import Steps, TrainingCurve, TrainingStep
from slt_core.rules.explanation import softmax
from slt_core.rules.functions import Affine
from slt_core.rules.ties import penalised_noise, with_exact_ties
from slt_core.theory.linalg import solve_symmetric

_FULL_LEAD = 6.0
_MOST_STEPS = 100
_SMALLEST_GAIN = 1e-11

_SEPARABLE = (
    "A line separates a class from the others, so with λ = 0 the weights grow without end. "
    "The fit was stopped once the loss no longer fell; any λ > 0 gives a true minimum."
)


class Logistic(Roundable):
    """This learner models the log-odds as a linear function f(x) = ⟨w, x⟩ + b.

    It minimises (1/n) Σ ln(1 + exp(−y_i f(x_i))) + λ‖w‖². With more than two classes it has a score
    for each, and uses the softmax.
    """

    name = "logistic"
    title = "Logistic regression"
    synonyms = "logit", "cross-entropy"
    about = (
        "Models the log-odds as a linear function, and maximises the likelihood by Newton's "
        "method. With more than two classes it is multinomial (softmax)."
    )
    objective = r"\min_{w,b}\; \frac{1}{n} \sum_i \ln(1 + e^{-y_i f(x_i)}) + \lambda \|w\|^2"
    source = "Blanchard, sections 2.5 and 2.7"

    lam: float = penalty_setting(1e-3)

    def train(self, task: Task) -> Fit:
        path, converged = _Newton(task, self.lam).run()
        noise, notices = penalised_noise(task.span, self.lam), []
        functions = with_exact_ties(path[-1].functions, task.xy, noise)
        path[-1] = _Iterate(functions, path[-1].objective)
        if not converged:
            notices.append(_SEPARABLE if self.lam == 0 else "Newton's method has not converged.")
        return Fit(
            score_rule(functions, _FULL_LEAD),
            f"{counted(len(path) - 1, 'Newton step')} · {'' if converged else 'not '}converged",
            affine_capacity(functions, task),
            marks=normal_arrows(functions, task.box),
            notices=(*notices, *unit_notices(task, small=self.lam > 0)),
            converged=converged,
            link=softmax,
            steps=lambda _: _steps(path, task),
        )


@dataclass(frozen=True, eq=False)
class _Iterate:
    functions: list[Affine]
    objective: float


class _Newton:
    """This solver runs Newton's method on standardised coordinates.

    With two classes, the score of the first stays 0.
    """

    def __init__(self, task: Task, lam: float) -> None:
        self._task, self._lam = task, lam
        self._features = np.ones((3, len(task.xy)))
        standard = np.subtract(task.xy.T, task.xy[0][:, None], out=self._features[:2])
        self._means = standard.mean(axis=1)
        standard -= self._means[:, None]
        spreads = np.sqrt(np.einsum("ij,ij->i", standard, standard) / len(task.xy))
        self._spreads = np.where(spreads > 1e-100, spreads, 1.0)
        standard /= self._spreads[:, None]
        self._free = slice(1 if task.n_classes == 2 else 0, None)
        sums = [np.bincount(task.labels, feature) for feature in self._features]
        self._class_sums = np.transpose(sums) / len(task.xy)
        self._penalties = np.append(lam / self._spreads**2, 0)

    def run(self) -> tuple[list[_Iterate], bool]:
        weights = np.zeros((self._task.n_classes, 3))
        objective, odds = self._evaluate(weights)
        path = [self._iterate(weights, objective)]
        for _ in range(_MOST_STEPS):
            self._task.checkpoint()
            step, gain = self._step(weights, odds)
            for halvings in range(60):
                trial = weights + step / 2**halvings
                objective, odds = self._evaluate(trial)
                if objective <= path[-1].objective + 1e-13:
                    break
            else:
                break
            weights = trial
            path.append(self._iterate(weights, objective))
            if gain < _SMALLEST_GAIN:
                # Along a separating direction the loss flattens, but the steps stay long.
                return path, self._lam > 0 or np.ptp(step @ self._features, axis=0).max() < 0.1
        return path, False

    def _evaluate(self, weights: Floats) -> tuple[float, Floats]:
        """The objective, and the probabilities of the classes whose scores are free."""
        odds = weights @ self._features
        top = odds.max(axis=0)
        odds -= top
        totals = np.exp(odds, out=odds).sum(axis=0)
        loss = (top + np.log(totals)).mean() - (weights * self._class_sums).sum()
        return float(loss + (weights**2 @ self._penalties).sum()), odds[self._free] / totals

    def _iterate(self, weights: Floats, objective: float) -> _Iterate:
        functions = []
        for row in weights[self._free]:
            w = row[:2] / self._spreads
            functions.append(Affine(w, float(row[2] - w @ self._means), self._task.xy[0]))
        return _Iterate(functions, objective)

    def _step(self, weights: Floats, odds: Floats) -> tuple[Floats, float]:
        features, n = self._features, len(self._task.xy)
        slopes = (
            odds @ features.T / n + (2 * self._penalties * weights - self._class_sums)[self._free]
        )
        weighted = (odds[:, None] * features).reshape(-1, n)
        curvature = weighted @ weighted.T / -n if len(odds) > 1 else np.empty((3, 3))
        for k, own in enumerate(odds):
            block = slice(3 * k, 3 * k + 3)
            curvature[block, block] = (weighted[block] * (1 - own)) @ features.T / n
            curvature[block, block] += np.diag(2 * self._penalties)
        step = np.zeros_like(weights)
        step[self._free] = -solve_symmetric(curvature, slopes.reshape(-1, 1)).reshape(-1, 3)
        if len(odds) > 1:
            step -= step.mean(axis=0)  # adding one function to every score changes nothing
        return step, -float((slopes * step[self._free]).sum())


def _steps(path: Sequence[_Iterate], task: Task) -> Steps:
    def build(index: int) -> TrainingStep:
        functions = path[index].functions
        when = f"Newton step {index}" if index else "The start"
        return TrainingStep(
            score_rule(functions, _FULL_LEAD),
            f"{when}: objective {format_number(path[index].objective, 6)}",
            normal_arrows(functions, task.box),
        )

    objectives = np.array([iterate.objective for iterate in path])
    return Steps(TrainingCurve.by_step(objectives, "Newton step", "mean loss + λ‖w‖²"), build)
