"""What a teacher has typed outlasts the sign-in."""

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from tests.browser.steps import set_hidden, sign_in, tap
from tests.cards.editor import listed, own_sets
from tests.factories import PASSWORD, StaffFactory


def type_a_set(page, admin):
    sign_in(page, admin.username)
    page.goto("/admin/sets/new/")
    page.get_by_label("Navn (Bokmål)").fill("Uke 3")
    page.get_by_label("Ord", exact=True).fill("sol = sun\nis = <b>ice")
    Session.objects.all().delete()


def sign_in_again(page, username):
    page.get_by_label("Brukernavn").fill(username)
    page.get_by_label("Passord").fill(PASSWORD)
    tap(page, "Logg inn")
    page.wait_for_url("/admin/sets/new/")


@pytest.mark.parametrize("noticed", ["by saving", "by the page"])
def test_it_is_back_after_signing_in_again(page, admin, noticed):
    type_a_set(page, admin)
    tap(page, "Lagre") if noticed == "by saving" else set_hidden(page, False)
    sign_in_again(page, admin.username)
    expect(page.get_by_text("Det du hadde skrevet, er tilbake")).to_be_visible()
    tap(page, "Lagre")
    expect(page.get_by_text("er lagret")).to_be_visible()
    assert [(str(each), listed(each)) for each in own_sets()] == [
        ("Uke 3", ["sol – sun", "is – <b>ice"])
    ]
    expect(page.get_by_text("Det du hadde skrevet, er tilbake")).to_be_hidden()


def test_it_is_not_shown_to_somebody_else(page, admin):
    type_a_set(page, admin)
    tap(page, "Lagre")
    sign_in_again(page, StaffFactory(role="admin").username)
    expect(page.get_by_label("Navn (Bokmål)")).to_have_value("")
    assert page.evaluate("sessionStorage.draft") is None
