"""What a child is doing now. The tablets and the lesson page both read the answer here."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date
from enum import StrEnum, auto
from typing import Any

from django.db.models import BigIntegerField, Value
from django.utils import timezone

from live import class_rounds
from live.models import Room, RoomMember, load_rooms
from players.models import SchoolClass, User
from players.written_once import written_once


class Doing(StrEnum):
    PAUSED = auto()
    IN_ROUND = auto()  # On the big screen.
    HELD_AT_TABLE = auto()  # It stands still for another child, who is paused or in a round.
    AT_TABLE = auto()
    PLAYING = auto()  # A game at the child's own device.
    ASLEEP = auto()
    TASK_WAITS = auto()
    FREE = auto()


@dataclass(frozen=True)
class Now:
    """All that has a claim on one child."""

    is_paused: bool = False
    round_place: str = ""
    member: RoomMember | None = None
    # These come last in the rule and move no tablet, so a stream does without them.
    is_playing: bool = False
    is_day_over: bool = False
    has_task: bool = False

    @property
    def doing(self) -> Doing:
        """Return the first claim that holds."""
        claims = [
            (Doing.PAUSED, self.is_paused),
            (Doing.IN_ROUND, bool(self.round_place)),
            (Doing.HELD_AT_TABLE, self.member is not None and self.member.room.is_paused),
            (Doing.AT_TABLE, self.member is not None),
            (Doing.PLAYING, self.is_playing),
            (Doing.ASLEEP, self.is_day_over),
            (Doing.TASK_WAITS, self.has_task),
        ]
        return next((doing for doing, holds in claims if holds), Doing.FREE)

    @property
    def is_stopped(self) -> bool:
        """Return whether the tablet is covered, and takes no tap."""
        return self.doing in (Doing.PAUSED, Doing.HELD_AT_TABLE)

    @property
    def is_called_to_table(self) -> bool:
        return self.member is not None and self.member.is_called and not self.round_place


class Classrooms:
    """The pauses, rounds and tables of some classes, read in a fixed number of queries."""

    def __init__(self, class_ids: Collection[int]) -> None:
        self._pauses = pauses_in(class_ids)
        self._rounds = class_rounds.places(class_ids)
        self.rooms = load_rooms([pk for (pk,) in _rooms_around({*class_ids})])
        self._members = {each.player_id: each for room in self.rooms for each in room.seated}
        self._rooms_by_class: dict[int | None, list[Room]] = defaultdict(list)
        for room in self.rooms:
            own_classes = {member.player.school_class_id for member in room.seated}
            for class_id in {room.school_class_id, *own_classes}:
                self._rooms_by_class[class_id].append(room)

    def rooms_around(self, class_id: int) -> list[Room]:
        """Return the class's rooms, and the groups' rooms where its pupils sit."""
        return self._rooms_by_class[class_id]

    def now(self, class_id: int, user_id: int) -> Now:
        return Now(
            is_paused=(class_id, None) in self._pauses or (class_id, user_id) in self._pauses,
            round_place=self._rounds.get((class_id, user_id), ""),
            member=self._members.get(user_id),
        )


def pauses_in(class_ids: Collection[int]) -> set[tuple[int, int | None]]:
    """Return each paused class's id with None, and with the id of each pupil paused by a group."""
    return set(_pauses(set(class_ids)))


@written_once
def _pauses(class_ids: set[int]) -> Any:
    classes = SchoolClass.objects.filter(pk__in=class_ids, paused_at__isnull=False).order_by()
    pupils = User.objects.filter(school_class__in=class_ids, paused_by__isnull=False).order_by()
    whole_classes = classes.values_list("pk", Value(None, BigIntegerField()))
    return whole_classes.union(pupils.values_list("school_class", "pk"), all=True)


def silenced_in(class_ids: Collection[int]) -> set[tuple[int, int]]:
    """Return the ids of the class and the pupil, for each pupil whose room is silenced."""
    return set(_silenced(set(class_ids), timezone.localdate()))


@written_once
def _silenced(class_ids: set[int], today: date) -> Any:
    pupils = User.objects.filter(school_class__in=class_ids, silenced_on=today)
    return pupils.order_by().values_list("school_class", "pk")


@written_once
def _rooms_around(class_ids: set[int]) -> Any:
    return Room.objects.around(class_ids).values_list("pk")
