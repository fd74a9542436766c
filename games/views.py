"""The addresses that every game has: its choices, help and board, and what the board sends."""

from uuid import UUID

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, path, reverse
from django.views.decorators.http import require_POST, require_safe

from games import service
from games.admission import (
    open_to_guests,
    require_classmates,
    seated,
    table_at_address,
    table_or_chooser,
)
from games.forms import PulseForm, TapForm
from games.models import Game
from games.pages import Pages
from games.status import draw_update, page_status
from games.table import AnyTable
from players import guests
from players.access import current_player


def urls_of(pages: Pages) -> list[URLPattern]:
    return [
        path("", board, {"pages": pages}, name="board"),
        path("choose/", choose, {"pages": pages}, name="choose"),
        path("help/", help_page, {"pages": pages}, name="help"),
        path("<uuid:game_uuid>/move/", move, {"pages": pages}, name="move"),
        path("<uuid:game_uuid>/pulse/", pulse, {"pages": pages}, name="pulse"),
        path("<uuid:game_uuid>/new/", new_game, {"pages": pages}, name="new_game"),
    ]


@open_to_guests
@require_safe
def choose(request: HttpRequest, pages: Pages) -> HttpResponse:
    player, slug = current_player(request), pages.kind.slug
    query = request.GET or Game.objects.visible_to(player).last_query(slug)
    context = pages.options(pages.read_choice(query, player), player)
    return render(request, f"{slug}/choose.html", context)


@open_to_guests
@require_safe
def help_page(request: HttpRequest, pages: Pages) -> HttpResponse:
    player, slug = current_player(request), pages.kind.slug
    context = pages.options(choice := pages.read_choice(request.GET, player), player)
    onward = reverse(f"{slug}:choose" if "problem" in context else f"{slug}:board")
    back = reverse("table") if "table" in request.GET else f"{onward}?{choice.query}"
    return render(request, f"{slug}/help.html", {**context, "back": back})


@open_to_guests
@require_safe
@guests.welcome
def board(request: HttpRequest, pages: Pages) -> HttpResponse:
    table = table_at_address(request, pages, current_player(request))
    require_classmates(request, table)
    context = {"board": pages.present(table, None), "status": page_status(table)}
    return render(request, f"{pages.kind.slug}/board.html", context)


@open_to_guests
@require_POST
def move(request: HttpRequest, pages: Pages, game_uuid: UUID) -> HttpResponse:
    sent, action = TapForm.read(request.POST), pages.read_action(request.POST)
    with seated(request, pages, game_uuid) as player:
        table = service.play(pages.kind, game_uuid, player, action, sent["tap"])
        require_classmates(request, table)
        if table.game.version == 0 and not table.game.is_live:
            transaction.set_rollback(True)  # A refused first move must not store the game either.
    return _update(pages, table, sent["seen"])


@open_to_guests
@require_POST
def pulse(request: HttpRequest, pages: Pages, game_uuid: UUID) -> HttpResponse:
    sent = PulseForm.read(request.POST)
    with seated(request, pages, game_uuid) as player:
        table = service.pulse(pages.kind, game_uuid, player, sent["signal"], seen=sent["seen"])
        require_classmates(request, table)
    return _update(pages, table, sent["seen"])


@open_to_guests
@require_POST
def new_game(request: HttpRequest, pages: Pages, game_uuid: UUID) -> HttpResponse:
    with seated(request, pages, game_uuid) as player:
        service.close(pages.kind, game_uuid, player)
    table = table_or_chooser(request, pages, player)
    require_classmates(request, table)
    return _update(pages, table, None)


def _update(pages: Pages, table: AnyTable, seen: int | None) -> HttpResponse:
    if not (table.is_playing or table.kind.is_over(table.state)):  # Closed in another tab.
        return redirect(table.game)
    context: dict[str, object] = {"status": page_status(table), "is_new_game": seen is None}
    if table.follows_on(seen) and not table.events:
        return HttpResponse(draw_update("games/_status.html", context))
    context["board"] = pages.present(table, seen)
    return HttpResponse(draw_update(f"{pages.kind.slug}/_update.html", context))
