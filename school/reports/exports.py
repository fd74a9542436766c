"""A class's results as a spreadsheet, one game to a row."""

from collections.abc import Callable
from functools import partial
from itertools import chain

from django.db.models.sql import Query
from django.http import HttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _

from files import writing
from files.database_child import in_child_with_database
from games.urls import GAMES
from players import batches
from players.models import SchoolClass, User
from records.models import Result, ResultQuerySet
from records.templatetags.figures import grid_label
from school.history import opponent_names
from school.reports import matchit
from school.reports.played import Played


def download(school_class: SchoolClass, results: ResultQuerySet, ending: str) -> HttpResponse:
    content_type, write = writing.FORMATS[ending]
    file = in_child_with_database(partial(_file, school_class.pk, results.query, write))
    name = f"{slugify(school_class.name, allow_unicode=True)}-{timezone.localdate()}.{ending}"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(file, content_type=content_type, headers=headers)


def _file(class_id: int, query: Query, write: Callable[[writing.Rows], bytes]) -> bytes:
    pupils = User.objects.filter(school_class=class_id).in_bulk()
    results = ResultQuerySet(Result, query).filter(player__in=pupils).order_by("finished_at", "pk")
    headings = [
        *(_("Given name"), _("family name").capitalize(), _("When"), _("Game"), _("Cards")),
        *(_("Grid"), _("Opponent"), _("Place"), _("Moves"), _("Seconds")),
        *(_("Forgotten misses"), _("Unavoidable misses")),
        *(_("Matches made"), _("Matches missed"), _("Made with help"), _("Missed with help")),
        *(_("Refused cards"), _("Hints"), _("Open hands")),
    ]
    rows = (
        [*pupils[result.player_id].name, *_general(result), *_memory(result), *_match_it(result)]
        for result in batches.read(results)
    )
    return write(chain([[*headings]], rows))


def _general(result: Result) -> list[writing.Cell]:
    stood_in = " ({})".format(_("a robot stood in")) if result.stand_in_moves else ""
    return [
        timezone.make_naive(result.finished_at).replace(microsecond=0),
        GAMES[result.kind].name,
        result.card_set_name,
        grid_label(result.grid),
        opponent_names(result.opponents) + stood_in,
        result.place if result.opponents else None,
        result.moves,
        result.seconds,
    ]


def _memory(result: Result) -> list[writing.Cell]:
    if not result.settings.get("equal_faces"):
        return [None, None]
    forgotten = result.observations["forgotten_misses"]
    return [forgotten, result.observations["misses"] - forgotten]


def _match_it(result: Result) -> list[writing.Cell]:
    if result.kind != "matchit":
        return []
    chances = matchit.chances([Played.of(result)])
    alone, helped = (matchit.made(c for c in chances if c.is_helped == x) for x in (False, True))
    return [
        *(alone.hits, alone.rest, helped.hits, helped.rest),
        len(result.observations["refused"]),
        result.observations["hints"],
        int(result.settings["hands"] == "open"),
    ]
