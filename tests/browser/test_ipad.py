"""What an iPad does differently, acted out in Chromium."""

from dataclasses import replace

from playwright.sync_api import expect

from games.matchit import example
from games.models import Game
from tests.browser.steps import sign_in, tap

# On an iPad, the second tap of two has a `detail` of 1 as well.
TWO_TAPS = """async (button) => {
    const tapAt = (timeStamp) => {
        button.dispatchEvent(new PointerEvent("pointerdown", { pointerType: "touch", bubbles: true }));
        const click = new MouseEvent("click", { detail: 1, bubbles: true, cancelable: true });
        button.dispatchEvent(Object.defineProperty(click, "timeStamp", { value: timeStamp }));
    };
    const answered = () => new Promise((done) => game.addEventListener("answered", done, { once: true }));
    tapAt(1e6);
    while ("lifted" in button.dataset) await answered();
    tapAt(1e6 + 250);
    return "lifted" in button.dataset;
}"""  # noqa: E501


def test_a_double_tap_draws_one_card(page, deal_as):
    deal_as(replace(example.OPENING, turn=example.B))
    page.goto("/matchit/")
    assert page.get_by_role("button", name="Trekk kort").evaluate(TWO_TAPS) is False
    assert Game.objects.get().version == 1


def test_the_editors_draft_is_kept_until_it_is_saved_or_discarded(page, admin):
    sign_in(page, admin.username)
    name = page.get_by_label("Navn (Bokmål)")
    for leave in ("Forkast det", "Lagre"):
        page.goto("/admin/sets/new/")
        name.fill("Ukas ord")
        page.goto("/teacher/")
        page.goto("/admin/sets/new/")
        expect(name).to_have_value("Ukas ord")
        with page.expect_navigation():
            tap(page, leave)
        page.goto("/admin/sets/new/")
        expect(name).to_have_value("")
