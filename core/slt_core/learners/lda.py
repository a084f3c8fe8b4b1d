"""This module defines the learner for linear discriminant analysis (LDA)."""

import numpy as np

from slt_core.learners.affine import affine_capacity, score_rule
from slt_core.learners.base import Fit, Task
from slt_core.learners.shared.gaussian_classes import (
    FULL_LEAD,
    REGULARISED,
    ClassMoments,
    ShrinkageTarget,
    ellipse_of,
    shrinkage_setting,
    shrunk,
    solve,
    target_setting,
)
from slt_core.learners.shared.rounding import Roundable
from slt_core.rules.explanation import softmax
from slt_core.rules.functions import Affine
from slt_core.rules.ties import with_exact_ties
from slt_core.spec import switch
from slt_core.theory.exact_erm import best_cut


class LinearDiscriminant(Roundable):
    """This learner fits a Gaussian to each class, all with one covariance, and uses Bayes' rule.

    Class k, with share π_k and mean m_k, scores ln π_k − ½(x−m_k)ᵀΣ⁻¹(x−m_k). The covariance Σ is
    the sum of the K classes' scatter matrices, divided by n − K.
    """

    name = "lda"
    title = "LDA"
    synonyms = "linear discriminant analysis", "Fisher's discriminant"
    about = "Fits one Gaussian to each class, all with the same covariance, and uses Bayes' rule."
    objective = r"\ln \pi_k - \frac{1}{2} (x - m_k)^\top \Sigma^{-1} (x - m_k)"
    source = "Blanchard, chapter 2"

    shrinkage: float = shrinkage_setting()
    towards: ShrinkageTarget = target_setting()
    erm_threshold: bool = switch(
        False,
        "Threshold with fewest errors",
        "For two classes: keeps the direction w, and slides the line to where it errs least.",
    )

    def idle_settings(self) -> frozenset[str]:
        return frozenset(() if self.shrinkage else {"towards"})

    def train(self, task: Task) -> Fit:
        moments, n = ClassMoments.of(task), len(task.xy)
        pooled = moments.scatters.sum(axis=0) / max(n - task.n_classes, 1)
        pooled = shrunk(pooled, self.shrinkage, self.towards)
        covariance, regularised = moments.invertible(pooled)
        # Each score is taken relative to that of class 0, which drops the term quadratic in x.
        weights = solve(covariance, moments.means - moments.means[0])
        midpoints = (moments.means + moments.means[0]) / 2
        values = np.log(moments.counts / moments.counts[0]) - (weights * midpoints).sum(axis=1)
        functions = [
            Affine(w, float(value), moments.origin)
            for w, value in zip(weights, values, strict=True)
        ]
        if task.n_classes == 2:
            functions = functions[1:]
        functions = with_exact_ties(functions, task.xy)
        notices = [REGULARISED] if regularised else []
        moves_threshold = self.erm_threshold and task.n_classes == 2
        if moves_threshold:
            f, scores = functions[0], functions[0].at(task.xy)
            cut = best_cut(scores, task.signs(), 1.0, ways=(1,), blur=1e-13 * np.ptp(scores))
            functions = [Affine(f.w, f.value - cut.place, f.origin)]
        elif self.erm_threshold:
            notices.append("The threshold can be chosen only between two classes.")
        ellipse = ellipse_of(pooled)
        return Fit(
            score_rule(functions, FULL_LEAD),
            f"{task.n_classes} means and one covariance",
            affine_capacity(functions, task),
            marks=tuple(
                mark for label in range(task.n_classes) for mark in moments.marks(label, ellipse)
            ),
            notices=tuple(notices),
            link=None if moves_threshold else softmax,
        )
