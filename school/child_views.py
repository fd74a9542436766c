from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.dealing import latest_unfinished
from games.urls import GAMES
from live import rooms
from players.access import current_player
from players.signin import sessions
from records.models import Result
from school import todays_game
from school.history import games_page, match_it_tally
from school.record_tables import record_groups
from school.reports.charts import Stairs

MOST_STARS = 60


@login_not_required
def front(request: HttpRequest) -> HttpResponse:
    sessions.stop_waiting(request)
    player = current_player(request)
    context = {
        "tiles": [f"{game}/_tile.html" for game in GAMES],
        "last_game": latest_unfinished(player, {slug: each.kind for slug, each in GAMES.items()}),
        "is_at_table": player and player.school_class and rooms.chair_of(player),
        "todays": player and todays_game.for_pupil(player),
    }
    return render(request, "school/front.html", context)


@login_not_required
def own_records(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    results = Result.objects.counted().filter(player=player) if player else Result.objects.none()
    moves: dict[tuple[str, str], list[int]] = {}
    for group, grid, count in results.order_by("finished_at").values_list(
        "record_group", "grid", "moves"
    ):
        moves.setdefault((group, grid), []).append(count)
    groups = [
        (
            group,
            [
                (grid, bests, Stairs.of(moves.get((group.key, grid.slug), [])))
                for grid, bests in group.of(player.pk if player else 0)
            ],
        )
        for group in record_groups(results)
    ]
    context = {
        "groups": groups,
        "stars": range(min(results.count(), MOST_STARS)),
        "match_it": match_it_tally(results),
        **games_page(request, results),
    }
    return render(request, "school/own_records.html", context)
