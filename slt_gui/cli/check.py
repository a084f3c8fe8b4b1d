"""This command recomputes the goals of students' answers, and writes a table of the results."""

import argparse
import contextlib
import sys
from pathlib import Path

from slt_core.common.errors import InputError
from slt_core.io.files import check_not_an_input, write_atomically
from slt_core.io.scene_file import is_scene


def add_arguments(parser: argparse.ArgumentParser) -> None:
    help = "answers, folders of them, and the file of any lesson that does not come with the app"
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help=help)
    parser.add_argument("-o", "--output", type=Path, metavar="CSV", help="instead of printing it")


def run(options: argparse.Namespace) -> None:
    from slt_core.lessons.answers import mark_answer, to_csv
    from slt_core.lessons.files import is_lesson
    from slt_core.lessons.handed_in import sort_files

    found, output = sort_files(options.files), options.output
    if output:
        check_not_an_input(output, [*options.files, *found.answers])
        if is_scene(output) or is_lesson(output):
            raise InputError(f"{output} is an answer or a lesson; name a .csv file")
    for name, path in found.lesson_files.items():
        _tell(f"The goals of the lesson {name!r} come from {path}")
    rows = []
    for number, path in enumerate(found.answers, 1):
        _tell(f"Marking {number:,} of {len(found.answers):,}: {path}")
        rows.append(mark_answer(path, found.lessons))
    if output:
        write_atomically(output, to_csv(rows).encode("utf-8-sig", errors="backslashreplace"))
    else:
        print(to_csv(rows), end="")


def _tell(progress: str) -> None:
    """A student chose the file's name, so its control characters must not reach the terminal."""
    printable = "".join(letter if letter.isprintable() else "?" for letter in progress)
    if sys.stderr:  # or `print` would put it into the table
        with contextlib.suppress(OSError):
            print(printable, file=sys.stderr, flush=True)
