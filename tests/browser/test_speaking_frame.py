"""The frame for switches says what it is on, for a child who cannot see it."""

import pytest
from playwright.sync_api import expect

from cards.access import Audience
from cards.faces import Face
from cards.models import CardSet
from cards.pairs import Pair
from games.models import Game
from tests.browser.devices import NORA, hears, imitate, voice, words_heard
from tests.browser.test_switches import FRAMED
from tests.factories import adapt
from tests.tabs import pairs_of


def press(page, key):
    page.clock.run_for(300)
    page.keyboard.press(key)


@pytest.fixture
def open_board(page, ada):
    card_set = CardSet(slug="ord", names={"nb": "Ord"}, audience=Audience.PUBLIC)
    words = ("dog", "cat", "cow", "hen", "pig", "fox")
    card_set.set_pairs(Pair(Face("text", word, language="en")) for word in words)
    card_set.save()

    def open_board(grid, device=None, **needs):
        adapt(ada, **{"switches": 2, "frame_speaks": True, **needs})
        imitate(page, (NORA, voice("Daniel", "en-GB")), **device or {})
        page.clock.install(time=0)
        page.clock.pause_at(10)
        page.goto(ada.sign_in_path)
        page.goto(f"/memory/?cards=ord&grid={grid}")
        expect(page.locator("#scan-frame")).to_be_visible()

    return open_board


def test_it_says_rows_and_cards_and_a_missed_card_loses_its_language(page, open_board):
    open_board("2x4")
    hears(page, "Rad fra Kort 1")
    press(page, "Enter")
    hears(page, "Kort 1")
    press(page, "Enter")
    expect(page.locator("#card-0")).to_have_attribute("lang", "en")
    [other, _its_pair] = next(pair for pair in pairs_of(Game.objects.get()) if 0 not in pair)
    page.locator(f"#card-{other}").click()
    expect(page.locator(".missed[lang=en]")).to_have_count(2)
    page.clock.run_for(5000)
    expect(page.locator(".card[lang]")).to_have_count(0)


def test_a_word_is_said_in_its_own_voice(page, open_board):
    open_board("2x2")
    page.goto("/matchit/?cards=ord&players=2&hands=open")
    card = page.locator("#hand [name=card][lang=en]").first
    for _step in range(40):
        if (framed := card.evaluate(FRAMED)) == "itself":
            break
        press(page, "Enter" if framed else "Space")
    expected = card.get_attribute("aria-label").split(", ")
    page.wait_for_function("(said) => String(heard.slice(-2)) === String(said)", arg=expected)
    assert page.evaluate("voicesUsed")[-2:] == ["Nora", "Daniel"]


def test_it_does_not_move_on_before_the_name_is_said(page, open_board):
    open_board("2x2", {"ends_by_itself": False}, switches=1, step_ms=1000)
    hears(page, "Rad fra Kort 1")
    place = page.locator("#scan-frame").get_attribute("style")
    page.clock.run_for(1200)
    assert page.locator("#scan-frame").get_attribute("style") == place
    for _step in range(2):  # The voice is given up on, and then the step's own time runs.
        page.clock.run_for(1000)
    hears(page, "Rad fra Kort 3")


def test_a_press_lets_an_ipad_speak(page, open_board):
    open_board("2x2", {"is_ipad": True})
    press(page, "Space")
    hears(page, "Rad fra Kort 3")


def test_it_is_silent_unless_asked_for(page, open_board):
    open_board("2x2", frame_speaks=False)
    press(page, "Enter")
    press(page, "Enter")
    word = page.locator("#card-0 .face").get_attribute("data-name")
    hears(page, word)
    assert [each for each in words_heard(page) if "Kort" in each] == []
