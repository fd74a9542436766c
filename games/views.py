"""The addresses that every game has: its choices, help and board, and what the board sends."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import URLPattern, path, reverse
from django.views.decorators.http import require_POST, require_safe

from games import limits, service
from games.dealing import Choice, current_table
from games.forms import NonsenseError, PulseForm, TapForm
from games.kind import Kind
from games.models import Game
from games.status import draw_update, page_status
from games.table import AnyTable
from players import guests
from players.access import current_player, current_username, enrolled_player
from players.models import User
from players.signin import sessions


@dataclass(frozen=True)
class Pages:
    """How one game is read from a request, and what its templates are given."""

    name: str
    kind: Kind[Any, Any, Any]
    read_choice: Callable[[QueryDict, User | None], Choice]
    read_action: Callable[[QueryDict], object]
    # From a choice and the player to the context of `choose.html` and `help.html`.
    options: Callable[[Any, User | None], dict[str, object]]
    # From a table and the version that the page shows, if any, to the templates' `board`.
    present: Callable[[AnyTable, int | None], object]

    @property
    def urls(self) -> list[URLPattern]:
        return [
            path("", board, {"pages": self}, name="board"),
            path("choose/", choose, {"pages": self}, name="choose"),
            path("help/", help_page, {"pages": self}, name="help"),
            path("<uuid:game_uuid>/move/", move, {"pages": self}, name="move"),
            path("<uuid:game_uuid>/pulse/", pulse, {"pages": self}, name="pulse"),
            path("<uuid:game_uuid>/new/", new_game, {"pages": self}, name="new_game"),
        ]


@login_not_required
@require_safe
def choose(request: HttpRequest, pages: Pages) -> HttpResponse:
    player, slug = current_player(request), pages.kind.slug
    query = request.GET or Game.objects.visible_to(player).last_query(slug)
    context = pages.options(pages.read_choice(query, player), player)
    return render(request, f"{slug}/choose.html", context)


@login_not_required
@require_safe
def help_page(request: HttpRequest, pages: Pages) -> HttpResponse:
    player = current_player(request)
    context = pages.options(pages.read_choice(request.GET, player), player)
    return render(request, f"{pages.kind.slug}/help.html", context)


@login_not_required
@require_safe
@guests.welcome
def board(request: HttpRequest, pages: Pages) -> HttpResponse:
    table = _current_table(request, pages, current_player(request))
    if asking := _ask_absent_classmate_in(request, table):
        return asking
    context = {"board": pages.present(table, None), "status": page_status(table)}
    return render(request, f"{pages.kind.slug}/board.html", context)


@login_not_required
@require_POST
def move(request: HttpRequest, pages: Pages, game_uuid: UUID) -> HttpResponse:
    sent, action = TapForm.read(request.POST), pages.read_action(request.POST)

    def play(player: User) -> AnyTable:
        table = service.play(pages.kind, game_uuid, player, action, sent["tap"])
        # A refused first move must not store the game either.
        if table.game.version == 0 and not table.game.is_live:
            transaction.set_rollback(True)
        return table

    return _change(request, pages, game_uuid, play, sent["seen"])


@login_not_required
@require_POST
def pulse(request: HttpRequest, pages: Pages, game_uuid: UUID) -> HttpResponse:
    sent = PulseForm.read(request.POST)

    def beat(player: User) -> AnyTable:
        return service.pulse(pages.kind, game_uuid, player, sent["signal"])

    return _change(request, pages, game_uuid, beat, sent["seen"])


@login_not_required
@require_POST
def new_game(request: HttpRequest, pages: Pages, game_uuid: UUID) -> HttpResponse:
    with _seated(request, pages, game_uuid) as player:
        if not isinstance(player, User):
            return player
        service.close(pages.kind, game_uuid, player)
    try:
        table = _current_table(request, pages, player)
    except NonsenseError:  # The cards or a classmate are gone.
        return redirect(f"{pages.kind.slug}:choose")
    return _ask_absent_classmate_in(request, table) or _update(request, pages, table, None)


def _change(
    request: HttpRequest,
    pages: Pages,
    game_uuid: UUID,
    change: Callable[[User], AnyTable],
    seen: int,
) -> HttpResponse:
    with _seated(request, pages, game_uuid) as player:
        if not isinstance(player, User):
            return player
        table = change(player)
        if asking := _ask_absent_classmate_in(request, table):
            transaction.set_rollback(True)
            return asking
    return _update(request, pages, table, seen)


def _ask_absent_classmate_in(request: HttpRequest, table: AnyTable) -> HttpResponse | None:
    """Nobody gets a move or a result in their name without having signed in on this device."""
    host, *others = (seat.player for seat in table.seats)
    absent = [each for each in others if each and not sessions.has_joined(request, each)]
    if table.game.is_live or not (host and absent):
        return None
    if any(each.school_class_id != host.school_class_id for each in absent):
        return redirect(f"{table.kind.slug}:choose")
    query = {"next": table.game.get_absolute_url(), "also": [each.pk for each in absent[1:]]}
    return redirect(reverse("join", args=[absent[0].pk], query=query))


def _current_table(request: HttpRequest, pages: Pages, player: User | None) -> AnyTable:
    choice = pages.read_choice(request.GET, player)
    return current_table(pages.kind, choice, player, current_username(request))


@contextmanager
def _seated(request: HttpRequest, pages: Pages, game_uuid: UUID) -> Iterator[User | HttpResponse]:
    """A transaction for the player at this device. A game's first request stores it there."""
    player, dealt = current_player(request), None
    if request.POST.get("seen") == "0" and not Game.objects.filter(uuid=game_uuid).exists():
        if limits.is_reached_for(player):
            yield redirect("too_many")
            return
        dealt = _current_table(request, pages, player)  # Before anybody has to wait for us.
    with transaction.atomic():
        is_new = dealt and dealt.game.uuid == game_uuid and dealt.game.pk is None
        if dealt and is_new and (player := enrolled_player(request)):
            dealt.game.host = dealt.seats[0].player = player
            service.start(dealt)
        yield player or redirect("front")


def _update(request: HttpRequest, pages: Pages, table: AnyTable, seen: int | None) -> HttpResponse:
    if not (table.is_playing or table.kind.is_over(table.state)):  # Closed in another tab.
        return redirect(table.game)
    context: dict[str, object] = {"status": page_status(table), "is_new_game": seen is None}
    if table.follows_on(seen) and not table.events:
        return HttpResponse(draw_update("games/_status.html", context))
    context["board"] = pages.present(table, seen)
    return HttpResponse(draw_update(f"{pages.kind.slug}/_update.html", context))
