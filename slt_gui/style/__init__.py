"""Colours, fonts and the shapes of the classes."""
