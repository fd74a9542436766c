import pytest
from playwright.sync_api import expect

from tests.browser.checks import SIZES, check, check_pages, settle
from tests.browser.steps import sign_in


@pytest.mark.slow
def test_marks_by_taps_and_keys_outlast_a_bad_line_and_a_reload(page, school_class, ada, emil):
    at = f"/teacher/classes/{school_class.pk}/"
    sign_in(page, "kari")
    check_pages(page, f"{at}check-up/?cards=letters", f"{at}one-by-one/")
    page.get_by_role("link", name="Ada").click()
    right, card = page.get_by_role("button", name="Riktig"), page.locator("#shown > :visible")
    expect(card).to_have_accessible_name("liten s")
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        settle(page)
        expect(page.get_by_role("button", name="Stopp her")).to_be_in_viewport(ratio=1)
    check(page)
    first, second, _skipped, fourth = (
        each.get_attribute("data-item") for each in page.locator("[data-item]").all()[:4]
    )

    page.route("**/marks/tap/", lambda route: route.abort())
    right.click()
    for key in ("ArrowRight", "ArrowUp", "ArrowLeft", "ArrowDown", "ArrowRight"):
        page.keyboard.press(key)
    expect(page.get_by_text("Nettet er borte. Bare fortsett")).to_be_visible()
    page.once("dialog", lambda dialog: dialog.accept())
    page.reload()
    page.get_by_role("button", name="Stopp her").click()
    expect(page.locator("[data-lists=right] button")).to_have_text([first.upper(), fourth.upper()])
    check(page)
    page.get_by_role("link", name="Neste barn: Emil").click()
    assert not ada.marks.exists()

    page.unroute("**/marks/tap/")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Emil")
    marks = ada.marks.order_by("pk").values_list("item", "is_known")
    assert [*marks] == [(first, True), (second, False), (fourth, True)]
    assert not emil.marks.exists()


def test_a_mark_that_is_refused_is_told_and_the_rest_go_on(page, school_class, ada):
    sign_in(page, "kari")
    page.goto(f"/teacher/classes/{school_class.pk}/one-by-one/?pupil={ada.pk}")
    page.locator("[data-item=s]").evaluate("card => card.dataset.item = 'removed'")
    for _card in range(2):
        page.keyboard.press("ArrowRight")
    page.get_by_role("button", name="Stopp her").click()
    expect(page.get_by_role("alert")).to_contain_text("Ada, S: Vurderingen ble ikke lagret")
    expect(page.get_by_text("er lagret")).to_be_visible()
    expect(page.locator("[data-lists=right] button")).to_have_count(1)
    assert ada.marks.count() == 1
