"""This folder holds the `pac_bayes` lab, whose class is in `lab.py`."""
