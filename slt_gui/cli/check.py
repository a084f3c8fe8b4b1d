"""Recompute the goals of students' answers, and write a table of the results."""

import argparse
from pathlib import Path

from slt_core.errors import InputError
from slt_core.io.files import write_atomically
from slt_core.io.scene_file import is_scene


def add_arguments(parser: argparse.ArgumentParser) -> None:
    help = "answers, folders of them, and the file of any lesson that does not come with the app"
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help=help)
    parser.add_argument("-o", "--output", type=Path, metavar="CSV", help="instead of printing it")


def run(options: argparse.Namespace) -> None:
    from slt_core.lessons import library
    from slt_core.lessons.answers import mark_answer, to_csv
    from slt_core.lessons.files import is_lesson, load_lesson

    lessons, answers = {**library.own_lessons()[0], **library.built_in()}, []
    for path in options.files:
        if path.is_dir():  # a lesson among the answers may be a student's, with easier goals
            answers += sorted(each for each in path.rglob("*") if each.is_file() and is_scene(each))
        elif not path.is_file():
            raise InputError(f"cannot read {path}: there is no such file or folder")
        elif is_lesson(path):
            lesson = load_lesson(path)
            lessons[lesson.name] = lesson
        else:
            answers.append(path)
    if not answers:
        raise InputError("there are no answers (.slt files) among these")
    if options.output and (is_scene(options.output) or is_lesson(options.output)):
        raise InputError(f"{options.output} is an answer or a lesson; name a .csv file")
    table = to_csv(mark_answer(path, lessons) for path in dict.fromkeys(answers))
    if options.output:
        write_atomically(options.output, table.encode("utf-8-sig", errors="backslashreplace"))
    else:
        print(table, end="")
