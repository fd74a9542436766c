import pytest
from playwright.sync_api import expect

from cards.models import CardSet
from common import address
from pages.pupil import own_records
from players import holding, roster
from players.feide.models import Ban
from players.models import FailedChore, Role, SchoolOwner, User
from players.signin import first_admin, home
from tests.browser.checks import SIZES, check, check_pages, misfits
from tests.browser.steps import begin, sign_in, sweep
from tests.factories import ResultFactory
from tests.media import make_photo_set
from tests.municipality import make_substitute
from upkeep import certificates, chores

pytestmark = pytest.mark.slow


@pytest.fixture
def page(site, open_device):
    return open_device(site, reduced_motion="reduce")


def test_a_visitors_pages(page, monkeypatch):
    check_pages(page, "/", "/memory/choose/", "/memory/", "/memory/help/", "/records/", "/login/")
    check_pages(page, "/nowhere/", "/memory/?grid=9x9", "/pupil/", "/pupil/x/", "/setup/x/")
    check_pages(page, first_admin.path())
    page.evaluate("document.querySelector('main form').submit()")
    expect(page.locator(".errorlist").first).to_be_visible()
    check(page)
    monkeypatch.setattr(own_records, "games_page", None)
    check_pages(page, "/records/")
    expect(page.get_by_role("heading")).to_have_text("Noe gikk galt")


def test_a_pupils_pages_and_every_state_of_a_game(page, ada, emil):
    ResultFactory(player=ada)
    ResultFactory(player=emil)
    page.goto(ada.sign_in_path)
    for query in ("cards=shapes", "opponent=gentle"):
        board, pairs = begin(page, query)
        check(page)
        page.get_by_role("button", name="Nytt spill").click()
        check(page)
        page.keyboard.press("Escape")
        sweep(board, pairs)
        check(page)
    check_pages(page, "/", "/memory/choose/", "/records/", "/leaderboard/", "/teacher/")


def test_a_teachers_pages(page, teacher, ada, emil):
    ResultFactory(player=ada)
    sign_in(page, teacher.username)
    base = f"/teacher/classes/{ada.school_class_id}/"
    of_class = (
        "pupils import settings move-up sign-in new-code poster cards card-sets delete lesson"
    )
    check_pages(page, "/teacher/", "/teacher/classes/new/", "/teacher/password/", "/privacy/")
    check_pages(page, "/guide/")
    check_pages(page, base, *(f"{base}{name}/" for name in of_class.split()))
    check_pages(page, *(f"/teacher/pupils/{ada.pk}/{name}" for name in ("", "edit/", "delete/")))
    check_pages(page, f"/teacher/pupils/{emil.pk}/")


def test_an_admins_pages(page, teacher, school_class):
    User.objects.update(role=Role.ADMIN)
    sign_in(page, teacher.username)
    check_pages(page, "/admin/backup/", "/admin/staff/", f"/admin/staff/{teacher.pk}/")
    SchoolOwner.objects.create(pk=1, name="Vik", officer="k" * 99, statement_address="https://a.no")
    check_pages(page, "/admin/owner/", "/admin/assessment/", "/privacy/")
    own, built_in = f"/admin/sets/{make_photo_set().pk}/", CardSet.objects.last()
    check_pages(
        page, "/admin/", built_in.get_absolute_url(), own, f"{own}pairs/1/", f"{own}delete/"
    )
    check_pages(page, "/admin/decks/new/", f"/teacher/sets/{built_in.pk}/print/")


def test_a_municipalitys_pages(page, admin, far):
    substitute = make_substitute(far.school_class)
    check_pages(page, "/substitute/x/", substitute.sign_in_path)
    sign_in(page, admin.username)
    school, own = f"/admin/schools/{far.school.pk}/", f"/teacher/classes/{far.school_class.pk}/"
    check_pages(page, "/admin/schools/", school, f"{school}new-year/", "/admin/staff/")
    check_pages(page, f"/teacher/classes/{far.group.pk}/members/", f"{own}groups/{far.group.pk}/")
    check_pages(page, f"{own}substitutes/{substitute.pk}/", f"/teacher/pupils/{far.pupil.pk}/send/")
    check_pages(page, "/admin/import/")
    page.locator("textarea").fill("Skole;Klasse;Navn\nNy skole;1A;Nora Lien")
    expect(page.get_by_role("heading", name="1 ny elev")).to_be_visible()
    page.set_viewport_size({"width": 1024, "height": 1500})
    check(page)
    page.get_by_role("button", name="Legg til elevene").click()
    expect(page.get_by_text("1 elev ble lagt til")).to_be_visible()


@pytest.mark.parametrize("query", ["grid=3x4", "grid=6x6", "grid=6x6&opponent=gentle"])
def test_the_whole_game_is_in_view_with_large_targets(page, school_class, query):
    page.goto(roster.add(school_class, "Anne-Margrethe Elisabeth").sign_in_path)
    board, pairs = begin(page, query)
    for is_over in (False, True):
        if is_over:
            sweep(board, pairs)
        for width, height in SIZES:
            page.set_viewport_size({"width": width, "height": height})
            assert misfits(page) == [], (width, height)


def test_cards_grow_to_fill_a_classroom_screen(page):
    page.set_viewport_size({"width": 3840, "height": 2160})
    board, _ = begin(page)
    assert board.card(0).bounding_box()["height"] > 600


def test_cards_keep_their_size_when_the_page_is_zoomed_to_double(page):
    page.set_viewport_size({"width": 683, "height": 325})
    board, _ = begin(page, "grid=6x6")
    assert board.card(0).bounding_box()["width"] >= 48


def test_the_pages_around_a_restore_and_the_servers_own_https(
    page, admin, ada, emil, monkeypatch, settings, tmp_path
):
    holding.hold(emil)
    FailedChore.objects.create(name="backup", reason=chores.NO_ROOM)
    Ban.objects.create(issuer="x", subject="y", name="Kari Li")
    settings.CERTIFICATE_DIR = tmp_path
    certificates.renew(["vriogvend-3f9a.local"])
    monkeypatch.setenv(address.HTTPS_PORT, "8443")
    sign_in(page, admin.username)
    check_pages(page, "/teacher/", "/admin/restored-pupils/", "/admin/backup/", "/admin/staff/")
    check_pages(page, "/certificate/", ada.sign_in_path, "/home/", home.slip_path(ada))
