"""This package defines the colours, the fonts and the shapes of the classes."""
