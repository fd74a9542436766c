import re
from random import Random

import pytest
from playwright.sync_api import expect

from games.engine import dealing, service
from games.matchit import computer, example, rules
from games.matchit.cards import CARDS
from games.matchit.faces import CardFace
from games.matchit.state import Options
from games.models import Game, Move
from players import roster
from records.models import Result
from tests.browser.checks import SIZES, check, check_pages, misfits, settle
from tests.browser.reading_child import ReadingChild, product
from tests.browser.steps import choose
from tests.games.matchit.positions import position

OTHER = "yellow-7 yellow-8 yellow-9"


@pytest.fixture(autouse=True)
def _quick_computers(monkeypatch):
    for wait in ("THINKING_MS", "WAIT_FOR_CALL_MS", "WAIT_FOR_KNOCK_MS"):
        monkeypatch.setattr(computer, wait, 50)


@pytest.fixture
def page(site, open_device):
    return open_device(site, reduced_motion="reduce")


class Seat:
    """Finds everything by its accessible name, and presses it by pointer or by keyboard alone."""

    def __init__(self, page, query="", by="pointer"):
        page.goto(f"/matchit/?{query}")
        self.page, self.by = page, by
        self.cards = page.get_by_role("group", name="Dine kort").get_by_role("button")
        self.ending = page.get_by_role("heading", name="Spillet er ferdig")
        self.news = page.get_by_role("status")

    def button(self, name):
        return self.page.get_by_role(
            "button", name=CardFace(name).name if name in CARDS else name, exact=True
        )

    def reach(self, button):
        expect(button).to_be_enabled()
        if self.by == "pointer":
            return button.click()
        for _ in range(60):
            if button.evaluate("button => button === document.activeElement"):
                return self.page.keyboard.press("Enter")
            self.page.keyboard.press("Tab")
        raise AssertionError("Tab never reached it")

    def press(self, button):
        with self.page.expect_response(re.compile("/move/")):
            self.reach(self.button(button) if isinstance(button, str) else button)
        expect(self.page.locator("[data-lifted]")).to_have_count(0)

    def take_a_step(self):
        """As a child who follows the hints."""
        page = self.page
        asked = page.get_by_role("button", name=re.compile("^(Jeg er|Vri til) ")).first
        hint = self.button("Hint").and_(page.locator(":not([aria-disabled])"))
        expect(asked.or_(hint).or_(self.ending)).to_be_visible()
        if asked.is_visible():
            self.press(asked)
        elif hint.is_visible():
            if self.cards.count() == 2:
                self.press("Ett kort igjen!")
            self.press(hint)
            self.press(page.locator(".marked:not([name=several])").first)


@pytest.mark.parametrize("by", ["pointer", "keyboard"])
@pytest.mark.slow
def test_the_example_game_on_a_shared_device(page, deal_as, by):
    deal_as(example.OPENING)
    seat, holder = Seat(page, "players=2", by), None
    for number, move in example.MOVES:
        if number != holder and move.name != "call":
            expect(seat.cards).to_have_count(1)
            seat.press(f"Jeg er Spiller {number + 1}")
            holder = number
        if move.call:
            seat.press("Ett kort igjen!")
        colours = {"yellow": "Vri til gul", "purple": "Vri til lilla"}
        others = {"draw": "Trekk kort", "call": "Ett kort igjen!"}
        seat.press(move.cards[0] if move.cards else colours.get(move.colour) or others[move.name])
    expect(seat.ending).to_be_focused()
    assert Result.objects.get().place == 1


@pytest.mark.parametrize("by", ["pointer", "keyboard"])
def test_a_whole_game_against_the_computer(site, open_device, deal_as, by):
    deck = [key for key, card in CARDS.items() if (card.quantity or 0) < 5]
    deal_as(rules.deal(deck, 2, Options(), 1, Random(4)))
    seat = Seat(open_device(site), "strength=strong", by)
    while not seat.ending.is_visible():
        seat.take_a_step()
    result = Result.objects.get()
    assert sorted([result.place, result.opponents[0]["place"]]) == [1, 2]
    expect(seat.news).to_contain_text("Øverst i samlehaugen")


@pytest.mark.parametrize("by", ["pointer", "keyboard"])
def test_several_cards_are_picked_and_the_last_ends_on_top(page, deal_as, by):
    deal_as(position("blue-4", "red-4 green-4 yellow-4 red-1 red-2", OTHER))
    seat = Seat(page, "players=2&hands=open", by)
    for name in ("Legg flere", "green-4", "yellow-4", "red-4", "yellow-4"):
        seat.reach(seat.button(name))
    expect(seat.button("green-4")).to_have_attribute("aria-pressed", "true")
    check(page)
    seat.press("Legg dem")
    assert Game.objects.get().state["discards"] == ["blue-4", "green-4", "red-4"]


def test_a_child_knocks_when_the_gentle_robot_forgets(page, deal_as, monkeypatch):
    monkeypatch.setattr(computer, "GENTLE_FORGETS", 1)
    monkeypatch.setattr(rules, "TIME_TO_CALL_MS", 0)
    deal_as(position("blue-4", OTHER, "blue-1 red-2", turn=1))
    seat = Seat(page)
    expect(seat.news).to_contain_text("1 kort på hånden")
    seat.press("Bank i bordet!")
    expect(seat.news).to_contain_text("Glemsk robot trakk 2 kort")
    seat.press("Bank i bordet!")
    expect(seat.button("Bank i bordet!")).to_be_disabled()


def test_a_double_tap_is_one_move(page, deal_as):
    deal_as(position("blue-4", "red-1 red-2", OTHER))
    seat = Seat(page)
    seat.button("Trekk kort").dblclick(delay=150)
    expect(page.locator(".story .playing-card")).to_have_count(1)
    seat.press("Hint")
    assert [move.action["name"] for move in Move.objects.all()] == ["draw", "hint"]


@pytest.mark.parametrize("by", ["pointer", "keyboard"])
def test_a_child_who_keeps_tapping_does_not_see_the_next_childs_hand(page, deal_as, by):
    deal_as(position("blue-4", "red-1 blue-1 red-2", OTHER))
    seat = Seat(page, "players=2")
    seat.press("Jeg er Spiller 1")
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)
    box = seat.button("blue-1").bounding_box()
    seat.button("blue-1").focus()
    for _ in range(4):
        if by == "pointer":
            page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        else:
            page.keyboard.down("Enter")
        expect(seat.button("Jeg er Spiller 2")).to_be_visible()
        page.clock.run_for(600)
    seat.press("Bank i bordet!")
    assert [move.action["name"] for move in Move.objects.all()] == ["pick_up", "lay", "knock"]


def test_a_tap_on_a_screen_that_is_behind_is_not_the_next_childs(page, deal_as):
    deal_as(position("blue-4", "red-1 blue-1 red-2", OTHER))
    behind = Seat(page.context.new_page(), "players=2&hands=open")
    Seat(page, "players=2&hands=open").press("blue-1")
    behind.press("Trekk kort")
    expect(behind.news).to_contain_text("Den turen er over")
    assert Move.objects.count() == 1


def test_nytt_spill_asks_first_when_the_table_plays_on(page, deal_as):
    deal_as(position("blue-4", "blue-1", OTHER, "red-1 red-2"))
    seat = Seat(page, "players=3&hands=open")
    seat.press("blue-1")
    seat.press("Spill videre")
    seat.button("Nytt spill").click()
    expect(page.get_by_role("dialog")).to_be_visible()


def test_cards_can_be_tapped_when_zoomed_or_on_a_phone_held_sideways(page):
    seat = Seat(page, "players=4&hands=open")
    for width, height in [(683, 325), (512, 300), (844, 390), (800, 480), (880, 560)]:
        page.set_viewport_size({"width": width, "height": height})
        settle(page)
        assert seat.cards.count() == 5
        assert seat.cards.first.bounding_box()["width"] >= 48
        assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_the_hourglass_runs_out_by_itself(page, deal_as, monkeypatch):
    monkeypatch.setattr(rules, "HOURGLASS_MS", 1500)
    deal_as(position("blue-4", "red-1 red-2", OTHER))
    seat = Seat(page, "players=2&hands=open&hourglass=yes")
    expect(page.get_by_role("timer")).to_have_text(re.compile("[12]"))
    expect(seat.news).to_contain_text(
        "Timeglasset er tomt. Spiller 1 trakk 2 kort. Spiller 1 sa pass."
    )


def test_the_tutorial_can_be_followed_by_the_finger_alone(page):
    page.goto("/matchit/tutorial/")
    for _ in range(20):
        page.locator(".marked:not(.later)").click()
        expect(page.locator("[data-lifted]")).to_have_count(0)
    expect(page.get_by_role("heading", name="Spillet er ferdig")).to_be_visible()
    check(page)


@pytest.mark.slow
def test_the_chooser_keeps_the_table_playable_or_says_why_not(page, ada, emil):
    page.goto(ada.sign_in_path)
    page.get_by_role("link", name="Match it").click()
    start = page.get_by_role("button", name="Spill", exact=True)
    choose(page, "Emil", "checkbox")
    expect(page.get_by_role("radio", name="0 roboter", include_hidden=True)).to_be_checked()
    choose(page, "3 roboter")
    expect(page.get_by_role("radio", name="1 spiller", include_hidden=True)).to_be_checked()
    expect(page.get_by_role("checkbox", name="Emil", include_hidden=True)).not_to_be_checked()
    choose(page, "Egen kortstokk")
    for colour in ("blå", "grønn", "rød", "gul"):
        page.get_by_role("checkbox", name=colour, exact=True).uncheck()
    expect(
        page.get_by_text("Kortstokken har 17 kort, og 4 spillere trenger minst 25.")
    ).to_be_visible()
    expect(start).to_be_disabled()
    check(page)
    choose(page, "1 robot")
    expect(start).to_be_enabled()
    start.click()
    expect(page.get_by_role("img", name="Fargen er lilla")).to_be_visible()


@pytest.mark.slow
def test_every_state_of_the_table_is_in_view_and_passes_axe(page, deal_as, school_class):
    def look():
        for width, height in SIZES:
            page.set_viewport_size({"width": width, "height": height})
            assert misfits(page) == [], (width, height)
        check(page)

    page.goto(roster.add(school_class, "Anne-Margrethe Elisabeth").sign_in_path)
    check_pages(page, "/matchit/choose/", "/matchit/help/", "/matchit/tutorial/")
    deal_as(position("blue-6", "red-7 skip-1", OTHER, "red-1", "red-2 red-3 red-4"))
    seat = Seat(page, "players=4&hands=open&hourglass=yes")
    for name in (
        "red-7",
        "Legg flere",
        "Legg flere",
        "skip-1",
        "Vri til rød",
        "red-1",
        "Spill videre og hjelp",
    ):
        seat.reach(seat.button(name))
        expect(page.locator("[data-lifted], .held")).to_have_count(0)
        look()
    Seat(page, "players=2&computers=2")
    look()


def test_twenty_cards_are_all_in_view_and_sixty_are_paged(page, deal_as):
    keys = [key for key in CARDS if key != "blue-4"]
    deal_as(position("blue-4", " ".join(keys[:20]), keys[-1]))
    seat = Seat(page)
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        assert (misfits(page), seat.cards.count()) == ([], 20), (width, height)

    deal_as(position("blue-4", " ".join(keys[:60]), keys[-1]))
    page.reload()
    seen = set()
    for _ in range(6):
        assert misfits(page) == []
        seen |= set(seat.cards.evaluate_all("cards => cards.map(card => card.value)"))
        seat.button("Bla videre").click()
    assert seen == set(keys[:60])


def test_a_child_chooses_the_times_tables_and_finishes_against_the_computer(page, monkeypatch):
    monkeypatch.setattr(dealing, "Random", lambda _secret: Random(39))  # A short game.
    monkeypatch.setattr(service, "RANDOM", Random(39))
    page.goto("/matchit/choose/")
    choose(page, "Andre kort")
    expect(page.get_by_role("group", name="Kort", exact=True)).to_be_visible()
    choose(page, "Gangetabellen")
    page.get_by_role("button", name="Spill", exact=True).click()
    child = ReadingChild(page, product)
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        assert misfits(page) == []
    page.set_viewport_size({"width": 1024, "height": 600})
    check(page)
    while not child.ending.is_visible():
        expect(child.has_turn.or_(child.ending)).to_be_visible()
        if not child.ending.is_visible():
            child.move()
    assert Result.objects.get().card_set == "times-tables"
    assert child.matches
    assert not Move.objects.exclude(refusal="")
