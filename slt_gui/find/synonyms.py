"""These are the other names by which the search finds tables, overlays, charts and commands.

A generator, learner, kernel, bound or lab has its own `synonyms` beside its title, and so has a
term of the glossary. A test checks that every key below still names something.
"""

from slt_core.lessons.step_controls import TabId
from slt_gui.state.staged_controls import BOUNDS, CANVAS, TUNE

Synonyms = dict[str, tuple[str, ...]]

TABLE_SYNONYMS: Synonyms = {
    "iris": ("Fisher's flowers", "real data"),
    "wine": ("real data",),
    "breast_cancer": ("Wisconsin", "real data"),
}

OVERLAY_SYNONYMS: Synonyms = {
    "regions": ("decision regions", "shading"),
    "boundary": ("decision boundary", "decision surface"),
    "margins": ("margin lines",),
    "coefficients": ("alpha", "dual coefficients", "marker sizes"),
    "errors": ("mistakes", "misclassified points"),
    "model": ("covariance", "weight vector", "normal vector"),
    "holdout": ("test set", "test points", "validation set"),
    "bayes": ("optimal boundary", "true boundary"),
    "eta": ("posterior probability", "regression function"),
    "density": ("contours",),
    "legend": ("key",),
}

PANE_SYNONYMS: Synonyms = {
    CANVAS: ("the points", "scatter plot"),
    BOUNDS: ("generalisation bounds", "guarantees"),
    TUNE: ("cross-validation", "model selection", "grid search", "structural risk minimisation"),
    TabId.MARGINS: ("margin distribution", "histogram of margins"),
    TabId.STEPS: ("replay the training", "iterations", "epochs", "animation"),
    TabId.INSIDE: ("tree diagram", "coefficients", "weights", "alpha", "kernel machine's terms"),
    TabId.ROC: ("confusion matrix", "receiver operating characteristic", "AUC", "false positives"),
    TabId.COMPARE: ("pinned learners", "comparison", "side by side"),
    TabId.SPREAD: ("how much does it vary", "variance", "earlier risks", "ghosts", "spread"),
    TabId.CURVES: ("learning curve", "sample size"),
    TabId.SWEEP: (
        *("validation curve", "parameter sweep", "overfitting", "model complexity"),
        "a tree's number of leaves",
    ),
    TabId.TRIALS: ("test a bound", "coverage", "Monte Carlo", "repeated samples"),
}

COMMAND_SYNONYMS: Synonyms = {
    # A command is named by its text or, if that changes, by its object name.
    "pen": ("ink", "annotate", "write", "marker"),
    "pointer": ("laser pointer", "spotlight"),
    "wipe_ink": ("clear the ink", "erase annotations"),
    "curtain": ("curtain", "hide the truth", "reveal the truth"),
    "reveal_in_stages": ("points only", "hide", "reveal", "curtain"),
    "clicker_next": ("next step", "clicker"),
    "clicker_back": ("previous step", "clicker"),
    "Past fits on or off": ("ghosts", "earlier boundaries", "keep earlier fits", "variance"),
    "Pin this scene": ("compare two scenes", "two sample sizes", "linked view"),
    "Unpin the scenes": ("one plane again",),
    "Resample": ("new sample", "fresh sample", "next seed"),
    "Clear": ("delete all points", "empty canvas"),
    "Erase": ("rubber", "delete points"),
    "Point": ("add points", "draw"),
    "Spray": ("brush", "airbrush"),
    "Move": ("select", "drag"),
    "Probe": ("inspect", "explain a prediction"),
    "Open…": ("import", "load", "CSV", "Excel"),
    "Export canvas…": ("save picture", "PNG", "SVG", "PDF"),
    "Copy as scikit-learn code": ("Python", "sklearn"),
    "Close window": ("quit", "exit"),
    "Dark": ("dark mode", "night"),
    "Light": ("light mode",),
    "Larger": ("bigger text", "font size"),
    "Smaller": ("smaller text", "font size"),
    "Present": ("full screen", "projector", "slide show"),
    "Blank the screen": ("black",),
    "Keys": ("keyboard shortcuts", "help"),
    "Glossary": ("definitions", "notation", "symbols"),
}
