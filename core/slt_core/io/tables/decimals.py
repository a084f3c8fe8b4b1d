"""Turn a column's cells into numbers, with the decimal mark that the table uses."""

import math
from contextlib import suppress

import numpy as np

from slt_core.common.arrays import Floats
from slt_core.io.tables.cells import count_numbers, is_gap, number, readings


def is_numeric(sample: list[str]) -> bool:
    """Half is enough, so that a typo is reported and does not hide its column."""
    filled = [cell for cell in sample if not is_gap(cell)]
    return bool(filled) and count_numbers(filled) >= len(filled) / 2


def proven_marks(sample: list[str]) -> set[str]:
    """The decimal marks of cells that can be read in one way only, such as "5,1"."""
    return {mark for found in map(readings, sample) if len(found) == 1 for mark in found}


def decimal_mark(sample: list[str], table_marks: set[str], separator: str | None) -> str | None:
    """The mark that decides what "1,234" and "1.234" mean here; None if nothing does."""
    text = "".join(sample)
    if "," in text and "." in text and not any("," in cell and "." in cell for cell in sample):
        return None
    if "," not in text and table_marks != {","}:
        return "."
    marks = proven_marks(sample) or table_marks or ({","} if separator == ";" else set())
    return next(iter(marks)) if len(marks) == 1 else None


def to_numbers(cells: list[str], mark: str | None) -> Floats:
    """NaN for a gap, and infinity for a cell that is not clearly a number."""
    text = "".join(cells)
    if mark is None or "_" in text or (mark == "," and "." in text):  # float() takes "1_0"
        return np.array([_careful(cell, mark) for cell in cells])
    plain = [cell.replace(",", ".") for cell in cells] if mark == "," else cells
    with suppress(ValueError):
        return np.array(list(map(float, plain)))
    values = []
    for simple, cell in zip(plain, cells, strict=True):
        try:
            values.append(float(simple))
        except ValueError:
            values.append(_careful(cell, mark))
    return np.array(values)


def _careful(cell: str, mark: str | None) -> float:
    if is_gap(cell):
        return math.nan
    value = number(cell, mark)
    return math.inf if value is None else value
