"""What an open page is told. A stream and a page that polls get the same messages."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import lru_cache
from hashlib import sha256
from typing import Any

from django.db.models import F, Q
from django.utils import timezone, translation

from games.engine import live_service, store
from games.engine.loaded_game import AnyGame, LoadedGame
from games.models import Seat
from games.registry import GAMES
from games.web.status import draw_change, draw_status, draw_update, page_status
from live.models import AWAY_AFTER, PATIENCE, REPLACEABLE_AFTER, Room, RoomMember
from live.room_page import RoomPage, stand_ins_in
from live.screen import class_rounds
from players.models import User
from players.plain_sql import fetch, written_once

MOST_MOVES_TOLD = 4


@dataclass(eq=False)
class Listener:
    """Stands for an open page: whose it is, and what it has been told so far."""

    user_id: int
    session_key: str
    password: str  # A digest. It changes when the user is signed out everywhere.
    class_id: int
    language: str
    place: str  # What a page at a table shows. Any other page has "".
    watched: int = 0  # The room on a teacher's screen.
    version: int = 0
    panel: str = ""
    told: tuple[object, ...] = ()
    game_id: int | None = None
    has_ended: bool = False


Message = dict[str, object]
Outbox = Iterator[tuple[Listener, Message]]


def digest(text: object) -> str:
    return sha256(str(text).encode()).hexdigest()[:16]


def class_fingerprints(class_ids: Collection[int]) -> dict[int, set[object]]:
    """Return for each class a value that changes whenever `messages_about_changes` has news."""
    now, classes = timezone.now(), [*class_ids]
    members = _members(classes, now - PATIENCE, now - AWAY_AFTER, now - REPLACEABLE_AFTER)
    # A group's game concerns every class that has a child in it.
    at_game: dict[int, set[object]] = defaultdict(set)
    found: dict[int, set[object]] = defaultdict(set)
    for game_id, seat_id in _stand_ins(classes) if members else ():
        at_game[game_id].add(seat_id)
    for member in members:
        if member[0]:
            at_game[member[0]].add(member)
    for member in members:
        for class_id in member[1:3]:
            found[class_id] |= {member, *at_game[member[0]]}
    for class_id, *pause in _pauses(class_ids):
        found[class_id].add(tuple(pause))
    for (class_id, pupil_id), place in class_rounds.places(class_ids).items():
        found[class_id].add((pupil_id, place))
    return found


@written_once
def _members(class_ids: list[int], waited: datetime, away: datetime, replaceable: datetime) -> Any:
    flags = {
        "ready": Q(ready_at=F("room__game__version")),
        "has_waited": Q(ready_at=F("room__game__version"), room__game__moved_at__lt=waited),
        "paused": Q(room__game__heard_ms=None),
        "away": Q(heard_at__lt=away),
        "replaceable": Q(heard_at__lt=replaceable),
    }
    flagged: Any = RoomMember.objects.filter(room__in=Room.objects.around(class_ids))
    return flagged.annotate(**flags).values_list(
        "room__game", "room__school_class", "player__school_class", "pk", "is_called", *flags
    )


@written_once
def _rooms(class_ids: set[int]) -> Any:
    return Room.objects.around(class_ids).values_list("pk")


@written_once
def _stand_ins(class_ids: list[int]) -> Any:
    games = Room.objects.around(class_ids).values("game")
    return Seat.objects.filter(game__in=games, has_stand_in=True).values_list("game", "pk")


def _pauses(class_ids: Collection[int]) -> set[tuple[int, int | None]]:
    """Return each paused class's id with None, and with the id of each pupil paused by a group."""
    return {
        *fetch(
            "SELECT id, NULL FROM players_schoolclass WHERE id IN (%s) AND paused_at IS NOT NULL "
            "UNION ALL SELECT school_class_id, id FROM players_user "
            "WHERE paused_by_id IS NOT NULL AND school_class_id IN (%s)",
            {*class_ids},
            {*class_ids},
        )
    }


def messages_about_changes(listeners: Sequence[Listener]) -> Outbox:
    """Return the messages about pauses, seating, who is away, and moves that a page has missed."""
    class_ids = {each.class_id for each in listeners}
    pauses, rounds = _pauses(class_ids), class_rounds.places(class_ids)
    rooms = defaultdict(list)
    in_use = Room.objects.around(class_ids).with_members() if _rooms({*class_ids}) else ()
    for room in in_use:
        for class_id in {room.school_class_id, *(x.player.school_class_id for x in room.seated)}:
            rooms[class_id].append(room)
    stand_ins = stand_ins_in([room for each in rooms.values() for room in each])
    behind = []
    for listener in listeners:
        room_page = RoomPage.find(
            rooms[listener.class_id], listener.user_id, listener.watched, stand_ins
        )
        is_paused = any((listener.class_id, who) in pauses for who in (None, listener.user_id))
        is_paused |= room_page.member is not None and room_page.member.room.is_paused
        message: Message = {"paused": is_paused, "place": room_page.name}
        message["called"] = bool(room_page.member and room_page.member.is_called)
        if place := rounds.get((listener.class_id, listener.user_id)):
            message["round"] = place
        is_new, listener.told = listener.told != tuple(message.values()), tuple(message.values())
        listener.game_id = (
            room_page.game.pk if room_page.game and room_page.name == listener.place else None
        )
        if room_page.name == listener.place and listener.panel != (
            panel := digest(room_page.summary)
        ):
            listener.panel = panel
            message |= {
                "panel": panel,
                "html": _render(room_page.template, {"room_page": room_page}, listener),
            }
        if is_new or "html" in message:
            yield listener, message
        if listener.game_id and room_page.game and room_page.game.version > listener.version:
            behind.append(listener)
    yield from messages_about_moves(behind)


def messages_about_moves(listeners: Sequence[Listener]) -> Outbox:
    """Return the messages about new moves.

    A table is loaded once, and drawn for each listener from that seat's own view. Moves that have
    piled up are told as one, so a backlog clears itself.
    """
    at_game = defaultdict(list)
    for listener in _still_signed_in(listeners):
        at_game[listener.game_id or 0].append(listener)
    if not at_game:
        return
    for game in store.games(at_game):
        behind = [each for each in at_game[game.pk] if each.version < game.version]
        if not behind:
            continue
        with live_service.apart_from_the_others(game.pk):
            loaded = LoadedGame.load(GAMES[game.kind].rules, game, timezone.now())
            after = max(min(each.version for each in behind), game.version - MOST_MOVES_TOLD)
            moves = store.moves(game.pk, after)
            for listener in behind:
                told = [move for move in moves if listener.version < move.number <= game.version]
                are_all = len(told) == game.version - listener.version
                yield listener, _board(loaded, told, are_all, listener)
                listener.version = game.version


def record_presence(listeners: Sequence[Listener]) -> None:
    at_table = [each.user_id for each in listeners if each.place and not each.has_ended]
    if not at_table:
        return
    now = timezone.now()
    RoomMember.objects.rightful().filter(
        player__in=at_table,
        heard_at__lt=now - timedelta(seconds=2),
    ).update(heard_at=now)


def _board(
    loaded: AnyGame, moves: list[store.LoggedMove], are_all: bool, listener: Listener
) -> Message:
    loaded = loaded.seen_by(None if listener.watched else listener.user_id)
    message: Message = {"version": loaded.game.version}
    if are_all and all(move.tap and move.seat in loaded.here for move in moves):
        return message  # The answer to the tap has shown it.
    events = (event for move in moves for event in move.events)
    loaded.show_again(events, moves[-1].at_ms if moves else loaded.now_ms)
    if are_all and not loaded.events:  # Somebody else's refused card is nobody else's news.
        return {**message, "html": draw_status(page_status(loaded))}
    with translation.override(listener.language):
        return {**message, "html": draw_change(GAMES[loaded.rules.slug], loaded, None)}


def _render(template: str, context: dict[str, object], listener: Listener) -> str:
    with translation.override(listener.language):
        return draw_update(template, context)


def _still_signed_in(listeners: Sequence[Listener]) -> list[Listener]:
    sql = "SELECT session_key FROM django_session WHERE session_key IN (%s) AND expire_date > %s"
    keys = [each.session_key for each in listeners]
    alive = {key for (key,) in fetch(sql, keys, timezone.now())} if keys else set()
    return _end_unless(listeners, lambda each: each.session_key in alive)


def admitted(listeners: Sequence[Listener]) -> list[Listener]:
    """Keep the listeners who have not been signed out by the teacher, moved or deleted."""
    passwords = dict(_passwords([each.user_id for each in listeners]))
    for each in listeners:
        if each.watched and User.objects.with_ended_pass().filter(pk=each.user_id).exists():
            passwords.pop(each.user_id, None)
    return _end_unless(
        _still_signed_in(listeners),
        lambda each: _password_digest(passwords.get(each.user_id)) == each.password,
    )


_password_digest = lru_cache(maxsize=4096)(digest)


@written_once
def _passwords(user_ids: list[int]) -> Any:
    return User.objects.admitted().filter(pk__in=user_ids).values_list("pk", "password")


def _end_unless(
    listeners: Sequence[Listener], may_stay: Callable[[Listener], bool]
) -> list[Listener]:
    for each in listeners:
        each.has_ended = each.has_ended or not may_stay(each)
    return [each for each in listeners if not each.has_ended]
