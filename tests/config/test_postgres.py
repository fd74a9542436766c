"""What keeps several workers on PostgreSQL out of each other's way."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from datetime import timedelta
from unittest import mock
from unittest.mock import Mock

import pytest
from django.db import connection, transaction

from common.remembering import Remembered
from games.engine import announcements, store
from live import table_games
from live.hub import Timekeeper
from players import roster
from school.tasks import rounds
from server import move_lane
from tests.config.test_moves import flip_of
from tests.live.tables import cast, seat
from tests.serving import at_once, until
from tests.tabs import MemoryTab

pytestmark = [
    pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has one lock."),
    pytest.mark.django_db(transaction=True),
]


@pytest.fixture
def tabs(client_of, school_class):
    """Three games, in the order that they are locked in."""
    tabs = [MemoryTab(client_of(roster.add(school_class, name))) for name in ("Ada", "Bo", "Cato")]
    for tab in tabs:
        tab.flip(0)
    return sorted(tabs, key=lambda tab: tab.game.uuid)


@pytest.fixture
def tables(school_class, clock):
    pupils = cast(school_class)
    games = [seat(pupils[:2]), seat(pupils[2:4])]
    for game in games:
        for each in game.seats.all():
            table_games.let_computer_stand_in(game.pk, each.player_id)
    clock.shift(10)
    return games


def as_worker(*requests):
    """Returns what a worker does with these requests, for a thread of its own."""

    def work():
        with closing(connection):
            return [each.status_code for each in move_lane.answer_together(requests)]

    return work


@contextmanager
def another_transaction():
    """Yields a function that locks a game in it."""
    with closing(connection.get_new_connection(connection.get_connection_params())) as link:
        link.execute("SET lock_timeout = '20s'")
        yield lambda game: link.execute(
            "SELECT FROM games_game WHERE id = %s FOR UPDATE", [game.pk]
        )


def test_two_workers_with_the_same_games_in_opposite_order_take_turns(tabs, monkeypatch):
    both_hold_a_game, locked = threading.Barrier(2), []

    def after_each_move(loaded):
        locked.append(loaded.game.uuid)
        with suppress(threading.BrokenBarrierError):  # With a fixed order, they never both do.
            both_hold_a_game.wait(timeout=0.3)

    monkeypatch.setattr(rounds, "count_results", after_each_move)
    monkeypatch.setattr(store, "limit_waits_for_locks", lambda: None)  # The order alone must do.
    first, second, _third = tabs
    one = as_worker(flip_of(first, 1), flip_of(second, 1))
    other = as_worker(flip_of(second, 2), flip_of(first, 2))
    assert at_once(one, other) == [[200, 200], [200, 200]]
    assert locked == [first.game.uuid, second.game.uuid] * 2
    assert [tab.game.version for tab in tabs] == [3, 3, 1]


def test_a_shared_commit_gives_way_to_one_who_locks_in_another_order(tabs, monkeypatch):
    first, second, third = tabs
    holds_the_first = threading.Event()
    monkeypatch.setattr(rounds, "count_results", lambda loaded: holds_the_first.set())
    with ThreadPoolExecutor(1) as pool:
        with another_transaction() as lock:  # As when a teacher pauses several tables.
            lock(second.game)
            answers = pool.submit(as_worker(*(flip_of(tab, 1) for tab in tabs)))
            assert holds_the_first.wait(20)
            lock(first.game)
        assert answers.result() == [200] * 3
    assert [tab.game.version for tab in (first, second, third)] == [2, 2, 2]


def test_a_statement_that_postgres_refuses_fails_its_own_move_alone(tabs, monkeypatch):
    at_fault = tabs[1].game.pk

    def divide(loaded):
        connection.run("SELECT 1 / %s", [loaded.game.pk - at_fault])

    monkeypatch.setattr(rounds, "count_results", divide)
    answers = move_lane.answer_together([flip_of(tab, 1) for tab in tabs])
    assert [each.status_code for each in answers] == [200, 500, 200]
    assert [tab.game.version for tab in tabs] == [2, 1, 2]


def test_lists_of_every_length_share_one_prepared_statement(tables):
    connection.close()  # A new connection has prepared nothing.
    one, other = (game.pk for game in tables)
    for ids in ([], [one], [one, other], [other, other, one]):
        assert {game.pk for game in store.games(ids)} == set(ids)
    with connection.cursor() as cursor:
        cursor.execute("SELECT generic_plans + custom_plans FROM pg_prepared_statements")
        assert cursor.fetchall() == [(3,)]  # The first went by the cursor that connects.


def test_a_statement_is_prepared_also_while_its_rows_are_noted(tables):
    connection.close()
    work = Mock(side_effect=lambda: (len(store.games([tables[0].pk])), timedelta(minutes=1)))
    remembered = Remembered(most=1)
    assert [remembered.get("key", "given", work) for _ in range(2)] == [1, 1]
    assert work.call_count == 1
    with connection.cursor() as cursor:
        cursor.execute("SELECT count(*) FROM pg_prepared_statements")
        assert cursor.fetchone() == (1,)


def test_a_due_game_that_is_locked_holds_up_no_other(tables):
    held, free = tables
    with another_transaction() as lock:
        lock(held)
        table_games.make_due_moves()
    assert (held.moves.count(), free.moves.count()) == (0, 1)
    table_games.make_due_moves()
    assert held.moves.count() == 1


def test_a_worker_hears_only_of_the_games_that_it_follows(tables):
    followed, other = tables
    with closing(announcements.listen()) as moves:
        moves.follow({followed.pk, other.pk})
        assert moves.wait() == {followed.pk, other.pk}  # They may have moved just before.
        moves.follow({followed.pk})
        with transaction.atomic():
            announcements.announce(other)
            announcements.announce(followed)
        heard = set()
        until(lambda: heard.update(moves.wait()) or heard)
    assert heard == {followed.pk}


def test_one_worker_leads_and_another_takes_over_when_it_is_gone():
    with closing(announcements.listen()) as second:
        with closing(announcements.listen()) as first:
            until(first.try_to_lead)
            assert (first.try_to_lead(), second.try_to_lead()) == (True, False)
        until(second.try_to_lead)


def test_tables_go_on_although_the_leader_is_stuck(tables):
    with closing(announcements.listen()) as stuck, closing(announcements.listen()) as other:
        until(stuck.try_to_lead)
        with mock.patch("live.rooms.tidy") as tidy:
            Timekeeper(other).do_what_is_due()
    assert ([game.moves.count() for game in tables], tidy.called) == ([1, 1], False)
