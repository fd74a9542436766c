"""The one list of games. No other code outside a game's folder names a game."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from games.spec import GameSpec

# In the order in which they are offered. Each is a Django app whose `spec.py` holds a `SPEC`.
FOLDERS = [
    "games.memory",
    "games.matchit",
    "games.find",
]

# By slug. The settings read `FOLDERS` before any model exists, so this is filled later.
GAMES: dict[str, "GameSpec"] = {}


def load() -> None:
    """Import the games, and tell the cards and the records about them."""
    for folder in FOLDERS:
        spec: GameSpec = import_module(f"{folder}.spec").SPEC
        GAMES[spec.slug] = spec
        spec.introduce()
