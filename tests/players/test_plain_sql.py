"""Plain SQL gives what the ORM gives, on both databases."""

import pytest
from django.utils import timezone

from games.models import Game, Seat
from players.models import SchoolClass, User
from players.plain_sql import Columns, change, fetch, written_once
from records.models import Result
from tests.tabs import MemoryTab


@written_once
def named(names, since):
    return User.objects.filter(given_name__in=names, created_at__lte=since).values_list("pk")


@pytest.mark.parametrize("model", [User, SchoolClass, Game, Seat, Result])
def test_every_column_is_read_as_the_orm_reads_it(model, client_of, ada):
    MemoryTab(client_of(ada)).finish()
    columns, table = Columns(model), model._meta.db_table
    rows = columns.read_all(fetch(f"SELECT {columns.of('t')} FROM {table} t ORDER BY id"))
    found = [{name: getattr(each, name) for name in columns.names} for each in rows]
    assert found == list(model.objects.order_by("pk").values()) != []


def test_a_column_that_is_left_out_is_fetched_and_is_not_saved_over(ada):
    columns = Columns(User, without=["animal"])
    [found] = columns.read_all(
        fetch(f"SELECT {columns.of('u')} FROM players_user u WHERE id = %s", ada.pk)
    )
    assert change("UPDATE players_user SET animal = %s WHERE id = %s", "x", ada.pk) == 1
    found.save()
    assert found.animal == "x"


def test_each_call_has_its_own_values_and_text_stays_text(ada, emil, django_assert_num_queries):
    now = timezone.now()
    with django_assert_num_queries(4):
        assert sorted(named(["Ada", "Emil", "%s"], now)) == [(ada.pk,), (emil.pk,)]
        assert named({"Emil"}, now) == [(emil.pk,)]
        assert named([], now) == named(["' OR ''='"], now) == []
    assert named(["Ada", "Emil"], ada.created_at) == [(ada.pk,)]
