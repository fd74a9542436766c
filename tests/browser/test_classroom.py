"""Monday morning, on the real program, with a browser of its own for each device."""

import io
import re

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from common.names import Name
from harness.memory_page import MemoryPage
from harness.server import Program
from players import roster
from players.models import SchoolClass
from tests.browser.checks import SIZES, check, check_pages, misfits
from tests.browser.steps import choose, sign_in, tap, tap_pictures
from tests.factories import PASSWORD
from tests.workbooks import xlsx

CLASS_LIST = "\n".join(
    ["Ada Lien", "Emil Bræk", "Nora Vik", "Nora Ås", *(f"Kim{n} Li" for n in range(21))]
)


def scan(element):
    """What a camera reads from the QR code in this part of the page."""
    [code] = zxingcpp.read_barcodes(Image.open(io.BytesIO(element.locator(".qr").screenshot())))
    return code.text


def read_card(page, name):
    card = page.get_by_role("listitem").filter(has_text=name)
    animal, *pictures = (each.get_attribute("aria-label") for each in card.get_by_role("img").all())
    return animal, pictures, scan(card)


def expect_signed_in(page, name):
    expect(page.get_by_role("banner")).to_contain_text(f"{name} ")
    expect(page.get_by_role("link", name="Memory")).to_be_visible()


@pytest.mark.slow
def test_from_a_fresh_folder_to_a_class_at_play(tmp_path, open_device):
    with Program(tmp_path / "data").serve() as server:
        laptop, tablet = open_device(server.address), open_device(server.address, has_touch=True)
        server.process.stdout.readline()
        laptop.goto(server.process.stdout.readline().split()[-1])
        laptop.get_by_label("Brukernavn").fill("kari")
        for field in laptop.get_by_label("Passord").all():
            field.fill(PASSWORD)
        tap(laptop, "Opprett kontoen")
        laptop.get_by_role("link", name="Ny klasse").click()
        laptop.get_by_label("Navn på klassen").fill("1A")
        tap(laptop, "Opprett klassen")
        laptop.get_by_label("Lim inn navnene").fill(CLASS_LIST)
        expect(laptop.get_by_role("heading", name="25 nye elever")).to_be_visible()
        tap(laptop, "Legg til de avkryssede elevene")

        laptop.get_by_role("link", name="Skriv ut kortene").click()
        ada, emil, nora = (read_card(laptop, name) for name in ("Ada", "Emil", "Nora V."))
        with laptop.expect_request(lambda request: request.method == "POST"):
            assert len(re.findall(rb"/Type /Page\b", laptop.pdf(prefer_css_page_size=True))) == 4
        laptop.go_back()
        laptop.get_by_role("link", name="Skriv ut plakaten").click()
        assert len(re.findall(rb"/Type /Page\b", laptop.pdf(prefer_css_page_size=True))) == 1
        tablet.goto(scan(laptop))
        laptop.go_back()

        # Ada comes in by her pictures, and Emil joins her by his.
        tap(tablet, ada[0])
        tap_pictures(tablet, ada[1])
        expect_signed_in(tablet, "Ada")
        tablet.get_by_role("link", name="Memory").click()
        choose(tablet, "Emil")
        tap(tablet, "Spill")
        tap_pictures(tablet, emil[1])
        tablet.wait_for_selector("#game")
        MemoryPage(tablet).finish()
        tablet.goto("/records/")
        tap(tablet, "Bytt elev")
        expect(tablet.get_by_role("heading", name="Trykk på dyret ditt")).to_be_visible()
        for _ in range(3):
            tablet.go_back()
            expect(tablet.locator("body")).not_to_contain_text("Ada")

        # Nora comes in by her card, and leaves in the middle of a game.
        tablet.goto(nora[2])
        expect_signed_in(tablet, "Nora V.")
        tablet.goto("/memory/")
        MemoryPage(tablet).flip(0)
        tap(tablet, "Bytt elev")
        tap(tablet, "Ja")

        # Emil comes in by his animal alone, until the teacher signs everybody out.
        laptop.get_by_role("link", name="Timen", exact=True).click()
        tap(laptop, "Åpne timen")
        expect(laptop.get_by_text("Fram til kl.")).to_be_visible()
        tap(tablet, emil[0])
        expect_signed_in(tablet, "Emil")
        tap(laptop, "Logg ut hele klassen")
        expect(laptop.get_by_role("status")).to_be_visible()
        expect(tablet.get_by_role("heading", name="Trykk på dyret ditt")).to_be_visible()

        laptop.get_by_role("link", name="Oversikt").click()
        for name, games in (("Ada", "1"), ("Emil", "1"), ("Nora Vik", "0")):
            expect(laptop.get_by_role("row", name=name).get_by_role("cell").first).to_have_text(
                games
            )


@pytest.mark.slow
def test_a_teacher_corrects_the_columns_of_an_uploaded_list(page, teacher, school_class):
    def upload(data):
        file = {"name": "liste.xlsx", "mimeType": "text/plain", "buffer": data}
        page.get_by_label("Eller velg en fil").set_input_files(file)

    sign_in(page, teacher.username)
    page.goto(f"/teacher/classes/{school_class.pk}/import/")
    upload(bytes(20 * 2**20 + 1))
    expect(page.get_by_text("Filen er for stor")).to_be_visible()
    upload(xlsx([["Li", "Nora"], ["Moe", "Emil"], ["Ås", "Kari"]]))
    page.get_by_label("Fornavnene står i").select_option("2")
    expect(page.get_by_role("checkbox", name="Kari")).to_be_visible()
    check(page)
    page.get_by_role("checkbox", name="Kari").uncheck()
    tap(page, "Legg til de avkryssede elevene")
    expect(page.get_by_role("status")).to_have_text("2 elever ble lagt til.")
    assert school_class.names() == [("Nora", "Li"), ("Emil", "Moe")]


def test_a_teachers_forgotten_tab_clears_when_a_pupil_signs_in(page, teacher, ada):
    sign_in(page, teacher.username)
    page.goto(f"/teacher/classes/{ada.school_class_id}/pupils/")
    secret = page.get_by_role("img", name=str(ada.secret_pictures[0].name))
    expect(secret).to_be_hidden()
    tap(page, "Vis hemmelige bilder")
    expect(secret).to_be_visible()
    page.context.new_page().goto(ada.sign_in_path)
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect_signed_in(page, "Ada")


@pytest.fixture
def tablet(site, open_device):
    return open_device(site, reduced_motion="reduce")


def test_wild_taps_and_a_change_of_mind_cost_no_guess(tablet, ada):
    first, second, third = (str(picture.name) for picture in ada.secret_pictures)
    tablet.goto(ada.school_class.sign_in_path)
    tablet.get_by_role("button", name="rev").dblclick()
    tap(tablet, third)
    tap(tablet, "Angre")
    for name in (first, second, third):
        tablet.get_by_role("button", name=name, exact=True).dblclick()
    expect_signed_in(tablet, "Ada")


def test_thirty_animals_and_the_pictures_fit_every_screen(tablet, school_class):
    roster.add_all(school_class, [Name("Kim")] * 30)
    pages = [school_class.sign_in_path, f"{school_class.sign_in_path}🦊/?again=1"]
    for address in pages:
        tablet.goto(address)
        for width, height in SIZES:
            tablet.set_viewport_size({"width": width, "height": height})
            assert misfits(tablet) == [], (address, width, height)
    check_pages(tablet, *pages, "/class/?code=x")
    SchoolClass.objects.update(allows_pictures=False)
    check_pages(tablet, *pages)


def test_the_second_half_of_a_double_tap_does_nothing_on_the_next_page(site, open_device):
    page = open_device(site, has_touch=True)
    # Every tap comes as long after the page was shown as the test says.
    page.add_init_script("""performance.now = () => 0;
        Object.defineProperty(Event.prototype, "timeStamp", { get: () => window.elapsed });""")
    page.goto("/memory/choose/")
    shapes = page.get_by_role("radio", name="Former")
    for elapsed, is_chosen in ((200, False), (600, True)):
        page.evaluate(f"window.elapsed = {elapsed}")
        shapes.tap()
        assert shapes.is_checked() == is_chosen
