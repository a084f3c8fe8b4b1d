"""The File menu: scenes, tables in, and figures and tables out."""
