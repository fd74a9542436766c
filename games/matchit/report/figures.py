"""What a pupil's games of Match it add up to."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from django.db.models import Count, Q

from games.matchit.cards import CARDS
from games.matchit.game_rules import MATCH_IT
from records.models import ResultQuerySet
from records.reports.chance import Share
from records.reports.played import Played

FEWEST_CHANCES = 5


class Chance(NamedTuple):
    """Describes a turn in which only a quantity match could be laid among the ordinary cards."""

    quantity: int
    colours: frozenset[str]  # Of both cards, since the child must read both.
    is_made: bool  # At the first try.
    is_helped: bool
    deck: str


def games_of(games: Iterable[Played], open_hands: bool | None = None) -> list[Played]:
    wanted = (True, False) if open_hands is None else (open_hands,)
    return [game for game in games if game.kind == "matchit" and _is_open(game) in wanted]


def chances(games: Iterable[Played]) -> list[Chance]:
    return [
        Chance(
            each.quantity,
            _colours(each.card, each.on),
            each.made and not each.guessed,
            each.helped or _is_open(game),
            game.card_set,
        )
        for game in games_of(games)
        for each in game.observations.chances
        if each.forced
    ]


def made(some: Iterable[Chance]) -> Share:
    outcomes = [each.is_made for each in some]
    return Share(sum(outcomes), len(outcomes))


def is_often(mixed_up: Share) -> bool:
    """Return whether two quantities are mixed up too often for it to be a slip."""
    return mixed_up.hits >= 3 and mixed_up.of >= FEWEST_CHANCES and mixed_up.rate >= 0.2


def mix_ups(games: Sequence[Played]) -> dict[tuple[int, int], Share]:
    """Return how often one quantity was tried on another, of the turns where it could have been."""
    counts: dict[str, list[int]] = defaultdict(lambda: [0, 0])
    for game in games:
        for key, turns in game.observations.mix_ups.items():
            total = counts[key]
            total[0] += turns.hits
            total[1] += turns.of
    return {_quantities(key): Share(*total) for key, total in counts.items()}


@cache
def _colours(*keys: str) -> frozenset[str]:
    return frozenset(CARDS[key].colour for key in keys if not CARDS[key].special)


@cache
def _quantities(key: str) -> tuple[int, int]:
    low, high = key.split("-")
    return int(low), int(high)


def _is_open(game: Played) -> bool:
    return bool(game.settings.hands == "open")


def tally(results: ResultQuerySet) -> dict[str, int]:
    played = results.filter(kind=MATCH_IT.slug)
    return played.aggregate(
        games=Count("pk"), wins=Count("pk", filter=Q(place=1, stand_in_moves=0))
    )
