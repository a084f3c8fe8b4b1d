"""This package holds small controls that know nothing of any one panel."""
