"""What each pupil is doing right now."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

import msgspec
from django.utils import timezone

from cards.names import translated
from games.engine.store import GAME, SEAT
from games.models import Game, Seat, Status
from games.registry import GAMES
from games.web.parts import around, part
from live.models import RoomMember
from players.models import User
from players.plain_sql import Columns, written_once
from players.signin.sessions import IDLE_SECONDS

STALLED_AFTER = timedelta(minutes=2)
# The time until an idle pupil is signed out, and room for pauses.
LONGEST_LESSON = timedelta(hours=1)
_MEMBER = Columns(RoomMember)


@dataclass(frozen=True)
class Activity:
    pupil: User
    is_signed_in: bool = False
    quiet: timedelta = timedelta()
    game: Game | None = None
    progress: tuple[int, int] = (0, 0)

    @property
    def has_stalled(self) -> bool:
        return self.quiet >= STALLED_AFTER and not self.pupil.is_paused

    @property
    def quiet_minutes(self) -> int:
        return self.quiet // timedelta(minutes=1)

    @property
    def game_name(self) -> str:
        return GAMES[self.game.kind].name if self.game else ""

    @property
    def card_set_name(self) -> str:
        return translated(self.game.setup.card_set_names) if self.game else ""

    def drawn(self, is_done: bool) -> str:
        """Draw the pupil's tile. The page asks every three seconds, and most are unchanged."""
        doing = part(
            "lesson/_doing.html",
            kind=self.game and self.game.kind,
            game_name=self.game_name,
            card_set_name=self.card_set_name,
            grid=self.game and self.game.setup.grid,
            progress=self.progress,
            is_signed_in=self.is_signed_in,
        )
        return around(
            "lesson/_activity.html",
            [doing],
            pupil=str(self.pupil),
            animal=self.pupil.animal,
            is_done=is_done,
            is_signed_in=self.is_signed_in,
            stalled_minutes=self.quiet_minutes if self.has_stalled else 0,
        )


def activities(pupils: Sequence[User], done: Container[int]) -> list[Activity]:
    ids = [pupil.pk for pupil in pupils]
    last_seats = dict(_seats_since(ids, timezone.now() - LONGEST_LESSON))
    latest = {}
    for values in map(iter, _seats_with_games([*last_seats.values()])):
        seat = SEAT.read(values)
        seat.game, latest[seat.player_id] = GAME.read(values), seat
    members = {member.player_id: member for member in _MEMBER.read_all(_members(ids))}
    return [
        _activity(pupil, latest.get(pupil.pk), members.get(pupil.pk), pupil.pk in done)
        for pupil in pupils
    ]


@written_once
def _seats_since(pupil_ids: list[int], since: datetime) -> Any:
    seats = Seat.objects.filter(player__in=pupil_ids, game__moved_at__gt=since)
    return seats.order_by("game__moved_at").values_list("player", "pk")


@written_once
def _seats_with_games(seat_ids: list[int]) -> Any:
    names = [*SEAT.names, *(f"game__{name}" for name in GAME.names)]
    return Seat.objects.filter(pk__in=seat_ids).values_list(*names)


@written_once
def _members(pupil_ids: list[int]) -> Any:
    return RoomMember.objects.filter(player__in=pupil_ids).values_list(*_MEMBER.names)


def _activity(pupil: User, seat: Seat | None, member: RoomMember | None, is_done: bool) -> Activity:
    if not (pupil.active_at and pupil.school_class):
        return Activity(pupil)
    if seat and not (pupil.last_login and pupil.last_login <= seat.game.moved_at):
        seat = None  # From before this sign-in.
    quiet_since = pupil.school_class.unpaused_since
    # A classmate who has joined a device sends no requests, and is known by the game's moves.
    quiet = quiet_since(max(pupil.active_at, seat.game.moved_at) if seat else pupil.active_at)
    if quiet.total_seconds() >= IDLE_SECONDS:
        return Activity(pupil)
    is_out_of_view = seat and seat.game.heard_ms is None and not seat.game.is_live
    if not seat or seat.has_left or is_out_of_view or seat.game.status != Status.PLAYING:
        return Activity(pupil, True, timedelta() if is_done else quiet)

    game, kind = seat.game, GAMES[seat.game.kind].rules
    state = msgspec.convert(game.state, kind.state_type)
    quiet = quiet_since(game.moved_at)
    if game.is_live:  # Others move it too, so its last move says little about this child.
        if seat.has_stand_in:
            quiet = quiet_since(pupil.active_at)
        elif kind.turn(state) not in (None, seat.number):
            quiet = timedelta()
        if member and member.is_away:
            quiet = max(quiet, timezone.now() - member.heard_at)
    return Activity(pupil, True, quiet, game, kind.progress(state, seat.number))
