import io
import re

import pytest
from django.contrib.auth import get_user
from django.core.management import CommandError, call_command
from django.test import Client

from players.models import Role, User
from players.signin import first_admin
from tests.factories import PASSWORD, StaffFactory
from tests.tabs import words

pytestmark = pytest.mark.django_db

NEW = "et helt nytt passord"
ACCOUNT = {"username": "rektor", "password1": PASSWORD, "password2": PASSWORD}
NEW_PASSWORD = {"new_password1": NEW, "new_password2": NEW}


def sign_in(username, password=PASSWORD):
    return words(
        Client().post("/login/", {"username": username, "password": password}, follow=True)
    )


def link_in(text):
    return re.search(r"/password/\d+/[\w-]+/", text)[0]


@pytest.fixture
def office(client_of, admin):
    client = client_of(admin)
    return lambda page="", **values: client.post(f"/admin/staff/{page}", values, follow=True)


def test_staff_sign_in_with_a_password_and_any_capitals(teacher):
    assert "er feil" in sign_in("kari", "x")
    assert "Logg ut" in sign_in("Kari")


def test_the_set_up_link_creates_one_admin_who_can_teach(client):
    link = first_admin.path()
    assert client.post(link, ACCOUNT).url == "/teacher/"
    assert [client.get(page).status_code for page in ("/admin/", "/teacher/")] == [200, 200]
    assert Client().post(link, {**ACCOUNT, "username": "another"}).status_code == 404
    assert User.objects.count() == 1


def test_a_weak_password_does_not_spend_the_link(client):
    link = first_admin.path()
    page = client.post(link, {**ACCOUNT, "password1": "kort", "password2": "kort"})
    assert 'value="rektor"' in page.text
    assert client.post(link, ACCOUNT).status_code == 302


def test_a_forged_or_old_set_up_link_is_refused(client, clock):
    link = first_admin.path()
    assert client.post(link[:-3] + "/", ACCOUNT).status_code == 404
    clock.shift(25 * 60 * 60)
    assert client.post(link, ACCOUNT).status_code == 404
    assert first_admin.is_missing()


def test_an_invitation_works_once(office, client, teacher):
    link = link_in(office(given_name="Ola", role="teacher").text)
    assert "invited" not in client.get(link).text
    assert client.post(link, {**ACCOUNT, "username": "KARI"}).status_code == 200
    assert client.post(link, {**ACCOUNT, "given_name": "Ola"}).url == "/teacher/"
    assert (get_user(client).role, get_user(client).username) == (Role.TEACHER, "rektor")
    assert Client().get(link).status_code == 404


def test_only_staff_can_be_invited(office):
    office(given_name="Ola", role="pupil")
    assert User.objects.count() == 1


def test_a_link_expires_after_a_week_or_when_another_is_made(clock, office, client, teacher):
    first, second = (link_in(office(f"{teacher.pk}/new-link/").text) for _ in range(2))
    clock.shift(7 * 24 * 60 * 60)
    assert [client.get(link).status_code for link in (first, second)] == [404, 200]
    clock.shift(1)
    assert "brukt eller for gammel" in words(client.get(second))


def test_a_reset_changes_the_password_and_ends_other_sessions(office, client, client_of, teacher):
    elsewhere = client_of(teacher)
    link = link_in(office(f"{teacher.pk}/new-link/").text)
    assert "Brukernavnet ditt er kari" in words(client.get(link))
    client.post(link, NEW_PASSWORD)
    assert not get_user(elsewhere).is_authenticated
    assert "Logg ut" in sign_in("kari", NEW)
    assert Client().get(link).status_code == 404


def test_a_disabled_account_is_out_at_once_link_and_all(office, client_of, teacher):
    laptop, link = client_of(teacher), link_in(office(f"{teacher.pk}/new-link/").text)
    office(f"{teacher.pk}/", role="teacher")
    assert not get_user(laptop).is_authenticated
    assert Client().get(link).status_code == 404


def test_an_admin_cannot_lock_themselves_out(office, admin):
    office(f"{admin.pk}/", given_name="Sjef", role="teacher")
    assert office(f"{admin.pk}/delete/").status_code == 403
    assert User.objects.values_list("given_name", "role", "is_active").get() == (
        "Sjef",
        Role.ADMIN,
        True,
    )


def test_a_deleted_teacher_leaves_the_class(office, teacher, ada):
    office(f"{teacher.pk}/delete/")
    assert set(User.objects.values_list("role", flat=True)) == {"admin", "pupil"}
    assert office(f"{ada.pk}/new-link/").status_code == 404


@pytest.mark.parametrize("username", ["kari", "nobody"])
def test_guessing_locks_one_account_known_or_not(clock, teacher, other_teacher, username):
    for spelling in (username, username.upper(), username.title(), username, username):
        assert "er feil" in sign_in(spelling, "x")
    assert "Vent i 2 min" in sign_in(username)
    assert "Logg ut" in sign_in(other_teacher.username)
    clock.shift(2 * 60)
    assert "Logg ut" in sign_in("kari")


def test_an_admin_unlocks_at_once(office, teacher):
    for _ in range(5):
        sign_in("kari", "x")
    assert "Låst" in words(office())
    office(f"{teacher.pk}/unlock/")
    assert "Logg ut" in sign_in("kari")


def test_changing_ones_password_needs_the_old_one_and_limits_guesses(clock, client_of, teacher):
    client = client_of(teacher)
    for old in ["x"] * 5 + [PASSWORD]:
        page = client.post("/teacher/password/", {**NEW_PASSWORD, "old_password": old})
    assert "For mange feil forsøk" in words(page)
    clock.shift(2 * 60)
    client.post("/teacher/password/", {**NEW_PASSWORD, "old_password": PASSWORD})
    assert get_user(client).check_password(NEW)


def test_the_command_recovers_a_locked_and_disabled_admin(client):
    StaffFactory(username="sjef", role=Role.ADMIN, is_active=False)
    for _ in range(5):
        sign_in("sjef", "x")
    call_command("recover_admin", stdout=(output := io.StringIO()), stderr=io.StringIO())
    client.post(link_in(output.getvalue()), NEW_PASSWORD)
    assert "Logg ut" in sign_in("sjef", NEW)


def test_the_command_asks_which_admin(teacher):
    with pytest.raises(CommandError, match="There is no admin"):
        call_command("recover_admin")
    for name in "ab":
        StaffFactory(username=name, role=Role.ADMIN)
    for arguments in ([], ["kari"]):
        with pytest.raises(CommandError, match="Name one of the admins: a, b"):
            call_command("recover_admin", *arguments)


def test_a_sign_in_ends_after_twelve_hours_whatever_the_browser_keeps(client_of, teacher, clock):
    client = client_of(teacher)
    clock.shift(12 * 3600 - 1)
    assert client.get("/teacher/").status_code == 200
    clock.shift(2)
    assert client.get("/teacher/").status_code == 302
