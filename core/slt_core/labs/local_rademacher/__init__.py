"""This folder holds the `local_rademacher` lab, whose class is in `lab.py`."""
