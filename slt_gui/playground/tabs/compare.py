"""This tab lists the risks and bounds of the pinned learners and scenes beside the live one's."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QCheckBox

from slt_core.common.progress import Checkpoint
from slt_core.edits.pinning import adjust, adjust_scene, pin_scene, unpin, unpin_scene
from slt_core.io.result_tables import ResultTable, comparison_table
from slt_core.learners import Learner
from slt_core.pipeline import Result
from slt_core.scene import Scene
from slt_gui.playground.tabs.base import Tab
from slt_gui.plots.plane.frames import Frame
from slt_gui.plots.subjects import COMPARISON, Subject, TableSubject
from slt_gui.state.curtain import Curtain
from slt_gui.state.jobs import JobContext
from slt_gui.state.runner import Runner
from slt_gui.state.scene_job import SceneJob
from slt_gui.state.store import Store
from slt_gui.widgets.build import STRETCH, button, column, described, label, row
from slt_gui.widgets.export_entry import export_on_right_click
from slt_gui.widgets.readout import Caption
from slt_gui.widgets.table import TableWidget

_HELP = (
    "The bound is each learner's best guarantee among the quick bounds. It holds for that learner "
    "alone: picking the best of the rows is a further choice, which it does not pay for. "
    "A value in parentheses is no guarantee."
)


def _completed(results: Sequence[Result], checkpoint: Checkpoint) -> Iterator[list[Result]]:
    """Adds the bounds that need a second fit, since one of them is often the best."""
    done = [each.completed(checkpoint, lambda bound: bound.slow_in_experiments) for each in results]
    _ = [each.best for each in done]  # computed here, so that the GUI thread need not
    yield done


class CompareTab(Tab):
    """It gives each pinned learner and each pinned scene a place in one table."""

    wanted_height = 225

    def __init__(self, store: Store, runner: Runner, curtain: Curtain, jobs: JobContext) -> None:
        super().__init__(runner)
        self.store, self.curtain = store, curtain
        self._rows: list[Learner | int] = []
        """Each row stands for a learner, or for the pinned scene at that position."""
        self._shown: ResultTable | None = None
        self.table = TableWidget("Risks of the learners", _HELP)
        export_on_right_click(self.table, lambda: next(iter(self.figures()), None))
        self.caption = Caption(most_lines=8)  # it repeats the names of the scenes
        self.side_by_side = described(
            QCheckBox("Side by side"), "Side by side", "Give each learner a plane of its own."
        )
        self.side_by_side.clicked.connect(
            lambda on: store.apply("Arrange", lambda s: replace(s, side_by_side=on))
        )
        self.pin_scene = button(
            "Pin scene",
            "Keep this whole scene in a plane of its own, and then change n, the distribution "
            "or anything else (Shift+P).",
            lambda: store.apply("Pin scene", pin_scene),
        )
        self.unpin = button(
            "Unpin", "Drop the chosen row.", lambda: self._edit("Unpin", unpin, unpin_scene)
        )
        self.use = button(
            "Adjust",
            "Let the chosen row change places with the live one.",
            lambda: self._edit("Adjust", adjust, adjust_scene),
        )
        self._hint = label("Pin, then change something.", "muted")
        controls = row(self.pin_scene, self.side_by_side, STRETCH, self._hint, self.use, self.unpin)
        self.setLayout(column(self.table, self.caption, controls, spacing=3, margins=(12, 4)))
        self.job = SceneJob(jobs, self, gives_way=True)
        self.job.yielded.connect(self._take_completed)
        self._completed: Sequence[Result] = ()
        curtain.changed.connect(self._refresh)

    def forget_frame(self) -> None:
        self.job.reset()
        self.table.clearContents()
        self.caption.show_text("")

    def _edit(
        self,
        name: str,
        on_a_learner: Callable[[Scene, Learner], Scene],
        on_a_scene: Callable[[Scene, int], Scene],
    ) -> None:
        """Applies the edit that suits the chosen row, or else the last row."""
        if not self._rows:
            return
        chosen = self._rows[self.table.currentRow()]
        if not isinstance(chosen, int):
            self.store.apply(name, lambda scene: on_a_learner(scene, chosen))
        elif chosen < len(self.store.scene.pinned_scenes):  # the table may be a moment older
            self.store.apply(name, lambda scene: on_a_scene(scene, chosen))

    def show_frame(self, frame: Frame) -> None:
        scene, results = frame.result.scene, [each.result for each in (frame, *frame.rivals)]
        results = self._with_slow_bounds(results, dragging=frame.request.dragging)
        scenes = range(len(scene.pinned_scenes))
        learners = [result.scene.learner for result in results[1 + len(scenes) :]]
        self._rows = [scene.learner, *scenes, *learners]
        self.side_by_side.setChecked(scene.side_by_side)
        self.side_by_side.setVisible(not scenes)  # a pinned scene always has a plane of its own
        self._hint.setVisible(not frame.rivals)
        self.use.setVisible(bool(frame.rivals))
        self.unpin.setVisible(bool(scene.pinned or scenes))
        self._shown = comparison_table(results, with_bounds=not self.curtain.hides("best_bound"))
        self.table.show_cells(self._shown.headings, self._shown.rows)
        self.caption.show_text(self._shown.caption)

    def _with_slow_bounds(self, results: list[Result], *, dragging: bool) -> list[Result]:
        """Returns the results with whatever the job has added, and starts it for new results."""
        inputs = (
            [each.evidence for each in results],
            [each.scene.delta for each in results],
            dragging,
        )
        if not self.job.is_for(inputs):
            self.job.reset()
            self._completed = ()
            if not dragging:
                self.job.start_for(inputs, partial(_completed, results))
        pairs = zip(results, self._completed, strict=False)
        return [
            replace(now, verdicts=done.verdicts, evidence=done.evidence) for now, done in pairs
        ] or results

    def _take_completed(self, results: list[Result]) -> None:
        self._completed = results
        self._refresh()

    def figures(self) -> list[Subject]:
        # The curtain drops the frame at once, and the table follows only with the next one.
        shown = self._shown if self.runner.frame else None
        return [TableSubject(COMPARISON, shown)] if shown else []
