"""This folder holds the `chaining` lab, whose class is in `lab.py`."""
