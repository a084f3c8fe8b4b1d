from collections.abc import Iterator, Sequence

import numpy as np

from slt_core.capacity import BINARY_ONLY, Capacity, Compression, Norm, linear_growth
from slt_core.geometry import extent
from slt_core.kernels import KERNELS, Gaussian, Kernel
from slt_core.learners.base import Fit, Learner, Task
from slt_core.learners.svm_dual import Solution, solve
from slt_core.limits import MAX_KERNEL_POINTS
from slt_core.marks import Rings, Squares
from slt_core.rules.combined import DuelRule, SignRule, class_pairs
from slt_core.spec import number, part
from slt_core.wording import counted, figure

_FULL_LEAD = 3.0
_WORK = 6e10  # in kernel values: about half a minute
_WORK_IN_A_DRAG = 4e7


class SupportVectorMachine(Learner):
    name = "svm"
    title = "SVM"
    about = (
        "Seeks the widest margin in the kernel's feature space, and pays C for each unit by "
        "which a point falls short of it. With more than two classes, each pair has a vote."
    )
    objective = r"\min_{w,b}\; \frac{1}{2}\|w\|^2 + C \sum_i \left(1 - y_i f(x_i)\right)_+"
    source = "Bousquet, lecture 4; Blanchard, chapter 5"
    max_points = MAX_KERNEL_POINTS

    kernel: Kernel = part(Gaussian(), "Kernel", "The measure of similarity.", KERNELS)
    C: float = number(
        10.0,
        "Penalty C",
        "The price of a margin violation. A large C fits the points more closely.",
        (1e-30, 1e30),
        slider=(0.01, 10_000),
        log=True,
    )

    def train(self, task: Task) -> Fit:
        pairs = class_pairs(task.n_classes)
        warm = task.warm_start if isinstance(task.warm_start, dict) else {}
        support, bound = np.zeros((2, len(task.xy)), bool)
        solutions = {}
        for pair in pairs:
            members = (task.labels == pair[0]) | (task.labels == pair[1])
            solutions[pair] = solution = solve(
                task.xy.compress(members, axis=0),
                task.signs(pair[1])[members],
                self.kernel,
                self.C,
                allowance=(_WORK_IN_A_DRAG if pair in warm else _WORK) / len(pairs) ** 0.5,
                checkpoint=task.checkpoint,
                start=warm.get(pair),
            )
            support[members] |= solution.beta != 0
            bound[members] |= solution.at_bound
        duels = list(solutions.values())
        functions = [solution.function for solution in duels]
        converged = all(solution.converged for solution in duels)
        state = "converged" if converged else "not converged"
        return Fit(
            SignRule(functions[0], _FULL_LEAD)
            if len(pairs) == 1
            else DuelRule(functions, task.n_classes, _FULL_LEAD),
            f"{counted(int(support.sum()), 'support vector')}, {bound.sum():,} at C · {state}",
            self._capacity(duels[0], task),
            marks=(
                Rings("support", "support vector", task.xy[support & ~bound]),
                Squares("support", "support vector at C", task.xy[bound]),
            ),
            notices=tuple(self._notices(duels, task, in_a_drag=bool(warm))),
            margin_level=1.0,
            converged=converged,
            memory=solutions,
            provisional=bool(warm),
        )

    def _held_back(self, solution: Solution) -> bool:
        return solution.penalty < self.C and bool(solution.at_bound.any())

    def _notices(self, duels: Sequence[Solution], task: Task, *, in_a_drag: bool) -> Iterator[str]:
        if lowered := [solution.penalty for solution in duels if self._held_back(solution)]:
            yield (
                f"C was lowered to {figure(min(lowered))}: with this kernel on these points, "
                "a larger one is lost in rounding error."
            )
        if not in_a_drag and not all(solution.converged for solution in duels):
            yield "The SVM stopped before it converged. A smaller C is easier to solve."
        low, high = extent(task.xy)
        if isinstance(self.kernel, Gaussian) and (span := float((high - low).max())):
            ratio = self.kernel.sigma / span
            if not 1e-4 < ratio < 1e3:
                yield f"σ is {figure(ratio)} times the span of the points; set it in their units."

    def _capacity(self, solution: Solution, task: Task) -> Capacity:
        features, fixed = self.kernel.feature_count(), ("the kernel",)
        growth = (
            linear_growth(features, task.possible_classes, fixed)
            if features
            else "the VC dimension is infinite for this kernel"
        )
        if not task.binary:
            return Capacity(growth, norm=BINARY_ONLY, compression=BINARY_ONLY)
        norm = Norm(solution.function, self.kernel, solution.weight_norm, solution.offset, fixed)
        return Capacity(growth, norm=norm, compression=self._compression(solution))

    def _compression(self, solution: Solution) -> Compression | str:
        if not solution.converged:
            return "the solver has not converged"
        if self._held_back(solution):
            return "C was lowered after seeing the points"
        if not solution.free.any():
            return "no support vector is free, so b depends on every point"
        return Compression(
            solution.margins <= 1 + 1e-3,
            fixed=("the kernel", "C"),
            checked="At least one support vector is free",
        )
