"""Things from release 1.0.0 that have no counterpart today, made from what has replaced them."""

import codecs
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Generic, TypeVar
from uuid import UUID

import msgspec
from django.db.models import QuerySet
from django.http import HttpRequest

from cards.models import Collection
from games.engine.device import AbsentClassmatesError, NobodyHereError
from games.engine.errors import ClassmateGoneError
from games.engine.loaded_game import AnyGame
from games.registry import GAMES
from games.spec import GameSpec
from games.web.admission import device_of
from games.web.redirects import Redirect, address_for_joining
from games.web.views import urls_of
from players.models import User
from records.models import Result, ResultQuerySet
from records.reports import played
from records.reports.game_report import REPORTS

MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
OLD_ENCODINGS = ("cp1252", "mac_roman", "cp850")

MEMORY_URL, MATCH_IT_URL = "/memory/?cards=", "/matchit/?deck="
MEMORY_URLS, MATCH_IT_URLS = ([*urls_of(GAMES[x]), *GAMES[x].urls] for x in ("memory", "matchit"))
MOST_SEATS = {slug: spec.most_seats for slug, spec in GAMES.items()}
LAYOUTS = {model: model.PAPER for model in Collection.kinds()}

_TEXTS = {kind: texts for each in REPORTS.values() for kind, texts in each.finding_texts.items()}
HEADLINES = {kind: headline for kind, (headline, _grounds) in _TEXTS.items()}
GROUNDS = {kind: grounds for kind, (_headline, grounds) in _TEXTS.items()}


@contextmanager
def seated(request: HttpRequest, pages: GameSpec, game_uuid: UUID) -> Iterator[User]:
    try:
        with device_of(request, pages, game_uuid).acting() as player:
            yield player
    except NobodyHereError:
        raise Redirect("front") from None


def require_classmates(request: HttpRequest, table: AnyGame) -> None:
    try:
        device_of(request, GAMES[table.game.kind]).require_classmates(table)
    except ClassmateGoneError:
        raise Redirect(f"{table.game.kind}:choose") from None
    except AbsentClassmatesError as absent:
        raise Redirect(address_for_joining(absent)) from None


Row = TypeVar("Row")


class Compiled(Generic[Row]):
    """Decorates a function that gives a queryset, so that it takes keywords and gives rows."""

    def __init__(self, build: Callable[..., QuerySet[Any, Row]]) -> None:
        self._build = build

    def __call__(self, **values: object) -> list[Row]:
        return list(self._build(**values))


class Settings(msgspec.Struct):
    equal_faces: bool = False
    hands: str = ""


class Observations(msgspec.Struct):
    """Holds the fields of both games, so that any can be read from a result of either."""

    misses: int = 0
    forgotten_misses: int = 0
    remembered: int = 0
    hints: int = 0
    chances: tuple[Any, ...] = ()
    mix_ups: dict[str, Any] = {}


class Played(played.Played):
    @classmethod
    def of(cls, result: Result) -> played.Played:
        return _with_all_fields(played.Played.of(result))


def by_pupil(results: ResultQuerySet, latest: int | None = None) -> dict[int, list[Played]]:
    found = played.by_pupil(results, latest).items()
    return defaultdict(list, {pupil: [*map(_with_all_fields, games)] for pupil, games in found})


def _with_all_fields(game: played.Played) -> Played:
    settings = msgspec.convert(game.settings, Settings, from_attributes=True)
    observations = msgspec.convert(game.observations, Observations, from_attributes=True)
    return Played(*game._replace(settings=settings, observations=observations))
