"""This folder holds the `losses` lab, whose class is in `lab.py`."""
