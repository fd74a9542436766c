"""What each pupil is doing right now."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

import msgspec
from django.utils import timezone

from cards.names import translated
from games.models import Game, Seat, Status
from games.urls import GAMES
from players.models import User
from players.signin.sessions import IDLE_SECONDS

STALLED_AFTER = timedelta(minutes=2)


@dataclass(frozen=True)
class Doing:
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


def doings(pupils: Sequence[User], done: Container[int]) -> list[Doing]:
    now = timezone.now()
    since = now - timedelta(seconds=IDLE_SECONDS)
    seats = Seat.objects.filter(player__in=pupils, game__moved_at__gt=since).select_related("game")
    latest = {seat.player_id: seat for seat in seats.order_by("game__moved_at")}
    return [_doing(pupil, latest.get(pupil.pk), since, now, pupil.pk in done) for pupil in pupils]


def _doing(pupil: User, seat: Seat | None, since: datetime, now: datetime, is_done: bool) -> Doing:
    if seat and not (pupil.last_login and pupil.last_login <= seat.game.moved_at):
        seat = None  # From before this sign-in.
    # A classmate who has joined a device sends no requests, and is known by the game's moves.
    last = pupil.active_at and max(pupil.active_at, seat.game.moved_at if seat else since)
    if not last or last <= since:
        return Doing(pupil)
    is_out_of_view = seat and seat.game.heard_ms is None and not seat.game.is_live
    if not seat or seat.has_left or is_out_of_view or seat.game.status != Status.PLAYING:
        return Doing(pupil, True, timedelta() if is_done else now - last)
    game, kind = seat.game, GAMES[seat.game.kind].kind
    progress = kind.progress(msgspec.convert(game.state, kind.state_type), seat.number)
    return Doing(pupil, True, now - game.moved_at, game, progress)
