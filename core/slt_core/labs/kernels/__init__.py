"""This folder holds the `kernels` lab, whose class is in `lab.py`."""
