"""This package holds labelled points, their coordinates, and their split into two parts."""
