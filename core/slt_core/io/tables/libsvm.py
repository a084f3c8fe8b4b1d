"""This module reads LIBSVM's sparse format, "label index:value ...", which svm-toy also saves."""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import islice

from slt_core.common.errors import InputError
from slt_core.common.progress import Progress
from slt_core.io.tables.cells import escape, is_text, quoted
from slt_core.io.tables.source import (
    Source,
    SourceField,
    SourceRow,
    check_size,
    no_progress,
    stage,
    text_lines,
)

_FEATURE = re.compile(r"(\d{1,18}):([^\s:]+)", re.ASCII)
_NAMES_COMMENT = "# names: "


def is_libsvm(text: str) -> bool:
    # A row at the origin is a bare label, which says nothing about the format.
    sample = [words for _, words in islice(_records(text, no_progress), 200) if len(words) > 1]
    return sum(map(_is_sparse_row, sample)) > len(sample) / 2


def _is_sparse_row(words: list[str]) -> bool:
    """Values must be numbers, or "2020-01-01 12:30,1,2" would pass."""
    matches = map(_FEATURE.fullmatch, words[1:9])
    return bool(words[0]) and all(match and not is_text(match[2]) for match in matches)


def names_comment(axis_names: Sequence[str], class_names: dict[str, str]) -> str:
    """Write the comment in which an export keeps its names, as the format has numbers only."""
    return _NAMES_COMMENT + json.dumps({"axes": list(axis_names), "classes": class_names})


def read_libsvm(text: str, progress: Progress) -> Source:
    used: set[int] = set()
    for count, (line, words) in enumerate(_records(text, stage(progress, 0, 0.5)), 1):
        used.update(_features(line, words))
        check_size(count, len(used) + 1)
    # Only features that occur get a column, so a huge index costs nothing.
    indices = sorted(used | {1, 2} if len(used) < 2 and used <= {1, 2} else used)
    axis_names, class_names = _names(text)
    if len(axis_names) != len(indices):
        axis_names = [f"x{index}" for index in indices]

    def rows() -> Iterator[SourceRow]:
        for line, words in _records(text, stage(progress, 0.5, 1)):
            features = _features(line, words)
            label = class_names.get(words[0], words[0])
            yield line, [*(features.get(index, "0") for index in indices), label]

    fields = [SourceField(name, "axis" if len(indices) == 2 else None) for name in axis_names]
    return Source([*fields, SourceField("label", "class")], rows())


def _records(text: str, progress: Progress) -> Iterator[SourceRow]:
    for number, line in enumerate(text_lines(text, progress), 1):
        if words := line.partition("#")[0].split():
            if words[1:] and words[1].startswith("qid:"):
                del words[1]
            yield number, ["", *words] if ":" in words[0] else words


def _features(line: int, words: list[str]) -> dict[int, str]:
    features = {}
    for word in words[1:]:
        match = _FEATURE.fullmatch(word)
        if match is None:
            raise InputError(f"Line {line}: {quoted(word)} is not a LIBSVM index:value pair.")
        features[int(match[1])] = match[2]
    if len(features) < len(words) - 1:
        raise InputError(f"Line {line} gives one feature twice.")
    return features


def _names(text: str) -> tuple[list[str], dict[str, str]]:
    comment = next((x for x in islice(text_lines(text), 20) if x.startswith(_NAMES_COMMENT)), "")
    try:
        names = json.loads(comment.removeprefix(_NAMES_COMMENT))
        axes = [escape(name).encode().decode() for name in names["axes"]]
        return axes, {key: escape(name).encode().decode() for key, name in names["classes"].items()}
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        return [], {}  # somebody else's comment
