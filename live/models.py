"""Tables where each child has a device of their own. A room outlasts the games played in it."""

import uuid
from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any

import msgspec
from django.conf import settings
from django.db import models
from django.db.models import Exists, F, OuterRef, Q
from django.utils import timezone
from django.utils.functional import cached_property

from games.class_question import ClassQuestion
from games.models import Game, Seat, Status
from games.registry import GAMES
from games.spec import GameSpec
from players.models import SchoolClass, User
from players.written_once import Columns, written_once

AWAY_AFTER = timedelta(seconds=7)
REPLACEABLE_AFTER = timedelta(seconds=15)
PATIENCE = timedelta(seconds=20)  # With one who does not ask for another game.
ABANDONED_AFTER = timedelta(minutes=10)
# A round lets go of the tablets while its screen has not been heard from for so long.
SILENT_AFTER = timedelta(seconds=15)


class RoomQuerySet(models.QuerySet["Room"]):
    def around(self, class_ids: Collection[int]) -> "RoomQuerySet":
        """Return these classes' rooms, and the groups' rooms where their pupils sit."""
        seated = RoomMember.objects.filter(player__school_class__in=class_ids).values("room")
        return self.filter(Q(school_class__in=class_ids) | Q(pk__in=seated))

    def out_of_step(self) -> "RoomQuerySet":
        """Return those whose game runs though it should wait for a held child, or the reverse.

        It does not wait for one whom a robot plays for, as long as another child is free to play.
        """
        held = RoomMember.objects.held()
        stand_in = Seat.objects.filter(
            game=OuterRef("room__game"), player=OuterRef("player"), has_stand_in=True
        )
        free = RoomMember.objects.exclude(pk__in=held)
        is_held = Q(pk__in=held.exclude(Exists(stand_in)).values("room"))
        is_held |= Q(pk__in=held.values("room")) & ~Q(pk__in=free.values("room"))
        stands = Q(game__heard_ms=None)
        return self.filter((is_held & ~stands) | (~is_held & stands), game__status=Status.PLAYING)

    def with_members(self) -> list["Room"]:
        return load_rooms(list(self.values_list("pk", flat=True)))


class Room(models.Model):
    """What children and teachers call a table: a group that plays one game after another."""

    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="rooms")
    number = models.PositiveSmallIntegerField()  # As the teacher sees it.
    kind = models.CharField(max_length=16)
    query = models.TextField()
    size = models.PositiveSmallIntegerField()  # The computer takes the seats that are left over.
    # Then it gives way to the plan. The teacher's own tables go on until she ends them.
    is_opened_by_pupil = models.BooleanField(default=False)
    game = models.OneToOneField(Game, models.CASCADE, related_name="+", null=True)

    objects = RoomQuerySet.as_manager()

    class Meta:
        ordering = ["number"]

    def __str__(self) -> str:
        return self.spec.name

    @property
    def spec(self) -> GameSpec:
        return GAMES[self.kind]

    @cached_property
    def seated(self) -> list["RoomMember"]:
        return list(self.members.all())

    @property
    def version(self) -> int:
        return self.game.version if self.game else 0

    @property
    def is_playing(self) -> bool:
        return self.game is not None and self.game.status == Status.PLAYING

    @cached_property
    def is_mid_game(self) -> bool:
        """Return whether a game is under way. One that waits at its first win is not."""
        if self.game is None or not self.is_playing:
            return False
        rules = self.spec.rules
        if self.game.format != rules.format:  # It cannot be read, and must still be listed.
            return True
        return not rules.has_ending(msgspec.convert(self.game.state, rules.state_type))

    @property
    def is_paused(self) -> bool:
        return self.is_playing and self.game is not None and self.game.is_paused

    @property
    def free_seats(self) -> range:
        return range(self.size - len(self.seated))

    @property
    def is_open(self) -> bool:
        """Return whether classmates can join the room."""
        has_company = any(not member.is_away for member in self.seated)
        return self.game_id is None and bool(self.free_seats) and has_company


class RoomMemberQuerySet(models.QuerySet["RoomMember"]):
    def rightful(self) -> "RoomMemberQuerySet":
        """Return those who still belong to the class or the group that their room is for."""
        groups = SchoolClass.objects.filter(
            pk=OuterRef("room__school_class"), members=OuterRef("player")
        )
        in_group = Q(Exists(groups), player__school_class__is_archived=False)
        return self.filter(Q(room__school_class=F("player__school_class")) | in_group)

    def held(self) -> "RoomMemberQuerySet":
        """Return those who are paused or in a round. Both come before a table, which must wait."""
        in_round = ClassRound.objects.calling(timezone.now() - SILENT_AFTER).values("school_class")
        in_groups = SchoolClass.members.through.objects.filter(schoolclass__in=in_round)
        return self.filter(
            Q(player__school_class__paused_at__isnull=False)
            | Q(player__paused_by__isnull=False)
            | Q(player__school_class__in=in_round)
            | Q(player__in=in_groups.values("user"))
        )


class RoomMember(models.Model):
    """A child in a room. Each game that is played there gives them a seat."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="members")
    player = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="member")
    # When the child last had the table in view.
    heard_at = models.DateTimeField(default=timezone.now)
    # The version of the game at which the child asked for the next. If it goes on, that lapses.
    ready_at = models.PositiveIntegerField(null=True, default=0)
    # Until the child's device has come to the table.
    is_called = models.BooleanField(default=False)

    objects = RoomMemberQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"a member of room {self.room_id}"

    @property
    def is_ready(self) -> bool:
        return self.ready_at == self.room.version

    @property
    def is_away(self) -> bool:
        return timezone.now() - self.heard_at > AWAY_AFTER

    @property
    def is_replaceable(self) -> bool:
        return timezone.now() - self.heard_at > REPLACEABLE_AFTER

    @property
    def may_start(self) -> bool:
        """Return whether this child may start the next game.

        The first game is the host's to start. A later one waits a while for all.
        """
        members = self.room.seated
        if self.room.game is None:
            return self == next((member for member in members if not member.is_away), self)
        has_waited = timezone.now() - self.room.game.moved_at > PATIENCE
        return has_waited or all(member.is_ready or member.is_away for member in members)


class Seating(models.Model):
    """How the teacher last seated a class."""

    school_class = models.OneToOneField(SchoolClass, models.CASCADE, related_name="+")
    choices = models.JSONField()  # As the form sent them.
    groups = models.JSONField()  # Lists of pupils' ids.

    def __str__(self) -> str:
        return f"{len(self.groups)} groups"


class ClassRoundQuerySet(models.QuerySet["ClassRound"]):
    def calling(self, heard_since: datetime) -> "ClassRoundQuerySet":
        """Return those that have the children's tablets."""
        return self.filter(has_tablets=True, heard_at__gte=heard_since)


class ClassRound(models.Model):
    """A round that the whole class answers, at the pace that is set at the big screen.

    When it ends, its answers become results and the row is deleted.
    """

    uuid = models.UUIDField(default=uuid.uuid4)
    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="rounds")
    screen = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.SET_NULL, related_name="class_round", null=True
    )
    has_tablets = models.BooleanField()
    kind = models.CharField(max_length=16)
    card_set = models.SlugField(db_index=False)
    card_set_names = models.JSONField()
    stored_questions = models.JSONField()
    # Each question has two: an even one while it is asked, and an odd one when it is answered.
    stage = models.PositiveSmallIntegerField(default=0)
    started_at = models.DateTimeField(default=timezone.now)
    heard_at = models.DateTimeField(default=timezone.now)  # From the screen.

    objects = ClassRoundQuerySet.as_manager()

    def __str__(self) -> str:
        return f"a round at stage {self.stage}"

    @cached_property
    def questions(self) -> list[ClassQuestion]:
        return msgspec.convert(self.stored_questions, list[ClassQuestion])

    @property
    def number(self) -> int:
        return self.stage // 2

    @property
    def is_silent(self) -> bool:
        return timezone.now() - self.heard_at > SILENT_AFTER

    @property
    def is_revealed(self) -> bool:
        return self.stage % 2 == 1

    @property
    def place(self) -> str:
        """Return a name for what the round shows, by which a page that lags behind is known."""
        return f"{self.pk}-{self.stage}"


class RoundAnswer(models.Model):
    round = models.ForeignKey(ClassRound, models.CASCADE, related_name="answers", db_index=False)
    pupil = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="round_answers"
    )
    number = models.PositiveSmallIntegerField()  # Of the question.
    card = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_answer_to_each", fields=["round", "number", "pupil"])
        ]

    def __str__(self) -> str:
        return f"card {self.card}"


_ROOM = Columns(Room, game=Columns(Game, without=["stored_setup", "opening"]))
_MEMBER = Columns(RoomMember, player=Columns(User))


def load_rooms(ids: list[int]) -> list[Room]:
    """Return rooms with their games, and with their members as `seated`."""
    if not ids:
        return []
    rooms = {room.pk: room for room in _ROOM.read_all(_rooms(ids))}
    for room in rooms.values():
        room.seated = []
    for member in _MEMBER.read_all(_members({*rooms})):
        member.room = rooms[member.room_id]
        member.room.seated.append(member)
    return [*rooms.values()]


@written_once
def _rooms(ids: list[int]) -> Any:
    return Room.objects.filter(pk__in=ids).values_list(*_ROOM.names)


@written_once
def _members(room_ids: set[int]) -> Any:
    return RoomMember.objects.filter(room__in=room_ids).values_list(*_MEMBER.names)
