"""The learners, one to a file."""

from slt_core.learners.adaboost import AdaBoost
from slt_core.learners.base import Fit, Learner
from slt_core.learners.erm import ExactErm
from slt_core.learners.forest import Forest
from slt_core.learners.histogram import Histogram
from slt_core.learners.knn import NearestNeighbours
from slt_core.learners.lda import LinearDiscriminant
from slt_core.learners.perceptron import Perceptron
from slt_core.learners.svm import SupportVectorMachine
from slt_core.learners.tree import Tree
from slt_core.spec import Registry

LEARNERS: Registry[Learner] = Registry(
    "learner",
    [
        NearestNeighbours,
        LinearDiscriminant,
        SupportVectorMachine,
        Tree,
        Perceptron,
        Histogram,
        ExactErm,
        AdaBoost,
        Forest,
    ],
)

__all__ = ["LEARNERS", "Fit", "Learner"]
