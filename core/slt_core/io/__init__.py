"""Reading and writing: scene files and tables."""
