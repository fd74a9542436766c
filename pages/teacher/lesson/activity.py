"""Each pupil's tile on the lesson page: what they are doing, how far along, and how quiet."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Any, NamedTuple

import msgspec
from django.utils import timezone

from cards.names import translated
from games.drawing.parts import around, part
from games.models import Game, Seat, Status
from games.registry import GAMES
from live.models import RoomMember
from live.now import Classrooms, Doing, Now
from players.models import SchoolClass, User
from players.signin.sessions import IDLE_SECONDS, signed_in
from players.written_once import Columns, in_utc, written_once
from school.tasks.day import Day

SEAT = Columns(Seat, game=Columns(Game, without=["opening", "stored_setup", "state"]))
MINUTE = timedelta(minutes=1)
STALLED_AFTER = 2 * MINUTE
# The time until an idle pupil is signed out, and room for pauses.
LONGEST_LESSON = timedelta(hours=1)
# No move is awaited from a child who is doing one of these.
EXCUSED = (Doing.PAUSED, Doing.IN_ROUND, Doing.HELD_AT_TABLE, Doing.ASLEEP)


class Heading(msgspec.Struct):
    """What a tile shows of a game's setup. The cards are nearly all of it, and are not decoded."""

    card_set_names: dict[str, str]
    grid: str = ""


class _Latest(NamedTuple):
    """A pupil's latest seat, with its game's JSON, which is decoded only if it is under way."""

    seat: Seat
    setup: str
    state: str
    own_move_at: datetime | None  # In the latest of the pupil's games that is not at a table.


@dataclass(frozen=True)
class Activity:
    pupil: User
    doing: Doing
    is_done: bool  # With today's tasks.
    is_signed_in: bool = False
    quiet: timedelta = timedelta()
    game: Game | None = None
    heading: Heading | None = None
    progress: tuple[int, int] = (0, 0)

    @property
    def has_stalled(self) -> bool:
        is_excused = self.doing in EXCUSED or (self.is_done and self.game is None)
        return self.quiet >= STALLED_AFTER and not is_excused

    @property
    def quiet_minutes(self) -> int:
        return self.quiet // MINUTE

    @property
    def lasts(self) -> timedelta:
        """Return the time until the next whole minute of quiet, when the tile may change."""
        return MINUTE - self.quiet % MINUTE

    @property
    def game_name(self) -> str:
        return GAMES[self.game.kind].name if self.game else ""

    @property
    def card_set_name(self) -> str:
        return translated(self.heading.card_set_names) if self.heading else ""

    def drawn(self) -> str:
        """Draw the pupil's tile. The page asks every three seconds, and most are unchanged."""
        doing = part(
            "lesson/_doing.html",
            doing=self.doing,
            kind=self.game and self.game.kind,
            game_name=self.game_name,
            card_set_name=self.card_set_name,
            grid=self.heading and self.heading.grid,
            progress=self.progress,
            is_signed_in=self.is_signed_in,
        )
        return around(
            "lesson/_activity.html",
            [doing],
            pupil=str(self.pupil),
            animal=self.pupil.animal,
            is_done=self.is_done,
            is_signed_in=self.is_signed_in,
            stalled_minutes=self.quiet_minutes if self.has_stalled else 0,
        )


def activities(
    pupils: Sequence[User], classrooms: Classrooms, days: dict[int, Day]
) -> list[Activity]:
    ids = [pupil.pk for pupil in pupils]
    last_seats, own_moves = {}, {}
    for pupil_id, seat_id, host_id, moved_at in _seats_since(ids, timezone.now() - LONGEST_LESSON):
        last_seats[pupil_id] = seat_id
        if host_id == pupil_id:
            own_moves[pupil_id] = in_utc(moved_at)
    latest = {}
    for *values, setup, state in _seats_with_games([*last_seats.values()]):
        seat = SEAT.read(values)
        latest[seat.player_id] = _Latest(seat, setup, state, own_moves.get(seat.player_id))
    found = []
    for pupil in pupils:
        day = days[pupil.pk]
        now = replace(
            classrooms.now(pupil.school_class_id or 0, pupil.pk),
            is_day_over=day.is_over,
            has_task=day.next is not None,
        )
        found.append(_activity(pupil, now, latest.get(pupil.pk), day.is_done))
    return _allowing_for_group_pauses(found)


def _allowing_for_group_pauses(found: list[Activity]) -> list[Activity]:
    """Count no quiet from before the end of a group's pause. The class's clock ran through it."""
    stalled = [each.pupil.pk for each in found if each.has_stalled]
    if not stalled:
        return found
    groups = SchoolClass.objects.filter(members__in=stalled, paused_seconds__gt=0)
    now = timezone.now().timestamp()
    quiet = {each.pupil.pk: each.quiet for each in found}
    for pupil_id, pauses in groups.values_list("members", "latest_pauses"):
        if pauses:
            _start, end = pauses[-1]
            quiet[pupil_id] = min(quiet[pupil_id], timedelta(seconds=now - end))
    return [replace(each, quiet=quiet[each.pupil.pk]) for each in found]


@written_once
def _seats_since(pupil_ids: list[int], since: datetime) -> Any:
    seats = Seat.objects.filter(player__in=pupil_ids, has_left=False, game__moved_at__gt=since)
    in_order = seats.order_by("game__moved_at")
    return in_order.values_list("player", "pk", "game__host", "game__moved_at")


@written_once
def _seats_with_games(seat_ids: list[int]) -> Any:
    seats = Seat.objects.filter(pk__in=seat_ids).order_by()
    return seats.values_list(*SEAT.names, "game__stored_setup", "game__state")


def _activity(pupil: User, now: Now, latest: _Latest | None, is_done: bool) -> Activity:
    if not (pupil.active_at and pupil.school_class):
        return Activity(pupil, now.doing, is_done)
    if latest and not _is_in_this_lesson(latest.seat, pupil):
        latest = None
    # A classmate who has joined a device sends no requests, and is known by the game's moves.
    active_at = max(pupil.active_at, latest.seat.game.moved_at) if latest else pupil.active_at
    quiet = pupil.school_class.unpaused_since(active_at)
    if quiet.total_seconds() >= IDLE_SECONDS:
        return Activity(pupil, now.doing, is_done)
    state = _state_under_way(latest) if latest else None
    if latest is None or state is None:
        return Activity(pupil, now.doing, is_done, is_signed_in=True, quiet=quiet)

    seat = latest.seat
    if seat.game.is_live and _has_moved_since_sign_in(seat.game, pupil):
        quiet = _quiet_at_table(pupil.school_class, pupil.active_at, seat, state, now.member)
        if latest.own_move_at:  # A child with a seat may be at another game meanwhile.
            quiet = min(quiet, pupil.school_class.unpaused_since(latest.own_move_at))
    return Activity(
        pupil,
        replace(now, is_playing=True).doing,
        is_done,
        is_signed_in=True,
        quiet=quiet,
        game=seat.game,
        heading=msgspec.json.decode(latest.setup, type=Heading),
        progress=GAMES[seat.game.kind].rules.progress(state, seat.number),
    )


def _is_in_this_lesson(seat: Seat, pupil: User) -> bool:
    game = seat.game
    if not (game.is_live or _has_moved_since_sign_in(game, pupil)):
        return False  # Only a table's game is waiting for a child who has just signed in.
    # A child's own taps in class keep them signed in. One who is not is at home, or absent.
    is_at_own_device = game.is_live or game.host_id == pupil.pk
    return not is_at_own_device or signed_in(pupil)


def _has_moved_since_sign_in(game: Game, pupil: User) -> bool:
    return pupil.last_login is not None and pupil.last_login <= game.moved_at


def _state_under_way(latest: _Latest) -> object | None:
    """Return the game's state, or None if it is out of view, is over or shows a winner."""
    game = latest.seat.game
    is_out_of_view = game.heard_ms is None and not game.is_live
    if is_out_of_view or game.status != Status.PLAYING:
        return None
    rules = GAMES[game.kind].rules
    state: object = msgspec.json.decode(latest.state, type=rules.state_type)
    return None if rules.has_ending(state) else state


def _quiet_at_table(
    school_class: SchoolClass,
    active_at: datetime,
    seat: Seat,
    state: object,
    member: RoomMember | None,
) -> timedelta:
    """Return how long a child has kept a table waiting. Its last move may be another's."""
    game = seat.game
    if seat.has_stand_in:
        quiet = school_class.unpaused_since(active_at)
    elif GAMES[game.kind].rules.turn(state) in (None, seat.number):
        # Its clock is heard at each move, and when it runs again after a pause or a round.
        heard_at = game.started_at + timedelta(milliseconds=game.heard_ms or 0)
        quiet = school_class.unpaused_since(max(game.moved_at, heard_at))
    else:
        quiet = timedelta()
    if member and member.is_away:
        return max(quiet, timezone.now() - member.heard_at)
    return quiet
