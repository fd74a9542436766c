"""Deletes what has expired, so that nobody has to set up a scheduled job."""

import logging
import threading
import time

from django.contrib.sessions.backends.db import SessionStore
from django.db import DatabaseError, connection

from cards import uploads
from config.backups import archives
from games.models import Game
from players import guests, retention
from players.audit.models import Entry
from players.signin import guesses
from school.uploads import uploads_in_use

INTERVAL_SECONDS = 60 * 60

logger = logging.getLogger(__name__)


def delete_expired() -> None:
    SessionStore.clear_expired()
    guests.expired().delete()
    guesses.expired().delete()
    retention.delete_expired()
    Entry.objects.expired().delete()
    for games in (Game.objects.given_up_long_ago(), Game.objects.deserted()):
        for game in games.only("pk"):  # One at a time, so that no move waits for them all.
            game.delete()
    archives.delete_expired()
    uploads.delete_all_but(uploads_in_use())
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        with connection.cursor() as cursor:  # Deleted rows linger in the write-ahead log.
            cursor.execute("PRAGMA busy_timeout = 100")  # Moves wait while it waits for a backup.
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        connection.close()


def start() -> None:
    threading.Thread(target=_repeat, name="upkeep", daemon=True).start()


def _repeat() -> None:
    while True:
        try:
            delete_expired()
        except (DatabaseError, OSError):
            logger.exception("Expired data could not be deleted; the next try is in an hour")
        connection.close()
        time.sleep(INTERVAL_SECONDS)
