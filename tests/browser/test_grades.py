"""A new class's first day, and the week's letters, with the clicks counted."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from players.models import SchoolClass
from players.signin import first_admin
from tests.browser.checks import check, misfits
from tests.browser.steps import sign_in
from tests.factories import PASSWORD

NAMES = [
    f"{given} {family}"
    for given in ("Ada", "Emil", "Ida", "Ola", "Nora")
    for family in ("Berg", "Dahl", "Lie", "Moen", "Vik")
]


@pytest.fixture(autouse=True)
def school_day(time_machine):
    days = 2 if timezone.localdate().weekday() >= 5 else 0
    time_machine.move_to(timezone.now() + timedelta(days=days))


def click(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).click()


def make_class(page, teacher, name):
    sign_in(page, teacher.username)
    return add_class(page, name)


def add_class(page, name):
    click(page, "Ny klasse", "link")
    page.get_by_label("Navn på klassen").fill(name)
    click(page, "Opprett klassen")
    page.wait_for_url("**/import/")
    page.locator("textarea").fill("\n".join(NAMES))
    page.locator("[name=add]").click()
    expect(page.get_by_text("25 elever ble lagt til")).to_be_visible()
    return SchoolClass.objects.get(name=name)


@pytest.mark.slow
def test_this_weeks_letters_take_one_click_and_next_weeks_three(page, teacher, site, open_device):
    school_class = make_class(page, teacher, "1A")
    click(page, "I")
    expect(page.get_by_text("0 av 25 har gjort det")).to_be_visible()

    page.goto(f"/teacher/classes/{school_class.pk}/")
    click(page, "Ukeplan", "link")
    click(page, "Uka etter", "link")
    click(page, "O")
    expect(page.get_by_text(": L O, med repetisjon")).to_be_visible()
    expect(page.locator(".standing")).to_contain_text(re.compile(r"L\s+O"))
    check(page)
    click(page, "Endre rekkefølgen", "link")
    check(page)

    tablet = open_device(site, reduced_motion="reduce")
    tablet.goto(school_class.pupils.first().sign_in_path)
    click(tablet, "Oppgave", "link")
    expect(tablet.get_by_label(re.compile("^Finn: lyden [si]$"))).to_be_visible()


def test_an_empty_install_takes_five_clicks_and_five_fields_to_this_weeks_letters(page, db):
    page.goto(first_admin.path())
    fields = page.locator("main input:visible")
    expect(fields).to_have_count(3)
    for field, text in zip(fields.all(), ("kari", PASSWORD, PASSWORD), strict=True):
        field.fill(text)
    click(page, "Opprett kontoen")
    add_class(page, "1A")
    click(page, "O")
    expect(page.get_by_text("0 av 25 har gjort det")).to_be_visible()


def test_what_she_came_for_is_on_the_first_screen(page, teacher):
    school_class = make_class(page, teacher, "1A")
    click(page, "O")
    page.set_viewport_size({"width": 1024, "height": 600})
    expect(page.locator(".main-tabs a")).to_have_count(4)
    expect(page.locator(".standing")).to_be_in_viewport(ratio=1)
    click(page, "Ny oppgave", "link")
    for part in (".picker", ".task"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    click(page, "Timen", "link")
    expect(page.locator(".activities li").nth(24)).to_be_in_viewport(ratio=1)
    click(page, "Åpne timen")
    expect(page.get_by_role("button", name="Lukk timen")).to_be_in_viewport()
    school_class.refresh_from_db()
    assert school_class.is_open


def test_a_kindergarten_needs_no_setting_changed(page, teacher):
    make_class(page, teacher, "Marihøna")
    click(page, "La elevene bruke denne enheten")
    page.locator(".animals button").first.click()
    expect(page.get_by_role("link", name="Memory")).to_be_visible()
    for game in ("Memory", "Finn maken", "Match it"):
        page.goto("/")
        page.get_by_role("link", name=game).click()
        assert 1 <= page.locator("[name=cards][type=radio], [name=deck]").count() <= 8
    expect(page.get_by_role("radio", name="Fra 4 år")).to_be_checked()
    page.goto("/memory/?cards=emoji")
    assert misfits(page) == []
