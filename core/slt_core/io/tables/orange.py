"""Orange's headers: three rows (names, types, flags), or one row of names such as "cD#iris"."""

import re
from itertools import zip_longest

from slt_core.io.tables.cells import count_numbers
from slt_core.io.tables.source import Field, Row
from slt_core.io.tables.table import Role

_CONTINUOUS = {"c", "continuous"}
_TYPES = _CONTINUOUS | {"", "d", "discrete", "s", "string", "text", "t", "time"}
_CLASS = {"c", "class"}
_IGNORED = {"m", "meta", "i", "ignore", "w", "weight"}
_FLAGS = _CLASS | _IGNORED
_PREFIXED = re.compile(r"(?!#)([cmi]?)([CDST]?)#(.+)")


def orange_header(top: list[Row]) -> tuple[list[Field], int] | None:
    """The fields and the number of header rows, if the table starts with such a header."""
    for start in range(len(top) - 2):
        names, types, flags = (cells for _, cells in top[start : start + 3])
        if count_numbers(names) >= 2:
            break
        types = [kind.lower() for kind in types]
        # A discrete column may list its values in place of a type.
        if _CONTINUOUS.isdisjoint(types) or not all(t in _TYPES or " " in t for t in types):
            continue
        words = [cell.lower().split() for cell in flags]
        has_flags = all(word in _FLAGS or "=" in word for cell in words for word in cell)
        described = zip_longest(names, types, flags if has_flags else [], fillvalue="")
        fields = [
            Field(name, _role(flag), categorical=kind not in {"", *_CONTINUOUS})
            for name, kind, flag in described
        ]
        if sum(not field.categorical for field in fields) >= 2:
            return fields, start + 2 + has_flags
    return None


def prefixed_field(name: str) -> Field:
    if match := _PREFIXED.fullmatch(name):
        flag, kind, bare = match.groups()
        return Field(bare, _role(flag), categorical=kind not in {"", "C"})
    return Field(name)


def _role(flags: str) -> Role | None:
    words = set(flags.lower().split())
    return "class" if words & _CLASS else "ignored" if words & _IGNORED else None
