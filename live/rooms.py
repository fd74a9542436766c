"""The only code that changes who sits where. Each change is one transaction on the school."""

from collections.abc import Container, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, timedelta
from itertools import count
from typing import Any
from uuid import uuid4

from django.db import transaction
from django.db.models import Q
from django.http import QueryDict
from django.utils import timezone

from games.engine.errors import InvalidRequestError
from games.engine.loaded_game import Deal, LoadedGame
from games.engine.service import RANDOM
from games.models import CLOCK_SKEW, Seat
from games.registry import GAMES
from live import table_games
from live.models import ABANDONED_AFTER, AWAY_AFTER, Room, RoomMember, RoomQuerySet, load_rooms
from players.models import Role, SchoolClass, User
from players.schools.models import School
from players.written_once import written_once

LONGEST_PAUSE = timedelta(minutes=30)
FEWEST_SEATS = 2  # A child who is seated alone plays against the computer.


@transaction.atomic
def open_room(pupil: User, kind: str, query: str, size: int) -> None:
    """Open a room, or raise `InvalidRequestError` if so many cannot play with these settings."""
    room = Room(school_class=_lock(pupil.school_class_id), kind=kind, query=query, size=size)
    room.is_opened_by_pupil = True
    _deal(room, [pupil])
    if not membership_of(pupil):  # Or it was a double tap.
        _leave(pupil)
        _add(room)
        room.members.create(player=pupil)


@transaction.atomic
def join(pupil: User, room_id: int) -> bool:
    rooms = _lock(pupil.school_class_id).rooms
    if member := membership_of(pupil):
        return member.room_id == room_id
    room = rooms.filter(pk=room_id, game=None).first()
    if room is None or not room.free_seats:
        return False
    _leave(pupil)
    room.members.create(player=pupil)
    if room.members.count() >= room.size:
        _start(room)
    return True


@transaction.atomic
def start(pupil: User) -> None:
    """Start the pupil's table without waiting for more players.

    Whoever is away loses their place.
    """
    _lock(pupil.school_class_id)
    if (member := membership_of(pupil)) and member.is_ready and member.may_start:
        gone = [each.pk for each in member.room.seated if each.is_away and each != member]
        RoomMember.objects.filter(pk__in=gone).delete()
        _start(Room.objects.get(pk=member.room_id))


@transaction.atomic
def ask_for_another(pupil: User) -> None:
    _lock(pupil.school_class_id)
    member = membership_of(pupil)
    if member is None or member.room.game_id is None:
        return
    loaded = table_games.lock(member.room.game_id)
    if loaded.has_ending:
        RoomMember.objects.filter(pk=member.pk).update(ready_at=loaded.game.version)
        _start_if_all_are_ready(member.room_id)


@transaction.atomic
def leave(pupil: User) -> None:
    _lock(pupil.school_class_id)
    _leave(pupil)


@transaction.atomic
def seat(
    school_class: SchoolClass, groups: Sequence[Sequence[User]], kind: str, query: str
) -> None:
    """Seat these groups, and leave everyone else where they are.

    If they cannot play, it raises `InvalidRequestError` and changes nothing.
    """
    school_class = _lock(school_class.pk)
    for pupil in (pupil for group in groups for pupil in group):
        _leave(pupil, lets_others_start=False)
    for room in school_class.rooms.with_members():
        if not room.is_playing and all(member.is_replaceable for member in room.seated):
            close(room)
    for group in groups:
        size = max(len(group), FEWEST_SEATS)
        room = Room(school_class=school_class, kind=kind, query=query, size=size)
        _add(room)
        RoomMember.objects.bulk_create(RoomMember(room=room, player=pupil) for pupil in group)
        _lay_out(room, _deal(room, group))


def check_groups(groups: Sequence[Sequence[User]], kind: str, query: str) -> None:
    """Raise `InvalidRequestError` if one of the groups cannot play with these settings."""
    for group in groups:
        _deal(Room(kind=kind, query=query, size=max(len(group), FEWEST_SEATS)), group)


@transaction.atomic
def close(room: Room) -> None:
    _lock(room.school_class_id)
    for current in Room.objects.filter(pk=room.pk):
        if current.game_id:
            table_games.end(current.game_id)
        current.delete()


@transaction.atomic
def close_as_agreed(school_class: SchoolClass, ended: RoomQuerySet, agreed: Container[str]) -> bool:
    """Close these rooms, or none if one has a running game whose id is not among the `agreed`."""
    _lock(school_class.pk)
    found = ended.with_members()
    if not may_be_broken_up(found, agreed):
        return False
    for room in found:
        close(room)
    return True


def may_be_broken_up(disturbed: Sequence[Room], agreed: Container[str]) -> bool:
    """Return whether the teacher has agreed to end every game that is running in these rooms.

    Her answer names its games, and so does not hold for one that has begun since.
    """
    return all(str(room.game_id) in agreed for room in disturbed if room.is_mid_game)


@contextmanager
def holding_or_releasing(class_id: int) -> Iterator[SchoolClass]:
    """Lock the class while a pause or a round begins or ends, and have the tables follow."""
    with transaction.atomic():
        school_class = _lock(class_id)
        _keep_waiting_tables()
        yield school_class
        _follow_holds(Room.objects.filter(school_class__school=school_class.school_id))


def set_paused(school_class: SchoolClass, is_paused: bool) -> None:
    with holding_or_releasing(school_class.pk) as current:
        if not (is_paused and current.is_paused):
            current.set_paused(is_paused)


def call_back_later(pupil: User) -> None:
    """Note that a round has taken the pupil's tablet, which is to return to its table after."""
    own = RoomMember.objects.filter(player=pupil, is_called=False)
    if own.exists():
        own.update(is_called=True)


def await_those_called(school_class: SchoolClass) -> None:
    """Give the tablets that a round lets go time to get back, before they count as away."""
    called = RoomMember.objects.filter(player__in=school_class.enrolled(), is_called=True)
    called.update(heard_at=timezone.now())


def tidy() -> None:
    """End forgotten pauses, close deserted tables, and fill the seats of those who are gone."""
    now = timezone.now()
    _follow_clock_set_back(now)
    _end_forgotten_pauses(now)
    _keep_waiting_tables()
    _close_deserted_tables(now)
    _unseat_those_who_have_moved()
    _bring_tables_into_step()
    _fill_seats_of_those_gone(now)


def _follow_clock_set_back(now: datetime) -> None:
    ahead = RoomMember.objects.filter(heard_at__gt=now + CLOCK_SKEW)
    if ahead.exists():
        ahead.update(heard_at=now)


def _end_forgotten_pauses(now: datetime) -> None:
    forgotten = SchoolClass.objects.filter(paused_at__lt=now - LONGEST_PAUSE)
    for school_class in forgotten:
        # If the server has been off, the whole night would count as a pause, and sign nobody out.
        forgotten.filter(pk=school_class.pk).update(paused_at=now - LONGEST_PAUSE)
        set_paused(school_class, is_paused=False)


def _close_deserted_tables(now: datetime) -> None:
    visited = RoomMember.objects.filter(heard_at__gt=now - ABANDONED_AFTER).values("room")
    for room in Room.objects.exclude(pk__in=visited):
        close(room)


def _unseat_those_who_have_moved() -> None:
    for member in RoomMember.objects.exclude(pk__in=RoomMember.objects.rightful()):
        with transaction.atomic():
            _lock(member.room.school_class_id)
            _leave(member.player)


def _bring_tables_into_step() -> None:
    for room in Room.objects.out_of_step():  # As when a paused child leaves, or a screen dies.
        with transaction.atomic():
            _lock(room.school_class_id)
            _follow_holds(Room.objects.filter(pk=room.pk))


def _fill_seats_of_those_gone(now: datetime) -> None:
    """Let the computer play for a child who has signed out, or has been deleted."""
    awake = RoomMember.objects.filter(heard_at__gt=now - AWAY_AFTER).values("room__game")
    gone = Seat.objects.filter(
        game__in=awake,
        player__role=Role.PUPIL,
        player__active_at=None,
        player__in=RoomMember.objects.filter(heard_at__lt=now - AWAY_AFTER).values("player"),
    )
    emptied = Seat.objects.filter(game__in=Room.objects.values("game"), player=None, computer="")
    for seat in [*gone.filter(has_stand_in=False), *emptied.filter(has_stand_in=False)]:
        with table_games.apart_from_the_others(seat.game_id):
            is_deleted = seat.player_id is None
            table_games.let_computer_stand_in(seat.game_id, seat.player_id, for_good=is_deleted)


@written_once
def _rooms_of(pupil_id: int) -> Any:
    return RoomMember.objects.rightful().filter(player=pupil_id).values_list("room")


def membership_of(pupil: User) -> RoomMember | None:
    rooms = load_rooms([pk for (pk,) in _rooms_of(pupil.pk)])
    members = (member for room in rooms for member in room.seated)
    return next((member for member in members if member.player_id == pupil.pk), None)


def _lock(class_id: int | None) -> SchoolClass:
    """Lock the class's school, since a group's tables take pupils from its classes' tables."""
    found = SchoolClass.objects.filter(pk=class_id or 0)
    School.objects.select_for_update(no_key=True).get(pk__in=found.values("school"))
    return found.get()


def _keep_waiting_tables() -> None:
    """Keep a table from closing as deserted while its children are paused or in a round."""
    long_ago = timezone.now() - ABANDONED_AFTER / 2
    is_waiting = Q(room__school_class__paused_at__isnull=False)
    is_waiting |= Q(room__in=RoomMember.objects.held().values("room"))
    unheard = RoomMember.objects.filter(is_waiting, heard_at__lt=long_ago)
    if unheard.exists():  # Seldom so, and a write would take the database's lock.
        unheard.update(heard_at=long_ago)


def _follow_holds(rooms: RoomQuerySet) -> None:
    for game_id, heard_ms in rooms.out_of_step().values_list("game", "game__heard_ms"):
        is_running = heard_ms is not None
        table_games.set_paused(game_id, is_paused=is_running)


def _add(room: Room) -> None:
    taken = set(
        Room.objects.filter(school_class=room.school_class_id).values_list("number", flat=True)
    )
    room.number = next(number for number in count(1) if number not in taken)
    room.save()


def _leave(pupil: User, lets_others_start: bool = True) -> None:
    for member in RoomMember.objects.filter(player=pupil).select_related("room"):
        room = member.room
        member.delete()
        if not room.members.exists():
            close(room)
        elif room.game_id:
            table_games.let_computer_stand_in(room.game_id, pupil.pk, for_good=True)
            if lets_others_start:
                _start_if_all_are_ready(room.pk)


def _start_if_all_are_ready(room_id: int) -> None:
    [room] = load_rooms([room_id])
    if all(member.is_ready for member in room.seated):
        _start(room)


def _start(room: Room) -> None:
    people = [member.player for member in room.members.select_related("player")]
    try:
        deal = _deal(room, people)
    except InvalidRequestError:  # The cards have been withdrawn, or a pupil has been moved.
        close(room)
    else:
        _lay_out(room, deal)


def _lay_out(room: Room, deal: Deal[object]) -> None:
    if room.game_id:
        table_games.end(room.game_id)
    loaded = LoadedGame.lay_out(GAMES[room.kind].rules, deal, uuid4(), room.query)
    table_games.start(loaded, SchoolClass.objects.get(pk=room.school_class_id))
    Room.objects.filter(pk=room.pk).update(game=loaded.game)
    room.members.update(ready_at=None, is_called=True)
    _follow_holds(Room.objects.filter(pk=room.pk))


def _deal(room: Room, people: Sequence[User]) -> Deal[object]:
    settings = GAMES[room.kind].read_settings(QueryDict(room.query), people[0])
    return settings.deal_apart(people, room.size, RANDOM)
