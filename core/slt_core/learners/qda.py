"""This module defines the learner for quadratic discriminant analysis (QDA)."""

from slt_core.learners.base import Fit, Learner, Task
from slt_core.learners.shared.gaussian_classes import (
    ShrinkageTarget,
    quadratic_fit,
    shrinkage_setting,
    target_setting,
)


class QuadraticDiscriminant(Learner):
    """This learner fits a Gaussian with its own covariance to each class, and uses Bayes' rule.

    Class k, with share π_k and mean m_k, scores ln π_k − ½ ln det Σ_k − ½(x−m_k)ᵀΣ_k⁻¹(x−m_k). The
    covariance Σ_k is the class's scatter matrix, divided by n_k − 1.
    """

    name = "qda"
    title = "QDA"
    synonyms = ("quadratic discriminant analysis",)
    about = "Fits one Gaussian to each class, each with its own covariance, and uses Bayes' rule."
    objective = (
        r"\ln \frac{\pi_k}{\sqrt{\det \Sigma_k}} - \frac{1}{2} \|x - m_k\|_{\Sigma_k^{-1}}^2"
    )
    source = "Blanchard, section 2.3"

    shrinkage: float = shrinkage_setting()
    towards: ShrinkageTarget = target_setting()

    def idle_settings(self) -> frozenset[str]:
        return frozenset(() if self.shrinkage else {"towards"})

    def train(self, task: Task) -> Fit:
        return quadratic_fit(task, self.shrinkage, self.towards, features=6)
