"""Queries that the ORM turns into SQL once, for those on the path of a move.

Building and compiling a queryset costs five times what running it does. No rows are remembered.
"""

import threading
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from django.db import connections
from django.db.models import Expression, QuerySet, Value

Row = TypeVar("Row")


class _Blank(Expression):
    def __init__(self, name: str, example: object) -> None:
        super().__init__(Value(example).output_field)
        self.name = name

    def as_sql(self, compiler: Any, connection: Any) -> Any:
        return "%s", [self]


class Compiled(threading.local, Generic[Row]):
    """Decorates a function that gives a queryset, and uses its arguments only in lookups.

    It is then called with keywords, none of them None, and gives the rows. Each thread has its own
    connection, and so its own compiler.
    """

    def __init__(self, build: Callable[..., QuerySet[Any, Row]]) -> None:
        self._build = build
        self._queryset: Any = None

    def __call__(self, **values: object) -> list[Row]:
        connection = connections["default"]
        if self._queryset is None or self._compiler.connection is not connection:
            self._compile(self._build(**{name: _Blank(name, x) for name, x in values.items()}))
        self._filled = [
            each.output_field.get_db_prep_value(values[each.name], connection)
            if isinstance(each, _Blank)
            else each
            for each in self._parameters
        ]
        return list(self._queryset._iterable_class(self._queryset))

    def _compile(self, queryset: Any) -> None:
        self._compiler = compiler = queryset.query.get_compiler(queryset.db)
        sql, self._parameters = compiler.as_sql()
        converters = compiler.get_converters([column for column, *_rest in compiler.select])
        compiler.as_sql = lambda: (sql, self._filled)
        compiler.get_converters = lambda columns: converters
        queryset.query.get_compiler = lambda using: compiler
        self._queryset = queryset
