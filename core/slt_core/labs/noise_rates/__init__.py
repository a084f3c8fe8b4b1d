"""This folder holds the `noise_rates` lab, whose class is in `lab.py`."""
