"""Choose the label and the axes."""

import re

import numpy as np

from slt_core.errors import InputError
from slt_core.io.tables.cells import listed, quoted
from slt_core.io.tables.classes import class_cells, group_classes
from slt_core.io.tables.table import Column, Columns, Table
from slt_core.limits import MAX_CLASSES

LABEL_NAMES = (
    *("label", "labels", "class", "classes", "target", "species", "variety", "diagnosis"),
    *("outcome", "survived", "category", "cluster", "group", "klasse", "classe", "clase"),
)
_ID_WORDS = {"id", "idx", "index", "row", "rowid", "rownames", "unnamed", "obs", "#", "№"}
_NUMBERING_WORDS = {"no", "nr", "num", "number"}
_NUMBERED_THINGS = {"sample", "case", "subject", "patient", "record", "serial", "observation"}
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[#№]|[^\W\d_]+")


def choose_columns(
    table: Table, x: str | None = None, y: str | None = None, label: str | None = None
) -> Columns:
    """Complete a choice of columns. Each may be a name, in any case, or a 1-based number."""
    first, second, classes = (
        None if name is None else find_column(table, name) for name in (x, y, label)
    )
    classes = classes or _guess_label(table, [axis for axis in (first, second) if axis])
    free = [c for c in measurements(table, classes) if c not in (first, second)]
    needed = (first is None) + (second is None)
    if len(free) < needed:
        raise InputError(
            f"With {quoted(classes.name)} as the label, no two numeric columns are left for the "
            f"axes (an id is not one). The columns: {listed(table.column_names)}."
        )
    best = sorted(free, key=_axis_demerit)[:needed]
    axes = [column for column in free if column in best]
    if [axis.name.casefold() for axis in axes] == ["y", "x"] and axes[0].role != "axis":
        axes.reverse()
    return Columns((first or axes.pop(0)).name, (second or axes.pop(0)).name, classes.name)


def find_column(table: Table, name: str) -> Column:
    loose = str(name).strip().casefold()
    found = (
        [column for column in table.columns if column.name == name]
        or [column for column in table.columns if column.name.casefold() == loose]
        or [column for i, column in enumerate(table.columns, 1) if str(i) == loose]
    )
    if len(found) != 1:
        problem = "More than one column matches" if found else "There is no column"
        names = listed(table.column_names)
        raise InputError(f"{problem} {quoted(str(name))}. The columns: {names}.")
    return found[0]


def measurements(table: Table, label: Column) -> list[Column]:
    """The numeric columns that describe a row, as opposed to numbering or labelling it."""
    numeric = [c for c in table.columns if c.numbers is not None and c is not label]
    unflagged = [c for c in numeric if c.role != "ignored" and not _is_named_id(c, table)]
    # A textbook's x may well be 1, 2, 3, so the values alone never rule out a needed axis.
    varied = [c for c in unflagged if not _counts_rows(c, table)]
    return varied if len(varied) >= 2 else unflagged


def _is_named_id(column: Column, table: Table) -> bool:
    if column.role == "axis" or not _is_whole(column):
        return False
    if column.role == "unnamed":
        return column is table.columns[0]
    return is_id_name(column.name)


def is_id_name(name: str) -> bool:
    words = [word.casefold() for word in _WORD.findall(name)]
    return bool(words) and (
        words[-1] in _ID_WORDS
        or words[0] == "id"
        or set(words) <= _NUMBERING_WORDS | _NUMBERED_THINGS
        or (words[0] in _NUMBERED_THINGS and words[-1] in _NUMBERING_WORDS)
    )


def _counts_rows(column: Column, table: Table) -> bool:
    if column.numbers is None or _has_axis_name(column) or not _is_whole(column):
        return False
    steps = np.diff(np.sort(column.numbers[np.isfinite(column.numbers)]))
    is_first_and_unique = column is table.columns[0] and len(steps) >= 30 and steps.all()
    return len(steps) >= 2 and bool((steps == 1).all() or is_first_and_unique)


def _is_whole(column: Column) -> bool:
    numbers = column.numbers
    return numbers is not None and not (np.floor(numbers) < numbers).any()


def _has_axis_name(column: Column) -> bool:
    return column.role == "axis" or column.name.casefold() in {"x", "y", "x1", "x2"}


def _is_mostly_gaps(column: Column) -> bool:
    return column.numbers is not None and bool(np.isnan(column.numbers).mean() > 0.5)


def _axis_demerit(column: Column) -> tuple[bool, bool, bool]:
    few = min(MAX_CLASSES, max(1, len(column.cells) // 5))
    is_coarse = column.levels is not None and len(column.levels.cells) <= few
    return not _has_axis_name(column), _is_mostly_gaps(column), is_coarse


def _guess_label(table: Table, axes: list[Column]) -> Column:
    free = [column for column in table.columns if column not in axes]
    if declared := [column for column in free if column.role == "class"]:
        return declared[0]
    if len(table.columns) < 3:
        raise InputError(
            f"A table needs two axes and a label, but has only {listed(table.column_names)}."
        )
    numeric = [c for c in table.columns if c.numbers is not None]
    spare = sum(c in axes or not _is_named_id(c, table) for c in numeric) > 2
    free = [column for column in free if spare or column.numbers is None] or free
    demerit = {column: _label_demerit(column, table) for column in free}
    # Among unnamed candidates the first is the likeliest; among hopeless ones, the last.
    best = min(free, key=demerit.__getitem__)
    return best if demerit[best][0] < 8 else min(reversed(free), key=demerit.__getitem__)


def _label_demerit(column: Column, table: Table) -> tuple[int, int]:
    """Lower is better: a telling name, then few values at the end, few words, few numbers."""
    name = column.name.casefold()
    cells = class_cells(column.levels.cells) if column.levels else None
    is_few = cells is not None and len(cells) <= 4 * MAX_CLASSES
    count = len(group_classes(cells)) if cells is not None and is_few else table.row_count
    is_few = is_few and 1 <= count <= MAX_CLASSES
    is_text, is_last = column.numbers is None, column is table.columns[-1]
    has_x = "x" in map(str.casefold, table.column_names) if name in {"x", "y"} else False
    if count == 0:  # a refusal should name an empty "label", and not a column of dates
        return (7 if name in LABEL_NAMES else 9), 0
    if has_x and not is_text and not is_last:
        return 9, 0
    if name in LABEL_NAMES:  # with too many classes, a refusal beats a quiet second choice
        return (0 if is_few else 1), LABEL_NAMES.index(name)
    if column.role in {"ignored", "unnamed"} and not is_last:
        return 8, 0
    if not is_few or not (is_text or _is_whole(column)):
        has_repeats = cells is not None and len(cells) <= table.row_count / 2
        return (4, 1) if has_repeats and is_text and is_last else (8, 0)
    if count == 1 or (count == table.row_count and not is_last):
        return (6 if is_text or is_last else 8), 0
    if name == "y" and not has_x:
        return 2, 0
    if is_last and (is_text or all(len(cell.partition(".")[0]) <= 2 for cell in cells or ())):
        return 3, 0
    return (4 if is_text else 5), 0
