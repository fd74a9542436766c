"""How one server process hears of the moves that another has stored."""

import time
from typing import Any

from django.db import connection
from django.db.models import Max, QuerySet

from games.models import Game, Move
from players.compiled import Compiled

CHANNEL = "vriogvend_moves"
POLL_SECONDS = 0.05


def announce(game: Game) -> None:
    """Tell the other processes that a game has moved.

    It is heard when the transaction commits. On SQLite, the move's own row is enough.
    """
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, str(game.pk)])


@Compiled
def _moves(after: int) -> QuerySet[Move, tuple[int, int]]:
    return Move.objects.filter(pk__gt=after).values_list("pk", "game").order_by()


class ByPolling:
    """Finds new moves by asking the database.

    SQLite has one writer at a time, so no move turns up behind a later one.
    """

    def __init__(self) -> None:
        self._last = Move.objects.aggregate(last=Max("pk", default=0))["last"]

    def wait(self) -> set[int]:
        time.sleep(POLL_SECONDS)
        games = dict(_moves(after=self._last))
        self._last = max(games, default=self._last)
        return set(games.values())

    def close(self) -> None:
        pass


class ByListening:
    def __init__(self) -> None:
        with connection.wrap_database_errors:
            self._link: Any = connection.get_new_connection(connection.get_connection_params())
            self._link.autocommit = True
            self._link.execute(f"LISTEN {CHANNEL}")

    def wait(self) -> set[int]:
        with connection.wrap_database_errors:
            first = [*self._link.notifies(timeout=0.1, stop_after=1)]
            return {int(each.payload) for each in [*first, *self._link.notifies(timeout=0)]}

    def close(self) -> None:
        self._link.close()


def listen() -> ByPolling | ByListening:
    """Return a listener whose `wait` gives the games that have moved, or none after a while."""
    return ByListening() if connection.vendor == "postgresql" else ByPolling()
