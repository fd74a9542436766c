"""Remembers an answer for as long as everything that it read from the database is unchanged.

Writing a query and using its rows costs far more than running it. So the statements are kept, and
are run again each time. Nobody has to say what an answer depends on, or to report a change.
"""

import sys
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from hashlib import blake2b
from itertools import islice
from typing import Any, Generic, NamedTuple, TypeVar

from django.db import connection
from django.db.models import Model
from django.utils import timezone

from common.dates import start_of

Answer = TypeVar("Answer")


def digest(*values: object) -> str:
    return blake2b(repr(values).encode(), digest_size=16).hexdigest()


def fields_of(*rows: Model) -> list[object]:
    """Return what has been read of some rows, for work that is given them."""
    return [vars(row).get(field.attname) for row in rows for field in row._meta.concrete_fields]


class Read(NamedTuple):
    sql: str
    values: Any
    rows: str  # Their digest.

    def is_unchanged(self) -> bool:
        with connection.cursor() as cursor:
            cursor.execute(self.sql, self.values)
            return digest(cursor.fetchall()) == self.rows


@dataclass(frozen=True)
class _Kept(Generic[Answer]):
    answer: Answer
    given: str
    reads: list[Read]
    since: datetime
    until: datetime

    def is_true(self, given: str) -> bool:
        if given != self.given or not self.since <= timezone.now() < self.until:
            return False
        return all(read.is_unchanged() for read in self.reads)


class Remembered(Generic[Answer]):
    """The latest answers of one kind, in this process."""

    def __init__(self, most: int) -> None:
        self._most, self._lock = most, threading.Lock()
        self._kept: OrderedDict[Hashable, _Kept[Answer]] = OrderedDict()

    def get(
        self, key: Hashable, given: object, work: Callable[[], tuple[Answer, timedelta]]
    ) -> Answer:
        """Return what `work` would answer now.

        `given` is all that it uses and does not read by itself. Besides its answer, it returns how
        long the clock alone will leave that true. No answer lasts past midnight.
        """
        given = digest(given)
        kept = self._kept.get(key)
        if kept is None or not kept.is_true(given):
            since, reader = timezone.now(), _Reader()
            with connection.execute_wrapper(reader):
                answer, lasts = work()
            if reader.has_written or not lasts:
                return answer
            midnight = start_of(timezone.localdate(since) + timedelta(days=1))
            kept = _Kept(answer, given, reader.reads(), since, min(since + lasts, midnight))
        with self._lock:
            self._kept[key] = kept
            self._kept.move_to_end(key)
            if len(self._kept) > self._most:
                self._kept.popitem(last=False)
        return kept.answer

    def forget(self) -> None:
        self._kept.clear()


class _Reader:
    """Notes each query with the very rows that it gave, so that no change can slip in between."""

    def __init__(self) -> None:
        self._queries: list[tuple[str, Any, list[Any]]] = []
        self.has_written = False

    def reads(self) -> list[Read]:
        every = [Read(sys.intern(sql), values, digest(rows)) for sql, values, rows in self._queries]
        return [read for place, read in enumerate(every) if read not in every[:place]]

    def __call__(self, execute: Any, sql: str, values: Any, many: bool, context: Any) -> Any:
        wrapper = context["cursor"]
        if isinstance(wrapper.cursor, _Fetched):
            wrapper.cursor = wrapper.cursor.real
        result = execute(sql, values, many, context)
        if not sql.lstrip("(").startswith("SELECT"):
            self.has_written = True
            return result
        rows = wrapper.cursor.fetchall()
        wrapper.cursor = _Fetched(wrapper.cursor, iter(rows))
        self._queries.append((sql, values, rows))
        return result


class _Fetched:
    """Stands in for a cursor whose rows have been taken."""

    def __init__(self, real: Any, rows: Iterator[Any]) -> None:
        self.real, self._rows = real, rows

    def __getattr__(self, name: str) -> Any:
        return getattr(self.real, name)

    def __iter__(self) -> Iterator[Any]:
        return self._rows

    def fetchone(self) -> Any:
        return next(self._rows, None)

    def fetchmany(self, size: int = 1) -> list[Any]:
        return list(islice(self._rows, size))

    def fetchall(self) -> list[Any]:
        return list(self._rows)
