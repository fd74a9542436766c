"""Help and the way on after a task, by pictures alone."""

import pytest
from playwright.sync_api import expect

from school.tasks import giving
from tests.browser.checks import SIZES, check, misfits
from tests.browser.steps import begin, sweep, tap
from tests.tasks import for_seven_days


@pytest.mark.parametrize(("game", "taps"), [("memory", 6), ("find", 2), ("matchit", 5)])
@pytest.mark.slow
def test_following_the_finger_leads_through_help_and_into_the_game(site, open_device, game, taps):
    page = open_device(site, viewport={"width": 360, "height": 640}, reduced_motion="reduce")
    page.clock.install()
    page.goto(f"/{game}/help/")
    finger, told = page.get_by_role("button", name="Trykk her"), set()
    for _tap in range(taps):
        expect(finger).to_be_in_viewport(ratio=1)
        told.add(page.locator("[data-prompt]").inner_text())
        finger.click()
        page.clock.fast_forward(10_000)
    assert len(told) == page.locator("[data-then]").count()
    expect(finger).to_be_hidden()
    tap(page, "Vis en gang til")
    expect(finger).to_be_visible()
    for _tap in range(taps):  # Now by keyboard, which follows the finger.
        finger.press("Enter") if _tap == 0 else page.keyboard.press("Enter")
        page.clock.fast_forward(10_000)
    page.keyboard.press("Enter")
    expect(page.locator("#game")).to_be_visible()


def test_a_station_shows_the_task_and_then_asks_for_the_next_child(site, open_device, ada, emil):
    def fits():
        for width, height in SIZES:
            page.set_viewport_size({"width": width, "height": height})
            assert misfits(page) == [], (page.url, width, height)
        check(page)

    giving.add(for_seven_days(ada.school_class), [ada, emil], "memory", "grid=2x2")
    page = open_device(site, reduced_motion="reduce")
    page.goto(ada.sign_in_path)
    page.wait_for_url("/")
    board, pairs = begin(page, "grid=2x2")
    expect(page.locator("#task .paws")).to_be_visible()
    fits()
    sweep(board, pairs)
    expect(page.get_by_role("button", name="Nytt spill")).to_be_hidden()
    fits()
    with page.context.new_page() as front:
        front.goto("/")
        expect(front.get_by_role("button", name="Neste barn")).to_be_in_viewport(ratio=1)
        check(front)
    tap(page, "Neste barn")
    expect(page.get_by_role("heading", name="Trykk på dyret ditt")).to_be_visible()
