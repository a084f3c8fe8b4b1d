"""This folder holds the `bayes` lab, whose class is in `lab.py`."""
