"""A child who cannot read lays a word."""

import re

import pytest
from playwright.sync_api import expect

from records.learning import store
from records.learning.answers import Way
from records.models import Result
from tests.browser.devices import hears, imitate, words_heard
from tests.browser.test_find import fits_every_screen
from tests.browser.test_switches import Child
from tests.factories import adapt
from tests.games.find.test_words import word_list

SOL = "/find/?cards=first-words&items=sol"


@pytest.fixture
def page(site, open_device, ada):
    page = open_device(site, reduced_motion="reduce", has_touch=True)
    page.clock.install()
    imitate(page)
    page.goto(ada.sign_in_path)
    return page


def card(page, letter):
    return page.locator(f'#cards [data-letter="{letter}"]')


def has_laid(page, text):
    expect(page.locator("#question .line")).to_have_text(text)


def sees_whole(page, word):
    expect(page.locator("#landed .line")).to_have_text(word)
    page.clock.fast_forward(2000)
    expect(page.locator("#landed")).to_be_hidden()


def answers():
    return [(x.way, x.is_right) for x in store.answers_in(Result.objects.get())]


def test_sol_is_laid_by_touch_and_then_by_keyboard(page):
    page.goto(SOL)
    page.clock.fast_forward(600)  # A new page takes no tap at once.
    if page.locator("#speaker").get_attribute("aria-pressed") == "false":
        page.locator("#speaker").tap()
    assert "sol" not in page.locator("#game").inner_text()
    card(page, "s").tap()
    has_laid(page, "s")
    card(page, "l").tap()
    expect(page.locator(".partner")).to_have_text("o")
    fits_every_screen(page)
    card(page, "o").tap()
    has_laid(page, "so")
    hears(page, "so")
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 1"))
    card(page, "l").tap()
    expect(page.locator("#landed .line")).to_be_visible()
    sees_whole(page, "sol")
    page.clock.resume()
    page.wait_for_function("() => heard.lastIndexOf('sol') > heard.indexOf('so')")
    assert not {"s", "o", "l"} & {*words_heard(page)}

    page.keyboard.press("n")  # It is a letter here, and starts no new round.
    page.keyboard.press(str(int(card(page, "s").get_attribute("value")) + 1))
    has_laid(page, "s")  # Until then, the last word still lies in `#landed`.
    card(page, "o").press("Enter")
    page.keyboard.press("l")
    sees_whole(page, "sol")
    expect(page.get_by_role("heading", name="Spillet er ferdig")).to_be_focused()
    assert answers() == [(Way.LAID, False), (Way.LAID, True)]


def test_sol_is_laid_with_one_switch(page, ada):
    adapt(ada, switches=1, step_ms=3000)
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 1"))
    page.goto(SOL)
    for letter in "sol":
        Child(page, switches=1).move(re.compile(rf"Kort \d: {letter}$"))
    expect(page.locator("#landed .line")).to_have_text("sol")


@pytest.mark.slow
def test_a_long_word_is_heard_and_typed_or_else_shown_and_covered(page):
    word = "Norges menneskerettigheter"
    item = word_list(word, "takk", "e-post").pairs[0].id
    page.goto(f"/find/?cards=liste&items={item}")
    page.clock.fast_forward(600)
    if page.locator("#speaker").get_attribute("aria-pressed") == "false":
        page.locator("#speaker").tap()
        page.locator("#speaker").blur()
    expect(page.locator("#asked .picture")).to_be_hidden()
    page.keyboard.type(word)
    has_laid(page, word)
    fits_every_screen(page)
    page.keyboard.press("Enter")
    sees_whole(page, word)

    page.locator("#speaker").tap()
    page.locator("#speaker").blur()
    expect(page.locator("#asked .picture")).to_be_visible()
    page.keyboard.type("N")
    expect(page.locator("#asked")).to_have_text("?")
    page.keyboard.type(f"{word[1:]}\n")
    sees_whole(page, word)
    assert answers() == [(Way.LAID, True), (Way.COPIED, True)]
