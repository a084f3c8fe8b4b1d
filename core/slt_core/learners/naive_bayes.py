"""This module defines the naive Bayes learner."""

from typing import Literal

import numpy as np

from slt_core.capacity import Capacity, linear_growth
from slt_core.learners.base import Fit, Learner, Task
from slt_core.learners.shared.gaussian_classes import FULL_LEAD, quadratic_fit
from slt_core.rules.explanation import softmax
from slt_core.rules.table import TableRule, cells_of, even_edges
from slt_core.rules.ties import SCORE_NOISE
from slt_core.spec import choice, number


class NaiveBayes(Learner):
    """This learner treats the features as independent within each class, and uses Bayes' rule.

    Class k, with share π_k, scores ln π_k + Σ_j ln P(z_j | k). The features z_j are the two
    coordinates, or else bits that say which thresholds each coordinate exceeds.
    """

    name = "naive_bayes"
    title = "Naive Bayes"
    about = (
        "Treats the features as independent within each class, and uses Bayes' rule. They are "
        "the two coordinates, or else bits that say which thresholds each coordinate exceeds."
    )
    objective = r"\arg\max_k\; \ln \pi_k + \sum_j \ln P(z_j \mid k)"
    source = "Blanchard, Proposition 2.2"

    model: Literal["gaussian", "bernoulli"] = choice(
        "gaussian",
        "Features",
        "Gaussian coordinates, or Bernoulli bits.",
        {"gaussian": "Gaussian", "bernoulli": "Bernoulli"},
    )
    thresholds: int = number(
        7, "Thresholds per axis", "Evenly spaced; each gives one bit.", (1, 255), slider=(1, 31)
    )
    smoothing: float = number(
        1.0,
        "Smoothing a",
        "Added to every count, so that no bit is thought impossible.",
        (1e-9, 1e6),
        slider=(0.01, 100),
        log=True,
        tuning="free",
    )

    def idle_settings(self) -> frozenset[str]:
        return frozenset({"thresholds", "smoothing"} if self.model == "gaussian" else ())

    def train(self, task: Task) -> Fit:
        if self.model == "gaussian":
            return quadratic_fit(task, 1.0, "diagonal", features=5)
        cells, sizes = self.thresholds + 1, np.bincount(task.labels)
        # A coordinate on a threshold does not exceed it.
        x_edges, y_edges = (np.nextafter(edges, np.inf) for edges in even_edges(task.box, cells))
        terms = []
        for bins in cells_of((x_edges, y_edges), task.xy[:, 0], task.xy[:, 1]):
            counts = np.bincount(bins * len(sizes) + task.labels, minlength=cells * len(sizes))
            below = counts.reshape(cells, -1).cumsum(axis=0)[:-1]
            off, on = (
                np.log((count + self.smoothing) / (sizes + 2 * self.smoothing))
                for count in (below, sizes - below)
            )
            terms.append(np.vstack([off.sum(axis=0), on - off]).cumsum(axis=0))
        table = terms[0][:, None] + terms[1] + np.log(sizes / sizes.sum())
        best = table.max(axis=2, keepdims=True)
        table = np.where(best - table <= SCORE_NOISE, best, table)  # rounding must not break a tie
        bits = 2 * self.thresholds
        return Fit(
            TableRule((x_edges, y_edges), table, FULL_LEAD),
            f"{bits} bits, taken as independent",
            Capacity(
                linear_growth(bits + 1, task.possible_classes, ("the thresholds",)),
                relies_on="box",
            ),
            link=softmax,
        )
