"""This package describes the charts of a result, which the app then draws."""
