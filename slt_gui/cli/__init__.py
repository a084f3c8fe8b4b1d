"""The `slt` command. Each subcommand is a module with `add_arguments` and `run`."""

import argparse
import contextlib
import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from slt_core import InputError, __version__
from slt_gui.cli import check, lab, listing, render, report, trials

COMMANDS = {
    "list": listing,
    "report": report,
    "render": render,
    "trials": trials,
    "lab": lab,
    "check": check,
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(message)


def main(arguments: Sequence[str] | None = None) -> int:
    parser = _Parser(prog="slt", description="SLT Explorer without its window.")
    parser.add_argument("--version", action="version", version=f"SLT Explorer {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, module in COMMANDS.items():
        module.add_arguments(
            commands.add_parser(name, help=module.__doc__, description=module.__doc__)
        )
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a console may lack Greek letters
    try:
        options = parser.parse_args(arguments)
        COMMANDS[options.command].run(options)
        sys.stdout.flush()
    except InputError as error:
        print("slt:", *str(error).split(), file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        with contextlib.suppress(OSError):  # or Python complains again as it exits
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0
