"""This package shows the app on a projector, with notes on a second screen."""
