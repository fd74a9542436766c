import base64
import re

import pytest
from playwright.sync_api import expect

from cards.access import Audience
from cards.faces import Face
from cards.models import CardSet
from cards.pairs import Pair
from games.matchit.models import Deck
from tests.browser.checks import check
from tests.browser.steps import begin, open_board, sign_in, sweep, tap
from tests.media import found_in, make_photo_set, picture, sound

DROP = """(files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, data] of files) {
        const bytes = Uint8Array.from(atob(data), (each) => each.charCodeAt(0));
        dataTransfer.items.add(new File([bytes], name));
    }
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def publish(pairs):
    card_set = CardSet(names={"nb": "Prøve"}, audience=Audience.PUBLIC)
    card_set.set_pairs(pairs)
    card_set.save()
    return card_set


@pytest.mark.slow
def test_an_admin_builds_two_sets_a_teacher_enables_them_and_a_pupil_plays_both(
    page, site, open_device, admin, teacher, ada
):
    CardSet.objects.get(slug="emoji").classes.add(ada.school_class)
    sign_in(page, admin.username)
    for name in ("Turen", "Gloser"):
        page.get_by_role("link", name="Kortsett og kortstokker").first.click()
        page.get_by_role("link", name="Nytt kortsett").click()
        page.get_by_label("Navn (Bokmål)").fill(name)
        if name == "Turen":
            photos = [[f"foto_{n}.png", base64.b64encode(picture(n)).decode()] for n in range(20)]
            page.wait_for_load_state()
            page.evaluate(DROP, photos)
        else:
            page.get_by_label("Ord", exact=True).fill(
                "Norsk\tEngelsk\nku\tcow\nøy\tisland\nis\tice"
            )
        tap(page, "Lagre")
        expect(
            page.get_by_role("heading", name="20 par" if name == "Turen" else "3 par")
        ).to_be_visible()
    page.goto("/admin/")
    tap(page, "Publiser : Turen")
    tap(page, "Publiser : Gloser")
    expect(page.get_by_role("button", name="Trekk tilbake")).to_have_count(2)

    (tablet := open_device(site)).goto(ada.sign_in_path)
    tablet.goto("/memory/choose/")
    expect(tablet.locator("[name=cards]")).to_have_count(1)

    sign_in(laptop := open_device(site), teacher.username)
    laptop.get_by_role("link", name="2A").click()
    laptop.get_by_role("link", name="Klassen", exact=True).click()
    laptop.get_by_role("link", name="Kortsett", exact=True).click()
    for name in ("Turen", "Gloser"):
        laptop.get_by_role("checkbox", name=name).check()
    tap(laptop, "Lagre")
    expect(laptop.get_by_role("status")).to_have_text("Lagret.")

    for name in ("Turen", "Gloser"):
        tablet.goto("/memory/choose/")
        tablet.get_by_role("radio", name=name).check()
        tap(tablet, "Spill")
        tablet.wait_for_url("/memory/?*")
        sweep(*begin(tablet, tablet.url.partition("?")[2]))
    played = ada.results.order_by("pk").values_list("card_set", "grid")
    assert list(played) == [("turen", "3x4"), ("gloser", "2x3")]


def test_a_turned_picture_needs_nothing_from_the_network(page):
    make_photo_set(audience=Audience.PUBLIC)
    board = open_board(page, "cards=bilder")
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    asked = []
    network.on("Network.requestWillBeSentExtraInfo", lambda sent: asked.append(sent["headers"]))
    board.flip(0)
    page.evaluate("document.querySelector('#card-0 image').decode()")
    assert asked
    assert [each for each in asked if each["Accept"].startswith("image/")] == []


LISTENING = """{
    const start = AudioBufferSourceNode.prototype.start;
    let heard = 0;
    AudioBufferSourceNode.prototype.start = function () {
        start.call(this);
        document.documentElement.dataset.heard = ++heard;
    };
}"""


def test_a_sound_is_heard_when_its_card_is_turned_and_when_it_is_tapped_again(page):
    found = found_in(("mø.wav", sound(200)), ("bæ.wav", sound(300)))
    found.store_files()
    page.add_init_script(LISTENING)
    board = open_board(page, f"cards={publish(found.pairs).slug}")
    board.flip(0)
    expect(page.locator("#news")).to_contain_text(re.compile("mø|bæ"))
    expect(page.locator("html")).to_have_attribute("data-heard", "1")
    board.card(0).click()
    expect(page.locator("html")).to_have_attribute("data-heard", "2")


LONG = [
    "sommerfuglvinge",
    "menneskerettighetsorganisasjon",
    "W" * 60,
    "ÆØÅ MMM WWW",
    "Den lille røde høna baker brød til alle dyrene på gården sin",
    "čáhcegáhkku-ŋŧđ",
    "фотография",
    "مدرسة ابتدائية",
    "1000 + 1000",
]
SPILLING = """() => [...document.querySelectorAll(".card text")].filter((text) => {
    const [line, card] = [text, text.closest(".front-side")].map((x) => x.getBoundingClientRect());
    return line.left < card.left || line.right > card.right || line.bottom > card.bottom + 1;
}).map((text) => text.textContent)"""


def test_long_words_fit_their_cards_at_360_px(site, open_device):
    page = open_device(site, viewport={"width": 360, "height": 640}, reduced_motion="reduce")
    texts = [*LONG, *(face.value for face in CardSet.objects.get(slug="english-words").faces[1::2])]
    card_set = publish(Pair(Face("text", text)) for text in texts[:18])
    sweep(*begin(page, f"cards={card_set.slug}&grid=6x6"))
    page.evaluate("document.fonts.ready")
    assert page.locator(".card text").count() > 36
    assert page.evaluate(SPILLING) == []


def test_the_deck_table_counts_as_it_is_ticked(page, admin):
    sign_in(page, admin.username)
    page.goto("/admin/decks/new/")
    for name in ("lilla", "gul", "10", "Gjenvinning"):
        page.get_by_role("checkbox", name=name, exact=True).click()
    # The last two were partly ticked by then. What is put back is what was taken out.
    expect(page.locator("#count")).to_have_text(re.compile("35 kort"))
    page.get_by_role("checkbox", name="lilla", exact=True).click()
    expect(page.locator("#count")).to_have_text(re.compile(r"47 kort\.\s+Nok til 4 spillere"))
    page.get_by_label("Navn (Bokmål)").fill("Min")
    tap(page, "Lagre og prøv")
    page.wait_for_url("/matchit/?deck=min")
    assert Deck.objects.get(slug="min").size == 47


@pytest.mark.parametrize(("kind", "slug", "sheets"), [(CardSet, "dice", 2), (Deck, "full", 8)])
def test_a_print_has_a_page_of_backs_for_each_page_of_cards(page, teacher, kind, slug, sheets):
    sign_in(page, teacher.username)
    folder = "sets" if kind is CardSet else "decks"
    for query, pages in (("", 2 * sheets), ("?backs=no", sheets)):
        page.goto(f"/teacher/{folder}/{kind.objects.get(slug=slug).pk}/print/{query}")
        pdf = page.pdf(prefer_css_page_size=True)
        assert len(re.findall(rb"/MediaBox \[0 0 59[45][\d.]* 84[12]", pdf)) == pages


def test_back_from_a_trial_game_ticks_no_other_pair_for_removal(page, admin):
    card_set = publish(Pair(Face("text", text)) for text in "abcd")
    sign_in(page, admin.username)
    page.goto(card_set.get_absolute_url())
    page.get_by_role("checkbox", name="Fjern : a").check()
    tap(page, "Lagre og prøv")
    page.wait_for_url("/memory/?grid=2x3&cards=prove&pace=normal")
    page.go_back()
    expect(page.get_by_role("heading", name="3 par")).to_be_visible()
    expect(page.get_by_role("checkbox", checked=True)).to_have_count(0)


def test_a_pair_is_moved_and_a_doubtful_change_is_asked_about(page, admin):
    texts = [("hund", "dog"), ("katt", "cat"), ("ku", "cow")]
    card_set = publish(Pair(*map(Face.typed, each)) for each in texts)
    dog, cat, cow = card_set.items
    sign_in(page, admin.username)
    page.goto(card_set.get_absolute_url())
    page.get_by_label("Plass i settet: ku – cow").fill("1")
    page.get_by_label("Par 2, første kort").fill("pus")
    tap(page, "Lagre")
    question = page.get_by_role("group", name="Dette var «katt – cat»")
    question.get_by_label("Det samme").check()
    page.evaluate("scrollTo(0, 1e6)")
    check(page)
    tap(page, "Lagre")
    expect(page.get_by_text("«Prøve» er lagret")).to_be_visible()
    saved = CardSet.objects.get(pk=card_set.pk)
    assert ([*saved.items], str(saved.items[cat])) == ([cow, dog, cat], "pus – cat")
