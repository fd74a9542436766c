"""With `live_service.py`, the only code that changes a game, always under its lock."""

from contextlib import suppress
from datetime import datetime, timedelta
from random import Random, SystemRandom
from uuid import UUID

import msgspec
from django.db import IntegrityError, transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from games.engine.announcements import announce
from games.engine.clock import SIGNALS, Clock
from games.engine.errors import NotYourGameError
from games.engine.game_rules import Action, Event, GameRules, Refusal, State
from games.engine.loaded_game import AnyGame, LoadedGame
from games.engine.results import revise_results, write_results
from games.models import Game, Move, Status
from players.compiled import Compiled
from players.models import SchoolClass, User

RANDOM = SystemRandom()
CLOCK_FIELDS = ["played_ms", "heard_ms"]


def start(loaded: AnyGame, now: datetime | None = None) -> None:
    """Store a game that has been laid out, unless another tab has just done so."""
    game = loaded.game
    game.started_at = game.moved_at = now or timezone.now()
    with suppress(IntegrityError), transaction.atomic():
        game.save()
        game.seats.add(*loaded.seats, bulk=False)


@transaction.atomic(savepoint=False)
def play(
    rules: GameRules[State, Action, Event],
    game_uuid: UUID,
    player: User,
    action: Action,
    tap: str,
    now: datetime | None = None,
) -> LoadedGame[State, Action, Event]:
    """Apply a tap at the player's device, for one of the people who sit there."""
    loaded = _lock(rules, game_uuid, player, now)
    loaded.action = action
    if earlier := next(iter(_logged(game_id=loaded.game.pk, tap=tap)), None):
        # The answer was lost, so give it again: the child has not yet seen the card.
        if earlier.number == loaded.game.version:
            loaded.refusal = earlier.refusal
            loaded.show_again(earlier.events, earlier.at_ms)
    elif not loaded.is_playing:
        loaded.refusal = "over"
    elif player.is_paused or _is_paused(loaded):
        loaded.refusal = "paused"
    else:
        _take_seat_back(loaded)
        _apply(
            loaded, rules.seat_for(loaded.state, loaded.here, action, loaded.now_ms), action, tap
        )
    return loaded


@transaction.atomic(savepoint=False)
def pulse(
    rules: GameRules[State, Action, Event],
    game_uuid: UUID,
    player: User,
    signal: str,
    now: datetime | None = None,
    random: Random = RANDOM,
    seen: int | None = None,
) -> LoadedGame[State, Action, Event]:
    """Tell the clock whether the page is in view, and make a move that has fallen due.

    A page that has `seen` an earlier version has lost an answer, and is shown the last move first.
    """
    loaded = _lock(rules, game_uuid, player, now)
    if loaded.game.is_live and signal == "back":
        _take_seat_back(loaded)
    keeps_time = loaded.is_playing and not loaded.game.is_live
    if keeps_time:
        change = Clock.stopped if player.is_paused else SIGNALS[signal]
        loaded.game.clock = change(loaded.game.clock, loaded.game.ms_at(loaded.now))
        loaded.game.save(update_fields=CLOCK_FIELDS)
        loaded.set_time(loaded.now)

    if keeps_time and signal == "away":
        revise_results(loaded)
    elif seen is not None and seen < loaded.game.version:
        missed = loaded.game.moves.get(number=loaded.game.version)
        loaded.show_again(missed.events, missed.at_ms)
    elif keeps_time and signal == "here" and not player.is_paused:
        make_due_move(loaded, random)
    return loaded


@transaction.atomic(savepoint=False)
def close(rules: GameRules[State, Action, Event], game_uuid: UUID, player: User) -> None:
    """End a game for the sake of a new one, unless it is live.

    If it has a winner, it counts as finished.
    """
    loaded = _lock(rules, game_uuid, player, None)
    if loaded.is_playing and not (loaded.game.is_live or player.is_paused):
        loaded.game.status = Status.FINISHED if rules.places(loaded.state) else Status.ABANDONED
        loaded.game.save(update_fields=["status"])
        revise_results(loaded)
        # The latest decides the next deal. The others would only count towards the hourly limit.
        untouched = Game.objects.filter(host=player, status=Status.ABANDONED).untouched()
        untouched.exclude(pk=loaded.game.pk).only("pk").delete()


def close_ending_before(loaded: AnyGame) -> None:
    """Finish a game that was left at its first win, so that a new one can take its address."""
    new = loaded.game
    earlier = Game.objects.filter(host=new.host, kind=new.kind, query=new.query)
    for game in earlier.filter(status=Status.PLAYING).select_for_update():
        if LoadedGame.load(loaded.rules, game, timezone.now()).has_ending:
            game.status = Status.FINISHED
            game.save(update_fields=["status"])


def load_locked(
    rules: GameRules[State, Action, Event], game: Game, now: datetime
) -> LoadedGame[State, Action, Event]:
    """Load a game whose lock is held, and store its times if the clock has been set back."""
    started_at = game.started_at
    loaded = LoadedGame.load(rules, game, now)
    if game.started_at != started_at:
        game.save(update_fields=["started_at", "moved_at"])
    return loaded


def make_due_move(loaded: AnyGame, random: Random = RANDOM) -> bool:
    due = loaded.due
    if due is None or due.at_ms > loaded.now_ms or _is_paused(loaded):
        return False
    strength = loaded.computers[due.seat]
    action = loaded.rules.due_action(loaded.state, due.seat, strength, loaded.now_ms, random)
    _apply(loaded, due.seat, action, "")
    return True


def schedule(loaded: AnyGame) -> None:
    loaded.game.due_at = _due_at(loaded)
    loaded.game.save(update_fields=["due_at"])


def _due_at(loaded: AnyGame) -> datetime | None:
    wait_ms = loaded.wait_ms if loaded.game.is_live and not _is_paused(loaded) else None
    return None if wait_ms is None else loaded.now + timedelta(milliseconds=wait_ms + 1)


def _is_paused(loaded: AnyGame) -> bool:
    return loaded.game.is_live and loaded.game.heard_ms is None


def _take_seat_back(loaded: AnyGame) -> None:
    for seat in loaded.seats:
        if seat.has_stand_in and seat.number in loaded.here:
            seat.has_stand_in = False
            seat.save(update_fields=["has_stand_in"])
            schedule(loaded)


@Compiled
def _logged(game_id: int, tap: str) -> QuerySet[Move]:
    return Move.objects.filter(~Q(tap=""), game=game_id, tap=tap).order_by()


@Compiled
def _playable(kind: str, uuid: UUID, player_id: int, class_id: int) -> QuerySet[Game]:
    """Lock the game if this player hosts it, or if it is a live game in their class or group."""
    groups = SchoolClass.objects.filter(members=player_id)
    own = Q(host=player_id) | Q(school_class=class_id) | Q(school_class__in=groups)
    return Game.objects.filter(own, kind=kind, uuid=uuid).select_for_update()


def _lock(
    rules: GameRules[State, Action, Event], game_uuid: UUID, player: User, now: datetime | None
) -> LoadedGame[State, Action, Event]:
    class_id = player.school_class_id or 0
    found = _playable(kind=rules.slug, uuid=game_uuid, player_id=player.pk, class_id=class_id)
    if not found:
        raise NotYourGameError
    [game] = found
    if not game.is_live:
        game.host = player  # The query has shown that they are the host. This saves another.
    # Read after the lock is held, so that times rise along the log.
    loaded = load_locked(rules, game, now or timezone.now()).seen_by(player.pk)
    if not loaded.here:
        raise NotYourGameError
    return loaded


def _apply(loaded: LoadedGame[State, Action, Event], seat: int, action: Action, tap: str) -> None:
    rules, game, places = loaded.rules, loaded.game, loaded.rules.places(loaded.state)
    try:
        loaded.state, loaded.events = rules.apply(loaded.state, seat, action, loaded.now_ms)
    except Refusal as refusal:
        loaded.refusal = str(refusal)
        if not refusal.is_logged:
            return
    game.state = msgspec.to_builtins(loaded.state)
    game.version += 1
    game.moved_at = loaded.now
    game.clock = game.clock.here(game.ms_at(loaded.now))
    changed = ["state", "version", "moved_at", *CLOCK_FIELDS]
    if rules.is_over(loaded.state) or game.is_live:  # These two are indexed, and so cost more.
        game.status = Status.FINISHED if rules.is_over(loaded.state) else game.status
        game.due_at = _due_at(loaded)
        changed += ["status", "due_at"]
    game.save(update_fields=changed)
    Move(
        game_id=game.pk,
        number=game.version,
        seat=seat,
        at_ms=loaded.now_ms,
        action=msgspec.to_builtins(action),
        events=msgspec.to_builtins(loaded.events),
        refusal=loaded.refusal,
        tap=tap,
        is_by_stand_in=loaded.seats[seat].has_stand_in,
    ).save()
    if game.is_live:
        announce(game)
    if rules.places(loaded.state) != places or rules.is_over(loaded.state):
        write_results(loaded)
