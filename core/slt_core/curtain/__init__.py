"""This package says what the curtain hides, and takes that out of results, charts and texts.

Whatever can be hidden is a *part*, and has a name. A number has the name by which a lesson's text
quotes it, such as `true_risk` or `lab.sauer`. The other kinds are listed in `parts`.
"""
