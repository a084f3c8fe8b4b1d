"""From a path or a paste to a table. The content decides the format."""

import re
from dataclasses import replace
from pathlib import Path

from slt_core.errors import InputError
from slt_core.io.files import read_file
from slt_core.io.tables.arff import is_arff, read_arff
from slt_core.io.tables.build import build_table
from slt_core.io.tables.cells import quoted
from slt_core.io.tables.delimited import read_delimited
from slt_core.io.tables.libsvm import is_libsvm, read_libsvm
from slt_core.io.tables.source import Progress, no_progress, stage
from slt_core.io.tables.table import Table
from slt_core.io.tables.workbook import read_workbook
from slt_core.limits import MAX_FILE_BYTES

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_MARKUP = re.compile(r'\s*(\{\s*"|\[\s*[\[{]|<[?!]|<html|<table)', re.IGNORECASE)


def read_table(
    path: Path,
    *,
    encoding: str | None = None,
    sheet: str | None = None,
    progress: Progress | None = None,
) -> Table:
    """Read any supported file. `progress` gets the fraction done, and may raise `Cancelled`."""
    progress = progress or no_progress
    data = read_file(path)
    progress(0)
    if data.startswith(_ZIP):
        return read_workbook(data, path.name, sheet, progress)
    if data.startswith(_OLD_OFFICE):
        raise InputError("XLS and password-protected files cannot be read: save it as XLSX or CSV.")
    text, used = _decode(data, encoding)
    del data
    table = replace(_parse(text, path.name, progress), encoding=used)
    if encoding or used.lower().startswith(("ascii", "utf")):
        return table
    notice = f"Read as {used}. If names look wrong, choose another encoding."
    return replace(table, notices=(*table.notices, notice))


def parse_text(text: str, name: str = "Pasted table") -> Table:
    """Read cells copied from a spreadsheet, or the text of any supported file."""
    if len(text) > MAX_FILE_BYTES:
        raise InputError(f"The text is larger than the limit of {MAX_FILE_BYTES // 10**6} MB.")
    return _parse(text, name, no_progress)


def _decode(data: bytes, encoding: str | None) -> tuple[str, str]:
    import chardet

    if not encoding:  # the first accent may come late, and "café" among numbers passes for Thai
        thai = ["cp874", "tis-620"]
        encoding = chardet.detect(data, max_bytes=len(data) + 1, exclude_encodings=thai)["encoding"]
    if encoding is None:
        raise InputError("The file is binary, not a table.")
    try:
        return data.decode(encoding), encoding
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(f"Line {line} is not {encoding} text: choose another encoding.") from error
    except (LookupError, ValueError) as error:
        raise InputError(f"{quoted(encoding)} is not a known text encoding.") from error


def _parse(text: str, name: str, progress: Progress) -> Table:
    text = text.removeprefix("\ufeff")
    if (nul := text.find("\0")) >= 0:
        line = text.count("\n", 0, nul) + 1
        raise InputError(f"Line {line} holds binary data: a damaged file, or the wrong encoding.")
    if _MARKUP.match(text):
        raise InputError("This is JSON, HTML or XML, not a table: save it as CSV or XLSX.")
    read = read_arff if is_arff(text) else read_libsvm if is_libsvm(text) else read_delimited
    try:
        return build_table(name, read(text, stage(progress, 0, 0.7)), stage(progress, 0.7, 1))
    except UnicodeEncodeError as error:
        raise InputError("The text holds half of a Unicode character: it is damaged.") from error
