"""This package holds the rules, which are the classifiers that learners produce.

Each kind of rule knows how to evaluate itself quickly, at single points and on a grid.
"""
