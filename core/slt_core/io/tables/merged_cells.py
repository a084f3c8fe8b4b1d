"""This module finds the cells of a workbook that are merged down over several rows.

A workbook stores the value of such a cell in its top row only, although it stands for them all.
"""

import io
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from xml.parsers import expat

from slt_core.io.tables.cells import is_number
from slt_core.io.tables.source import SourceRow


class Merge(NamedTuple):
    """A merged cell covers these lines, counted from 1, in a column that is counted from 0."""

    first_line: int
    last_line: int
    column: int


def xlsx_has_merges(data: bytes) -> bool:
    """Look for merged cells in a fraction of the time that it takes to list them."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = (name for name in archive.namelist() if name.lower().endswith(".xml"))
        return any(b"mergeCell" in archive.read(name) for name in parts)


def ods_merges(data: bytes) -> dict[str, list[Merge]] | None:
    """List each sheet's merges, which calamine does not do for ODS. Return None for XLSX."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if "content.xml" not in archive.namelist():
            return None
        xml = archive.read("content.xml")
    merges: dict[str, list[Merge]] = defaultdict(list)
    sheet, line, next_line, column = "", 1, 1, 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal sheet, line, next_line, column
        if tag == "table:table":
            sheet, next_line = attributes.get("table:name", ""), 1
        elif tag == "table:table-row":
            line, column = next_line, 0
            next_line += int(attributes.get("table:number-rows-repeated", 1))
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            height = int(attributes.get("table:number-rows-spanned", 1))
            if height > 1:
                merges[sheet].append(Merge(line, line + height - 1, column))
            column += int(attributes.get("table:number-columns-repeated", 1))

    if b"number-rows-spanned" in xml:
        parser = expat.ParserCreate()
        parser.StartElementHandler = start
        parser.Parse(xml, True)
    return merges


def fill_merges(
    rows: Iterable[SourceRow], merges: Iterable[Merge], first_column: int
) -> Iterator[SourceRow]:
    """Repeat each merged value in the rows that it covers. The rows begin at `first_column`."""
    beginning_on = defaultdict(list)
    for merge in merges:
        beginning_on[merge.first_line].append(merge)
    current: dict[int, tuple[int, str]] = {}
    for line, cells in rows:
        # A row without numbers is a second line of the header, which needs no copy of the first.
        if current and any(map(is_number, cells)):
            current = {i: merged for i, merged in current.items() if merged[0] >= line}
            for i, (_, value) in current.items():
                if not cells[i]:
                    cells[i] = value
        for merge in beginning_on.get(line, ()):
            i = merge.column - first_column
            if 0 <= i < len(cells):
                current[i] = merge.last_line, cells[i]
        yield line, cells
