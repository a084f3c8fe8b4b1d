"""One module for each system. Its `make` packs dist/slt-explorer/, and gives the files made."""
