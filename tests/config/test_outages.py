import errno
import io
import logging
import sqlite3
from contextlib import closing, contextmanager
from unittest.mock import Mock

import pytest
from django.db import IntegrityError, OperationalError, connection, connections
from django.test import Client

from common.sqlite.base import DatabaseWrapper
from config import environment, logs
from games.engine import limits
from games.models import Game
from tests.tabs import MemoryTab, words


@contextmanager
def setting(on, off):
    connection.cursor().execute(on)
    yield
    connection.cursor().execute(off)


def read_only():
    if connection.vendor == "sqlite":
        return setting("PRAGMA query_only = 1", "PRAGMA query_only = 0")
    return setting("SET default_transaction_read_only = on", "RESET default_transaction_read_only")


def away():
    def refuse(*arguments):
        raise OperationalError("connection refused")

    return connection.execute_wrapper(refuse)


@contextmanager
def full():
    """SQLite's own error, from a database of its own that has run out of pages."""

    def fill(execute, sql, *rest):
        if sql.startswith("UPDATE"):
            with closing(sqlite3.connect(":memory:")) as tiny:
                try:
                    tiny.executescript("PRAGMA max_page_count = 1; CREATE TABLE a (b)")
                except sqlite3.OperationalError as error:
                    raise OperationalError from error
        return execute(sql, *rest)

    with connection.execute_wrapper(fill):
        yield


@pytest.mark.parametrize(
    ("outage", "said"), [(read_only, "kan ikke skrives"), (away, "svarer ikke"), (full, "er full")]
)
def test_an_outage_is_named_and_play_goes_on_after_it(
    transactional_db, client_of, ada, outage, said
):
    (client := client_of(ada)).raise_request_exception = False
    (tab := MemoryTab(client)).flip(0)
    with outage():
        answer = tab.flip(1, tap="again")
    assert (answer.status_code, said in words(answer)) == (503, True)
    tab.flip(1, tap="again")
    assert tab.game.version == 2


def test_games_and_guests_are_not_made_without_end(client_of, ada, emil, monkeypatch, clock):
    monkeypatch.setattr(limits, "GAMES_AN_HOUR", 2)
    monkeypatch.setattr(limits, "NEW_GUESTS_AN_HOUR", 1)

    def is_stored(client, grid):
        return "HX-Redirect" not in MemoryTab(client, f"grid={grid}").flip(0)

    assert [is_stored(client_of(ada), grid) for grid in ("2x2", "2x3", "3x4")] == [1, 1, 0]
    assert client_of(ada).post("/table/open/?game=memory&seats=2", follow=True).status_code == 429
    assert [is_stored(each, "2x2") for each in (client_of(emil), Client(), Client())] == [1, 1, 0]
    assert Game.objects.count() == 4
    clock.shift(3601)
    assert is_stored(client_of(ada), "3x4")


def logged(*errors):
    (handler := logging.StreamHandler(io.StringIO())).addFilter(logs.BriefOutages())
    handler.setFormatter(logs.WithoutSecrets())
    for error in errors:
        handler.handle(
            logging.makeLogRecord({"msg": "Failed", "exc_info": (type(error), error, None)})
        )
    return handler.stream.getvalue()


def test_an_outage_is_one_line_in_the_log_and_a_refused_row_is_not_quoted():
    full = OSError(errno.ENOSPC, "No space")
    assert logged(full, full, full) == f"The disk is full. ({full})\n"
    refused = logged(IntegrityError("violates a constraint\nDETAIL:  Failing row contains (Ada)"))
    assert ("violates" in refused, "Ada" in refused) == (True, False)


def test_a_lock_that_is_never_let_go_is_given_up_on(tmp_path, db):
    described = connections.configure_settings({"default": environment.database("", tmp_path)})
    described["default"]["OPTIONS"]["timeout"] = 0.05
    with closing(DatabaseWrapper(described["default"])) as one, closing(one.copy()) as other:
        one.cursor().execute("BEGIN IMMEDIATE")
        with pytest.raises(OperationalError, match="locked"):
            other.cursor().execute("BEGIN IMMEDIATE")
        with pytest.raises(OperationalError, match="locked"):
            other.set_autocommit(False, force_begin_transaction_with_broken_autocommit=True)
        assert other.cursor().execute("PRAGMA busy_timeout").fetchone() == (50,)
        one.cursor().execute("COMMIT")
        other.set_autocommit(False, force_begin_transaction_with_broken_autocommit=True)
        assert other.connection.in_transaction


@pytest.mark.parametrize(("outage", "said"), [(read_only, "cannot be written"), (full, "is full")])
def test_health_follows_whether_the_database_can_be_written(transactional_db, client, outage, said):
    with outage():
        answer = client.get("/healthz")
    assert (answer.status_code, said in answer.text) == (503, True)


def test_health_follows_the_disk(client, db, monkeypatch):
    monkeypatch.setattr("tempfile.TemporaryFile", Mock(side_effect=OSError(errno.ENOSPC, "")))
    assert client.get("/healthz").text == "The disk is full\n"
