"""From the map to every child's own practice, with the clicks counted."""

import pytest
from playwright.sync_api import expect

from games.models import Game
from harness.memory_page import MemoryPage
from records.learning import store
from records.models import ItemMark
from tests.browser.checks import check
from tests.browser.steps import sign_in, sweep, tap
from tests.tabs import pairs_of


def map_with_gaps(page, teacher, gaps):
    for pupil, lacks in gaps.items():
        for item in f"silomare{lacks}":
            mark = ItemMark(player=pupil, card_set="letters", item=item, is_known=item not in lacks)
            store.set_mark(mark)
    sign_in(page, teacher.username)
    page.goto(f"/teacher/classes/{pupil.school_class_id}/")


@pytest.mark.slow
def test_practice_for_every_childs_own_gaps_takes_one_click(
    page, teacher, ada, emil, site, open_device
):
    map_with_gaps(page, teacher, {ada: "bd", emil: "y"})
    tap(page, "Gi alle sin egen øving")
    expect(page.get_by_text("Alle har fått sin egen øving")).to_be_visible()
    check(page)

    for pupil, gaps in ((emil, {"y"}), (ada, {"b", "d"})):
        tablet = open_device(site, reduced_motion="reduce")
        tablet.goto(pupil.sign_in_path)
        tablet.get_by_role("link", name="Oppgave", exact=True).click()
        (board := MemoryPage(tablet)).flip(0)
        game = Game.objects.get(host=pupil)
        assert {pair.id for pair in game.setup.pairs} - {*"silomare"} == gaps
    sweep(board, pairs_of(game))
    tap(tablet, "Nytt spill")
    tablet.wait_for_url("**/matchit/**")
    expect(tablet.locator("#game")).to_be_visible()


def test_children_with_the_same_gaps_get_a_table_with_their_own_cards(page, teacher, ada, emil):
    map_with_gaps(page, teacher, {ada: "bd", emil: "b"})
    page.get_by_role("link", name="Sett dem sammen").click()
    expect(page.locator("#picked-items")).to_contain_text("B")
    tap(page, "Like behov sammen")
    expect(page.locator("#picked-cards")).to_have_text("Det hver enkelt trenger")
    check(page)
    tap(page, "Start")
    page.wait_for_url("**/lesson/")
    assert {"b", "d"} < {each["item"] for each in Game.objects.get().state["subjects"].values()}
