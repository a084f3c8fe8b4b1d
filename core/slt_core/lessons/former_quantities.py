"""In an earlier edition's lesson, a goal's quantity that has since changed is read as it was."""

import math

from slt_core.capacity import TreeSize
from slt_core.pipeline import Result
from slt_core.scene import Scene
from slt_core.theory.codes import cost_tree
from slt_core.theory.tails import binomial_inverse


def _occam_by_leaves(scene: Scene, result: Result) -> float | None:
    """This is a tree's binomial Occam bound in the code that charges the same for every leaf."""
    tree = result.fit.capacity.tree if result.fit else None
    if not isinstance(tree, TreeSize) or result.training_error is None:
        return None
    n, cost = len(scene.sample.training), cost_tree(tree.leaves, tree.questions, tree.n_classes)
    return binomial_inverse(round(n * result.training_error), n, math.log(scene.delta) - cost)


FORMER = {("occam-edition-1", "bound.occam_binomial"): _occam_by_leaves}
"""By the lesson's name and the quantity's, this has the function that gives the former value."""
