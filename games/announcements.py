"""How one server process hears of the moves that another has stored."""

import time
from typing import Any

import psycopg
from django.db import connection
from django.db.models import Max

from games.models import Game, Move

CHANNEL = "vriogvend_moves"
POLL_SECONDS = 0.05


def announce(game: Game) -> None:
    """It is heard when the transaction commits. On SQLite, the move's own row is enough."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, str(game.pk)])


class ByPolling:
    """SQLite has one writer at a time, so no move turns up behind a later one."""

    def __init__(self) -> None:
        self._last = Move.objects.aggregate(last=Max("pk", default=0))["last"]

    def wait(self) -> set[int]:
        time.sleep(POLL_SECONDS)
        games = dict(Move.objects.filter(pk__gt=self._last).values_list("pk", "game"))
        self._last = max(games, default=self._last)
        return set(games.values())

    def close(self) -> None:
        pass


class ByListening:
    def __init__(self) -> None:
        parameters: dict[str, Any] = connection.get_connection_params()
        self._link = psycopg.connect(**parameters, autocommit=True)
        self._link.execute(f"LISTEN {CHANNEL}")

    def wait(self) -> set[int]:
        heard = [*self._link.notifies(timeout=0.1, stop_after=1), *self._link.notifies(timeout=0)]
        return {int(each.payload) for each in heard}

    def close(self) -> None:
        self._link.close()


def listen() -> ByPolling | ByListening:
    """Its `wait` gives the games that have moved, or none after a short while."""
    return ByListening() if connection.vendor == "postgresql" else ByPolling()
