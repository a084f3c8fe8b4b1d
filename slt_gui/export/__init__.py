"""Figures and text for use outside the app."""
