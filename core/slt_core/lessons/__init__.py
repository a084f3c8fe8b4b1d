"""Lessons are data: text, a scene, the controls on show, and goals that are comparisons."""
