"""This folder holds the `regression` lab, whose class is in `lab.py`."""
