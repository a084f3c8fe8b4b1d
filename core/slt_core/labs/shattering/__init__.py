"""This folder holds the `shattering` lab, whose class is in `lab.py`."""
