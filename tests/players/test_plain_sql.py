"""A query that is written once gives what the ORM gives, on both databases."""

import re
from pathlib import Path

import pytest
from django.apps import apps
from django.conf import settings
from django.utils import timezone

from games.models import Game, Seat
from players.models import Classroom, SchoolClass, User
from players.written_once import Columns, update_row, written_once
from records.models import Result
from tests.tabs import MemoryTab


@written_once
def named(names, since):
    return User.objects.filter(given_name__in=names, created_at__lte=since).values_list("pk")


@written_once
def every_row(*, model, columns):
    return model.objects.order_by("pk").values_list(*columns.names)


@pytest.mark.parametrize("model", [User, SchoolClass, Game, Seat, Result])
def test_every_column_is_read_as_the_orm_reads_it(model, client_of, ada):
    MemoryTab(client_of(ada)).finish()
    columns = Columns(model)
    rows = columns.read_all(every_row(model=model, columns=columns))
    found = [{name: getattr(each, name) for name in columns.names} for each in rows]
    assert found == list(model.objects.order_by("pk").values()) != []


def test_a_related_row_comes_along_as_its_own_kind_or_as_none(
    ada, teacher, django_assert_num_queries
):
    columns = Columns(User, school_class=Columns(SchoolClass))
    with django_assert_num_queries(1):
        found = {
            x.pk: x.school_class for x in columns.read_all(every_row(model=User, columns=columns))
        }
    assert found == {teacher.pk: None, ada.pk: ada.school_class}
    assert type(found[ada.pk]) is Classroom


def test_a_column_that_is_left_out_is_fetched_and_is_not_saved_over(ada):
    columns = Columns(User, without=["animal"])
    [found] = [x for x in columns.read_all(every_row(model=User, columns=columns)) if x == ada]
    assert User.objects.filter(pk=ada.pk).update(animal="x") == 1
    found.save()
    assert found.animal == "x"


def test_an_update_writes_the_named_columns_of_one_row(ada, emil):
    now = timezone.now()
    assert update_row(User, ada.pk, animal="x", active_at=now)
    assert not update_row(User, 0, animal="x", active_at=now)
    assert list(User.objects.filter(animal="x").values_list("pk", "active_at")) == [(ada.pk, now)]


def test_each_call_has_its_own_values_and_text_stays_text(ada, emil, django_assert_num_queries):
    now = timezone.now()
    with django_assert_num_queries(4):
        assert sorted(named(["Ada", "Emil", "%s"], now)) == [(ada.pk,), (emil.pk,)]
        assert named({"Emil"}, now) == [(emil.pk,)]
        assert named([], now) == named(["' OR ''='"], now) == []
    assert named(["Ada", "Emil"], ada.created_at) == [(ada.pk,)]


def test_a_list_may_be_longer_than_a_statement_has_places_for(ada):
    assert named([*map(str, range(300_000)), "Ada"], timezone.now()) == [(ada.pk,)]


def test_no_app_goes_round_the_orm_by_itself():
    """An import contract says who may use `plain_sql`. These are the other ways to SQL."""
    root = Path(settings.DOCS_DIR).parent
    folders = [Path(app.path) for app in apps.get_app_configs() if app.label != "config"]
    sources = {path for each in folders if each.parent == root for path in each.rglob("*.py")}
    with_sql = {
        path.name
        for path in sources
        if "migrations" not in path.parts
        and re.search(r"\.(cursor|raw|extra)\(|RawSQL", path.read_text())
    }
    assert len(sources) > 100
    assert with_sql == set()
