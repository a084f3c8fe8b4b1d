import numpy as np

from slt_core.learners.affine import affine_capacity, affine_rule
from slt_core.learners.base import Fit, Learner, Task
from slt_core.learners.gaussian_classes import REGULARISED, ClassMoments, solve
from slt_core.rules.functions import Affine


class LinearDiscriminant(Learner):
    """Score ln π_k − ½(x−m_k)ᵀΣ⁻¹(x−m_k), with one Σ = summed scatters / (n − K)."""

    name = "lda"
    title = "LDA"
    about = "Fits one Gaussian to each class, all with the same covariance, and uses Bayes' rule."
    objective = r"\ln \pi_k - \frac{1}{2} (x - m_k)^\top \Sigma^{-1} (x - m_k)"
    source = "Blanchard, chapter 2"

    def train(self, task: Task) -> Fit:
        moments, n = ClassMoments.of(task), len(task.xy)
        pooled = moments.scatters.sum(axis=0) / max(n - task.n_classes, 1)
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
        return Fit(
            affine_rule(functions, full_lead=8.0),
            f"{task.n_classes} means and one covariance",
            affine_capacity(functions, task),
            marks=tuple(
                mark for label in range(task.n_classes) for mark in moments.marks(label, pooled)
            ),
            notices=(REGULARISED,) if regularised else (),
        )
