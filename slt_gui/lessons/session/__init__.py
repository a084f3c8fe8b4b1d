"""This package holds the state of taking and writing lessons, apart from its widgets."""
