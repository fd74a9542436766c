import pytest
from django.db import DatabaseError, connection
from django.test import Client

from tests.tabs import words

pytestmark = pytest.mark.django_db


def database_failing():
    def fail(*args):
        raise DatabaseError

    return connection.execute_wrapper(fail)


@pytest.mark.parametrize(
    ("language", "headings"),
    [
        ("nb", ["finner ikke", "ikke åpen", "Prøv en gang til", "Noe gikk galt"]),
        ("nn", ["finn ikkje", "ikkje open", "Prøv ein gong til", "Noko gjekk gale"]),
        ("en", ["cannot find", "not open", "try once more", "Something went wrong"]),
    ],
)
def test_error_pages_are_styled_and_in_the_users_language(teacher, language, headings):
    client = Client(True, raise_request_exception=False, headers={"Accept-Language": language})
    client.force_login(teacher)
    pages = [client.get("/nowhere/"), client.get("/leaderboard/"), client.post("/logout/")]
    with database_failing():
        pages.append(client.get("/teacher/"))
    assert [page.status_code for page in pages] == [404, 403, 403, 500]
    for page, heading in zip(pages, headings, strict=True):
        assert heading in words(page)
        assert "base.css" in page.text


def test_health_follows_the_database(client):
    assert client.get("/healthz").status_code == 200
    with database_failing():
        assert client.get("/healthz").status_code == 503


def test_pages_are_never_cached_and_load_nothing_from_other_hosts(client):
    headers = client.get("/memory/").headers
    assert headers["Cache-Control"] == "no-store"
    assert "default-src 'self'" in headers["Content-Security-Policy"]
