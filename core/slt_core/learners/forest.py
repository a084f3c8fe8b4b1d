"""This module defines the random forest learner, which scikit-learn trains."""

from slt_core.common.formatting import counted
from slt_core.learners.base import Fit, Learner, Task, seed_setting
from slt_core.rules.explanation import shares
from slt_core.rules.wrapped import ENSEMBLE_LOCK, EnsembleRule, in_box_units
from slt_core.spec import number

_POINTS_PER_CHUNK = 20_000


class Forest(Learner):
    """A random forest averages the class shares of many trees, each grown on its own resample."""

    name = "forest"
    title = "Random forest"
    synonyms = "bagging", "ensemble of trees"
    about = (
        "Grows many trees, each on its own resample of the points and with a random axis "
        "for each cut, and averages their class shares."
    )
    objective = r"h(x) = \arg\max_k \frac{1}{T} \sum_t p_{tk}(x)"
    source = "Breiman (2001), by scikit-learn"
    warmed_up = False

    trees: int = number(
        30, "Trees T", "More trees give a steadier vote.", (1, 1000), slider=(1, 300), log=True
    )
    max_depth: int = number(
        8, "Depth", "The most questions that one tree asks.", (1, 1000), slider=(1, 20)
    )
    seed: int = seed_setting("the resamples and the axes")

    def train(self, task: Task) -> Fit:
        from sklearn.ensemble import RandomForestClassifier

        # Growing in instalments gives the same trees as growing them all at once.
        model = RandomForestClassifier(
            max_depth=self.max_depth, random_state=self.seed, warm_start=True
        )
        xy, chunk = in_box_units(task.xy, task.box), min(_POINTS_PER_CHUNK // len(task.xy) + 1, 15)
        for grown in range(0, self.trees, chunk):
            task.advance(grown / self.trees)
            with ENSEMBLE_LOCK:
                model.set_params(n_estimators=min(grown + chunk, self.trees)).fit(xy, task.labels)
        leaves = sum(int(tree.get_n_leaves()) for tree in model.estimators_)
        return Fit(
            EnsembleRule(model, "predict_proba", task.box),
            f"{counted(self.trees, 'tree')}, {counted(leaves, 'leaf', 'leaves')}",
            link=shares,
        )
