"""Django's PostgreSQL backend, with a short way for plain SQL, whose statements are prepared."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import psycopg
from django.db.backends.postgresql import base

MOST_PREPARED = 300


class DatabaseWrapper(base.DatabaseWrapper):
    def init_connection_state(self) -> None:
        super().init_connection_state()
        link = self.connection
        # The ORM's cursors send their values inside the text, and so prepare nothing.
        link.prepare_threshold, link.prepared_max = 0, MOST_PREPARED
        self._cursor_for = lru_cache(MOST_PREPARED)(lambda _sql: psycopg.Cursor(link))

    def run(self, sql: str, values: Sequence[Any]) -> Any:
        """Return the cursor of a statement from `plain_sql`. It holds until that is run again.

        A cursor that is kept for one statement need not work out its types anew.
        """
        self.close_if_health_check_failed()
        if self.connection and not (
            self.queries_logged or self.execute_wrappers or self.needs_rollback
        ):
            with self.wrap_database_errors:
                return self._cursor_for(sql).execute(sql, values)
        cursor: Any = self.cursor()
        if self.execute_wrappers and not self.queries_logged:  # The log needs Django's own kind.
            cursor.cursor = psycopg.Cursor(self.connection)
        cursor.execute(sql, values)
        return cursor
