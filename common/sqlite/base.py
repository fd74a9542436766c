"""Django's SQLite backend, with our own checkpoints and a short way for plain SQL."""

import sqlite3
import time
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from django.db.backends.sqlite3 import base

from common.sqlite import checkpoints


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        link = super().get_new_connection(conn_params)
        link.execute("PRAGMA cache_size = -1000")  # kB for each thread. Less slows the reports.
        if checkpoints.ARE_NEEDED:
            link.execute("PRAGMA wal_autocheckpoint = 0")
        return link

    def run(self, sql: str, values: Sequence[Any]) -> Any:
        """Return the cursor of a statement from `plain_sql`. Django's own cursor takes too long."""
        is_watched = self.queries_logged or self.execute_wrappers
        if self.connection and not (is_watched or self.needs_rollback):
            with self.wrap_database_errors:
                return self.connection.execute(_with_question_marks(sql), values)
        cursor = self.cursor()
        cursor.execute(sql, values)
        return cursor

    def _start_transaction_under_autocommit(self) -> None:
        """Try for the write lock every millisecond.

        SQLite's own wait sleeps for longer and longer, while a busy worker takes the lock again
        and again.
        """
        patience = self.settings_dict["OPTIONS"]["timeout"]
        self.connection.execute("PRAGMA busy_timeout = 1")
        try:
            with self.wrap_database_errors:
                self._begin_before(time.monotonic() + patience)
        finally:
            self.connection.execute(f"PRAGMA busy_timeout = {patience * 1000:.0f}")

    def _begin_before(self, deadline: float) -> None:
        """Go past Django's cursor and errors, which outlive a failure with all the caller's data.

        The collector may then free that cursor in a thread that has the lock, while this connection
        is waiting for that lock.
        """
        while True:
            try:
                self.connection.execute("BEGIN IMMEDIATE")
                return
            except sqlite3.OperationalError as error:
                if "locked" not in str(error) or time.monotonic() > deadline:
                    raise

    def _commit(self) -> None:
        super()._commit()  # type: ignore[misc]
        if self.connection and not self.is_in_memory_db():
            checkpoints.make_if_due(self.settings_dict["NAME"])


@lru_cache(maxsize=128)
def _with_question_marks(sql: str) -> str:
    return sql.replace("%s", "?").replace("%%", "%")
