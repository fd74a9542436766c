"""What an open page is told. A stream and a page that polls get the same messages."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta
from hashlib import sha256
from typing import Any

from django.contrib.sessions.models import Session
from django.db.models import F, Q
from django.utils import timezone, translation

from games.engine import live_service
from games.engine.loaded_game import AnyGame, LoadedGame
from games.models import Game, Move, Seat
from games.registry import GAMES
from games.web.status import draw_update, page_status
from live.models import AWAY_AFTER, PATIENCE, REPLACEABLE_AFTER, Room, RoomMember
from live.room_page import RoomPage, stand_ins_in
from live.screen import class_rounds
from players.models import SchoolClass, User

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
    now = timezone.now()
    flags = {
        "ready": Q(ready_at=F("room__game__version")),
        "has_waited": Q(ready_at=F("room__game__version"), room__game__moved_at__lt=now - PATIENCE),
        "paused": Q(room__game__heard_ms=None),
        "away": Q(heard_at__lt=now - AWAY_AFTER),
        "replaceable": Q(heard_at__lt=now - REPLACEABLE_AFTER),
    }
    rooms = Room.objects.around(class_ids)
    flagged: Any = RoomMember.objects.filter(room__in=rooms).annotate(**flags)
    members = flagged.values_list(
        "room__game", "room__school_class", "player__school_class", "pk", "is_called", *flags
    )
    stand_ins = Seat.objects.filter(game__in=rooms.values("game"), has_stand_in=True)
    # A group's game concerns every class that has a child in it.
    at_game: dict[int, set[object]] = defaultdict(set)
    found: dict[int, set[object]] = defaultdict(set)
    for game_id, seat_id in stand_ins.values_list("game", "pk"):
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


def _pauses(class_ids: Collection[int]) -> set[tuple[int, int | None]]:
    """Return each paused class's id with None, and with the id of each pupil paused by a group."""
    whole = SchoolClass.objects.filter(pk__in=class_ids).exclude(paused_at=None)
    single = User.objects.filter(school_class__in=class_ids, paused_by__isnull=False)
    return {(pk, None) for pk in whole.values_list("pk", flat=True)} | {
        *single.values_list("school_class", "pk")
    }


def messages_about_changes(listeners: Sequence[Listener]) -> Outbox:
    """Return the messages about pauses, seating, who is away, and moves that a page has missed."""
    class_ids = {each.class_id for each in listeners}
    pauses, rounds = _pauses(class_ids), class_rounds.places(class_ids)
    rooms = defaultdict(list)
    for room in Room.objects.around(class_ids).with_members():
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

    A table is loaded once, and drawn for each listener from that seat's own view.

    The queries are the same for one table as for fifty, so a backlog clears itself.
    """
    at_game = defaultdict(list)
    for listener in _still_signed_in(listeners):
        at_game[listener.game_id or 0].append(listener)
    if not at_game:
        return
    games, now = list(Game.objects.filter(pk__in=[*at_game]).defer("opening")), timezone.now()
    seats = list(Seat.objects.filter(game__in=[*at_game]).select_related("player"))
    latest = Move.objects.filter(
        game__in=[*at_game], number__gt=F("game__version") - MOST_MOVES_TOLD
    )
    moves: list[Any] = list(
        latest.values_list("game", "number", "seat", "tap", "at_ms", "events", named=True)
    )
    for game in games:
        with live_service.apart_from_the_others(game.pk):
            own_seats = [seat for seat in seats if seat.game_id == game.pk]
            loaded = LoadedGame.load(GAMES[game.kind].rules, game, now, own_seats)
            for listener in at_game[game.pk]:
                if unseen := range(listener.version + 1, game.version + 1):
                    told = [
                        move for move in moves if move.game == game.pk and move.number in unseen
                    ]
                    yield listener, _board(loaded, told, len(told) == len(unseen), listener)
                    listener.version = game.version


def record_presence(listeners: Sequence[Listener]) -> None:
    at_table = [each.user_id for each in listeners if each.place and not each.has_ended]
    now = timezone.now()
    RoomMember.objects.rightful().filter(
        player__in=at_table,
        heard_at__lt=now - timedelta(seconds=2),
    ).update(heard_at=now)


def _board(loaded: AnyGame, moves: list[Any], are_all: bool, listener: Listener) -> Message:
    loaded = loaded.seen_by(None if listener.watched else listener.user_id)
    message: Message = {"version": loaded.game.version}
    if are_all and all(move.tap and move.seat in loaded.here for move in moves):
        return message  # The answer to the tap has shown it.
    events = (event for move in moves for event in move.events)
    loaded.show_again(events, moves[-1].at_ms if moves else loaded.now_ms)
    context: dict[str, object] = {"status": page_status(loaded)}
    if are_all and not loaded.events:  # Somebody else's refused card is nobody else's news.
        return {**message, "html": _render("games/_status.html", context, listener)}
    context["board"] = GAMES[loaded.rules.slug].present(loaded, None)
    return {**message, "html": _render(f"{loaded.rules.slug}/_update.html", context, listener)}


def _render(template: str, context: dict[str, object], listener: Listener) -> str:
    with translation.override(listener.language):
        return draw_update(template, context)


def _still_signed_in(listeners: Sequence[Listener]) -> list[Listener]:
    keys = [each.session_key for each in listeners]
    sessions = Session.objects.filter(pk__in=keys, expire_date__gt=timezone.now())
    alive = set(sessions.values_list("pk", flat=True)) if keys else set()
    return _end_unless(listeners, lambda each: each.session_key in alive)


def admitted(listeners: Sequence[Listener]) -> list[Listener]:
    """Keep the listeners who have not been signed out by the teacher, moved or deleted."""
    users = User.objects.admitted().filter(pk__in=[each.user_id for each in listeners])
    users = users.exclude(pk__in=User.objects.with_ended_pass().filter(pk__in=users))
    passwords = dict(users.values_list("pk", "password"))
    return _end_unless(
        _still_signed_in(listeners),
        lambda each: digest(passwords.get(each.user_id)) == each.password,
    )


def _end_unless(
    listeners: Sequence[Listener], may_stay: Callable[[Listener], bool]
) -> list[Listener]:
    for each in listeners:
        each.has_ended = each.has_ended or not may_stay(each)
    return [each for each in listeners if not each.has_ended]
