"""This folder holds the `union_bound` lab, whose class is in `lab.py`."""
