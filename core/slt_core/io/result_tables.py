"""This module makes the table of compared learners and that of the trials' miss rates.

Either can be written as CSV or as LaTeX.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from slt_core.bounds.base import marked_value, objections_to
from slt_core.charts.trials import percent
from slt_core.common.caveats import about_brackets, objection
from slt_core.common.formatting import risk_text
from slt_core.edits.scene_captions import scene_captions
from slt_core.experiments.trials import INVALID, Trials
from slt_core.io.exports import spreadsheet_file
from slt_core.io.latex import latex_text
from slt_core.io.tables.cells import escape_if_needed
from slt_core.pipeline import Result

Record = dict[str, str | float | None]

_WHY_INVALID = "it treats the training points as a hold-out"
_PRICE_OF_PICKING = "Where several bounds compete, the value includes the price of picking one."
_EACH_ALONE = "Each bound holds for its learner alone, and does not pay for a choice among them."


@dataclass(frozen=True)
class ResultTable:
    """A result table has rows of text for people to read, and the same rows as full numbers."""

    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    """The first cell names the row, and the others are rounded numbers."""
    records: Sequence[Record]
    note: str = ""
    """It says how far the numbers can be trusted, so it goes wherever the rows go."""
    caption: str = ""
    """This is the part of the note that says which bounds the rows give, and which do not hold."""


def comparison_table(results: Sequence[Result], *, with_bounds: bool = True) -> ResultTable:
    """Gives each learner's risks and its best guarantee."""
    rows, records = [], list[Record]()
    verdicts = [result.best.verdict if result.best and with_bounds else None for result in results]
    names = scene_captions([result.scene for result in results])
    for name, result, verdict in zip(names, results, verdicts, strict=True):
        risks = result.training_error, result.holdout_error, result.true_risk
        shown = name if result.fit else f"{name}: {result.refusal}"
        rows.append([shown, *map(risk_text, risks), marked_value(verdict) if verdict else "–"])
        records.append(
            {
                "learner": name,
                **dict(zip(("training_error", "holdout_error", "true_risk"), risks, strict=True)),
                "bound": verdict.value if verdict else None,
                "guaranteed": str(verdict.guaranteed).lower() if verdict else None,
                "note": "; ".join(verdict.objections) if verdict else result.refusal,
                "bound_name": verdict.bound.label if verdict else None,
            }
        )
    notes = [f"{text}." for text in about_brackets(objections_to(filter(None, verdicts)))]
    if named := bounds_named(records):
        if any(result.best and result.best.rivals > 1 for result in results):
            named += f" {_PRICE_OF_PICKING}"
        notes.insert(0, named)
    caption = " ".join(notes)
    if len(results) > 1 and any(verdicts):
        notes.append(_EACH_ALONE)
    first = "scene" if results[0].scene.pinned_scenes else "learner"
    roles = {each.points_role for each in results}
    on_the_points = roles.pop() if len(roles) == 1 else "sample"
    headings = first, on_the_points, "hold-out", "true risk", "bound"
    return ResultTable(headings, rows, records, " ".join(notes), caption)


def bounds_named(records: Sequence[Record]) -> str:
    """Says which bound gave the value in each row of a comparison."""
    learners: dict[object, list[str]] = {}
    for record in records:
        if record["bound_name"]:
            learners.setdefault(record["bound_name"], []).append(str(record["learner"]))
    if len(learners) == 1:
        return f"The best bound is “{next(iter(learners))}”."
    each = [f"“{bound}” for {' and '.join(names)}" for bound, names in learners.items()]
    return f"The best bound is {'; '.join(each)}." if each else ""


def miss_rate_table(trials: Trials) -> ResultTable:
    """Says how often each bound that applied was wrong. The invalid one comes first."""
    rows, records, delta = [], list[Record](), trials.scene.delta
    applied = [record for record in trials.records.values() if record.applied]
    for record in sorted(applied, key=lambda each: each.bound is not INVALID):
        (low, high), rate = record.interval, record.misses / len(trials)
        interval = f"{percent(low)} to {percent(high)}"
        rows.append([record.bound.label, f"{record.misses:,}", percent(rate), interval])
        records.append(
            {
                "bound": record.bound.label,
                "trials": len(trials),
                "applied": record.applied,
                "misses": record.misses,
                "miss_rate": rate,
                "interval_low": low,
                "interval_high": high,
                "delta": delta,
                "note": objection(_WHY_INVALID) if record.bound is INVALID else None,
            }
        )
    note = (
        f"A miss is a trial, out of {len(trials):,}, in which the bound was wrong. "
        f"Each bound allows a miss rate of δ = {percent(delta)}."
    )
    if any(record.bound is INVALID for record in applied):
        note += f" The first row is no guarantee: {_WHY_INVALID}."
    return ResultTable(("bound", "misses", "miss rate", "95% interval"), rows, records, note)


def table_file(table: ResultTable, suffix: str) -> bytes:
    """Returns the content of a .csv file, which has every digit, or else of a .tex file."""
    if suffix.lower() == ".csv":
        return spreadsheet_file(_csv_rows(table))
    return _latex(table).encode(errors="replace")


def _csv_rows(table: ResultTable) -> Iterator[Iterable[object]]:
    yield table.records[0] if table.records else table.headings
    for record in table.records:
        yield [
            escape_if_needed(cell) if isinstance(cell, str) and cell else cell
            for cell in record.values()
        ]


def _latex(table: ResultTable) -> str:
    def line(cells: Sequence[str]) -> str:
        return " & ".join(map(latex_text, cells)) + r" \\"

    count = len(table.headings)
    lines = [rf"\begin{{tabular}}{{l{'r' * (count - 1)}}}", r"\hline", line(table.headings)]
    lines += [r"\hline", *map(line, table.rows), r"\hline"]
    if table.note:
        note = latex_text(table.note)
        lines.append(rf"\multicolumn{{{count}}}{{p{{10cm}}}}{{\footnotesize {note}}} \\")
    return "\n".join([*lines, r"\end{tabular}", ""])
