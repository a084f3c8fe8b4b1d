"""Draw the canvas into a PNG, SVG or PDF file."""

import argparse
from pathlib import Path

from slt_core.io.files import check_not_an_input
from slt_gui.cli.report import fitted
from slt_gui.cli.source import add_source_arguments, input_files, mention, scene_from


def add_figure_arguments(parser: argparse.ArgumentParser, *, required: bool) -> None:
    help = "a .png, .svg or .pdf file"
    parser.add_argument("-o", "--output", type=Path, required=required, metavar="FIGURE", help=help)
    parser.add_argument("--dpi", type=int, default=192, help="of a PNG (192)")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_source_arguments(parser)
    add_figure_arguments(parser, required=True)


def run(options: argparse.Namespace) -> None:
    # Qt is slow to import, and only figures need it.
    from slt_gui.plots.export import check_target, save_figure, start_without_display
    from slt_gui.plots.plane.figure import plane_figure

    check_target(options.output, options.dpi)
    check_not_an_input(options.output, input_files(options))
    scene, notices = scene_from(options)
    result = fitted(scene)
    start_without_display()
    save_figure(plane_figure(result), options.output, options.dpi)
    mention([*notices, *result.notices])
