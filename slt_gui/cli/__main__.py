"""This module lets `python -m slt_gui.cli` stand for the `slt` command."""

import sys

from slt_gui.cli import main

sys.exit(main())
