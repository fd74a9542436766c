"""Seating a class, pausing and silencing it, and looking after its tables and its big screen."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from live import class_rounds, rooms, table_games
from live.models import Room, RoomMember
from live.room_page import RoomPage
from pages.pupil.tables import show
from pages.teacher.lesson.seating import SeatingForm
from pages.teacher.same_gaps import SmallGroup
from players.access import current_adult, get_class
from players.models import SchoolClass
from players.rights import Right


def seat_class(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = get_class(request, class_id, Right.RUN_LESSONS)
    sees_gaps = current_adult(request).can_teach  # A substitute has no map.
    if sees_gaps and (number := request.POST.get("print")):
        if at_table := SmallGroup.at_table(request.POST, school_class, number):
            return redirect(at_table.print_url)
        messages.error(request, _("Give at least one pupil a table."))
    group = _group_from_the_map(request, school_class) if sees_gaps else None
    form = SeatingForm(request.POST, school_class, "last" in request.GET, sees_gaps, group)
    if "HX-Request" in request.headers:
        return render(request, "games/_items.html", {"picked": form.item_context(request.GET)})
    if form.is_valid() and form.start():
        return redirect("lesson", class_id)
    context = {"school_class": school_class, "form": form}
    return render(request, "live/seating.html", context)


def _group_from_the_map(request: HttpRequest, school_class: SchoolClass) -> SmallGroup | None:
    """Return the small group that the address names. It is kept when the game is changed."""
    if "set" not in request.GET or (request.POST and request.POST.get("redraw") != "game"):
        return None
    if not (group := SmallGroup.named_in(request.GET, school_class)):
        messages.error(request, _("The class no longer has those pupils or those cards."))
    return group


@require_POST
def pause(request: HttpRequest, class_id: int) -> HttpResponse:
    rooms.set_paused(get_class(request, class_id, Right.RUN_LESSONS), "resume" not in request.POST)
    return redirect("lesson", class_id)


@require_POST
def silence(request: HttpRequest, class_id: int) -> HttpResponse:
    get_class(request, class_id, Right.RUN_LESSONS).set_silenced("undo" not in request.POST)
    return redirect("lesson", class_id)


@require_POST
def end_class_round(request: HttpRequest, class_id: int) -> HttpResponse:
    """End the round that the page showed, and not one that has begun since."""
    for each in get_class(request, class_id, Right.RUN_LESSONS).rounds.all():
        if str(each.uuid) == request.POST.get("round"):
            class_rounds.finish(each)
    return redirect("lesson", class_id)


def watch(request: HttpRequest, class_id: int, room_id: int) -> HttpResponse:
    room_page = RoomPage.load(
        get_class(request, class_id, Right.RUN_LESSONS).pk, current_adult(request).pk, room_id
    )
    return show(request, room_page) if room_page.room else redirect("lesson", class_id)


def end_tables(request: HttpRequest, class_id: int, room_id: int | None = None) -> HttpResponse:
    """End one table or all of them, but ask first if that would end a running game."""
    school_class = get_class(request, class_id, Right.RUN_LESSONS)
    ended = Room.objects.filter(school_class=school_class)
    if room_id is not None:
        ended = ended.filter(pk=room_id)
    if request.method == "POST":
        is_done = rooms.close_as_agreed(school_class, ended, request.POST.getlist("game"))
        return redirect("lesson", class_id) if is_done else redirect(request.path)
    running = [room for room in ended.with_members() if room.is_mid_game]
    if not running:
        return redirect("lesson", class_id)
    context = {"school_class": school_class, "running": running, "is_all": room_id is None}
    return render(request, "live/end_tables.html", context)


@require_POST
def stand_in(request: HttpRequest, class_id: int, pupil_id: int) -> HttpResponse:
    members = RoomMember.objects.filter(
        room__school_class=get_class(request, class_id, Right.RUN_LESSONS), player=pupil_id
    )
    with rooms.holding_or_releasing(class_id):  # The table may have been waiting for this child.
        for game_id in members.exclude(room__game=None).values_list("room__game", flat=True):
            table_games.let_computer_stand_in(game_id, pupil_id)
    return redirect("lesson", class_id)
