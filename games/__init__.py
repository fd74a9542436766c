"""The engine, its web layer, and a folder for each game."""

import config  # noqa: F401 (it makes the names of earlier releases importable)
