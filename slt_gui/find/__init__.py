"""This package holds the search that Ctrl+K opens, which finds anything in the app by its name.

`catalogue` and `commands` list what can be found, `matching` ranks it, and `panel` shows it.
None of them is imported until the search is first opened.
"""
