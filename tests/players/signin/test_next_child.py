"""A child who comes to a way in never goes on as the last user."""

import pytest
from django.test import Client

from pages.teacher.account.forms import NewAccountForm
from players.models import User
from tests.factories import PASSWORD
from tests.tabs import MemoryTab, tap_pictures, words


def home(client):
    return words(client.get("/", follow=True))


def test_wrong_pictures_and_home_do_not_lead_to_the_admin(client_of, admin, ada):
    (laptop := client_of(admin)).get(ada.school_class.sign_in_path)
    tap_pictures(laptop, ada, reversed(ada.pictures.split()))
    assert "Trykk på dyret ditt" in home(laptop)
    assert laptop.get("/admin/staff/").url.startswith("/login/")


@pytest.mark.parametrize(
    "way_in", ["{poster}", "{poster}{animal}/", "/pupil/dead-card/", "/class/DEAD-CODE/", "/pupil/"]
)
@pytest.mark.parametrize("last", ["pupil", "admin"])
def test_every_way_in_signs_the_last_user_out(client_of, admin, ada, emil, way_in, last):
    tablet = client_of(ada if last == "pupil" else admin)
    tablet.get(way_in.format(poster=ada.school_class.sign_in_path, animal=emil.animal))
    assert "_auth_user_id" not in tablet.session


def test_after_a_new_code_changing_pupil_asks_for_it(client, client_of, teacher, ada):
    tap_pictures(client, ada)
    client_of(teacher).post(f"/teacher/classes/{ada.school_class_id}/new-code/")
    assert "har fått ny kode" in words(client.post("/logout/", follow=True))
    assert client.get("/memory/").url == "/class/"
    assert "Memory" in words(client.post("/class/forget/", follow=True))


def test_a_guests_records_outlast_a_teachers_and_a_pupils_visit(client, teacher, ada):
    MemoryTab(client).finish()
    client.post("/login/", {"username": "kari", "password": PASSWORD}, follow=True)
    client.post("/logout/")
    assert "1 spill" in words(client.get("/records/"))
    tap_pictures(client, ada)
    client.post("/logout/")
    assert "Trykk på dyret ditt" in home(client)
    client.post("/class/forget/")
    assert "1 spill" in words(client.get("/records/"))


def test_a_clock_that_is_set_back_does_not_keep_an_idle_pupil_signed_in(client, ada, clock):
    tap_pictures(client, ada)
    clock.shift(-3600)
    assert "Ada" in home(client)
    clock.shift(21 * 60)
    assert "Ada" not in home(client)


@pytest.mark.parametrize("typed", ["åse.ødegård", "ÅSE.ØDEGÅRD", "Åse.Ødegård"])
def test_capitals_do_not_count_in_a_username(db, typed):
    User.objects.create_user("Åse.ødegård", PASSWORD)
    assert Client().post("/login/", {"username": typed, "password": PASSWORD}).url == "/teacher/"
    taken = NewAccountForm({"username": typed, "password1": PASSWORD, "password2": PASSWORD})
    assert [*taken.errors] == ["username"]
    assert not User.objects.staff_called("Åse_ødegård")


def test_two_stored_accounts_that_differ_only_in_capitals_both_sign_in(db):
    accounts = [User.objects.create_user(name, PASSWORD) for name in ("åse", "Åse")]
    assert [User.objects.get_by_natural_key(each.username) for each in accounts] == accounts


@pytest.mark.parametrize("asked", ["/sign-in/pulse/", "/", "/teacher/"])
def test_a_late_answer_to_the_last_user_leaves_the_next_ones_cookie(client, ada, asked):
    client.force_login(ada)
    ended = client.cookies["sessionid"].value
    assert client.post("/logout/").cookies["sessionid"].value == ""
    client.cookies["sessionid"] = ended  # The request set out before the sign-out.
    assert "sessionid" not in client.get(asked).cookies


@pytest.mark.parametrize(
    ("accept", "stays"),
    [("*/*", True), ("text/event-stream", True), ("image/*", True), ("text/html,*/*", False)],
)
def test_the_last_users_open_page_does_not_sign_the_next_out(client_of, emil, accept, stays):
    tablet = client_of(emil)
    headers = {"Accept": accept, "Referer": "http://testserver/"}
    tablet.get(emil.school_class.sign_in_path, headers=headers)
    assert ("_auth_user_id" in tablet.session) == stays
