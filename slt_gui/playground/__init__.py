"""This package holds the Playground page: the canvas, and the panels and tabs around it."""
