"""This package runs a lecture from a clicker, whose two buttons send Page Down and Page Up."""
