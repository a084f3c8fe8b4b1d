"""The canvas is the widget on which the user draws points and sees the fit."""
