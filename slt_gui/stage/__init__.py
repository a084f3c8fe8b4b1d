"""This package arranges the panes and controls for the projector and for a lesson's step.

A pane is one picture: the canvas, a tab's chart, a lab's view or the bounds' bars. What is shown
is held in `slt_gui.state.staged_controls`, and every widget here follows that.
"""
