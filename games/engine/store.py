"""The SQL of a move. It is written out, since the ORM would take longer than the move itself."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import datetime
from functools import cache, lru_cache
from typing import Any, NamedTuple
from uuid import UUID

import msgspec
from django.db import models

from cards.pairs import shared_pairs
from games.engine.packed import Contents, LoggedMove, unpack
from games.models import Game, Seat, Setup
from players.models import User
from players.plain_sql import IS_SQLITE, Row, execute, fetch
from players.written_once import Columns
from records.models import Result


class Brief(NamedTuple):
    """The little that is asked about a game before its lock is taken."""

    host_id: int | None
    status: str
    version: int
    query: str


GAME = Columns(Game, without=["opening", "stored_setup"])
SEAT, USER = Columns(Seat), Columns(User)


def _select(columns: Sequence[str], table: str) -> str:
    quoted = ", ".join(f'"{name}"' for name in columns)
    return f"SELECT {quoted} FROM {table}"


_GAMES = _select([*GAME.names, "stored_setup"], "games_game")
_SEATS = _select(SEAT.names, "games_seat")
_USERS = _select(USER.names, "players_user")
_MOVES = _select(LoggedMove._fields, "games_move")
# On SQLite, a transaction holds the one lock that there is.
_FOR_UPDATE = "" if IS_SQLITE else "FOR UPDATE"
_UNLESS_LOCKED = "" if IS_SQLITE else "FOR UPDATE SKIP LOCKED"
_IS_DUE = "due_at IS NOT NULL AND (due_at <= %s OR moved_at > %s OR due_at > %s)"
_RETURNING_ID = "" if IS_SQLITE else "RETURNING id"  # SQLite has it only from 3.35.


# Locks


def limit_waits_for_locks() -> None:
    """Have this transaction fail if it is kept waiting, long before PostgreSQL sees a deadlock.

    One that holds several children's rows then never makes another transaction the victim.
    """
    if not IS_SQLITE:
        execute("SET LOCAL lock_timeout = '50ms'")


def gave_up_on_lock(error: Exception) -> bool:
    lock_not_available = "55P03"
    return getattr(error.__cause__, "sqlstate", None) == lock_not_available


# Games


def lock_game(kind: str, uuid: UUID, player: User) -> Game | None:
    """Lock the game if this player hosts it, or if it is a live game in their class or group."""
    groups = "SELECT schoolclass_id FROM players_schoolclass_members WHERE user_id = %s"
    sql = (
        f"{_GAMES} WHERE uuid = %s AND kind = %s "
        f"AND (host_id = %s OR school_class_id = %s OR school_class_id IN ({groups})) {_FOR_UPDATE}"
    )
    return _one_game(sql, uuid, kind, player.pk, player.school_class_id, player.pk)


def lock_by_id(game_id: int) -> Game:
    if game := _one_game(f"{_GAMES} WHERE id = %s {_FOR_UPDATE}", game_id):
        return game
    raise Game.DoesNotExist


def lock_unfinished(host: User, kind: str, query: str) -> Game | None:
    sql = (
        f"{_GAMES} WHERE host_id = %s AND kind = %s AND query = %s "
        f"AND status = 'playing' {_FOR_UPDATE}"
    )
    return _one_game(sql, host.pk, kind, query)


def latest_game(host: User, kind: str, query: str) -> Game | None:
    sql = f"{_GAMES} WHERE host_id = %s AND kind = %s AND query = %s ORDER BY id DESC LIMIT 1"
    return _one_game(sql, host.pk, kind, query)


def _one_game(sql: str, *values: object) -> Game | None:
    rows = fetch(sql, *values)
    return _read_game(rows[0]) if rows else None


def _read_game(row: Row) -> Game:
    *values, setup_as_json = row
    game = GAME.read(values)
    if setup_as_json:
        game.setup = _decode_setup(setup_as_json.encode())  # With an emoji, text takes 4 B a sign.
    elif packed := _packed(game.pk):
        game.stored_setup, game.state = packed.setup, packed.state
    return game


def _packed(game_id: int) -> Contents | None:
    """Return what a game's own rows held, if it has been packed. That can happen at any moment."""
    sql = (
        "SELECT p.data, b.data FROM games_packedgame p "
        "JOIN games_packingbase b ON b.id = p.base_id WHERE p.game_id = %s"
    )
    rows = fetch(sql, game_id)
    return unpack(*rows[0]) if rows else None


@lru_cache(maxsize=1024)
def _decode_setup(setup_as_json: bytes) -> Setup:
    """Decode the largest part of a game's row, which is the same for every move."""
    setup = msgspec.json.decode(setup_as_json, type=Setup)
    return replace(setup, pairs=shared_pairs(setup.pairs))


def games(ids: Collection[int]) -> list[Game]:
    return [_read_game(row) for row in fetch(f"{_GAMES} WHERE id IN (%s)", list(ids))]


def due_games(now: datetime, latest_move: datetime, latest_due: datetime) -> list[int]:
    """Return the live games that are due, or whose times show that the clock was set back."""
    sql = f"SELECT id FROM games_game WHERE {_IS_DUE}"
    return [game_id for (game_id,) in fetch(sql, now, latest_move, latest_due)]


def lock_if_due(
    game_id: int, now: datetime, latest_move: datetime, latest_due: datetime
) -> Game | None:
    """Lock a game that is still due, unless somebody else is at work on it."""
    sql = f"{_GAMES} WHERE id = %s AND {_IS_DUE} {_UNLESS_LOCKED}"
    return _one_game(sql, game_id, now, latest_move, latest_due)


def brief(uuid: UUID) -> Brief | None:
    rows = fetch("SELECT host_id, status, version, query FROM games_game WHERE uuid = %s", uuid)
    return Brief(*rows[0]) if rows else None


def opening(game_id: int) -> Any:
    [(stored,)] = fetch("SELECT opening FROM games_game WHERE id = %s", game_id)
    if stored is None and (packed := _packed(game_id)):
        return packed.opening
    return msgspec.json.decode(stored)


def games_begun(player: User, since: datetime) -> int:
    sql = (
        "SELECT COUNT(*) FROM games_seat s JOIN games_game g ON g.id = s.game_id "
        "WHERE s.player_id = %s AND g.started_at > %s"
    )
    [(count,)] = fetch(sql, player.pk, since)
    return int(count)


def seats(game_id: int, known: User | None = None) -> list[Seat]:
    """Return a game's seats with their players, of whom one may be known already."""
    found = SEAT.read_all(fetch(f"{_SEATS} WHERE game_id = %s ORDER BY number", game_id))
    players: dict[int | None, User] = {known.pk: known} if known else {}
    if unknown := {seat.player_id for seat in found if seat.player_id} - players.keys():
        for player in USER.read_all(fetch(f"{_USERS} WHERE id IN (%s)", unknown)):
            players[player.pk] = player
    for seat in found:
        Seat.player.field.set_cached_value(seat, players.get(seat.player_id))
    return found


def add_game(game: Game, its_seats: Sequence[Seat]) -> None:
    """Store a new game, unless its id or its address is taken."""
    if _insert(game, on_conflict="DO NOTHING"):
        for seat in its_seats:
            seat.game = game
            _insert(seat, on_conflict="DO NOTHING")


def save(game: Game, *fields: str) -> None:
    """Write some of a game's fields, as `save(update_fields=…)` does."""
    values = [_as_json(game.state) if name == "state" else getattr(game, name) for name in fields]
    execute(_update_of(fields), *values, game.pk)


@cache
def _update_of(fields: tuple[str, ...]) -> str:
    assignments = ", ".join(f"{name} = %s" for name in fields)
    return f"UPDATE games_game SET {assignments} WHERE id = %s"


def empty(ids: set[int]) -> None:
    """Remove from the games' own rows all that has been packed."""
    execute("DELETE FROM games_move WHERE game_id IN (%s)", ids)
    emptied = "stored_setup = NULL, opening = NULL, state = NULL"
    execute(f"UPDATE games_game SET {emptied} WHERE id IN (%s)", ids)
    if IS_SQLITE:  # It joins pages that are nearly empty only when it deletes from them.
        rows = fetch("SELECT * FROM games_game WHERE id IN (%s) ORDER BY id", ids)
        execute("DELETE FROM games_game WHERE id IN (%s)", ids)
        for row in rows:
            execute(f"INSERT INTO games_game VALUES ({', '.join(['%s'] * len(row))})", *row)


# The log


def log(move: LoggedMove) -> bool:
    """Add a move to its game's log, unless its tap is there already. Return whether it is new."""
    sql = (
        "INSERT INTO games_move "
        "(game_id, number, seat, at_ms, action, events, refusal, tap, is_by_stand_in) "
        "VALUES (%s, %s, %s, %s, %s, %s, %s, %s, %s) "
        "ON CONFLICT (game_id, tap) WHERE NOT (tap = '') DO NOTHING"
    )
    row = move._replace(action=_as_json(move.action), events=_as_json(move.events))
    return bool(execute(sql, *row).rowcount)


def move_by_tap(game_id: int, tap: str) -> LoggedMove | None:
    rows = fetch(f"{_MOVES} WHERE game_id = %s AND tap = %s AND NOT (tap = '')", game_id, tap)
    found = [*map(_read_move, rows)] or _packed_moves(game_id)
    return next((move for move in found if move.tap == tap), None)


def moves(game_id: int, after: int = 0) -> list[LoggedMove]:
    rows = fetch(f"{_MOVES} WHERE game_id = %s AND number > %s ORDER BY number", game_id, after)
    return [*map(_read_move, rows)] or _packed_moves(game_id)[after:]


def _packed_moves(game_id: int) -> list[LoggedMove]:
    packed = _packed(game_id)
    return packed.moves if packed else []


def _read_move(row: Row) -> LoggedMove:
    game_id, number, seat, at_ms, action, events, refusal, tap, is_by_stand_in = row
    action, events = msgspec.json.decode(action), msgspec.json.decode(events)
    return LoggedMove(game_id, number, seat, at_ms, action, events, refusal, tap, is_by_stand_in)


def has_stand_in_moves(game_id: int) -> bool:
    sql = "SELECT 1 FROM games_move WHERE game_id = %s AND is_by_stand_in LIMIT 1"
    return bool(fetch(sql, game_id)) or any(x.is_by_stand_in for x in _packed_moves(game_id))


def games_by_move(after_id: int) -> dict[int, int]:
    """Return the id of each move that was logged after this one, with the id of its game."""
    return dict(fetch("SELECT id, game_id FROM games_move WHERE id > %s", after_id))


def notify(channel: str, game_id: int) -> None:
    """Have PostgreSQL tell a channel's listeners of a game, when the transaction commits."""
    execute("SELECT pg_notify(%s, %s)", channel, str(game_id))


# Results


def save_result(result: Result, revised: Sequence[str]) -> None:
    """Store a result. If its seat has one already, write only the `revised` fields."""
    assignments = ", ".join(f"{name} = excluded.{name}" for name in revised)
    _insert(result, on_conflict=f"(game_uuid, seat) DO UPDATE SET {assignments}")
    # SQLite does not give the id of a revised row.
    sql = "SELECT id FROM records_result WHERE game_uuid = %s AND seat = %s"
    [(result.pk,)] = fetch(sql, result.game_uuid, result.seat)


def _insert(instance: models.Model, on_conflict: str) -> bool:
    """Insert an instance, and return whether a row was written. A new row gives it its id."""
    fields = [field for field in instance._meta.concrete_fields if not field.primary_key]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    placeholders = ", ".join(["%s"] * len(fields))
    sql = (
        f"INSERT INTO {instance._meta.db_table} ({columns}) VALUES ({placeholders}) "
        f"ON CONFLICT {on_conflict} {_RETURNING_ID}"
    )
    cursor = execute(sql, *(_value_of(field, instance) for field in fields))
    if not cursor.rowcount:
        return False
    instance.pk = cursor.lastrowid if IS_SQLITE else cursor.fetchone()[0]
    instance._state.adding, instance._state.db = False, "default"
    return True


def _value_of(field: "models.Field[Any, Any]", instance: models.Model) -> object:
    value = getattr(instance, field.attname)
    return _as_json(value) if isinstance(field, models.JSONField) else value


def _as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()
