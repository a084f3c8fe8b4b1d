"""Small tables for the self-test to import."""

import zipfile
from pathlib import Path

_ROWS = [
    ("x", "y", "label"),
    ("1", "2", "café"),
    ("2", "1", "thé"),
    ("3", "5", "café"),
    ("4", "3", "thé"),
]
CLASSES = {label for _, _, label in _ROWS[1:]}


def write_csv(path: Path) -> None:
    """In a legacy encoding, which has to be guessed."""
    path.write_bytes("\n".join(map(",".join, _ROWS)).encode("cp1252"))


def write_workbook(path: Path) -> None:
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = "".join(
        f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>" for row in _ROWS
    )
    with zipfile.ZipFile(path, "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest/>")
        book.writestr("content.xml", f'<table:table table:name="Points">{rows}</table:table>')
