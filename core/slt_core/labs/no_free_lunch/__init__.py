"""This folder holds the `no_free_lunch` lab, whose class is in `lab.py`."""
