"""A fixed cast: Ada and Emil are in the teacher's class, and the outsiders are not."""

import gc
from dataclasses import replace
from importlib import import_module

import django.test.client
import pytest
from django.contrib.contenttypes.management import create_contenttypes
from django.db import DatabaseError, transaction
from django.db.backends.postgresql.operations import DatabaseOperations
from django.db.models.signals import post_migrate
from django.test import Client
from django.utils import translation
from hypothesis import settings

from cards.collection import UsedSlug
from cards.models import CardSet
from games.matchit import rules as matchit_rules
from games.matchit.models import Deck
from pages.pupil.front import STAMPS
from pages.teacher.drawn import PARTS
from players import roster
from players.feide import provider
from players.models import Role
from seeds import built_in
from tests import municipality
from tests.factories import ClassFactory, StaffFactory

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")
gc.set_threshold(50_000, 20, 100)  # By default, a tenth of the time goes to collecting garbage.


@pytest.fixture(autouse=True)
def _fresh_installation(request):
    translation.activate("nb")
    PARTS.forget()
    STAMPS.forget()
    if "db" in request.fixturenames or request.node.get_closest_marker("django_db"):
        request.getfixturevalue("db")
        if not CardSet.objects.exists():  # A test that commits empties the database after itself.
            for model, rows in request.getfixturevalue("django_db_setup").items():
                model._base_manager.bulk_create(rows)


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    """Gives the built-in rows by their model, since copying them is quicker than loading them."""
    # Nothing reads these tables, and they would be filled again after every test that commits.
    post_migrate.disconnect(create_contenttypes)
    post_migrate.disconnect(dispatch_uid="django.contrib.auth.management.create_permissions")
    with django_db_blocker.unblock():
        built_in.load()
        return {model: [*model._base_manager.all()] for model in (CardSet, Deck, UsedSlug)}


@pytest.fixture
def teacher(db):
    return StaffFactory(username="kari")


@pytest.fixture
def other_teacher(db):
    return StaffFactory()


@pytest.fixture
def admin(db):
    return StaffFactory(role=Role.ADMIN)


@pytest.fixture
def school_class(teacher):
    school_class = ClassFactory()
    school_class.teachers.add(teacher)
    return school_class


@pytest.fixture
def ada(school_class):
    return roster.add(school_class, "Ada")


@pytest.fixture
def emil(school_class):
    return roster.add(school_class, "Emil")


@pytest.fixture
def outsider(db):
    return roster.add(ClassFactory(name="3B"), "Utenfor")


@pytest.fixture
def far(school_class, other_teacher):
    return municipality.far_school()


@pytest.fixture
def client_of(db):
    def sign_in(user):
        client = Client()
        client.force_login(user)
        return client

    return sign_in


@pytest.fixture
def clock(time_machine):
    time_machine.move_to("2026-03-02 09:00Z", tick=False)
    return time_machine


@pytest.fixture
def deal_as(monkeypatch):
    """Makes the next games of Match it begin from a given position, with their own options."""

    def deal_as(position):
        def deal(deck, seats, options, starter, random):
            state = replace(position, options=options, turn=-1)
            return matchit_rules._begin_turn(state, position.turn)

        monkeypatch.setattr(matchit_rules, "deal", deal)

    return deal_as


@pytest.fixture(scope="session", autouse=True)
def _flush_beside_a_running_server():
    """A page's last request may still be under way, and TRUNCATE would deadlock with it."""

    def delete_everything(operations, statements):
        tables = operations.connection.introspection.django_table_names(only_existing=True)
        for tries_left in reversed(range(5)):
            try:
                with transaction.atomic(), operations.connection.cursor() as cursor:
                    return cursor.execute("".join(f'DELETE FROM "{name}";' for name in tables))
            except DatabaseError:
                if not tries_left:
                    raise
        return None

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(DatabaseOperations, "execute_sql_flush", delete_everything)
        yield


@pytest.fixture(scope="session")
def _feide_mock():
    with import_module("tests.feide").Feide().running() as mock:  # Slow to import.
        yield mock


@pytest.fixture
def feide(_feide_mock, settings):
    _feide_mock.reset()
    provider._client.cache_clear()
    settings.FEIDE = _feide_mock.settings
    return _feide_mock


@pytest.fixture(scope="session", autouse=True)
def _only_the_first_context(django_test_environment):
    """Django's client copies the context of every template, and a page has up to hundreds."""
    store_all = django.test.client.store_rendered_templates

    def store_first(store, *args, **kwargs):
        if not store:
            store_all(store, *args, **kwargs)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(django.test.client, "store_rendered_templates", store_first)
        yield
