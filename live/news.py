"""What an open page is told. A stream and a page that polls get the same messages."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta
from hashlib import sha256

import msgspec
from django.contrib.sessions.models import Session
from django.template.loader import render_to_string
from django.utils import timezone, translation

from games.models import Game
from games.status import page_status
from games.table import AnyTable, Table
from games.urls import GAMES
from live.models import Chair, Room
from live.places import Place, stand_ins_in
from players.models import SchoolClass, User

MOST_MOVES_TOLD = 4


@dataclass(eq=False)
class Listener:
    """An open page: whose it is, and what it has been told so far."""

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
Post = Iterator[tuple[Listener, Message]]


def digest(text: object) -> str:
    return sha256(str(text).encode()).hexdigest()[:16]


def of_everything(listeners: Sequence[Listener]) -> Post:
    """Pauses, seating and who is away; and any move that a listener has missed."""
    class_ids = {each.class_id for each in listeners}
    paused = set(
        SchoolClass.objects.filter(pk__in=class_ids)
        .exclude(paused_at=None)
        .values_list("pk", flat=True)
    )
    rooms = defaultdict(list)
    for room in Room.objects.filter(school_class__in=class_ids).with_chairs():
        rooms[room.school_class_id].append(room)
    stand_ins = stand_ins_in([room for each in rooms.values() for room in each])
    behind = []
    for listener in _admitted(listeners):
        place = Place.find(rooms[listener.class_id], listener.user_id, listener.watched, stand_ins)
        message: Message = {"paused": listener.class_id in paused, "place": place.name}
        message["called"] = bool(place.chair and place.chair.is_called)
        is_new, listener.told = listener.told != tuple(message.values()), tuple(message.values())
        listener.game_id = place.game.pk if place.game and place.name == listener.place else None
        if place.name == listener.place and listener.panel != (panel := digest(place.summary)):
            listener.panel = panel
            message |= {"panel": panel, "html": _render(place.template, {"place": place}, listener)}
        if is_new or "html" in message:
            yield listener, message
        if listener.game_id and place.game and place.game.version > listener.version:
            behind.append(listener)
    yield from of_moves(behind)


def of_moves(listeners: Sequence[Listener]) -> Post:
    """A table is loaded once, and drawn for each listener from that seat's own view."""
    at_game = defaultdict(list)
    for listener in _admitted(listeners):
        at_game[listener.game_id or 0].append(listener)
    for game in Game.objects.filter(pk__in=at_game).defer("opening"):
        table = Table.load(GAMES[game.kind].kind, game, timezone.now())
        since = max(min(each.version for each in at_game[game.pk]), game.version - MOST_MOVES_TOLD)
        moves = game.moves.filter(number__gt=since, number__lte=game.version)
        latest = list(moves.values_list("number", "seat", "tap", "events"))
        for listener in at_game[game.pk]:
            if listener.version < game.version:
                yield (
                    listener,
                    _board(table, [m for m in latest if m[0] > listener.version], listener),
                )
                listener.version = game.version


def note_presence(listeners: Sequence[Listener]) -> None:
    at_table = [each.user_id for each in listeners if each.place and not each.has_ended]
    now = timezone.now()
    Chair.objects.filter(player__in=at_table, heard_at__lt=now - timedelta(seconds=2)).update(
        heard_at=now
    )


def _board(
    table: AnyTable, moves: list[tuple[int, int, str, list[object]]], listener: Listener
) -> Message:
    table = table.seen_by(None if listener.watched else listener.user_id)
    message: Message = {"version": table.game.version}
    if all(tap and seat in table.here for _number, seat, tap, _events in moves):
        return message  # The answer to the tap has shown it.
    events = (event for *_rest, events in moves for event in events)
    table.events = tuple(msgspec.convert(event, table.kind.event_type) for event in events)
    context = {"status": page_status(table), "board": GAMES[table.kind.slug].present(table, None)}
    # Somebody else's refused card is nobody else's news.
    is_news = table.events or len(moves) < table.game.version - listener.version
    template = f"{table.kind.slug}/_update.html" if is_news else "games/_status.html"
    return {**message, "html": _render(template, context, listener)}


def _render(template: str, context: dict[str, object], listener: Listener) -> str:
    with translation.override(listener.language):
        return render_to_string(template, {**context, "oob": True})


def _admitted(listeners: Sequence[Listener]) -> list[Listener]:
    """Marks as ended those who have been signed out, moved or deleted since they connected."""
    if not listeners:
        return []
    now = timezone.now()
    sessions = Session.objects.filter(pk__in=[each.session_key for each in listeners])
    alive = set(sessions.filter(expire_date__gt=now).values_list("pk", flat=True))
    users = User.objects.admitted().filter(pk__in=[each.user_id for each in listeners])
    passwords = dict(users.values_list("pk", "password"))
    for each in listeners:
        if each.session_key not in alive or digest(passwords.get(each.user_id)) != each.password:
            each.has_ended = True
    return [each for each in listeners if not each.has_ended]
