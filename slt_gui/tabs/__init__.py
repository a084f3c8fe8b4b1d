"""The views below the canvas, one to a file."""

from collections.abc import Callable

from slt_gui.panels.dock import Tab
from slt_gui.state.workspace import Workspace
from slt_gui.tabs.margins import MarginsTab

TABS: dict[str, Callable[[Workspace], Tab]] = {
    "Margins": MarginsTab,
}
