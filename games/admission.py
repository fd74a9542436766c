"""Who may act in a game from this device, and where they are sent if they may not."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from games import limits, service
from games.dealing import current_table
from games.forms import ClassmateGoneError, GoneError
from games.models import Game
from games.pages import Pages
from games.table import AnyTable
from players.access import current_player, current_username, enrolled_player
from players.compiled import Compiled
from players.models import User
from players.signin import sessions

View = Callable[..., HttpResponse]


class SentAway(Exception):  # noqa: N818 (it is no fault)
    """Carries an address or its name. On its way out, it undoes the transaction."""


def open_to_guests(view: View) -> View:
    @login_not_required
    @wraps(view)
    def answering(request: HttpRequest, **arguments: Any) -> HttpResponse:
        try:
            return view(request, **arguments)
        except SentAway as away:
            return redirect(str(away))

    return answering


def table_at_address(request: HttpRequest, pages: Pages, player: User | None) -> AnyTable:
    choice = pages.read_choice(request.GET, player)
    shown = request.GET.get("game", "")
    return current_table(pages.kind, choice, player, current_username(request), shown)


def table_or_chooser(request: HttpRequest, pages: Pages, player: User | None) -> AnyTable:
    """For a board that is open already. If it cannot be dealt again, the chooser says why."""
    try:
        return table_at_address(request, pages, player)
    except GoneError as error:
        raise _to_chooser(request, pages.kind.slug, type(error)) from None


def _to_chooser(request: HttpRequest, game: str, why: type[GoneError]) -> SentAway:
    messages.warning(request, why.for_child)
    return SentAway(f"{game}:choose")


@contextmanager
def seated(request: HttpRequest, pages: Pages, game_uuid: UUID) -> Iterator[User]:
    """A transaction for the player at this device. A game's first request stores it there."""
    player, dealt = current_player(request), None
    if request.POST.get("seen") == "0" and not _stored(uuid=game_uuid):
        if limits.is_reached_for(player):
            raise SentAway("too_many")
        dealt = table_or_chooser(request, pages, player)  # Before anybody has to wait for us.
    with transaction.atomic():
        is_new = dealt and dealt.game.uuid == game_uuid and dealt.game.pk is None
        if dealt and is_new and (player := enrolled_player(request)):
            dealt.game.host = dealt.seats[0].player = player
            service.close_ending_before(dealt)
            service.start(dealt)
        if player is None:
            raise SentAway("front")
        yield player


@Compiled
def _stored(uuid: UUID) -> QuerySet[Game, tuple[int]]:
    return Game.objects.filter(uuid=uuid).values_list("pk")


def require_classmates(request: HttpRequest, table: AnyTable) -> None:
    """Nobody gets a move or a result in their name without having signed in on this device."""
    host, *others = (seat.player for seat in table.seats)
    absent = [each for each in others if each and not sessions.has_joined(request, each)]
    if table.game.is_live or not (host and absent):
        return
    if any(each.school_class_id != host.school_class_id for each in absent):
        raise _to_chooser(request, table.kind.slug, ClassmateGoneError)
    query = {"next": table.game.get_absolute_url(), "also": [each.pk for each in absent[1:]]}
    raise SentAway(reverse("join", args=[absent[0].pk], query=query))
