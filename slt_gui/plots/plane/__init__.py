"""This package draws a scene: its points, and the regions and marks of its fit."""
