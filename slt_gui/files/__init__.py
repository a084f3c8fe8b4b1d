"""This package holds the File menu, which opens and saves scenes, tables and figures."""
