"""This folder holds the `neighbours` lab, whose class is in `lab.py`."""
