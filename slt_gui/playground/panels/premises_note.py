"""A note above the bounds says which of them are no guarantee, and why."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QCheckBox, QWidget

from slt_core.bounds import Verdict
from slt_core.bounds.assumptions import COPIES, SAMPLING, SEPARATE_DRAWS
from slt_core.bounds.base import marked_value, objections_to
from slt_core.common.caveats import about_brackets
from slt_core.common.formatting import format_number
from slt_core.io.report import sampling_notes
from slt_core.pipeline import Result
from slt_core.scene import Provenance
from slt_gui.state.store import Store
from slt_gui.widgets.build import column, described, label

_CONFIRM = "Equal rows are separate draws"
_CONFIRM_HELP = (
    "Tick this if rows with the same values are different observations, as happens when "
    "measurements are rounded. Leave it clear if one observation was written down several times."
)


class PremisesNote(QWidget):
    """It gives the objections to the bounds on screen, any miss, and how a table's rows repeat."""

    def __init__(self, store: Store) -> None:
        super().__init__()
        self.warning = label(role="error", wrap=True)
        self.remark = label(role="muted", wrap=True)
        self.confirm = described(QCheckBox(_CONFIRM), _CONFIRM, _CONFIRM_HELP)
        self.confirm.clicked.connect(
            lambda on: store.apply("Confirm rows", lambda s: replace(s, independent_copies=on))
        )
        self.setLayout(column(self.warning, self.remark, self.confirm, spacing=2))
        self.hide()
        self._store, self._provenance = store, store.scene.provenance
        self._result: Result | None = None
        self._shown: Sequence[Verdict] = ()
        store.changed.connect(self._follow_scene)

    def show_verdicts(self, result: Result | None, shown: Sequence[Verdict]) -> None:
        was_shown, self._result, self._shown = bool(self._shown), result, shown
        # In a drag of points, every frame has the same to say.
        by_hand = result is not None and result.scene.provenance == Provenance.HAND
        if not (by_hand and self._store.dragging and was_shown == bool(shown)):
            self._show()

    def _follow_scene(self) -> None:
        """The first edit by hand is pointed out at once, even if its fit takes a while."""
        if self._store.scene.provenance != self._provenance:
            self._provenance = self._store.scene.provenance
            self._show()

    def _show(self) -> None:
        result, shown = self._result, self._shown
        if not result or not shown:
            self.hide()
            return
        scene, by_hand = result.scene, SAMPLING[Provenance.HAND].text
        if self._provenance == Provenance.HAND:
            warning = f"{by_hand}."
        else:
            warning = "" if scene.provenance == Provenance.HAND else _warning(shown)
        # Counting the repeats of a drawing would slow every frame, and could change nothing.
        is_table = scene.provenance == Provenance.TABLE and not scene.sample.repeats.leaked
        remarks = [*sampling_notes(result)] if is_table else []
        remarks += _about_choices(shown), _about_misses(shown, scene.delta)
        remark = " ".join(filter(None, remarks))
        asks = any({COPIES, SEPARATE_DRAWS}.intersection(each.assumptions) for each in shown)
        for widget, text in ((self.warning, warning), (self.remark, remark)):
            widget.setText(text)
            widget.setVisible(bool(text))
        self.confirm.setChecked(scene.independent_copies)
        self.confirm.setVisible(asks)
        self.setVisible(bool(warning or remark or asks))
        self._claim_height()

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._claim_height()

    def _claim_height(self) -> None:
        """A layout that is short of room would squeeze wrapped text until it is unreadable."""
        self.setMinimumHeight(max(self.heightForWidth(self.width()), 0))


def _about_choices(shown: Sequence[Verdict]) -> str:
    """Otherwise a bound that rises after tuning has lowered the error would pass for a fault."""
    most = max(each.candidates for each in shown)
    return f"This fit was picked out of {most:,}, so some bounds use δ/{most:,}." * (most > 1)


def _about_misses(shown: Sequence[Verdict], delta: float) -> str:
    """Without a word, a valid bound that lies below the risk would pass for a fault."""
    missed = [
        each
        for each in shown
        if each.guaranteed and each.value is not None and each.value < (each.truth or 0)
    ]
    if not missed:
        return ""
    first = missed[0]
    return (
        f"This sample is unlucky: {marked_value(first)} is below the {first.bound.target.noun}. "
        f"A bound may miss on {format_number(100 * delta)}% of samples, which is δ."
    )


def _warning(shown: Sequence[Verdict]) -> str:
    """Where some of the bounds still hold, it says that the others are in parentheses."""
    objections = objections_to(shown)
    if any(verdict.certificate and verdict.guaranteed for verdict in shown):
        objections = about_brackets(objections)
    return " ".join(f"{text}." for text in objections)
