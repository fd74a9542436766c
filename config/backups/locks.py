"""Keeps `restore` and `serve` apart. SQLite's locks work everywhere, and end with the process."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

from django.conf import settings
from django.core.management import CommandError
from django.db import connection


@contextmanager
def serving() -> Iterator[None]:
    with _locked("BEGIN; SELECT * FROM sqlite_master", "A backup is being restored. Wait for it."):
        yield


@contextmanager
def preparing() -> Iterator[None]:
    """Let one server at a time prepare the database.

    Of several servers that start at once on one PostgreSQL, only the first finds work to do.
    """
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(hashtext('vriogvend'))")
    try:
        yield
    finally:
        connection.close()  # Which lets go of the lock.


@contextmanager
def restoring() -> Iterator[None]:
    refusal = "The server is running. Stop it, and try again."
    with _locked("BEGIN EXCLUSIVE", refusal):
        if connection.vendor == "postgresql":  # Perhaps on another machine.
            with connection.cursor() as cursor:
                cursor.execute(
                    "SELECT 1 FROM pg_stat_activity WHERE datname = current_database()"
                    " AND application_name = 'vriogvend' AND pid <> pg_backend_pid()"
                )
                if cursor.fetchone():
                    raise CommandError(refusal)
        yield


@contextmanager
def _locked(statements: str, refusal: str) -> Iterator[None]:
    with closing(sqlite3.connect(settings.LOCK_FILE, timeout=0, isolation_level=None)) as link:
        try:
            for statement in statements.split("; "):
                link.execute(statement).fetchall()
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            raise CommandError(refusal) from None
        yield
