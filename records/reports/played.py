"""Results as the reports read them. A class has thousands, so they are kept light."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from operator import attrgetter
from typing import Any, NamedTuple

import msgspec
from django.db.models import Q, TextField, Window
from django.db.models.functions import Cast, RowNumber

from records.models import Result, ResultQuerySet
from records.reports.game_report import REPORTS


class Played(NamedTuple):
    """Holds the part of a result that the reports read."""

    kind: str
    finished_at: datetime
    record_group: str
    card_set: str
    grid: str
    moves: int
    # Of the types that the game's report names.
    settings: Any
    observations: Any

    @classmethod
    def of(cls, result: Result) -> "Played":
        plain = (getattr(result, name) for name in cls._fields[:-2])
        report = REPORTS[result.kind]
        settings = msgspec.convert(result.settings, report.settings_type)
        observations = msgspec.convert(result.observations, report.observations_type)
        return cls._make([*plain, settings, observations])


def of_game(games: Iterable[Played], slug: str) -> list[Played]:
    return [game for game in games if game.kind == slug]


def by_pupil(results: ResultQuerySet, latest: int | None = None) -> dict[int, list[Played]]:
    """Return each pupil's games, oldest first. `latest` keeps only so many of each kind of game."""
    without_grids = [
        slug for slug, report in REPORTS.items() if not (report.has_grids or report.asks_questions)
    ]
    results = results.filter(Q(kind__in=without_grids) | ~Q(record_group=""))
    if latest:
        age = Window(RowNumber(), partition_by=["player", "kind"], order_by=["-finished_at", "-pk"])
        results = Result.objects.filter(
            pk__in=results.alias(age=age).filter(age__lte=latest).values("pk")
        )
    texts = [Cast(name, TextField()) for name in ("settings", "observations")]
    rows = results.order_by("pk").values_list("player", *Played._fields[:-2], *texts)
    games = defaultdict(list)
    decoders = {
        slug: [*map(msgspec.json.Decoder, (report.settings_type, report.observations_type))]
        for slug, report in REPORTS.items()
    }
    for player, kind, *plain, settings, observations in rows:
        for_settings, for_observations = decoders[kind]
        details = (for_settings.decode(settings), for_observations.decode(observations))
        games[player].append(Played._make([kind, *plain, *details]))
    for own in games.values():  # Here, since the database would sort the long texts on disk.
        own.sort(key=attrgetter("finished_at"))
    return games
