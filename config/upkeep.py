"""Deletes what has expired, so that nobody has to set up a scheduled job."""

import logging
import threading
import time

from django.contrib.sessions.backends.db import SessionStore
from django.db import DatabaseError, connection

from games.models import Game
from players import guests, retention
from players.signin import guesses

INTERVAL_SECONDS = 60 * 60

logger = logging.getLogger(__name__)


def delete_expired() -> None:
    SessionStore.clear_expired()
    guests.expired().delete()
    guesses.expired().delete()
    retention.delete_expired()
    Game.objects.expired().delete()
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        with connection.cursor() as cursor:  # Deleted rows linger in the write-ahead log.
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def start() -> None:
    threading.Thread(target=_repeat, name="upkeep", daemon=True).start()


def _repeat() -> None:
    while True:
        try:
            delete_expired()
        except DatabaseError:
            logger.exception("Expired data could not be deleted; the next try is in an hour")
        connection.close()
        time.sleep(INTERVAL_SECONDS)
