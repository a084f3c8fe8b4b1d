"""This folder holds the `concentration` lab, whose class is in `lab.py`."""
