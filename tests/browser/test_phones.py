"""On a phone, upright or on its side, all that matters is in view and can be read."""

import pytest
from playwright.sync_api import expect

from cards.access import Audience
from cards.faces import Face
from cards.pairs import Pair
from players import roster
from tests.browser.checks import misfits
from tests.browser.steps import begin, sign_in, sweep, tap
from tests.factories import ResultFactory, make_card_set
from tests.games.matchit.positions import position

UPRIGHT, ON_ITS_SIDE = {"width": 360, "height": 640}, {"width": 640, "height": 360}
HANDS = [" ".join(f"{colour}-{n}" for n in range(6, 11)) for colour in ("blue", "green", "red")]

SMALLEST_TEXT = """() => Math.min(...[...document.querySelectorAll("main :not(svg *)")]
    .filter((part) => part.checkVisibility() && part.getBoundingClientRect().width > 1)
    .filter((part) => [...part.childNodes].some((node) => node.nodeValue?.trim()))
    .map((part) => parseFloat(getComputedStyle(part).fontSize)))"""

OFF_SCREEN = """() => [...document.querySelectorAll(".scroller tbody :is(td, th)")]
    .filter((cell) => !cell.closest(".unseen") && cell.getBoundingClientRect().right > innerWidth)
    .map((cell) => cell.innerText)"""


def phone(site, open_device, viewport):
    return open_device(site, viewport=viewport, reduced_motion="reduce")


def test_four_open_hands_can_be_counted_and_the_labels_read(site, open_device, deal_as):
    deal_as(position("blue-4", "purple-1 purple-2 purple-3 purple-7 blue-1", *HANDS))
    (page := phone(site, open_device, UPRIGHT)).goto("/matchit/?players=4&hands=open")
    for turn in range(2):
        assert misfits(page) == []
        cards = page.locator(".seat .playing-card").all()
        assert min(card.bounding_box()["width"] for card in cards) >= 42
        assert page.evaluate(SMALLEST_TEXT) >= 12.5
        page.locator("#hand [value^=blue]").first.click()
        expect(page.locator("#hand")).to_have_attribute("data-seat", str(turn + 1))


@pytest.mark.parametrize("query", ["grid=3x4", "grid=6x6", "opponent=guest"])
@pytest.mark.slow
def test_memorys_ending_is_in_view_on_its_side(site, open_device, query):
    sweep(*begin(page := phone(site, open_device, ON_ITS_SIDE), query))
    assert misfits(page) == []


@pytest.mark.parametrize("query", ["players=1", "players=4&hands=open"])
def test_match_its_ending_is_in_view_on_its_side(site, open_device, deal_as, query):
    deal_as(position("blue-4", "blue-1", *HANDS[: 3 if "open" in query else 1]))
    (page := phone(site, open_device, ON_ITS_SIDE)).goto(f"/matchit/?{query}")
    tap(page, "blått kort, ett dyr")
    expect(page.locator("#ending")).to_be_visible()
    assert misfits(page) == []


def test_results_and_figures_are_on_the_screen_beside_a_long_name(site, open_device, ada, teacher):
    long = roster.add(ada.school_class, "Aleksandra-Margrethe Wilhelmine", "Kristoffersen" * 3)
    for pupil in (ada, long):
        ResultFactory.create_batch(5, player=pupil, card_set_names={"nb": "Uke 12: " + "ord " * 12})
    sign_in(page := phone(site, open_device, UPRIGHT), teacher.username)
    own_class = f"/teacher/classes/{ada.school_class_id}/"
    for address in (f"{own_class}pupils/", f"/teacher/pupils/{long.pk}/", own_class):
        page.goto(address)
        assert page.evaluate(OFF_SCREEN) == []
    for cell in page.locator("table.pupils > tbody > tr > td").all():
        expect(cell).to_be_visible()
    page.goto(long.sign_in_path)
    page.goto("/records/")
    assert page.evaluate(OFF_SCREEN) == []


LETTER_SIZES = """(within) => [...document.querySelectorAll(`${within} .card-word`)]
    .filter((line) => line.getBoundingClientRect().width)
    .map((line) => line.getAttribute("font-size") * Math.abs(line.getScreenCTM().d))"""


@pytest.mark.parametrize("viewport", [UPRIGHT, ON_ITS_SIDE])
def test_a_long_word_is_at_least_14_px_on_twelve_cards(site, open_device, viewport):
    long_words = "buohcceviessu sommerfugl menneskerettigheter skjønnskrift mormor wwwwwwww"
    card_set = make_card_set(slug="lange", audience=Audience.PUBLIC)
    card_set.set_pairs(
        Pair(Face.typed(word, "se" if word[0] == "b" else "nb")) for word in long_words.split()
    )
    card_set.save()
    board, pairs = begin(page := phone(site, open_device, viewport), "cards=lange&grid=3x4")
    for card in [card for pair in pairs for card in pair][1:-1]:
        board.turn(card)
    sizes = page.evaluate(LETTER_SIZES, "main")
    assert len(sizes) > 10
    assert min(sizes) >= 14


@pytest.mark.parametrize("viewport", [UPRIGHT, ON_ITS_SIDE])
def test_a_long_word_is_as_large_in_a_hand_of_match_it(site, open_device, deal_as, viewport):
    card_set = make_card_set(slug="lange", audience=Audience.PUBLIC)
    card_set.set_pairs(Pair(Face.typed(f"{letter}enneskerettigheter")) for letter in "abcdefghijk")
    card_set.save()
    deal_as(position("blue-4", " ".join(f"red-{n}" for n in range(1, 11)), HANDS[0]))
    (page := phone(site, open_device, viewport)).goto("/matchit/?cards=lange")
    expect(page.locator("#hand .playing-card").first).to_be_visible()
    sizes = page.evaluate(LETTER_SIZES, "main" if viewport is UPRIGHT else "#hand")
    assert len(sizes) > 10
    assert min(sizes) >= 14
    assert misfits(page) == []
