"""This module defines the learner that does exact empirical risk minimisation (ERM)."""

import functools
from typing import Literal

import numpy as np

from slt_core.capacity import BINARY_ONLY, Capacity, Growth
from slt_core.common.limits import MAX_KERNEL_POINTS
from slt_core.learners.affine import affine_capacity, score_rule
from slt_core.learners.base import Fit, Task
from slt_core.learners.shared.rounding import Roundable
from slt_core.rules.functions import Affine
from slt_core.rules.table import Edges, TableRule
from slt_core.spec import choice
from slt_core.theory import exact_erm
from slt_core.theory.growth import log_growth_sauer, log_growth_stump

_STUMPS = Growth(log_growth_stump, "stumps", vc_dimension=3, exact_erm="stumps")
_RECTANGLES = Growth(
    functools.partial(log_growth_sauer, vc_dimension=4),
    "axis-parallel rectangles",
    vc_dimension=4,
    exact_erm="rectangles",
)
_NO_EDGES = np.empty(0)


class ExactErm(Roundable):
    """This learner finds a stump, half-plane or rectangle with the fewest training errors.

    A stump is a rule that cuts one axis once. The searches are in `theory.exact_erm`.
    """

    name = "erm"
    title = "Exact ERM"
    synonyms = "empirical risk minimisation", "stumps", "half-planes", "rectangles"
    about = (
        "Searches the whole class for a rule with the fewest training errors: the learner that "
        "VC theory is about. With more than two classes, it separates the two largest."
    )
    objective = r"\min_{h \in H}\; \frac{1}{n} \sum_i \mathbf{1}\{h(x_i) \ne y_i\}"
    source = "Blanchard, sections 1.3 and 6.6"
    max_points = MAX_KERNEL_POINTS

    family: Literal["stumps", "half_planes", "rectangles"] = choice(
        "half_planes",
        "Class H",
        "A stump cuts one axis. A rectangle has the second class inside it.",
        exact_erm.FAMILIES,
    )

    def gives_half_planes(self) -> bool:
        return self.family == "half_planes"

    def train(self, task: Task) -> Fit:
        pair = np.sort(np.argsort(-np.bincount(task.labels), kind="stable")[:2])
        signs = task.signs(pair[1]) - task.signs(pair[0])
        members = signs != 0
        xy, signs, room = task.xy[members], signs[members] / 2, task.box.half
        left_out = "This class of rules has two labels, so only the two largest classes are fitted."
        notices = (left_out,) if task.n_classes > 2 else ()
        if self.family == "half_planes":
            normal = exact_erm.best_normal(xy, signs, task.advance)
            values = Affine(normal, 0.0, xy[0]).at(xy)
            cut = exact_erm.best_cut(values, signs, room, blur=1e-13 * np.ptp(values))
            functions = [Affine(cut.sign * normal, -cut.sign * cut.place, xy[0])]
            if task.n_classes > 2:
                levels = [
                    Affine(np.zeros(2), 0.0 if k in pair else -room, xy[0])
                    for k in range(task.n_classes)
                ]
                functions = [*levels[: pair[1]], functions[0], *levels[pair[1] + 1 :]]
            rule, capacity = score_rule(functions, 0.7 * room), affine_capacity(functions, task)
            return Fit(rule, "the best half-plane", capacity, notices=notices)
        edges: Edges
        if self.family == "stumps":
            x_cut, y_cut = (exact_erm.best_cut(values, signs, room) for values in xy.T)
            cut = max(x_cut, y_cut, key=lambda found: found.gain)
            place = np.array([cut.place])
            edges = (place, _NO_EDGES) if cut is x_cut else (_NO_EDGES, place)
            below_and_above = [0, 1] if cut.sign > 0 else [1, 0]
            positive = np.array(below_and_above).reshape(len(edges[1]) + 1, -1)
            summary, growth = "the best stump", _STUMPS
        else:
            sides = exact_erm.best_rectangle(xy, signs, room, task.advance)
            growth = _RECTANGLES
            if sides is None:
                edges, positive = (_NO_EDGES, _NO_EDGES), np.array([[0]])
                summary = "the empty rectangle"
            else:
                edges, positive = sides, np.pad([[1]], 1)  # the middle one of 3 × 3 cells
                summary = "the best rectangle"
        return Fit(
            TableRule(edges, np.eye(task.n_classes)[pair[positive]], full_lead=1.5),
            summary,
            Capacity(growth if task.binary else BINARY_ONLY),
            notices=notices,
        )
