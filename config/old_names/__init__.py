"""Keeps the Python names of earlier releases working, each with a `DeprecationWarning`.

`table.py` lists them. `importing.py` follows the table when a module is imported, with the help
of `aliases.py`. `remade.py` holds the few things that have no counterpart any more.
"""
