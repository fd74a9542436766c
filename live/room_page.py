"""What the address of a child's table shows just now: the open tables, a wait, or a game."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import Q

from games.models import Game, Seat
from live.models import Room, RoomMember
from players.written_once import written_once

StandIns = Collection[tuple[int, int | None]]  # Game and player.


class Absence(NamedTuple):
    member: RoomMember
    is_taken: bool  # The computer has taken their seat.


@dataclass(frozen=True)
class RoomPage:
    rooms: Sequence[Room]  # The class's, and any group's where the child sits.
    room: Room | None
    member: RoomMember | None  # None for a teacher who watches.
    stand_ins: StandIns

    @classmethod
    def find(
        cls, rooms: Sequence[Room], user_id: int, watched: int, stand_ins: StandIns
    ) -> "RoomPage":
        members = (member for room in rooms for member in room.seated)
        member = next((each for each in members if each.player_id == user_id), None)
        room = member.room if member else next((each for each in rooms if each.pk == watched), None)
        return cls(rooms, room, member, stand_ins)

    @classmethod
    def load(cls, class_id: int | None, user_id: int, watched: int = 0) -> "RoomPage":
        own = RoomMember.objects.rightful().filter(player=user_id).values("room")
        rooms = Room.objects.filter(Q(school_class=class_id) | Q(pk__in=own)).with_members()
        return cls.find(rooms, user_id, watched, stand_ins_in(rooms))

    @property
    def game(self) -> Game | None:
        waits_for_the_next = self.member is not None and self.member.is_ready
        return None if self.room is None or waits_for_the_next else self.room.game

    @property
    def name(self) -> str:
        if self.game:
            return str(self.game.uuid)
        return f"room-{self.room.pk}" if self.room else "lobby"

    @property
    def template(self) -> str:
        """Return the template for the part of the page that can change without a reload."""
        if self.game:
            return "live/_absent.html"
        return "live/_waiting.html" if self.room else "live/_lobby.html"

    @property
    def open_rooms(self) -> list[Room]:
        return [room for room in self.rooms if room.is_open]

    @property
    def absent(self) -> list[Absence]:
        """Return the other members who are away, and any whom the computer plays for."""
        if self.room is None:
            return []
        found = []
        for member in self.room.seated:
            is_taken = (self.room.game_id, member.player_id) in self.stand_ins
            if is_taken or (member.is_away and member != self.member):
                found.append(Absence(member, is_taken))
        return found

    @property
    def ready(self) -> list[RoomMember]:
        return [each for each in self.room.seated if each.is_ready] if self.room else []

    @property
    def summary(self) -> object:
        """Return all that the template depends on.

        The page is drawn again only when this changes.
        """
        if self.game:
            absent = [(each.pk, each.is_replaceable, is_taken) for each, is_taken in self.absent]
            return absent, [each.pk for each in self.ready]
        rooms = [self.room] if self.room else self.open_rooms
        members = (member for room in rooms for member in room.seated)
        return [(each.pk, each.is_ready, each.is_away, each.may_start) for each in members]


def stand_ins_in(rooms: Sequence[Room]) -> StandIns:
    game_ids = [room.game_id for room in rooms if room.game_id]
    return set(_stand_ins(game_ids) if game_ids else ())


@written_once
def _stand_ins(game_ids: list[int]) -> Any:
    return Seat.objects.filter(game__in=game_ids, has_stand_in=True).values_list("game", "player")
