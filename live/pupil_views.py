"""A child's table. Every deed leads back to its one address, which shows how things stand."""

from contextlib import suppress

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from cards.matchit import most_seats
from cards.models import Deck
from games import limits, live_service
from games.forms import NonsenseError, RequestForm, one_of
from games.models import Game
from games.seats import GUEST_ICONS
from games.status import page_status
from games.table import Table
from games.urls import GAMES
from live import news, rooms
from live.models import Chair, Room
from live.places import Place
from players.access import current_player, current_pupil
from players.models import User


class OpeningForm(RequestForm):
    game = one_of(GAMES, required=True)
    seats = forms.IntegerField(min_value=2, max_value=4)


@require_safe
def table(request: HttpRequest) -> HttpResponse:
    pupil = current_pupil(request)
    own = Chair.objects.filter(player=pupil, room__school_class=pupil.school_class_id)
    own.update(heard_at=timezone.now(), is_called=False)
    return show(request, Place.load(pupil.school_class_id, pupil.pk))


def show(request: HttpRequest, place: Place) -> HttpResponse:
    context: dict[str, object] = {"place": place, "panel": news.digest(place.summary)}
    if place.game is None:
        decks = Deck.objects.offered_to(current_player(request))
        most = max((most_seats(deck.cards) for deck in decks), default=0)
        context["match_it_tables"] = [GUEST_ICONS[:seats] for seats in range(2, most + 1)]
        return render(request, "live/room.html", context)
    pages, game = GAMES[place.game.kind], Game.objects.get(pk=place.game.pk)
    seen = Table.load(pages.kind, game, timezone.now()).seen_by(
        place.chair.player_id if place.chair else None
    )
    context |= {"board": pages.present(seen, None), "status": page_status(seen)}
    return render(request, f"{game.kind}/board.html", context)


@require_POST
def open_table(request: HttpRequest) -> HttpResponse:
    """With the cards that the child last played with, if so many can play with those."""
    pupil, sent = current_pupil(request), OpeningForm.read(request.GET)
    if limits.is_reached_for(pupil):
        return redirect("too_many")
    last = Game.objects.visible_to(pupil).last_query(sent["game"]).urlencode()
    decks = (f"deck={deck.slug}" for deck in Deck.objects.offered_to(pupil))
    for query in (last, "", *decks):
        with suppress(NonsenseError):
            rooms.open_room(pupil, sent["game"], query, sent["seats"])
            return redirect("table")
    raise NonsenseError(_("The class has no cards for such a table."))


@require_POST
def join(request: HttpRequest, room_id: int) -> HttpResponse:
    pupil = current_pupil(request)
    if Room.objects.filter(pk=room_id).exclude(school_class=pupil.school_class_id).exists():
        raise Http404
    if rooms.join(pupil, room_id):
        return _back_to_table(pupil)
    return redirect(reverse("table", query={"full": 1}))


@require_POST
def start(request: HttpRequest) -> HttpResponse:
    rooms.start(pupil := current_pupil(request))
    return _back_to_table(pupil)


@require_POST
def again(request: HttpRequest) -> HttpResponse:
    rooms.ask_for_another(pupil := current_pupil(request))
    return _back_to_table(pupil)


def _back_to_table(pupil: User) -> HttpResponse:
    return redirect(reverse("table", query=None if rooms.chair_of(pupil) else {"closed": 1}))


@require_POST
def leave(request: HttpRequest) -> HttpResponse:
    rooms.leave(current_pupil(request))
    return redirect("front")


@require_POST
def stand_in(request: HttpRequest, pupil_id: int) -> HttpResponse:
    own = rooms.chair_of(current_pupil(request))
    chair = get_object_or_404(Chair, room=own and own.room, player=pupil_id)
    if chair.is_replaceable and chair.room.game_id:
        live_service.let_computer_stand_in(chair.room.game_id, pupil_id)
    return HttpResponse(status=204)  # The page stays, and is told like the others.
