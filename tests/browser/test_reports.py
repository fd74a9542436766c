import re

import pytest
from playwright.sync_api import expect

from cards.grids import GRIDS
from cards.models import CardSet
from games.find.settings import FindSettings
from players.models import User
from records.learning import store
from records.learning.ways import usual_way
from records.models import ItemMark
from school.tasks import giving
from tests.browser.checks import check, check_pages
from tests.browser.steps import begin, sign_in, sweep
from tests.school.test_map import plays
from tests.school.worked_example import chance, match_it, memory


@pytest.mark.slow
def test_from_the_class_page_to_a_game_that_the_teacher_sees_being_done(
    page, site, open_device, teacher, ada, emil
):
    memory(ada, 12)
    giving.give_now(ada.school_class, [ada], "memory", "grid=3x4&pace=slow")
    sign_in(page, teacher.username)
    page.get_by_role("link", name="2A").click()
    check(page)
    page.get_by_role("link", name="Spill", exact=True).click()
    expect(page.get_by_role("rowheader").first).to_contain_text("Emil")
    page.get_by_role("link", name="Timen").click()
    page.get_by_role("link", name="Ny oppgave").focus()

    (tablet := open_device(site)).goto(ada.sign_in_path)
    expect(tablet.get_by_role("link", name="Oppgave")).to_be_visible()
    check(tablet)
    tablet.get_by_role("link", name="Oppgave").click()
    board, pairs = begin(tablet, tablet.url.partition("?")[2])
    expect(page.get_by_role("listitem").filter(has_text="Ada")).to_contain_text("0 av 6 par")
    check(page)
    sweep(board, pairs)
    expect(page.get_by_text("1 av 1 har gjort det")).to_be_visible()
    expect(page.get_by_role("link", name="Ny oppgave")).to_be_focused()
    page.context.set_offline(True)
    expect(page.get_by_role("alert")).to_contain_text("Serveren svarer ikke")


@pytest.mark.slow
def test_the_fullest_pupil_page_is_accessible(page, teacher, ada):
    User.objects.filter(pk=ada.pk).update(family_name="Kristoffersen Bjørnstad-Ødegård")
    for group in ("dice", "ten-frames", "things", "letters", "clock"):
        memory(ada, 20, card_set=group, record_group=group, equal_faces=False)
    for grid in GRIDS:
        memory(ada, 100, grid=grid, card_set="dice", record_group="dice", equal_faces=False)
    for _game in range(5):
        memory(ada, 40, forgotten=25, grid="4x4")
        match_it(ada, [chance("purple-4", "red-4", made=False), chance("red-3", "blue-3")])
    for cards in ("sums", "letters", "first-letters"):
        plays(ada, "gkqr", "bd", rounds=24, settings=FindSettings(cards))
    sign_in(page, teacher.username)
    base = f"/teacher/classes/{ada.school_class_id}/"
    check_pages(
        page, base, f"{base}todays-game/", f"{base}leaderboard/", f"/teacher/pupils/{ada.pk}/"
    )
    assert page.locator("figure:has(svg):has(table)").count() == page.locator("figure").count() == 6


def test_one_click_gives_each_child_one_page_however_much_they_know(page, teacher, ada, emil):
    User.objects.filter(pk=ada.pk).update(family_name="Kristoffersen Bjørnstad-Ødegård")
    for card_set in CardSet.objects.all():
        for number, item in enumerate([*card_set.items][:29]):
            mark = ItemMark(player=ada, card_set=card_set.slug, item=item, is_known=number % 3 > 0)
            mark.way = usual_way(card_set)
            ada.marks.add(mark, bulk=False)
    store.rebuild(ada)
    sign_in(page, teacher.username)
    page.get_by_role("link", name="2A").click()
    page.get_by_role("link", name="Ark til foreldrene").click()
    expect(page.locator(".cut-outs svg").first).to_be_visible()
    check(page)
    assert page.get_by_role("figure").count() == 4
    assert len(re.findall(rb"/MediaBox", page.pdf(prefer_css_page_size=True))) == 2
    with page.expect_download() as download:
        page.get_by_role("button", name="Last ned som PDF").click()
    assert download.value.path().read_bytes().count(b"/MediaBox") == 2
