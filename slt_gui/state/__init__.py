"""This package holds what a window knows, apart from how it is shown."""
