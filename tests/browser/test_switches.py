"""A child signs in, chooses and plays with nothing but the space bar, or with that and Enter."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from games.matchit import example
from games.models import Game
from records.models import Result
from tests.browser import checks
from tests.browser.steps import begin
from tests.factories import adapt
from tests.tabs import pairs_of

# Whether the frame is around the element and just that, around its row, or elsewhere.
FRAMED = """(element) => {
    const frame = document.getElementById("scan-frame");
    const [around, own] = [frame, element].map((each) => each.getBoundingClientRect());
    const [x, y] = [own.x + own.width / 2, own.y + own.height / 2];
    if (frame.hidden || x < around.left || x > around.right || y < around.top || y > around.bottom) return "";
    return around.width < own.width + 20 ? "itself" : "row";
}"""  # noqa: E501


class Child:
    """Watches the frame. The page's clock stands still, and is wound on a step at a time."""

    def __init__(self, page, switches):
        self.page, self.switches = page, switches

    def press(self, key):
        self.page.clock.run_for(300)
        self.page.keyboard.press(key)

    def pick(self, target):
        self.page.wait_for_load_state()
        expect(target).to_be_visible()
        for _step in range(80):
            framed = target.evaluate(FRAMED)
            if framed:
                self.press("Space" if self.switches == 1 else "Enter")
                if framed == "itself":
                    return
            elif self.switches == 1:
                self.page.clock.run_for(1000)
            else:
                self.press("Space")
        raise AssertionError(f"The frame never came to {target}")

    def tap(self, name, role="button"):
        self.pick(self.page.get_by_role(role, name=name, exact=isinstance(name, str)).first)

    def go(self, name, role="button"):
        with self.page.expect_navigation():
            self.tap(name, role)

    def move(self, name):
        with self.page.expect_response(re.compile("/move/")):
            self.tap(name)
        expect(self.page.locator("[data-lifted]")).to_have_count(0)


@pytest.fixture
def child(request, site, open_device, ada):
    switches = getattr(request, "param", 1)
    adapt(ada, switches=switches, step_ms=3000)
    page = open_device(site, reduced_motion="reduce")
    page.clock.install(time=0)
    page.clock.pause_at(10)
    return Child(page, switches)


def ends(child):
    expect(child.page.get_by_role("heading", name="Spillet er ferdig")).to_be_visible()
    assert Result.objects.count() == 1


@pytest.mark.parametrize("child", [1, 2], indirect=True)
@pytest.mark.slow
def test_signing_in_choosing_and_memory(child, ada, emil):
    page = child.page
    page.goto(ada.school_class.sign_in_path)
    child.press("Space")
    child.go(ada.animal_name)
    page.wait_for_load_state()
    child.press("Space")
    with page.expect_navigation():
        for picture in ada.secret_pictures:
            child.tap(str(picture.name))
        page.clock.run_for(500)
    child.go("Memory", "link")
    child.tap("Rutenett", "tab")
    child.pick(page.locator("label", has_text="2×2"))
    child.go("Spill")
    child.move("Kort 1")
    for card in [card for pair in pairs_of(Game.objects.get()) for card in pair][1:]:
        child.move(f"Kort {card + 1}")
    ends(child)


def test_finn_maken(child, ada):
    child.page.goto(ada.sign_in_path)
    child.page.goto("/find/?cards=letters")
    for _question in range(10):
        letter = child.page.locator("#asked").get_attribute("aria-label")[-1].lower()
        child.page.clock.run_for(600)
        child.move(re.compile(f"liten {letter}$"))
    ends(child)


def test_match_it_with_a_draw_and_a_colour(child, ada, deal_as):
    deal_as(replace(example.OPENING, turn=example.B).with_player(example.B, hand=("yellow-3",)))
    child.page.goto(ada.sign_in_path)
    child.page.goto("/matchit/")
    child.move("Trekk kort")
    child.move(re.compile("tiger", re.IGNORECASE))
    child.page.clock.run_for(1000)
    child.move("Vri til gul")
    child.page.clock.run_for(1000)
    child.move(re.compile("^gult kort"))
    ends(child)


def test_the_idle_warning_is_reached_by_the_frame_and_puts_the_sign_out_off(
    child, ada, time_machine
):
    page = child.page
    page.goto(ada.sign_in_path)
    time_machine.move_to(ada.created_at, tick=False)
    time_machine.shift(19 * 60)
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.get_by_role("dialog", name="Er du her fortsatt?")).to_be_visible()
    with page.expect_response("/sign-in/stay/"):
        child.tap("Våkne!")
    time_machine.shift(10 * 60)
    page.reload()
    expect(page.get_by_text("Ada", exact=True)).to_be_visible()


@pytest.mark.slow
def test_the_new_pages_pass_axe_with_every_need(page, ada):
    adapt(ada, switches=2, contrast=True, calm=True, few_cards=True)
    page.goto(ada.sign_in_path)
    checks.check_pages(page, "/", "/memory/", "/find/", "/matchit/", "/book/", "/sound-check/")
    checks.check_pages(page, "/matchit/help/")


def test_a_second_player_signs_in_and_plays_with_the_frame(child, ada, emil):
    page = child.page
    page.goto(emil.sign_in_path)
    page.goto(f"/memory/?grid=2x2&opponent={ada.pk}")
    with page.expect_navigation():
        for picture in ada.secret_pictures:
            child.tap(str(picture.name))
        page.clock.run_for(500)
    child.move("Kort 1")
    assert Game.objects.get().version == 1


@pytest.mark.parametrize("child", [1, 2], indirect=True)
@pytest.mark.slow
def test_a_long_page_is_read_to_its_end_and_left(child, ada):
    page = child.page
    page.goto(ada.sign_in_path)
    page.goto("/matchit/help/")
    child.tap("Rull ned")
    place = page.evaluate("scrollY")
    for _step in range(5):  # The frame goes on, and the page stays.
        page.clock.run_for(3000) if child.switches == 1 else child.press("Space")
    assert page.evaluate("scrollY") == place > 0
    while page.get_by_role("button", name="Rull ned").is_enabled():
        child.tap("Rull ned")
    expect(page.get_by_text("Skage Hansen")).to_be_in_viewport(ratio=1)
    while page.get_by_role("button", name="Rull opp").is_enabled():
        child.tap("Rull opp")
    child.go("Spill", "link")
    expect(page.locator("#hand")).to_be_visible()
    expect(page.get_by_role("button", name="Rull ned")).to_be_hidden()


def test_the_frame_comes_to_a_game_that_is_open(page, ada):
    page.goto(ada.sign_in_path)
    board, pairs = begin(page)
    adapt(ada, switches=2)
    board.card(pairs[0][1]).click()
    expect(page.locator("#scan-frame")).to_be_visible()
    expect(board.card(0)).to_have_accessible_name(re.compile("funnet"))
