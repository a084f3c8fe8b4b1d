"""The views below the canvas, one to a file."""

from slt_gui.playground.tabs.base import Tab
from slt_gui.playground.tabs.compare import CompareTab
from slt_gui.playground.tabs.curves import CurvesTab
from slt_gui.playground.tabs.inside import InsideTab
from slt_gui.playground.tabs.margins import MarginsTab
from slt_gui.playground.tabs.roc import RocTab
from slt_gui.playground.tabs.steps import StepsTab
from slt_gui.playground.tabs.sweeps import SweepTab
from slt_gui.playground.tabs.trials import TrialsTab

SWEEP, TRIALS = "Risk vs …", "Trials"

TABS: dict[str, type[Tab]] = {
    "Margins": MarginsTab,
    "Steps": StepsTab,
    "Inside": InsideTab,
    "ROC": RocTab,
    "Compare": CompareTab,
    "Risk vs n": CurvesTab,
    SWEEP: SweepTab,
    TRIALS: TrialsTab,
}
