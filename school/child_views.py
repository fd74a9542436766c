from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from cards.models import CardSet
from games.memory.choice import Choice
from games.memory.grids import GRIDS
from games.models import Game
from games.urls import GAMES
from players.access import current_player
from players.signin import sessions
from records.leaderboards import leaderboard
from school.history import history
from school.record_tables import record_groups


@login_not_required
def front(request: HttpRequest) -> HttpResponse:
    sessions.stop_waiting(request)
    last = Game.objects.visible_to(current_player(request)).order_by("moved_at").last()
    context = {"tiles": [f"{game}/_tile.html" for game in GAMES], "last_game": last}
    return render(request, "school/front.html", context)


@login_not_required
def own_records(request: HttpRequest) -> HttpResponse:
    return render(request, "school/own_records.html", history(request, current_player(request)))


def leaderboards(request: HttpRequest) -> HttpResponse:
    pupil = current_player(request)
    if not (pupil and pupil.has_leaderboards):
        raise PermissionDenied
    last = pupil.results.exclude(record_group="").order_by("finished_at").last()
    choice = Choice.read(request.GET)
    if last and not request.GET and CardSet.objects.filter(slug=last.card_set).exists():
        choice = Choice(grid=last.grid, cards=last.card_set)
    group = get_object_or_404(CardSet, slug=choice.cards).record_group
    context = {
        "choice": choice,
        "grids": GRIDS.values(),
        "group_key": group,
        "groups": record_groups([pupil, *pupil.classmates()]),
        "by_moves": leaderboard(pupil, group, choice.grid, "moves"),
        "by_time": None if pupil.hides_clock else leaderboard(pupil, group, choice.grid, "seconds"),
    }
    return render(request, "school/leaderboards.html", context)
