from dataclasses import replace

from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from cards.models import CardSet
from games.memory.choice import Choice
from games.memory.grids import GRIDS, filled_by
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
    if not (pupil and (school_class := pupil.school_class) and pupil.has_leaderboards):
        raise PermissionDenied
    card_sets = CardSet.objects.offered_to(pupil)
    ranked = [slug for slug, grid in GRIDS.items() if grid.has_leaderboard]
    results = pupil.results.filter(card_set__in=card_sets.values("slug"), grid__in=ranked)
    last = results.exclude(record_group="").order_by("finished_at").last()
    choice = Choice.read(request.GET, pupil)
    if last and not request.GET:
        choice = Choice(grid=last.grid, cards=last.card_set)
    card_set = get_object_or_404(CardSet.objects.available_to([school_class]), slug=choice.cards)
    grids = [grid for grid in filled_by(card_set.size) if grid.has_leaderboard]
    if grids and GRIDS[choice.grid] not in grids:
        choice = replace(choice, grid=grids[0].slug)
    group = card_set.record_group
    played = {each.key for each in record_groups([pupil, *pupil.classmates()])}
    # One link for each group, to the first of its sets that the class sees.
    links = {each.record_group: each for each in reversed(card_sets) if each.record_group in played}
    context = {
        "choice": choice,
        "grids": grids,
        "group_key": group,
        "card_sets": [each for each in card_sets if each in links.values()],
        "by_moves": leaderboard(pupil, group, choice.grid, "moves"),
        "by_time": None if pupil.hides_clock else leaderboard(pupil, group, choice.grid, "seconds"),
    }
    return render(request, "school/leaderboards.html", context)
