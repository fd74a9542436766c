"""Records laid out by group of card sets and by grid, for the child's and the teacher's pages."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Max

from cards.models import BASIC_GROUP, CardSet
from games.memory.grids import GRIDS, Grid, filled_by
from players.models import User
from records.models import Bests, Result


@dataclass(frozen=True)
class RecordGroup:
    """Card sets that share their records."""

    key: str
    name: str
    grids: list[Grid]

    def __str__(self) -> str:
        return self.name


def record_groups(players: Sequence[User]) -> list[RecordGroup]:
    """Those in which one of the players has a result, deleted sets included; or else the first."""
    results = Result.objects.filter(player__in=players).exclude(record_group="")
    played = results.values_list("record_group", "grid").annotate(last=Max("pk"))
    latest = {key: last for key, _grid, last in played}
    card_sets: dict[str, list[CardSet]] = {}
    for card_set in CardSet.objects.filter(record_group__in=[*latest] or [BASIC_GROUP]):
        card_sets.setdefault(card_set.record_group, []).append(card_set)

    def group(key: str) -> RecordGroup:
        sets = card_sets.get(key, [])
        name = " / ".join(map(str, sets)) or results.get(pk=latest[key]).card_set_name
        fillable = filled_by(max((each.size for each in sets), default=0))
        slugs = {grid.slug for grid in fillable if grid.has_leaderboard}
        slugs |= {grid for of, grid, _last in played if of == key}
        return RecordGroup(key, name, [grid for slug, grid in GRIDS.items() if slug in slugs])

    return [group(key) for key in dict.fromkeys([*card_sets, *latest])]


Row = tuple[User, list[tuple[Grid, Bests]]]


def record_tables(players: Sequence[User]) -> list[tuple[RecordGroup, list[Row]]]:
    """For each group, a row for each player with their bests on every grid."""
    tables = []
    for group in record_groups(players):
        bests = Result.objects.filter(player__in=players).bests_by_player_and_grid(group.key)
        rows = [
            (
                player,
                [(grid, bests.get((player.pk, grid.slug), Bests())) for grid in group.grids],
            )
            for player in players
        ]
        tables.append((group, rows))
    return tables
