import re

import pytest
from playwright.sync_api import expect

from common.names import Name
from games.models import Game
from players import roster
from tests.browser.checks import SIZES, check, check_pages, misfits
from tests.browser.steps import sign_in
from tests.games.find.test_rounds import in_practice
from tests.school.test_map import plays


class Round:
    def __init__(self, page):
        self.page = page
        self.ending = page.get_by_role("heading", name="Spillet er ferdig")
        page.clock.install()  # To skip the moment in which a new question takes no tap.

    def card(self, is_right=True):
        asked = self.page.get_by_label("Finn: ").get_attribute("aria-label").removeprefix("Finn: ")
        cards = self.page.get_by_role("button", name=re.compile(r"^Kort \d: "))
        names = [card.get_attribute("aria-label").partition(": ")[2] for card in cards.all()]
        right = names.index(asked if asked in names else f"liten {asked[-1].lower()}")
        return cards.nth(right if is_right else (right + 1) % len(names))

    def act(self, deed):
        status = self.page.locator("#status")
        version = int(status.get_attribute("data-version"))
        self.page.clock.fast_forward(600)
        deed()
        expect(status).to_have_attribute("data-version", str(version + 1))


def fits_every_screen(page):
    for width, height in [*SIZES, (640, 360)]:
        page.set_viewport_size({"width": width, "height": height})
        assert misfits(page) == [], (width, height)
    check(page)


@pytest.fixture
def page(site, open_device):
    return open_device(site, reduced_motion="reduce")


def test_a_round_two_taps_from_the_front_page_with_every_state_in_view(page, ada):
    game = Round(page)
    page.goto(ada.sign_in_path)
    assert misfits(page) == []
    page.get_by_role("link", name="Finn maken").click()
    check(page)
    page.get_by_role("button", name="Spill").click()
    fits_every_screen(page)
    expect(page.get_by_role("button", name="Kort 8: ")).to_be_visible()
    game.act(game.card(is_right=False).click)
    expect(page.get_by_role("img", name="tatt 1 av 10")).to_be_visible()
    for _question in range(9):
        game.act(game.card().click)
    expect(game.ending).to_be_focused()
    fits_every_screen(page)
    page.get_by_role("button", name="Spill igjen").click()
    expect(page.get_by_role("img", name="tatt 0 av 10")).to_be_visible()


def test_practice_shows_the_partner_after_a_miss_and_notes_listening(page, client_of, ada):
    in_practice(client_of(ada), query := "cards=letters&items=s,i,l,o")
    game = Round(page)
    page.goto(ada.sign_in_path)
    page.goto(f"/find/?{query}")
    fits_every_screen(page)
    page.locator("#asked").dispatch_event("listened")
    game.act(game.card(is_right=False).click)
    expect(page.get_by_role("status")).to_contain_text("hører sammen med")
    fits_every_screen(page)
    for _tap in range(2):
        game.act(game.card().click)
    assert Game.objects.latest("pk").state["listened"] == [0]


def test_a_device_without_a_voice_asks_a_sound_by_its_picture_and_says_so(page):
    game = Round(page)
    page.add_init_script("delete window.speechSynthesis")
    page.goto("/find/?cards=letter-sounds&items=s,i,l,o")
    expect(page.locator("#asked .picture")).to_be_visible()
    game.act(game.card().click)
    assert Game.objects.get().state["unheard"] == [0]


def test_the_keyboard_answers_and_a_double_tap_answers_once(site, open_device):
    game = Round(page := open_device(site))
    page.goto("/find/?cards=letters")
    number = str(int(game.card().get_attribute("value")) + 1)
    game.act(lambda: page.keyboard.press(number))
    game.act(lambda: game.card().press("Enter"))
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 1"))
    game.act(game.card().click)
    game.card(is_right=False).click()
    game.act(game.card().click)
    assert (Game.objects.get().state["done"], Game.objects.get().version) == (4, 4)


@pytest.mark.slow
def test_the_map_fills_in_is_accessible_and_prints_on_one_page(page, school_class, ada):
    roster.add_all(school_class, [Name(f"Elev{n}") for n in range(29)])
    page.clock.install()
    sign_in(page, "kari")
    page.goto(address := f"/teacher/classes/{school_class.pk}/")
    plays(ada, "g", "bd")
    page.clock.fast_forward(16_000)
    flagged = page.get_by_role("link", name="trenger øving")
    expect(flagged).to_have_count(3)
    flagged = page.get_by_role("link", name="trenger øving", exact=True)
    flagged.press("ArrowDown")
    expect(page.locator(":focus")).to_have_accessible_name("ikke prøvd")
    assert page.pdf(prefer_css_page_size=True).count(b"/Type /Page\n") == 1
    answers = flagged.get_attribute("href")
    page.get_by_role("button", name="Gi som spill").first.click()
    expect(page.get_by_text("Spillet venter")).to_be_visible()
    check_pages(page, address, answers, f"/teacher/pupils/{ada.pk}/", "/find/help/")
