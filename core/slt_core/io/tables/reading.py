"""This module reads a file or pasted text as a table. The content decides the format."""

import re
from dataclasses import replace
from pathlib import Path

from slt_core.common.errors import InputError
from slt_core.common.limits import MAX_FILE_BYTES, MAX_POINTS
from slt_core.common.progress import Progress
from slt_core.io.files import read_file
from slt_core.io.tables.arff import is_arff, read_arff
from slt_core.io.tables.build import build_table
from slt_core.io.tables.decoding import decode, guess_notice, is_certain_encoding
from slt_core.io.tables.delimited import read_delimited
from slt_core.io.tables.libsvm import is_libsvm, read_libsvm
from slt_core.io.tables.points import TooManyRows
from slt_core.io.tables.source import no_progress, stage
from slt_core.io.tables.table import Table
from slt_core.io.tables.workbook import read_workbook

_ZIP = b"PK\x03\x04"
_OTHER_FORMATS = {
    rb"\xd0\xcf\x11\xe0": (
        "XLS and password-protected files cannot be read: save it as XLSX or CSV."
    ),
    rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ": "The file is compressed: unpack it first.",
    rb"\x93NUMPY": "NumPy's files cannot be read: save the array with numpy.savetxt.",
    rb"MATLAB \d\.\d MAT-file|(#.*\n)?# name: .*\n# type: ": (
        "MATLAB's and Octave's files cannot be read: save the matrix with csvwrite."
    ),
}
_MOST_LINES_WITHOUT_SUBSAMPLE = 10 * MAX_POINTS
_MARKUP = re.compile(r'\s*(\{\s*"|\[\s*[\[{]|<[?!]|<html|<table)', re.IGNORECASE)


class TooManyLines(TooManyRows):
    """This error refuses a text file so long that it is only worth reading for a subsample."""

    def __str__(self) -> str:
        return f"The file has {self.rows:,} lines, far over the limit of {MAX_POINTS:,} rows."


def read_table(
    path: Path,
    *,
    encoding: str | None = None,
    sheet: str | None = None,
    for_subsample: bool = True,
    progress: Progress | None = None,
) -> Table:
    """Read any supported file. `progress` gets the fraction done, and may raise `Cancelled`.

    A caller that will not draw a subsample passes `for_subsample=False`. A text file of more than
    a million lines then raises `TooManyRows` at once, without being parsed.
    """
    progress = progress or no_progress
    data = read_file(path)
    progress(0)
    if data.startswith(_ZIP):
        return read_workbook(data, path.name, sheet, progress)
    for signature, refusal in _OTHER_FORMATS.items():
        if re.match(signature, data):
            raise InputError(refusal)
    if not for_subsample:
        line_end = b"\n" if b"\n" in data else b"\r"
        lines = data.count(line_end)
        if lines > _MOST_LINES_WITHOUT_SUBSAMPLE:
            raise TooManyLines(lines)
    text, used = decode(data, encoding)
    del data
    table = replace(_parse(text, path.name, progress), encoding=used)
    if encoding or is_certain_encoding(used):
        return table
    return replace(table, notices=(*table.notices, guess_notice(table)))


def parse_text(text: str, name: str = "Pasted table") -> Table:
    """Read cells copied from a spreadsheet, or the text of any supported file."""
    if len(text) > MAX_FILE_BYTES:
        raise InputError(f"The text is larger than the limit of {MAX_FILE_BYTES // 10**6} MB.")
    return _parse(text, name, no_progress)


def _parse(text: str, name: str, progress: Progress) -> Table:
    text = text.removeprefix("\ufeff")
    nul = text.find("\0")
    if nul >= 0:
        line = text.count("\n", 0, nul) + 1
        raise InputError(f"Line {line} holds binary data: a damaged file, or the wrong encoding.")
    if _MARKUP.match(text):
        raise InputError("This is JSON, HTML or XML, not a table: save it as CSV or XLSX.")
    if is_arff(text):
        read = read_arff
    elif is_libsvm(text):
        read = read_libsvm
    else:
        read = read_delimited
    try:
        return build_table(name, read(text, stage(progress, 0, 0.7)), stage(progress, 0.7, 1))
    except UnicodeEncodeError as error:
        raise InputError("The text holds half of a Unicode character: it is damaged.") from error
