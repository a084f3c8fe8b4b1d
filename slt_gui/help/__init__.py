"""This package holds the Help menu and all that it opens."""
