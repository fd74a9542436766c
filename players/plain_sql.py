"""The way to the database without the ORM's cost. The same text runs on SQLite and PostgreSQL.

Only the store of a move writes SQL by hand. Other frequent queries use `written_once`.
"""

from collections.abc import Iterable, Sequence
from datetime import UTC, date, datetime
from typing import Any
from uuid import UUID

import msgspec
from django.db import connections

Row = Any  # A tuple, whose shape only the query knows.
IS_SQLITE = connections["default"].vendor == "sqlite"
_PLAIN_TYPES = {str, int, bool, type(None)}


def fetch(sql: str, *values: object) -> list[Row]:
    """Return a query's rows."""
    return list(execute(sql, *values).fetchall())


def execute(sql: str, *values: object) -> Any:
    """Run a statement and return its cursor. A list or a set of values fills an `IN (%s)`."""
    types = set(map(type, values))
    if list in types or set in types:
        sql, values = _as_arrays(sql, values)
    connection: Any = connections["default"]
    return connection.run(sql, _all_as_stored(values))


def _all_as_stored(values: Iterable[object]) -> list[object]:
    return [value if type(value) in _PLAIN_TYPES else _as_stored(value) for value in values]


def _as_stored(value: object) -> object:
    if isinstance(value, datetime):  # Both databases speak UTC, and SQLite does not say so.
        in_utc = value.astimezone(UTC) if value.tzinfo else value
        return in_utc.isoformat(" ").removesuffix("+00:00")
    if isinstance(value, date):
        return str(value)
    return value.hex if isinstance(value, UUID) else value


def _as_arrays(sql: str, values: Sequence[object]) -> tuple[str, tuple[object, ...]]:
    """Make each list or set one value, so that one prepared statement serves every length."""
    written, *rest = sql.split("%s")
    arrays = list(values)
    for position, (value, after) in enumerate(zip(values, rest, strict=True)):
        if not isinstance(value, list | set):
            written += f"%s{after}"
        elif IS_SQLITE:
            written += f"SELECT value FROM json_each(%s){after}"
            arrays[position] = msgspec.json.encode(_all_as_stored(value)).decode()
        else:
            written = written.removesuffix("IN (") + f"= ANY(%s{after}"
            arrays[position] = _all_as_stored(value)
    return written, tuple(arrays)
