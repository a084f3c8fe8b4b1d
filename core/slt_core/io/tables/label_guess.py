"""This module ranks a table's columns by how likely each is to be the label."""

from enum import IntEnum, auto
from itertools import takewhile

from slt_core.common.limits import MAX_CLASSES
from slt_core.io.tables.classes import class_cells, group_classes, labelled_rows
from slt_core.io.tables.identifiers import is_id_name, is_whole, words_of
from slt_core.io.tables.table import Column, Table

_PLAIN_LABEL_NAMES = ("label", "labels", "class", "classes", "target")
LABEL_NAMES = (
    *_PLAIN_LABEL_NAMES,
    *("species", "variety", "diagnosis", "outcome", "survived", "category", "cluster", "group"),
    *("klasse", "classe", "clase"),
)
_SPLIT_WORDS = {"train", "training", "split", "fold", "holdout"}


class LabelEvidence(IntEnum):
    """These are the reasons to take a column for the label, from the strongest to the weakest."""

    DECLARED = auto()
    NAMED = auto()
    NAMED_WITH_TOO_MANY_CLASSES = auto()
    NAMED_Y = auto()
    LAST = auto()
    FIRST_WITH_TWO_VALUES = auto()
    LAST_WITH_SEVERAL_NUMBERS = auto()
    WORDS = auto()
    WHOLE_NUMBERS = auto()
    DOUBTFUL = auto()
    # The rest cannot be labels. They are ranked so that a refusal names the likeliest column.
    TOO_MANY_CLASSES = auto()
    EMPTY = auto()
    NONE = auto()
    AGAINST = auto()


def rank_labels(table: Table, candidates: list[Column]) -> dict[Column, LabelEvidence]:
    """Return the evidence for each candidate, with the likeliest label first."""
    parts = {name for column in table.columns for name in column.parts}
    has_x = "x" in map(str.casefold, table.column_names)
    last = next(column for column in reversed(table.columns) if not column.parts)
    evidence = {
        column: LabelEvidence.NONE
        if column.name in parts and not has_label_name(column)
        else _evidence(column, table, has_x, is_last=column is last or last.name in column.parts)
        for column in candidates
    }

    def order(item: tuple[int, Column]) -> tuple[LabelEvidence, int]:
        position, column = item
        if evidence[column] == LabelEvidence.NAMED:
            return LabelEvidence.NAMED, LABEL_NAMES.index(column.name.casefold())
        # Among likely columns the first is the likeliest, and among hopeless ones the last.
        if evidence[column] >= LabelEvidence.NONE:
            return evidence[column], -position
        return evidence[column], position

    return {column: evidence[column] for _, column in sorted(enumerate(candidates), key=order)}


def count_classes(column: Column) -> int | None:
    """Return the number of classes that the column would give, or None if there are too many."""
    cells = class_cells(column.levels.cells) if column.levels else None
    if cells is None or len(cells) > 4 * MAX_CLASSES:
        return None
    count = len(group_classes(cells))
    return count if count <= MAX_CLASSES else None


def has_label_name(column: Column) -> bool:
    return column.name.casefold() in LABEL_NAMES


def _evidence(column: Column, table: Table, has_x: bool, *, is_last: bool) -> LabelEvidence:
    if column.role == "class":
        return LabelEvidence.DECLARED
    name, count, is_text = column.name.casefold(), count_classes(column), column.numbers is None
    if count == 0:
        return LabelEvidence.EMPTY if has_label_name(column) else LabelEvidence.AGAINST
    if has_x and name in {"x", "y"} and not is_text and not is_last:
        return LabelEvidence.AGAINST
    if count is None:
        if name in _PLAIN_LABEL_NAMES:
            return LabelEvidence.NAMED_WITH_TOO_MANY_CLASSES
        has_repeats = column.levels and len(column.levels.cells) <= table.row_count / 2
        is_likely = has_label_name(column) or (has_repeats and is_text and is_last)
        return LabelEvidence.TOO_MANY_CLASSES if is_likely else LabelEvidence.NONE
    if has_label_name(column):
        return LabelEvidence.NAMED
    if not (is_text or is_whole(column)) or (column.role in {"ignored", "unnamed"} and not is_last):
        return LabelEvidence.NONE
    if count == 1 or (count == table.row_count and not is_last):
        return LabelEvidence.DOUBTFUL if is_text or is_last else LabelEvidence.NONE
    if name == "y" and not has_x:
        return LabelEvidence.NAMED_Y
    words = words_of(column.name)
    is_id = is_id_name(column.name) and not any(word in LABEL_NAMES for word in words)
    is_mostly_gaps = column.levels is not None and labelled_rows(column.levels).mean() < 0.5
    if is_id or is_mostly_gaps or not _SPLIT_WORDS.isdisjoint(words):
        return LabelEvidence.DOUBTFUL
    return _evidence_of_place(column, table, count, is_last=is_last)


def _evidence_of_place(column: Column, table: Table, count: int, *, is_last: bool) -> LabelEvidence:
    """Machine learning puts the label last, and statistics puts a yes-or-no response first."""
    is_text = column.numbers is None
    if is_last and (is_text or (column.numbers is not None and not (column.numbers >= 100).any())):
        # Only a header tells a first column's "admit" from a code for the sex of each patient.
        is_plain = is_text or count == 2 or not table.has_header
        is_named = any(word in LABEL_NAMES for word in words_of(column.name))
        return (
            LabelEvidence.LAST if is_plain or is_named else LabelEvidence.LAST_WITH_SEVERAL_NUMBERS
        )
    before = takewhile(lambda other: other is not column, table.columns)
    is_first = all(is_id_name(other.name) or other.role == "unnamed" for other in before)
    if is_first and count == 2 and {"sex", "gender", "male"}.isdisjoint(words_of(column.name)):
        return LabelEvidence.FIRST_WITH_TWO_VALUES
    return LabelEvidence.WORDS if is_text else LabelEvidence.WHOLE_NUMBERS
