"""Each module here has a `make` that packs dist/slt-explorer/ for one system."""
