"""pyqtgraph and numba are imported on two threads at once, and both import colorama."""

import subprocess
import sys


def test_the_plots_import_all_of_colorama_before_any_part_of_it():
    """In the other order, the two imports can deadlock, and Python then fails one of them."""
    code = (
        "import sys; names = [];"
        "sys.addaudithook(lambda event, args: event == 'import' and names.append(args[0]));"
        "import slt_gui.plots.view;"
        "print(next(name for name in names if name.startswith('colorama')))"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert done.stdout.strip() == "colorama"
