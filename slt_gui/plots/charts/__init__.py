"""This package draws the chart descriptions of `slt_core.figure`."""
