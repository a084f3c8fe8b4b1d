"""This package reads and writes scenes and tables, and exports reports and scripts."""
