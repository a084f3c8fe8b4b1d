"""Refuse an oversized workbook before it is loaded.

The reader allocates the whole rectangle around a sheet's cells, and a failed allocation ends the
process. So a tiny file with one far-away cell has to be caught by looking at its XML first.
"""

import io
import re
import zipfile
from collections.abc import Iterator
from typing import IO

from slt_core.errors import Cancelled, InputError
from slt_core.io.tables.source import Progress
from slt_core.limits import MAX_FILE_BYTES

DAMAGED = "The file is a damaged workbook, or an archive that is not an XLSX or ODS workbook."
_MAX_AREA = 10_000_000
_XLSX_CELL = re.compile(rb"""\sr\s*=\s*["']([A-Za-z]{1,9})(\d{1,18})["'][^<>/]*+>(?!</)""")
_ODS_TAG = re.compile(rb"<table:(table|table-row|table-cell|covered-table-cell)(?=[\s/>])([^<>]*)")
_ODS_REPEATS = re.compile(rb"""number-(?:rows|columns)-repeated\s*=\s*["'](\d{1,18})""")


def check_workbook_size(data: bytes, progress: Progress) -> None:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _check_archive(archive, progress)
    except (InputError, Cancelled):
        raise
    except Exception as error:  # each decompressor has exceptions of its own
        raise InputError(DAMAGED) from error


def _check_archive(archive: zipfile.ZipFile, progress: Progress) -> None:
    members = archive.infolist()
    total = sum(member.file_size for member in members)
    if total > MAX_FILE_BYTES:
        raise InputError(
            f"The workbook unpacks to {total / 1e6:,.0f} MB, "
            f"over the limit of {MAX_FILE_BYTES / 1e6:.0f} MB."
        )
    if "xl/workbook.bin" in archive.namelist():
        raise InputError("XLSB workbooks cannot be read: save it as XLSX or CSV.")
    done = 0

    def blocks(stream: IO[bytes]) -> Iterator[bytes]:
        nonlocal done
        rest = b""
        while block := stream.read(1 << 17):
            done += len(block)
            progress(done / total)
            whole, bracket, tail = (rest + block).rpartition(b"<")
            rest = (bracket + tail)[: 1 << 17]
            yield whole
        yield rest

    for member in members:
        extent = _ods_extent if member.filename == "content.xml" else _xlsx_extent
        with archive.open(member) as stream:
            rows, columns = extent(blocks(stream))
        if rows * columns > _MAX_AREA:
            raise InputError(
                f"A sheet reaches to row {rows:,} and column {columns:,}, which is more than "
                f"{_MAX_AREA:,} cells: delete any stray cells far from the table."
            )


def _xlsx_extent(blocks: Iterator[bytes]) -> tuple[int, int]:
    rows = columns = 0
    for block in blocks:
        if cells := _XLSX_CELL.findall(block):
            letters, digits = zip(*cells, strict=True)
            rows = max(rows, *map(int, set(digits)))
            columns = max(columns, *map(_column_number, set(letters)))
    return rows, columns


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(letters.upper()[::-1]))


def _ods_extent(blocks: Iterator[bytes]) -> tuple[int, int]:
    """Rows add up over the sheets, because all sheets of an ODS file are loaded at once."""
    rows = columns = earlier_rows = row = column = 0
    for block in blocks:
        for tag, attributes in _ODS_TAG.findall(block):
            repeats = _ODS_REPEATS.search(attributes)
            count = int(repeats[1]) if repeats else 1
            if tag == b"table":
                earlier_rows, row = rows, 0
            elif tag == b"table-row":
                row, column = row + count, 0
            else:
                column += count
                if b"value" in attributes or b"formula" in attributes:
                    rows, columns = earlier_rows + row, max(columns, column)
    return rows, columns
