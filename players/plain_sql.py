"""Runs parameterised SQL, for the few queries that are made many times a second.

The ORM spends five times as long on building a query as the database does on answering it. Nothing
here remembers a row, and the same text runs on SQLite and on PostgreSQL.
"""

from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from datetime import UTC, date, datetime
from functools import cache, cached_property, wraps
from typing import Any, Generic, TypeVar
from uuid import UUID

import msgspec
from django.db import connections, models
from django.db.models.base import ModelState

Model = TypeVar("Model", bound=models.Model)
Row = Any  # A tuple, whose shape only the query knows.
_IS_SQLITE = connections["default"].vendor == "sqlite"
_PLAIN = {str, int, bool, type(None)}
# On SQLite, a transaction holds the one lock that there is.
FOR_UPDATE = "" if _IS_SQLITE else " FOR UPDATE"
_RETURNING = "" if _IS_SQLITE else " RETURNING id"  # SQLite has it only from 3.35.


def fetch(sql: str, *values: object) -> list[Row]:
    """Return a query's rows. A list or a set among the values fills an `IN (%s)`."""
    return list(_run(sql, values).fetchall())


def change(sql: str, *values: object) -> int:
    """Run an INSERT or an UPDATE, and return the number of rows that it has written."""
    return int(_run(sql, values).rowcount)


def _run(sql: str, values: Sequence[Any]) -> Any:
    kinds = {*map(type, values)}
    if list in kinds or set in kinds:
        sql, values = _spread(sql, values)
    stored = values if kinds <= _PLAIN else [*map(_stored, values)]
    connection: Any = connections["default"]
    if _IS_SQLITE:
        return connection.run(sql, stored)
    (cursor := connection.cursor()).execute(sql, stored)
    return cursor


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _stored(value: Any) -> Any:
    if isinstance(value, datetime):  # Both databases are spoken to in UTC.
        return str(value.astimezone(UTC).replace(tzinfo=None))
    if isinstance(value, date):
        return str(value)
    return value.hex if isinstance(value, UUID) else value


def _spread(sql: str, values: Sequence[object]) -> tuple[str, tuple[object, ...]]:
    lists = [[*x] or [None] if isinstance(x, list | set) else [x] for x in values]
    places = tuple(", ".join(["%s"] * len(each)) for each in lists)
    return sql % places, tuple(value for each in lists for value in each)


class Columns(Generic[Model]):
    """Names a model's columns in a query, and makes instances from the rows.

    A column that is left out is fetched if it is used, as after `defer`.
    """

    def __init__(self, model: type[Model], without: Collection[str] = ()) -> None:
        self._model = model
        self._fields = [x for x in model._meta.concrete_fields if x.name not in without]
        self._written = [field for field in self._fields if not field.primary_key]
        self.names = [field.attname for field in self._fields]

    def of(self, alias: str) -> str:
        return ", ".join(f'{alias}."{field.column}"' for field in self._fields)

    def read(self, row: Iterable[object]) -> Model:
        """Make an instance from the next values of a row. An iterator keeps the rest."""
        values = dict(zip(self.names, row, strict=False))
        for name, convert in self._converters:
            if values[name] is not None:
                values[name] = convert(values[name])
        # As when an instance is unpickled. The constructor would take longer than the query.
        instance, state = self._model.__new__(self._model), ModelState()
        state.adding, state.db = False, "default"
        vars(instance).update(values, _state=state)
        return instance

    def read_all(self, rows: Iterable[Row]) -> list[Model]:
        return [*map(self.read, rows)]

    def add(self, instance: Model, on_conflict: str = "DO NOTHING") -> bool:
        """Insert an instance, and return whether a row was written. A new row gives it its id."""
        values = [_value_of(field, instance) for field in self._written]
        cursor = _run(f"{self._insert} ON CONFLICT {on_conflict}{_RETURNING}", values)
        if cursor.rowcount:
            instance.pk = cursor.lastrowid if _IS_SQLITE else cursor.fetchone()[0]
            instance._state.adding, instance._state.db = False, "default"
        return bool(cursor.rowcount)

    @cached_property
    def _insert(self) -> str:
        names = ", ".join(f'"{field.column}"' for field in self._written)
        places = ", ".join(["%s"] * len(self._written))
        return f"INSERT INTO {self._model._meta.db_table} ({names}) VALUES ({places})"

    @cached_property
    def _converters(self) -> list[tuple[str, Callable[[Any], object]]]:
        by_type: dict[str, Callable[[Any], object]] = {
            "JSONField": msgspec.json.decode,
            "DateTimeField": in_utc,
            "UUIDField": lambda value: UUID(value) if isinstance(value, str) else value,
        }
        types = ((field.attname, field.get_internal_type()) for field in self._fields)
        return [(name, by_type[kind]) for name, kind in types if kind in by_type]


def _value_of(field: "models.Field[Any, Any]", instance: models.Model) -> object:
    value = getattr(instance, field.attname)
    return as_json(value) if isinstance(field, models.JSONField) else value


def in_utc(moment: datetime) -> datetime:
    return moment.replace(tzinfo=UTC)


class _Blank(models.Expression):
    """Stands for one of a function's arguments while the ORM writes the SQL."""

    def __init__(self, place: int) -> None:
        super().__init__(models.Field())
        self.place = place

    def as_sql(self, compiler: Any, connection: Any) -> Any:
        return "%s", [self]


def written_once(build: Callable[..., models.QuerySet[Any, Any]]) -> Callable[..., list[Row]]:
    """Have the ORM write a function's `values_list` as SQL once, and from then on `fetch` it.

    It is for queries that share their conditions with other querysets, as rules of access do. The
    function may use its positional arguments only as values in lookups. Keywords are passed on as
    they are, and each set of them gets its own SQL.
    """

    @cache
    def write(count: int, **keywords: Hashable) -> tuple[str, tuple[Any, ...]]:
        return build(*map(_Blank, range(count)), **keywords).query.sql_with_params()

    @wraps(build)
    def run(*values: object, **keywords: Hashable) -> list[Row]:
        sql, constants = write(len(values), **keywords)
        return fetch(sql, *[values[x.place] if type(x) is _Blank else x for x in constants])

    return run
