"""The one list of games. No other code outside a game's folder names a game."""

from importlib import import_module
from typing import TYPE_CHECKING

from django.urls import reverse

if TYPE_CHECKING:
    from cards.collection import Collection
    from games.engine.game_rules import AnyRules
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
    for folder in FOLDERS:
        spec: GameSpec = import_module(f"{folder}.spec").SPEC
        GAMES[spec.slug] = spec


def rules_by_slug() -> dict[str, "AnyRules"]:
    return {slug: spec.rules for slug, spec in GAMES.items()}


def asking_game() -> "GameSpec":
    """Return the game that finds out what a child knows."""
    return next(spec for spec in GAMES.values() if spec.report.asks_questions)


def practising_games() -> list["GameSpec"]:
    """Return the games that can be dealt from their players' own gaps, the simplest first."""
    return [spec for spec in GAMES.values() if spec.practises_gaps]


def games_using(kind: type["Collection"]) -> list["GameSpec"]:
    return [spec for spec in GAMES.values() if any(x.model is kind for x in spec.kinds_of_cards)]


def play_url(cards: "Collection") -> str:
    """Return the address of a game with these cards."""
    spec = games_using(type(cards))[0]
    return reverse(f"{spec.slug}:board", query={spec.kind_of(cards).parameter: cards.slug})
