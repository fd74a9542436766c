"""The ORM writes a frequent query once, and not each time that it is run.

The ORM spends five times as long on building a query as the database does on answering it.
Nothing here remembers a row.
"""

from collections.abc import Callable, Collection, Hashable, Iterable
from datetime import UTC, datetime
from functools import cache, lru_cache, wraps
from typing import Any, Generic, TypeVar
from uuid import UUID

import msgspec
from django.db import models
from django.db.models.base import ModelState
from django.db.models.sql import UpdateQuery
from django.utils.functional import cached_property

from players.plain_sql import Row, execute, fetch

Model = TypeVar("Model", bound=models.Model)


def written_once(build: Callable[..., models.QuerySet[Any, Any]]) -> Callable[..., list[Row]]:
    """Turn a function that builds a `values_list` into one that returns its rows.

    The function may use its positional arguments only as values in lookups. Keywords are passed on
    as they are, and each set of them gets its own SQL.
    """

    @cache
    def write(argument_count: int, **keywords: Hashable) -> tuple[str, tuple[Any, ...]]:
        blanks = [_Blank(position) for position in range(argument_count)]
        return build(*blanks, **keywords).query.sql_with_params()

    @wraps(build)
    def run(*arguments: object, **keywords: Hashable) -> list[Row]:
        sql, parameters = write(len(arguments), **keywords)
        values = [arguments[each.position] if type(each) is _Blank else each for each in parameters]
        return fetch(sql, *values)

    return run


def update_row(model: type[models.Model], pk: object, **values: object) -> bool:
    """Do as `filter(pk=pk).update(**values)` does, and return whether the row was there."""
    sql = _write_update(model, tuple(values))
    return bool(execute(sql, *values.values(), pk).rowcount)


@cache
def _write_update(model: type[models.Model], names: tuple[str, ...]) -> str:
    query: Any = model._base_manager.filter(pk=_Blank(len(names))).query.chain(UpdateQuery)
    query.add_update_values({name: _Blank(position) for position, name in enumerate(names)})
    sql, _blanks = query.sql_with_params()
    return str(sql)


class _Blank(models.Expression):
    """A stand-in for one of a function's arguments, while the ORM writes the SQL."""

    def __init__(self, position: int) -> None:
        super().__init__(models.Field())
        self.position = position

    def as_sql(self, compiler: Any, connection: Any) -> Any:
        return "%s", [self]


class Columns(Generic[Model]):
    """The columns of a model that a query asks for, and the way from its rows to instances.

    A column that is left out is fetched if it is used, as after `defer`. A keyword names a foreign
    key whose row comes along, as after `select_related`. A `shared` column holds large JSON that
    nobody changes in place, so instances with the same text get the same value.
    """

    def __init__(
        self,
        model: type[Model],
        without: Collection[str] = (),
        shared: Collection[str] = (),
        **related: "Columns[Any]",
    ) -> None:
        self._model, self._shared, self._related = model, shared, related
        self._after_reading = getattr(model, "after_reading", None)  # What its `from_db` adds.
        self._fields = [field for field in model._meta.concrete_fields if field.name not in without]
        self._own_names = [field.attname for field in self._fields]
        joined = (f"{key}__{name}" for key, other in related.items() for name in other.names)
        self.names: list[str] = [*self._own_names, *joined]

    def read(self, row: Iterable[object]) -> Model:
        """Make an instance from the first values of a row. An iterator keeps the rest."""
        rest = iter(row)
        values = dict(zip(self._own_names, rest, strict=False))
        for name, convert in self._converters:
            if values[name] is not None:
                values[name] = convert(values[name])
        # As when an instance is unpickled. The constructor would take longer than the query.
        instance, state = self._model.__new__(self._model), ModelState()
        state.adding, state.db = False, "default"
        instance.__dict__ = values
        instance._state = state
        for key, columns in self._related.items():
            other = columns.read(rest)
            state.fields_cache[key] = None if other.pk is None else other
        if self._after_reading:
            self._after_reading(instance)
        return instance

    def read_all(self, rows: Iterable[Row]) -> list[Model]:
        return [self.read(row) for row in rows]

    @cached_property
    def _converters(self) -> list[tuple[str, Callable[[Any], object]]]:
        types = {field.attname: field.get_internal_type() for field in self._fields}
        usual = {name: _CONVERTERS[kind] for name, kind in types.items() if kind in _CONVERTERS}
        return [*(usual | dict.fromkeys(self._shared, _decode_shared)).items()]


def in_utc(moment: datetime) -> datetime:
    return datetime.combine(moment, moment.time(), UTC)  # `replace` takes three times as long.


def _as_uuid(value: UUID | str) -> UUID:
    return UUID(value) if isinstance(value, str) else value


_decode_shared = lru_cache(maxsize=16)(msgspec.json.decode)
_CONVERTERS: dict[str, Callable[[Any], object]] = {
    "JSONField": msgspec.json.decode,
    "DateTimeField": in_utc,
    "UUIDField": _as_uuid,
}
