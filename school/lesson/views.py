"""The lesson page, and the teacher's side of Dagens spill."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from live.models import Seating
from live.room_page import stand_ins_in
from players.access import get_class
from players.rights import Right
from school.assignments import todays_game
from school.lesson.activity import activities


def lesson(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = get_class(request, class_id, Right.RUN_LESSONS)
    pupils = school_class.pupils_by_name()
    standings = todays_game.standings(school_class, pupils)
    waiting = {pupil.pk for standing in standings for pupil in standing.waiting}
    done = {pupil.pk for standing in standings for pupil in standing.done} - waiting
    everyone = activities(pupils, done)
    rooms = list(school_class.rooms.with_members())
    taken = stand_ins_in(rooms)
    context = {
        "tables": [
            (room, [(each, (room.game_id, each.player_id) in taken) for each in room.seated])
            for room in rooms
        ],
        "has_been_seated": Seating.objects.filter(school_class=school_class).exists(),
        "school_class": school_class,
        "activities": everyone,
        "signed_in": sum(activity.is_signed_in for activity in everyone),
        "stalled": [activity.pupil for activity in everyone if activity.has_stalled],
        "standings": standings,
        "done": done,
    }
    is_update = "HX-Request" in request.headers
    return render(request, "lesson/_live.html" if is_update else "lesson/lesson.html", context)
