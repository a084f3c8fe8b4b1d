"""This folder holds the `boolean_networks` lab, whose class is in `lab.py`."""
