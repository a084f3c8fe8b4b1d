"""From a path or a paste to a table. The content decides the format."""

import re
from dataclasses import replace
from pathlib import Path

from slt_core.errors import InputError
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
_TOO_LARGE = f"is larger than the limit of {MAX_FILE_BYTES / 1e6:.0f} MB."


def read_table(
    path: Path,
    *,
    encoding: str | None = None,
    sheet: str | None = None,
    progress: Progress | None = None,
) -> Table:
    """Read any supported file. `progress` gets the fraction done, and may raise `Cancelled`."""
    progress = progress or no_progress
    data = _read_bytes(path)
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
        raise InputError(f"The text {_TOO_LARGE}")
    return _parse(text, name, no_progress)


def _read_bytes(path: Path) -> bytes:
    name = quoted(path.name or str(path))
    try:
        if path.is_dir():
            problem = "is a folder, not a file."
        elif path.stat().st_size > MAX_FILE_BYTES:
            problem = _TOO_LARGE
        elif not path.is_file():
            problem = "is not an ordinary file."
        else:
            return path.read_bytes()
    except FileNotFoundError:
        problem = "does not exist."
    except (OSError, ValueError) as error:
        problem = f"cannot be read: {getattr(error, 'strerror', error)}."
    raise InputError(f"{name} {problem}")


def _decode(data: bytes, encoding: str | None) -> tuple[str, str]:
    import chardet

    if not encoding:
        encoding = chardet.detect(
            data,
            max_bytes=len(data) + 1,  # the first accent may come late
            encoding_era=chardet.EncodingEra.MODERN_WEB,
            exclude_encodings=["big5", "cp874", "tis-620"],  # these win on "café" among numbers
            prefer_superset=False,
        )["encoding"]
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
    # The byte-order mark, and the end-of-file mark of DOS.
    text = text.removeprefix("\ufeff").removesuffix("\x1a")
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
