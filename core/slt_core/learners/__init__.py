"""The learners, one to a file."""

from slt_core.learners.base import Fit, Learner
from slt_core.learners.knn import NearestNeighbours
from slt_core.learners.lda import LinearDiscriminant
from slt_core.learners.perceptron import Perceptron
from slt_core.learners.svm import SupportVectorMachine
from slt_core.learners.tree import Tree
from slt_core.spec import Registry

LEARNERS: Registry[Learner] = Registry(
    "learner", [NearestNeighbours, LinearDiscriminant, SupportVectorMachine, Tree, Perceptron]
)

__all__ = ["LEARNERS", "Fit", "Learner"]
