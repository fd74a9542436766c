import io
from base64 import b32decode

import pytest
import zxingcpp
from django_otp.oath import totp
from PIL import Image
from playwright.sync_api import expect

from players import roster
from players.models import SchoolClass
from tests.browser.checks import check, check_pages
from tests.browser.steps import open_board, sign_in, tap
from tests.feide import groups_of, query_of

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")


@pytest.mark.slow
def test_a_teacher_picks_a_group_and_sees_what_a_pupil_has_played(feide, site, open_device):
    feide.add("kari", "Kari Li", groups_of("faculty", "2A"))
    feide.add("nora", "Nora Lien", groups_of("student", "2A"))

    def through_feide(start, sub):
        page = open_device(site)
        page.route("https://**", lambda route: route.abort())  # The mock links a stylesheet.
        page.goto(start)
        page.get_by_role("link", name="Logg inn med Feide").click()
        page.get_by_placeholder("sub").fill(sub)
        tap(page, "Authorize")
        return page

    teacher = through_feide("/login/", "kari")
    tap(teacher, "Bruk denne gruppa")
    expect(teacher.get_by_role("status")).to_contain_text("Elevene havner i 2A")

    tablet = through_feide("/class/", "nora")
    expect(tablet.locator(".who")).to_contain_text("Nora")
    open_board(tablet, "grid=2x2").finish()
    tap(tablet, "Bytt elev")
    tap(tablet, "End session")
    expect(tablet.get_by_role("heading")).to_have_text("Trykk på dyret ditt")
    expect(tablet.get_by_role("link", name="Logg inn med Feide")).to_be_visible()
    assert [sorted(each) for each in feide.ended] == [["id_token_hint", "post_logout_redirect_uri"]]

    teacher.goto("/teacher/")
    teacher.get_by_role("link", name="2A").click()
    teacher.get_by_role("link", name="Nora Lien").first.click()
    expect(teacher.locator("#games")).to_contain_text("Memory, Emoji 2×2")

    roster.add(school_class := SchoolClass.objects.get(), "Nora")
    check_pages(teacher, "/teacher/feide/", f"/teacher/classes/{school_class.pk}/feide/")
    check_pages(tablet, school_class.sign_in_path, "/feide/callback/")


def test_an_admin_requires_a_second_factor_and_reads_the_log(page, admin):
    sign_in(page, admin.username)
    page.goto("/admin/staff/")
    tap(page, "Krev den av alle ansatte")
    check_pages(page, "/login/code/")
    address = zxingcpp.read_barcode(Image.open(io.BytesIO(page.locator(".qr").screenshot()))).text
    page.get_by_label("Kode fra").fill(f"{totp(b32decode(query_of(address)['secret'])):06}")
    tap(page, "Slå på")
    expect(page.get_by_role("listitem")).to_have_count(10)
    check(page)
    check_pages(page, "/teacher/second-factor/", "/admin/staff/", "/admin/log/")
    expect(page.get_by_role("table")).to_contain_text("Slo på totrinnsinnlogging")
