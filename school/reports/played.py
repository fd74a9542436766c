"""Results as the reports read them. A class has thousands, so they are kept light."""

from collections import defaultdict
from datetime import datetime
from operator import attrgetter
from typing import NamedTuple

import msgspec
from django.db.models import Q, TextField, Window
from django.db.models.functions import Cast, RowNumber

from records.models import Result, ResultQuerySet


class Settings(msgspec.Struct, gc=False):
    equal_faces: bool = False
    hands: str = ""


class Turn(msgspec.Struct, gc=False):
    card: str
    on: str
    quantity: int
    made: bool
    forced: bool
    guessed: bool
    helped: bool


class Counts(msgspec.Struct, gc=False, array_like=True):
    hits: int
    of: int


class Observations(msgspec.Struct, gc=False):
    """Those of both games. Their `analysis.py` says what each means."""

    misses: int = 0
    forgotten_misses: int = 0
    remembered: int = 0
    hints: int = 0
    chances: tuple[Turn, ...] = ()
    mix_ups: dict[str, Counts] = {}


class Played(NamedTuple):
    kind: str
    finished_at: datetime
    record_group: str
    card_set: str
    grid: str
    moves: int
    settings: Settings
    observations: Observations

    @classmethod
    def of(cls, result: Result) -> "Played":
        plain = (getattr(result, name) for name in cls._fields[:-2])
        settings = msgspec.convert(result.settings, Settings)
        return cls._make([*plain, settings, msgspec.convert(result.observations, Observations)])


_SETTINGS, _OBSERVATIONS = msgspec.json.Decoder(Settings), msgspec.json.Decoder(Observations)


def by_pupil(results: ResultQuerySet, latest: int | None = None) -> dict[int, list[Played]]:
    """Oldest first: Match it, and Memory played alone. `latest` is so many of each game."""
    results = results.filter(Q(kind="matchit") | ~Q(record_group=""))
    if latest:
        age = Window(RowNumber(), partition_by=["player", "kind"], order_by=["-finished_at", "-pk"])
        results = Result.objects.filter(
            pk__in=results.alias(age=age).filter(age__lte=latest).values("pk")
        )
    texts = [Cast(name, TextField()) for name in ("settings", "observations")]
    rows = results.order_by("pk").values_list("player", *Played._fields[:-2], *texts)
    games = defaultdict(list)
    for player, *plain, settings, observations in rows:
        details = (_SETTINGS.decode(settings), _OBSERVATIONS.decode(observations))
        games[player].append(Played._make([*plain, *details]))
    for own in games.values():  # Here, since the database would sort the long texts on disk.
        own.sort(key=attrgetter("finished_at"))
    return games
