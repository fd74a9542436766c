"""Whole games by a simulated child, played through the real rules and stored as real ones are."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from random import Random
from typing import Any
from uuid import uuid4

import msgspec

from games.dealing import Choice
from games.kind import Kind, Outcome, Refusal
from games.matchit import state as matchit
from games.matchit.view import view
from games.memory import computer
from games.memory import rules as memory
from games.models import Move, Status
from games.results import write_results
from games.table import Table
from players.models import User
from seeds.children import AtMatchIt, Child

AnyKind = Kind[Any, Any, Any]
Decide = Callable[[Any, int], object]


@dataclass(frozen=True)
class Step:
    seat: int
    action: object
    at_ms: int
    events: tuple[object, ...] = ()
    refusal: str = ""


def play(
    kind: AnyKind, state: Any, computers: Sequence[str], child: Child, random: Random
) -> tuple[Any, list[Step]]:
    """Gives the last state and the log. The child plays every seat that is not a computer's."""
    decide, log, now_ms = decider(kind, child, random), list[Step](), 0
    people = [seat for seat, strength in enumerate(computers) if not strength]
    while not kind.is_over(state):
        if due := kind.due(state, computers):
            seat, now_ms = due.seat, max(now_ms, due.at_ms)
            action = kind.due_action(state, seat, computers[seat], now_ms, random)
        else:
            now_ms += random.randint(1300, 3000)
            action = decide(state, now_ms)
            seat = kind.seat_for(state, people, action, now_ms)
        try:
            state, events = kind.apply(state, seat, action, now_ms)
            log.append(Step(seat, action, now_ms, events))
        except Refusal as refusal:
            if not refusal.is_logged:
                raise
            log.append(Step(seat, action, now_ms, refusal=str(refusal)))
    return state, log


def outcome(
    kind: AnyKind, opening: Any, computers: Sequence[str], child: Child, random: Random
) -> Outcome:
    """Of the first seat, in a game that is not stored."""
    last, log = play(kind, opening, computers, child, random)
    return kind.outcomes(last, opening, [(step.seat, step.action, step.at_ms) for step in log], ())[
        0
    ]


def record(
    kind: AnyKind, choice: Choice, pupil: User, child: Child, start: datetime, random: Random
) -> None:
    table = Table.lay_out(kind, choice.deal(pupil, random), uuid4(), choice.query)
    computers = [seat.computer for seat in table.seats]
    table.state, log = play(kind, table.state, computers, child, random)
    game = table.game
    game.state, game.status = msgspec.to_builtins(table.state), Status.FINISHED
    game.version, game.played_ms = len(log), log[-1].at_ms
    game.started_at, game.moved_at = start, start + timedelta(milliseconds=game.played_ms)
    game.save()
    game.seats.add(*table.seats, bulk=False)
    Move.objects.bulk_create(
        Move(game=game, number=number, **msgspec.to_builtins(step))
        for number, step in enumerate(log, 1)
    )
    write_results(table)


def decider(kind: AnyKind, child: Child, random: Random) -> Decide:
    player = AtMatchIt(child, random)

    def flip(state: memory.State, now_ms: int) -> memory.Flip:
        return computer.choose(memory.view(state, now_ms), child.retention, random)

    def act(state: matchit.State, now_ms: int) -> matchit.Action:
        if state.phase == "won":
            return matchit.Action("play_on")
        if not state.picked_up:
            return matchit.Action("pick_up")
        return player.choose(view(state, state.turn, now_ms))

    return flip if kind.slug == "memory" else act
