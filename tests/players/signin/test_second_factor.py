import re
from base64 import b32decode
from functools import partial

import pytest
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.urls import resolve
from django_otp.oath import totp

from players.models import Policy
from players.signin import password_links, second_factor
from tests.config.addresses import every_address
from tests.factories import PASSWORD
from tests.serving import at_once
from tests.tabs import words


def with_password(member):
    (client := Client()).post("/login/", {"username": member.username, "password": PASSWORD})
    return client


def is_in(client):
    return client.get("/teacher/").status_code == 200


class Phone:
    def __init__(self, client, clock):
        page, self.clock = client.get("/teacher/second-factor/", follow=True), clock
        self.key = b32decode(re.search(r'id="key">([^<]+)', page.text)[1].replace(" ", ""))
        address = page.request["PATH_INFO"]
        assert "Koden er feil" in words(client.post(address, {"code": "x", "password": PASSWORD}))
        done = client.post(address, {"code": self.code, "password": PASSWORD})
        self.recovery_codes = re.findall(r"<code>(\w{4}-\w{4})", done.text)

    @property
    def code(self):
        return f"{totp(self.key):06}"

    def next_code(self):
        self.clock.shift(30)
        return self.code


@pytest.fixture
def phone(teacher, clock):
    return Phone(with_password(teacher), clock)


def enter(member, code):
    client = with_password(member)
    client.page = client.post("/login/code/", {"code": code})
    return client


def test_a_code_works_once_and_a_password_alone_does_not(teacher, phone):
    assert not is_in(with_password(teacher))
    assert not is_in(enter(teacher, phone.code))  # It was used to set up.
    code = phone.next_code()
    assert [is_in(enter(teacher, f"{code[:3]} {code[3:]}")) for _ in range(2)] == [True, False]
    recovery = phone.recovery_codes[0].upper()
    assert [is_in(enter(teacher, recovery)) for _ in range(2)] == [True, False]
    assert (len(phone.recovery_codes), second_factor.recovery_codes_left(teacher)) == (10, 9)


def test_a_code_sent_twice_at_once_works_once(transactional_db, teacher, phone):
    def use(code):
        try:
            return second_factor.use_code(teacher, code)
        finally:
            connection.close()

    for code in (phone.next_code(), phone.recovery_codes[0].replace("-", "")):
        assert sum(at_once(*[partial(use, code)] * 4)) == 1


def test_guessing_is_limited_however_often_the_password_is_given(teacher, phone, client_of, admin):
    for _ in range(5):
        enter(teacher, "000000")
    refused = enter(teacher, phone.next_code())
    assert (is_in(refused), "Vent i 2 min" in words(refused.page)) == (False, True)
    assert "Låst" in words(client_of(admin).get("/admin/staff/"))
    client_of(admin).post(f"/admin/staff/{teacher.pk}/unlock/")
    assert is_in(enter(teacher, phone.code))


def test_it_goes_on_to_the_page_that_was_asked_for_if_that_is_ours(teacher, phone):
    for onward, reached in (("/teacher/password/", "/teacher/password/"), ("//x", "/teacher/")):
        answer = with_password(teacher).post(
            f"/login/code/?next={onward}", {"code": phone.next_code()}
        )
        assert answer.url == reached


@pytest.mark.slow
def test_no_page_that_knows_the_user_is_open_to_a_password(deal_as, client_of, ada, admin):
    addresses, client = every_address(deal_as, client_of(ada), ada), with_password(admin)
    client.post("/admin/second-factor/")
    paths = (address for address in addresses.values() if "?" not in address)
    gated = [x for x in paths if not hasattr(resolve(x).func, "is_always_open")]
    assert {"/admin/backup/", "/teacher/", addresses["upload"], addresses["listen"]} < {*gated}
    for address in gated:
        for answer in (client.get(address), client.post(address)):
            assert answer.url.startswith("/login/code/"), address


def test_when_it_is_required_it_must_be_set_up_first(teacher, clock):
    Policy(pk=1, requires_second_factor=True).save()
    client, other = with_password(teacher), with_password(teacher)
    assert "Skolen krever dette" in words(other.get("/teacher/", follow=True))
    Phone(client, clock)
    assert (is_in(client), is_in(other)) == (True, False)
    assert 'id="key"' not in other.get("/login/code/").text


def test_a_link_for_a_new_password_does_not_get_past_it(teacher, phone):
    teacher.refresh_from_db()
    values = {"new_password1": "en-ny-bolle-til", "new_password2": "en-ny-bolle-til"}
    page = Client().post(password_links.new_path(teacher), values, follow=True)
    assert page.request["PATH_INFO"] == "/login/code/"


def test_nor_does_it_inherit_the_code_given_in_that_browser(teacher, phone):
    client = enter(teacher, phone.next_code())
    teacher.refresh_from_db()
    values = {"new_password1": "en-ny-bolle-til", "new_password2": "en-ny-bolle-til"}
    client.post(password_links.new_path(teacher), values)
    assert not is_in(client)


def test_an_admins_reset_also_signs_out_the_lost_phone(teacher, phone, client_of, admin):
    lost = enter(teacher, phone.next_code())
    client_of(admin).post(f"/admin/staff/{teacher.pk}/reset-second-factor/")
    assert (is_in(lost), is_in(with_password(teacher))) == (False, True)
    assert second_factor.recovery_codes_left(teacher) == 0


def test_changing_ones_own_takes_a_code(teacher, phone):
    client, address = enter(teacher, phone.next_code()), "/teacher/second-factor/"
    client.post(address, {"remove": "", "code": phone.code})
    client.post(address, {"code": phone.next_code()})
    assert not is_in(enter(teacher, phone.recovery_codes[0]))
    client.post(address, {"remove": "", "code": phone.next_code()})
    assert (is_in(client), is_in(with_password(teacher))) == (True, True)


def test_the_last_admin_is_helped_from_the_command_line(admin, clock):
    Phone(with_password(admin), clock)
    call_command("recover_admin")
    assert not is_in(with_password(admin))
    call_command("recover_admin", "--reset-second-factor")
    assert is_in(with_password(admin))


def test_a_child_at_an_open_laptop_cannot_add_a_phone(teacher, client_of):
    page = (client := client_of(teacher)).get("/teacher/second-factor/")
    key = b32decode(page.context["key"].replace(" ", ""))
    page = client.post("/teacher/second-factor/", {"code": f"{totp(key):06}", "password": "x"})
    assert ("Passordet er feil" in words(page), second_factor.authenticator_of(teacher)) == (
        True,
        None,
    )
