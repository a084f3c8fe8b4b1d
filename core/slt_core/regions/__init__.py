"""This package turns a fit into a picture of its regions and lines, without Qt."""
