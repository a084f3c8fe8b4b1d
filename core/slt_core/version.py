"""This module states the version of SLT Explorer."""

__version__ = "0.1.0"
