"""With `live_service.py`, the only code that changes a game, always under its lock."""

from contextlib import suppress
from datetime import datetime, timedelta
from random import Random, SystemRandom
from uuid import UUID

import msgspec
from django.db import IntegrityError, transaction
from django.db.models import Q, QuerySet
from django.http import Http404
from django.utils import timezone

from games.announcements import announce
from games.clock import SIGNALS, Clock
from games.kind import Action, Event, Kind, Refusal, State
from games.models import Game, Move, Status
from games.results import revise_results, write_results
from games.table import AnyTable, Table
from players.compiled import Compiled
from players.models import User

RANDOM = SystemRandom()
CLOCK_FIELDS = ["played_ms", "heard_ms"]


def start(table: AnyTable, now: datetime | None = None) -> None:
    """Stores a game that has been laid out, unless another tab has just done so."""
    game = table.game
    game.started_at = game.moved_at = now or timezone.now()
    with suppress(IntegrityError), transaction.atomic():
        game.save()
        game.seats.add(*table.seats, bulk=False)


@transaction.atomic(savepoint=False)
def play(
    kind: Kind[State, Action, Event],
    game_uuid: UUID,
    player: User,
    action: Action,
    tap: str,
    now: datetime | None = None,
) -> Table[State, Action, Event]:
    """Applies a tap at the player's device, for one of the people who sit there."""
    table = _lock(kind, game_uuid, player, now)
    table.action = action
    if earlier := next(iter(_logged(game_id=table.game.pk, tap=tap)), None):
        # The answer was lost, so give it again: the child has not yet seen the card.
        if earlier.number == table.game.version:
            table.refusal = earlier.refusal
            table.show_again(earlier.events, earlier.at_ms)
    elif not table.is_playing:
        table.refusal = "over"
    elif player.is_paused or _is_paused(table):
        table.refusal = "paused"
    else:
        _take_seat_back(table)
        _apply(table, kind.seat_for(table.state, table.here, action, table.now_ms), action, tap)
    return table


@transaction.atomic(savepoint=False)
def pulse(
    kind: Kind[State, Action, Event],
    game_uuid: UUID,
    player: User,
    signal: str,
    now: datetime | None = None,
    random: Random = RANDOM,
    seen: int | None = None,
) -> Table[State, Action, Event]:
    """Tell the clock whether the page is in view, and make a move that has fallen due.

    A page that has `seen` an earlier version has lost an answer, and is shown the last move first.
    """
    table = _lock(kind, game_uuid, player, now)
    if table.game.is_live and signal == "back":
        _take_seat_back(table)
    keeps_time = table.is_playing and not table.game.is_live
    if keeps_time:
        change = Clock.stopped if player.is_paused else SIGNALS[signal]
        table.game.clock = change(table.game.clock, table.game.ms_at(table.now))
        table.game.save(update_fields=CLOCK_FIELDS)
        table.set_time(table.now)

    if keeps_time and signal == "away":
        revise_results(table)
    elif seen is not None and seen < table.game.version:
        missed = table.game.moves.get(number=table.game.version)
        table.show_again(missed.events, missed.at_ms)
    elif keeps_time and signal == "here" and not player.is_paused:
        make_due_move(table, random)
    return table


@transaction.atomic(savepoint=False)
def close(kind: Kind[State, Action, Event], game_uuid: UUID, player: User) -> None:
    """Ends a game for the sake of a new one, unless it is live. With a winner it is finished."""
    table = _lock(kind, game_uuid, player, None)
    if table.is_playing and not (table.game.is_live or player.is_paused):
        table.game.status = Status.FINISHED if kind.places(table.state) else Status.ABANDONED
        table.game.save(update_fields=["status"])
        revise_results(table)
        # The latest decides the next deal. The others would only count towards the hourly limit.
        untouched = Game.objects.filter(host=player, status=Status.ABANDONED).untouched()
        untouched.exclude(pk=table.game.pk).only("pk").delete()


def close_ending_before(table: AnyTable) -> None:
    """Finish a game that was left at its first win, so that a new one can take its address."""
    new = table.game
    earlier = Game.objects.filter(host=new.host, kind=new.kind, query=new.query)
    for game in earlier.filter(status=Status.PLAYING).select_for_update():
        if Table.load(table.kind, game, timezone.now()).has_ending:
            game.status = Status.FINISHED
            game.save(update_fields=["status"])


def load_locked(
    kind: Kind[State, Action, Event], game: Game, now: datetime
) -> Table[State, Action, Event]:
    """Load a game whose lock is held, and store its times if the clock has been set back."""
    started_at = game.started_at
    table = Table.load(kind, game, now)
    if game.started_at != started_at:
        game.save(update_fields=["started_at", "moved_at"])
    return table


def make_due_move(table: AnyTable, random: Random = RANDOM) -> bool:
    due = table.due
    if due is None or due.at_ms > table.now_ms or _is_paused(table):
        return False
    strength = table.computers[due.seat]
    action = table.kind.due_action(table.state, due.seat, strength, table.now_ms, random)
    _apply(table, due.seat, action, "")
    return True


def schedule(table: AnyTable) -> None:
    table.game.due_at = _due_at(table)
    table.game.save(update_fields=["due_at"])


def _due_at(table: AnyTable) -> datetime | None:
    wait_ms = table.wait_ms if table.game.is_live and not _is_paused(table) else None
    return None if wait_ms is None else table.now + timedelta(milliseconds=wait_ms + 1)


def _is_paused(table: AnyTable) -> bool:
    return table.game.is_live and table.game.heard_ms is None


def _take_seat_back(table: AnyTable) -> None:
    for seat in table.seats:
        if seat.has_stand_in and seat.number in table.here:
            seat.has_stand_in = False
            seat.save(update_fields=["has_stand_in"])
            schedule(table)


@Compiled
def _logged(game_id: int, tap: str) -> QuerySet[Move]:
    return Move.objects.filter(~Q(tap=""), game=game_id, tap=tap).order_by()


@Compiled
def _playable(kind: str, uuid: UUID, player_id: int, class_id: int) -> QuerySet[Game]:
    """A live game also takes a seat."""
    own = Q(host=player_id) | Q(school_class=class_id)
    return Game.objects.filter(own, kind=kind, uuid=uuid).select_for_update()


def _lock(
    kind: Kind[State, Action, Event], game_uuid: UUID, player: User, now: datetime | None
) -> Table[State, Action, Event]:
    class_id = player.school_class_id or 0
    found = _playable(kind=kind.slug, uuid=game_uuid, player_id=player.pk, class_id=class_id)
    if not found:
        raise Http404
    [game] = found
    if not game.is_live:
        game.host = player  # It is, and saying so saves fetching the player again.
    # Read after the lock is held, so that times rise along the log.
    table = load_locked(kind, game, now or timezone.now()).seen_by(player.pk)
    if not table.here:
        raise Http404
    return table


def _apply(table: Table[State, Action, Event], seat: int, action: Action, tap: str) -> None:
    kind, game, places = table.kind, table.game, table.kind.places(table.state)
    try:
        table.state, table.events = kind.apply(table.state, seat, action, table.now_ms)
    except Refusal as refusal:
        table.refusal = str(refusal)
        if not refusal.is_logged:
            return
    game.state = msgspec.to_builtins(table.state)
    game.version += 1
    game.moved_at = table.now
    game.clock = game.clock.here(game.ms_at(table.now))
    changed = ["state", "version", "moved_at", *CLOCK_FIELDS]
    if kind.is_over(table.state) or game.is_live:  # These two are indexed, and so cost more.
        game.status = Status.FINISHED if kind.is_over(table.state) else game.status
        game.due_at = _due_at(table)
        changed += ["status", "due_at"]
    game.save(update_fields=changed)
    Move(
        game_id=game.pk,
        number=game.version,
        seat=seat,
        at_ms=table.now_ms,
        action=msgspec.to_builtins(action),
        events=msgspec.to_builtins(table.events),
        refusal=table.refusal,
        tap=tap,
        is_by_stand_in=table.seats[seat].has_stand_in,
    ).save()
    if game.is_live:
        announce(game)
    if kind.places(table.state) != places or kind.is_over(table.state):
        write_results(table)
