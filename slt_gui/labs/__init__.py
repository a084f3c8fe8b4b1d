"""This package holds the Labs page, which shows any lab that the core describes."""
