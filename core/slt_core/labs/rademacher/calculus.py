"""This module runs the view `rademacher/calculus`, on how operations change an average."""

from slt_core.common.arrays import Floats
from slt_core.labs.base import Number, Outcome
from slt_core.labs.rademacher import calculus_text
from slt_core.labs.rademacher.calculus_charts import ShownClass, classes_chart, table_chart
from slt_core.theory.rademacher.calculus import average, transformed


def outcome(functions: Floats, operation: str, a: float, pattern: int, *, jump: bool) -> Outcome:
    new, name = transformed(functions, operation, a, jump=jump), calculus_text.NEW_NAMES[operation]
    classes = [ShownClass("F", functions, "risk"), ShownClass(name, new.functions, 4)]
    numbers = [Number("average", average(functions), "Rad(F)", "risk")]
    if new.added is not None:
        added = calculus_text.ADDED_NAMES[operation]
        classes.insert(1, ShownClass(added, new.added, "bayes"))
        numbers.append(Number("added_average", average(new.added), f"Rad({added})", "bayes"))
    found, predicted = average(new.functions), round(new.predicted, 12)
    numbers += [
        Number("new_average", found, f"Rad({name})", 4),
        Number("by_the_rule", predicted, "by the rule"),
    ]
    charts = classes_chart(classes, pattern), table_chart(classes, pattern)
    reading = calculus_text.reading(operation, average(functions), found, predicted)
    return Outcome(charts, tuple(numbers), reading)
