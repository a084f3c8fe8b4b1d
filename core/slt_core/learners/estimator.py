"""Any scikit-learn classifier as a learner. It is outside the registry, and cannot be saved."""

import warnings
from typing import Any, Self

from slt_core.errors import InputError
from slt_core.explanation import shares
from slt_core.learners.base import Fit, Learner, Task
from slt_core.rules.wrapped import EstimatorRule, refusal


class Estimator(Learner):
    name = "estimator"
    title = "Your estimator"
    about = (
        "The scikit-learn classifier that the script passed, cloned and refitted after each "
        "change. Nothing is known of its capacity, so only the hold-out bounds apply."
    )
    objective = r"h(x) = \mathrm{predict}(x)"
    source = "scikit-learn"

    estimator: Any

    def __init__(self, *, estimator: Any) -> None:
        needed = ("fit", "predict", "get_params")
        if isinstance(estimator, type) or not all(hasattr(estimator, name) for name in needed):
            raise InputError("the estimator must be an instance of a scikit-learn classifier")
        if hasattr(estimator, "__sklearn_tags__"):
            kind = estimator.__sklearn_tags__().estimator_type
            if kind not in ("classifier", None):
                raise InputError(f"{type(estimator).__name__} is a {kind}, not a classifier")
        super().__init__(**{"estimator": estimator})  # noqa: PIE804

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Estimator) and other.estimator is self.estimator

    def __hash__(self) -> int:
        return id(self.estimator)

    def settings(self) -> dict[str, Any]:
        return {}

    def updated(self, **changes: Any) -> Self:
        if changes:
            raise InputError("a script's estimator has no settings to change here")
        return self

    def train(self, task: Task) -> Fit:
        task.checkpoint()
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            try:
                model = self._repeatable_clone()
                model.fit(task.xy.copy(), task.labels.copy())
            except Exception as error:  # a script's estimator may raise anything
                raise refusal(self.estimator, error) from error
            rule = _best_rule(model, task)
        return Fit(
            rule,
            type(model).__name__,
            notices=tuple(dict.fromkeys(str(w.message).strip().split("\n")[0] for w in caught)),
            link=shares if rule.method == "predict_proba" else None,
        )

    def _repeatable_clone(self) -> Any:
        from sklearn.base import clone

        model = clone(self.estimator)
        for key, value in model.get_params().items():
            if key.rpartition("__")[2] == "random_state" and value is None:
                model.set_params(**{key: 0})
        return model


def _best_rule(model: Any, task: Task) -> EstimatorRule:
    """The richest scores that work. Some refusals, such as k > n, come only on predicting."""
    plain = EstimatorRule(model, None, task.n_classes)
    plain.scores(task.box.corners())
    # One column for each pair of classes would pass for class scores when there are three.
    pairwise = task.n_classes > 2 and "ovo" in [
        value for value in model.get_params().values() if isinstance(value, str)
    ]
    for method in ("predict_proba",) if pairwise else ("predict_proba", "decision_function"):
        rule = EstimatorRule(model, method, task.n_classes)
        try:
            rule.scores(task.xy[:2])
        except InputError:
            continue
        return rule
    return plain
