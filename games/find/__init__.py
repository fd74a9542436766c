"""Finn maken. `spec.py` is what the rest of the program knows of it."""
