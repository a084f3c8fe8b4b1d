"""This folder holds the `rademacher` lab, whose class is in `lab.py`."""
