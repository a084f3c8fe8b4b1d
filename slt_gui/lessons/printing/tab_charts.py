"""This module computes what each of the playground's tabs shows of a step, without a window."""

from collections import deque
from collections.abc import Iterator, Mapping

from slt_core.bounds.base import Bound
from slt_core.bounds.holdout_clopper_pearson import ClopperPearson
from slt_core.charts import classification, curves, margins, spread, steps, sweeps, trials
from slt_core.charts.class_names import shown_names
from slt_core.charts.coefficients import coefficient_bars
from slt_core.charts.probe import coefficients
from slt_core.charts.risks import bounds_to_draw
from slt_core.charts.tree import tree_chart
from slt_core.common.arrays import Floats
from slt_core.common.errors import InputError
from slt_core.common.formatting import format_number
from slt_core.common.progress import Checkpoint
from slt_core.curtain.charts import visible_chart
from slt_core.curtain.experiments import visible_curve, visible_sweep
from slt_core.curtain.hidden import Hidden
from slt_core.experiments.curves import largest_size, stream_curve
from slt_core.experiments.spread import spread_of
from slt_core.experiments.sweeps import stream_sweep
from slt_core.experiments.trials import INVALID, stream_trials
from slt_core.figure import Chart
from slt_core.io.result_tables import ResultTable, comparison_table
from slt_core.learners import Fit
from slt_core.learners.shared.kernel_learner import KernelLearner
from slt_core.lessons import step_controls
from slt_core.lessons.model import LessonStep
from slt_core.lessons.step_controls import TabId
from slt_core.pipeline import Result
from slt_core.regions.terms import terms_of
from slt_core.rules.cells import TreeRule
from slt_core.scene import Scene
from slt_gui.playground.tabs import TABS
from slt_gui.playground.tabs.sweeps import LEAVES, axis_options
from slt_gui.plots.subjects import COMPARISON, CanvasSubject, ChartSubject, Subject, TableSubject

_Captioned = tuple[Chart | ResultTable, str]

_TRIALS, _LARGEST_N = 200, 1000  # less than on screen, where results can be watched as they come


def tab_subjects(
    tab: str, step: LessonStep, canvas: CanvasSubject, checkpoint: Checkpoint
) -> Iterator[tuple[Subject, str]]:
    """Yield each picture with its caption, or raise `InputError` to say why there is none."""
    hidden, results = canvas.hidden, canvas.results(checkpoint)
    if any(map(hidden.hides, TABS[tab].shows)):
        raise InputError("it would give an answer away.")
    if not (fit := results[0].fit):
        raise InputError("there is no fit.")
    found: list[_Captioned]
    if tab == TabId.COMPARE:
        table = comparison_table(results, with_bounds=not hidden.hides("best_bound"))
        found = [(table, "The risks of the rules that are compared.")]
    elif TABS[tab].is_experiment:
        bounds = step_controls.items(step.controls, "bound")
        found = [_experiment(tab, canvas.scene, hidden, list(bounds), checkpoint)]
    else:
        found = list(_of_the_fit(tab, results[0], fit, checkpoint))
    for shown, caption in found:
        if isinstance(shown, ResultTable):
            yield TableSubject(COMPARISON, shown), caption
        else:
            yield ChartSubject(visible_chart(shown, hidden)[0]), caption


def _of_the_fit(tab: str, result: Result, fit: Fit, checkpoint: Checkpoint) -> Iterator[_Captioned]:
    scene = result.scene
    if tab == TabId.MARGINS:
        yield margins.margin_chart(result), "The margins of the training points."
    elif tab == TabId.ROC:
        yield classification.confusion_chart(result, fit), "The confusion matrix."
        yield classification.roc_chart(result, fit, int(fit.classes[-1])), "The ROC curves."
    elif tab == TabId.SPREAD:
        earlier = spread_of(scene, checkpoint)
        if not earlier.rows:
            raise InputError("no earlier samples have been drawn yet.")
        yield spread.spread_chart(earlier, result), "The true risks on earlier samples."
    elif tab == TabId.STEPS and fit.steps:
        course = result.replay.steps if result.replay else fit.steps(checkpoint)
        index = result.replay.index if result.replay else len(course) - 1
        yield steps.steps_chart(course, index), "The course of the training."
    elif tab == TabId.INSIDE:
        yield _inside(scene, fit)
    else:
        raise InputError("this fit has nothing to show there.")


def _inside(scene: Scene, fit: Fit) -> _Captioned:
    if isinstance(fit.rule, TreeRule):
        return tree_chart(fit.rule, fit, scene.sample.frame, 0)[0], "The tree. Yes goes left."
    if isinstance(scene.learner, KernelLearner) and (terms := terms_of(scene, fit)):
        return coefficient_bars(terms, shown_names(scene)).chart, "The points' coefficients α."
    rows = [[name, *map(format_number, values)] for name, *values in coefficients(scene, fit)]
    if not rows:
        raise InputError("this fit has nothing to show there.")
    return ResultTable(["score", "a", "b", "c"], rows, []), "Each score is a·x + b·y + c."


def _experiment(
    tab: str, scene: Scene, hidden: Hidden, wanted: list[str], checkpoint: Checkpoint
) -> _Captioned:
    def drawn(bounds: Mapping[Bound, Floats]) -> set[str]:
        return bounds_to_draw(bounds, wanted or None, "")

    if tab == TabId.CURVES:
        largest = min(largest_size(scene), max(_LARGEST_N, len(scene.sample.training)))
        curve = deque(stream_curve(scene, largest, checkpoint=checkpoint), maxlen=1)[0]
        curve = visible_curve(curve, hidden)
        caption = "The risks against the number of points."
        return curves.curve_chart(curve, drawn(curve.bounds)), caption
    if tab == TabId.SWEEP:
        key = next(iter(axis_options(scene.learner)), "")
        keys = ["max_depth" if key == LEAVES else key]
        sweep = deque(stream_sweep(scene, keys, checkpoint=checkpoint), maxlen=1)[0]
        sweep = visible_sweep(sweep, hidden)
        chart = sweeps.leaves_chart if key == LEAVES else sweeps.sweep_chart
        caption = "The risks against one setting of the learner."
        return chart(sweep, scene.learner, drawn(sweep.table.bounds)), caption
    run = deque(stream_trials(scene, _TRIALS, checkpoint=checkpoint), maxlen=1)[0]
    usual = INVALID.name if scene.learner.learns else ClopperPearson.name
    record = run.records[next((name for name in wanted if name in run.records), usual)]
    return trials.trial_histograms(run, record, None), trials.describe_misses(run, record)
