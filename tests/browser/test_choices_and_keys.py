"""What a child has chosen is kept, and a key or a tap does only what the child meant."""

import re

import pytest
from playwright.sync_api import expect

from cards.access import Audience
from cards.faces import Face
from cards.models import CardSet
from cards.pairs import Pair
from games.models import Game, Move
from live import rooms
from tests.browser.checks import SIZES, misfits
from tests.browser.steps import begin, choose, sweep, tap
from tests.factories import make_card_set
from tests.games.matchit.positions import position
from tests.live.tables import cast

SPILLING = """() => {
    const sheet = document.querySelector(".choices").getBoundingClientRect();
    return [...document.querySelectorAll(".option")].filter((each) => each.checkVisibility())
        .map((each) => [each.innerText, each.getBoundingClientRect()])
        .filter(([, box]) => box.bottom > sheet.bottom || box.top < sheet.top || box.height < 48)
        .map(([text]) => text);
}"""


@pytest.fixture
def page(site, open_device):
    return open_device(site, reduced_motion="reduce")


def actions():
    return [move.action["name"] for move in Move.objects.all()]


def test_help_and_play_start_what_was_chosen_and_a_small_set_only_borrows_the_grid(page):
    make_card_set(pairs=3)
    page.goto("/memory/choose/")
    for name in ("4×5", "Dyr", "Former"):
        choose(page, name)
    page.get_by_role("link", name="Hjelp").click()
    page.get_by_role("link", name="Spill").click()
    expect(page).to_have_url(re.compile("grid=4x5&cards=shapes"))


def test_robots_that_were_asked_for_stay_when_the_players_change(page):
    page.goto("/matchit/choose/")
    for name, robots in [
        ("2 spillere", "0 roboter"),
        ("2 roboter", "2 roboter"),
        ("3 spillere", "1 robot"),
        ("1 spiller", "2 roboter"),
    ]:
        choose(page, name)
        expect(page.get_by_role("radio", name=robots, include_hidden=True)).to_be_checked()


def test_a_reload_keeps_an_ending_and_the_next_game_has_the_plain_address(page):
    board, pairs = begin(page)
    sweep(board, pairs)
    expect(page).to_have_url(re.compile("game="))
    page.reload()
    expect(board.ending).to_be_visible()
    tap(page, "Nytt spill")
    expect(page).not_to_have_url(re.compile("game="))


@pytest.mark.slow
def test_n_means_no_in_the_dialog_and_nothing_in_a_pause(page, ada):
    page.goto(ada.sign_in_path)
    board, pairs = begin(page)
    asked = []
    page.on("request", lambda sent: "/new/" in sent.url and asked.append(sent))
    tap(page, "Nytt spill")
    page.keyboard.press("n")
    expect(page.get_by_role("dialog")).to_be_hidden()
    rooms.set_paused(ada.school_class, True)
    expect(page.locator("#pause")).to_be_visible()
    page.keyboard.press("n")
    rooms.set_paused(ada.school_class, False)
    board.flip(pairs[0][1])
    assert (asked, Game.objects.get().version) == ([], 2)


@pytest.mark.parametrize(
    ("query", "card", "expected"),
    [
        ("players=2", "blue-1", ["pick_up", "lay"]),
        ("players=2&hands=open", "blue-1", ["lay"]),
        ("players=2&hands=open", "skip-1", ["lay"]),
    ],
)
def test_enter_twice_does_one_thing(page, deal_as, query, card, expected):
    deal_as(position("blue-4", "blue-1 skip-1 red-2", "blue-7 blue-8 blue-9"))
    page.clock.install()
    page.goto(f"/matchit/?{query}")
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)

    def enter_twice(button):
        button.focus()
        page.keyboard.press("Enter")
        expect(page.locator(".held")).to_have_count(1)
        page.clock.run_for(300)
        page.keyboard.press("Enter")
        assert page.locator("[data-lifted]").count() == 0
        page.clock.run_for(1000)

    if "open" not in query:
        enter_twice(page.get_by_role("button", name="Jeg er Spiller 1"))
    enter_twice(page.locator(f"#hand [value={card}]"))
    assert actions() == expected


def test_match_it_queues_no_move_behind_another(page, deal_as):
    deal_as(position("blue-4", "red-1 red-2 red-3", "blue-7 blue-8 blue-9"))
    page.goto("/matchit/?players=2&hands=open")
    page.context.set_offline(True)
    for name in ("draw", "hint", "draw"):
        page.locator(f"[name={name}]").dispatch_event("click")
    page.context.set_offline(False)
    expect(page.locator("#hand [name=card]")).to_have_count(4)
    expect(page.locator("[data-lifted]")).to_have_count(0)
    assert actions() == ["draw"]


def test_in_the_tutorial_a_tap_on_a_ringed_card_picks_it(page):
    page.goto("/matchit/tutorial/")
    for _card in range(2):
        page.locator("#hand .marked:not([aria-pressed=true])").first.click()
    tap(page, "Legg dem")
    expect(page.locator("#hand [name=card]")).to_have_count(4)


def test_the_chooser_fetches_only_the_photos_that_are_in_view(page):
    for number in range(80):
        card_set = CardSet(names={"nb": f"Foto {number}"}, audience=Audience.PUBLIC)
        card_set.set_pairs(
            Pair(Face("picture", f"{number:016}{n:016}.jpg", {"nb": str(n)})) for n in range(2)
        )
        card_set.save()
    fetched = set()
    page.route("**/uploads/*", lambda route: (fetched.add(route.request.url), route.abort()))
    page.goto("/memory/choose/", wait_until="networkidle")
    assert 0 < len(fetched) <= 24
    choose(page, "Foto 0")


@pytest.mark.parametrize("game", ["memory", "matchit", "find"])
@pytest.mark.slow
def test_every_choice_is_on_one_screen(page, school_class, game):
    page.goto(cast(school_class, 30)[0].sign_in_path)
    page.goto(f"/{game}/choose/")
    for width, height in [*SIZES, (640, 360)]:
        page.set_viewport_size({"width": width, "height": height})
        for question in page.locator("#questions button:visible").all() or [page.locator("h1")]:
            question.dispatch_event("click")
            assert misfits(page) == [], (width, height)
            assert page.evaluate(SPILLING) == [], (width, height)
            assert 0 < page.locator(".option:visible").count() <= 12
