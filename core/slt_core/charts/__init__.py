"""The charts of a result, as descriptions."""
