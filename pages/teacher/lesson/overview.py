"""The lesson page: who is doing what, who is done, and who is stuck."""

from datetime import timedelta
from functools import partial
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django_htmx.http import HttpResponseClientRefresh

from live.models import Room, RoomMember, Seating
from live.now import Classrooms, Doing
from live.room_page import stand_ins_in
from pages.teacher.drawn import Contents, drawn, frame_of, has_outlived_frame
from pages.teacher.lesson.activity import activities
from pages.teacher.plan.free_play import rules_for
from players.access import current_adult, get_class
from players.models import SchoolClass, User
from players.rights import Right
from school.tasks import weeks
from school.tasks.day import Day
from school.tasks.outcome import troubles_of

UNDO_SHOWN = timedelta(minutes=10)  # On the plan, a removal can be undone for longer.
# An undo button or a pupil's hard item that has only grown too old may be shown for this long.
LONGEST_UNDRAWN = timedelta(seconds=30)


class Chair(NamedTuple):
    member: RoomMember
    is_away: bool
    is_taken: bool  # By a robot.


def lesson(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = get_class(request, class_id, Right.RUN_LESSONS)
    read = partial(_read, school_class, current_adult(request))
    frame = frame_of(school_class)
    if has_outlived_frame(request, frame):
        return HttpResponseClientRefresh()
    if "HX-Request" in request.headers:
        return drawn(request, school_class, "lesson/_live.html", read).as_update(request)
    rules = rules_for(school_class, current_adult(request))
    context = {**read().context, "rules": rules, "frame": frame}
    return render(request, "lesson/lesson.html", context)


def _read(school_class: SchoolClass, reader: User) -> Contents:
    pupils = school_class.pupils_by_name()
    standings = weeks.standings(school_class, pupils)
    standings = [each for each in standings if not each.task.is_homework]
    class_ids = {school_class.pk, *(x.school_class_id for x in pupils if x.school_class_id)}
    classrooms = Classrooms(class_ids)
    everyone = activities(pupils, classrooms, Day.of_each(pupils, standings))
    # A substitute sees no results.
    troubles = troubles_of([] if reader.is_substitute else pupils, school_class.language)
    just_removed = school_class.tasks.filter(removed_at__gt=timezone.now() - UNDO_SHOWN)
    rounds = list(school_class.rounds.order_by("pk"))
    context = {
        "tables": _tables(school_class, classrooms),
        "rounds": rounds,
        "has_been_seated": Seating.objects.filter(school_class=school_class).exists(),
        "school_class": school_class,
        "activities": everyone,
        "signed_in": sum(activity.is_signed_in for activity in everyone),
        "stalled": [activity.pupil for activity in everyone if activity.has_stalled],
        "standings": standings,
        "tiles": [each.drawn() for each in everyone],
        "paused_by_others": [x for x in pupils if x.paused_by_id not in (None, school_class.pk)],
        "let_go": school_class.let_go(pupils),
        "silenced": [pupil for pupil in pupils if pupil.is_silenced],
        "stuck": troubles.stuck,
        "tapping_at_random": troubles.tapping_at_random,
        "removed": just_removed.order_by("-removed_at"),
    }
    if classrooms.rooms or rounds or any(each.doing == Doing.IN_ROUND for each in everyone):
        return Contents(context, lasts=timedelta())  # There, a few silent seconds are news.
    return Contents(context, min([LONGEST_UNDRAWN, *(each.lasts for each in everyone)]))


def _tables(school_class: SchoolClass, classrooms: Classrooms) -> list[tuple[Room, list[Chair]]]:
    rooms = [room for room in classrooms.rooms if room.school_class_id == school_class.pk]
    taken = stand_ins_in(rooms)

    def chair(member: RoomMember) -> Chair:
        now = classrooms.now(member.player.school_class_id or 0, member.player_id)
        is_away = member.is_away and not now.round_place
        return Chair(member, is_away, (member.room.game_id, member.player_id) in taken)

    return [(room, [*map(chair, room.seated)]) for room in rooms]
