"""The first page for a child, and the first for a teacher."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.engine.dealing import latest_unfinished
from games.registry import GAMES
from live import rooms
from players import names, retention
from players.access import current_player, current_teacher
from players.models import SchoolClass
from players.signin import sessions
from school.assignments import todays_game


@login_not_required
def front(request: HttpRequest) -> HttpResponse:
    sessions.stop_waiting(request)
    player = current_player(request)
    context = {
        "tiles": [spec.tile_template for spec in GAMES.values()],
        "last_game": latest_unfinished(player, {slug: each.rules for slug, each in GAMES.items()}),
        "is_at_table": player and player.school_class and rooms.membership_of(player),
        "todays": player and todays_game.for_pupil(player),
    }
    return render(request, "home/front.html", context)


def classes(request: HttpRequest) -> HttpResponse:
    teacher = current_teacher(request)
    visible = SchoolClass.objects.visible_to(teacher).prefetch_related("pupils")
    ordered = sorted(visible, key=lambda school_class: names.sort_key(school_class.name))
    context = {
        "classes": [each for each in ordered if not each.is_archived],
        "archived": [each for each in ordered if each.is_archived],
        "has_held_deletions": teacher.is_admin and retention.needs_an_admin(),
    }
    return render(request, "home/classes.html", context)
