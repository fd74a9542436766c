"""Django's SQLite backend, with writers that stand in line.

A writer that finds SQLite locked sleeps for up to 100 ms before it looks again. A lock on the
folder wakes the next writer at once, and ends with its process. SQLite's own lock still decides
who may write.
"""

import fcntl
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from django.db.backends.sqlite3 import base


class DatabaseWrapper(base.DatabaseWrapper):
    _turn: int | None = None

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.execute_wrappers.append(self._in_turn)

    def _in_turn(self, execute: Callable[..., object], sql: str, *rest: object) -> object:
        if self._turn is not None or not sql.startswith(("BEGIN", "INSERT", "UPDATE", "DELETE")):
            return execute(sql, *rest)
        self._turn = os.open(Path(self.settings_dict["NAME"]).resolve().parent, os.O_RDONLY)
        try:
            fcntl.flock(self._turn, fcntl.LOCK_EX)
            return execute(sql, *rest)
        finally:
            if not (sql.startswith("BEGIN") and self.connection.in_transaction):
                self._give_way()

    def set_autocommit(self, autocommit: bool, *args: Any, **kwargs: Any) -> None:
        """It is turned on again when a transaction has ended, however that was."""
        if autocommit:
            self._give_way()
        super().set_autocommit(autocommit, *args, **kwargs)

    def close(self) -> None:
        self._give_way()
        super().close()

    def _give_way(self) -> None:
        if self._turn is not None:
            turn, self._turn = self._turn, None
            fcntl.flock(turn, fcntl.LOCK_UN)  # A child that is being started holds a copy.
            os.close(turn)
