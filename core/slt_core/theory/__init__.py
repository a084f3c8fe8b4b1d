"""This package holds the mathematics that the learners, the bounds and the labs share."""
