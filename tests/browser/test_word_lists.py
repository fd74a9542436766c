"""Word lists, scripts and sounds, in a real browser."""

import pytest
from playwright.sync_api import expect

from cards import uploads
from cards.faces import Face
from cards.pairs import Pair
from files import media
from files.media import Media
from tests.browser import checks
from tests.browser.steps import open_board, sign_in
from tests.browser.test_card_sets import publish
from tests.cards.editor import listed, own_sets
from tests.media import CONVERTED, h5p, picture, recording
from tests.workbooks import xlsx


@pytest.fixture
def editor(page, admin):
    sign_in(page, admin.username)
    page.goto("/admin/sets/new/")
    return page


def bring(page, name, data):
    page.set_input_files("#files", {"name": name, "mimeType": "text/plain", "buffer": data})


def test_one_click_corrects_each_guess_and_the_set_is_what_the_preview_showed(editor):
    rows = [["Norge", "Norway", "Norwegia"], ["sol", "sun", "słońce"], ["is", "ice", "lód"]]
    bring(editor, "land.xlsx", xlsx(rows))
    preview = editor.locator(".word-list")
    expect(preview).to_contain_text("2 par blir lagt til")
    expect(preview).to_contain_text("kan være et par")
    checks.check(editor)

    preview.get_by_label("Rad 1 er overskrift").click()
    expect(preview).to_contain_text("3 par blir lagt til")
    preview.get_by_label("Andre kort: Kolonne 3").click()
    expect(preview.get_by_role("img", name="słońce")).to_be_visible()
    expect(preview.get_by_label("Språk på de andre kortene")).to_have_value("pl")
    preview.get_by_label("Første kort: Kolonne 3").click()
    expect(preview.get_by_label("Språk på de første kortene")).to_have_value("pl")
    expect(preview.get_by_label("Første kort: Kolonne 3")).to_be_focused()
    preview.get_by_label("Språk på de andre kortene").select_option("nn")
    editor.get_by_role("button", name="Lagre", exact=True).click()
    expect(editor.get_by_text("«land» er lagret")).to_be_visible()

    [made] = own_sets()
    assert listed(made) == ["Norwegia – Norge", "słońce – sol", "lód – is"]
    assert [face.language for face in made.pairs[0].faces] == ["pl", "nn"]


def test_a_corrected_column_outlasts_more_typing_but_not_another_list(editor):
    words, preview = editor.get_by_label("Ord", exact=True), editor.locator(".word-list")
    words.fill("sol;sun;Sonne\nis;ice;Eis\nbil;car;Auto")
    preview.get_by_label("Andre kort: Kolonne 3").click()
    expect(preview.get_by_role("img", name="Auto")).to_be_visible()
    words.press("Control+End")
    words.press("s")
    expect(preview.get_by_role("img", name="Autos")).to_be_visible()

    words.fill("ku;cow;Kuh\nsau;sheep;Schaf\ngris;pig;Schwein")
    expect(preview.get_by_role("img", name="sheep")).to_be_visible()


def test_a_corrected_column_outlasts_one_more_file(editor):
    first = {"name": "a.csv", "mimeType": "text/csv", "buffer": b"sol;sun;Sonne\nis;ice;Eis"}
    editor.set_input_files("#files", first)
    editor.get_by_label("Andre kort: Kolonne 3").click()
    expect(editor.get_by_role("img", name="Eis")).to_be_visible()
    editor.set_input_files(
        "#files", [first, first | {"name": "b.csv", "buffer": b"ku;cow\nby;town"}]
    )
    expect(editor.get_by_role("img", name="town")).to_be_visible()
    expect(editor.get_by_role("img", name="Eis")).to_be_visible()


def test_the_preview_counts_what_the_set_can_take_as_its_pairs_are_changed(editor):
    editor.goto(publish(Pair(Face.typed(x)) for x in ("sol", "is")).get_absolute_url())
    editor.get_by_label("Ord", exact=True).fill("sol = sol\nis = is\nbil = car")
    expect(editor.locator(".word-list")).to_contain_text("1 par blir lagt til")
    editor.get_by_label("Fjern : sol").check()
    expect(editor.locator(".word-list")).to_contain_text("2 par blir lagt til")


@pytest.mark.slow
def test_a_long_list_is_added_a_part_at_a_time(editor):
    editor.get_by_label("Ord", exact=True).fill("\n".join(f"a{n} = b{n}" for n in range(502)))
    editor.get_by_label("a251 … a501").click()
    expect(editor.get_by_role("img", name="a251")).to_be_visible()
    editor.get_by_label("Navn (Bokmål)").fill("Lang")
    editor.get_by_role("button", name="Lagre", exact=True).click()
    expect(editor.get_by_text("«Lang» er lagret")).to_be_visible()
    assert listed(own_sets()[0])[::250] == ["a251 – b251", "a501 – b501"]


WORDS = (
    "WWW;mamma;Æ;illili;čáhci;ŊŦĐ;żółw;жмжм;ЖШЮ;посудомийка;שלום!;אנציקלופדיה;صص;مستشفى;ب;ككك;شمس;طحخ;ثعلب;"
    "أين تسكن؟;پاکستان;የቐንየለይ;🇺🇦🇳🇴;100 + 200;Hvor mange hjul har en helt vanlig sykkel?"
)


def test_words_in_every_script_stay_on_their_cards_and_their_typefaces_come_only_then(editor):
    fonts = []
    editor.on("request", lambda each: each.resource_type == "font" and fonts.append(each.url))
    open_board(editor)
    assert not [url for url in fonts if "/round." not in url]
    editor.goto(publish(Pair(Face.typed(x)) for x in WORDS.split(";")).get_absolute_url())
    outside = editor.evaluate("""async () => {
        await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
        await document.fonts.ready;
        const isOutside = ({ x, width }) => x < 0 || x + width > 100;
        return [...document.querySelectorAll(".card-word")].filter((x) => isOutside(x.getBBox())).map((x) => x.textContent);
    }""")  # noqa: E501
    assert outside == []
    fetched = editor.evaluate("[...document.fonts].filter((x) => x.status === 'loaded').length")
    assert fetched == 4


LISTENING = """
    window.heard = [];
    speechSynthesis.getVoices = () => %s.map((lang) => ({ lang, localService: true }));
    speechSynthesis.speak = (said) => {
        if (said.text) heard.push(`${said.lang} ${said.text}`);
        said.onend();
    };
    window.SpeechSynthesisUtterance = function (text) { this.text = text; };
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function () {
        heard.push(Math.max(...this.buffer.getChannelData(0)));
        start.call(this);
    };
"""


def test_every_kind_of_sound_that_is_accepted_is_decoded_by_the_browser(editor):
    kinds = [*CONVERTED, "memo.m4a", "memo.3gp"]
    sounds = [*media.prepare(map(recording, kinds))]
    uploads.store(sounds)
    faces = [Face("text", kind, sound=x.name) for kind, x in zip(kinds, sounds, strict=True)]
    editor.add_init_script(LISTENING % [])
    editor.goto(publish(map(Pair, faces)).get_absolute_url())
    for count, kind in enumerate(kinds, 1):
        editor.get_by_role("button", name=f"Lytt: {kind}").first.click()
        editor.wait_for_function("(count) => heard.length === count", arg=count)
    assert min(editor.evaluate("heard")) > 0.1


def test_a_sound_that_fails_is_said_in_its_language_or_else_shown(editor):
    uploads.store([broken := Media(b"OggS\0 and no more", "ogg")])
    words = {"dog": "en", "beana": "se"}
    faces = [Face("text", x, sound=broken.name, language=code) for x, code in words.items()]
    editor.add_init_script(LISTENING % ["nb-NO", "en-GB"])
    editor.goto(publish(map(Pair, faces)).get_absolute_url())
    editor.get_by_role("button", name="Lytt: dog").first.click()
    editor.wait_for_function("() => heard.length")
    editor.get_by_role("button", name="Lytt: beana").first.click()
    expect(editor.locator(".caption")).to_have_text("beana")
    assert editor.evaluate("heard") == ["en-GB dog"]


def test_an_english_word_is_read_with_an_english_voice(page):
    card_set = publish(Pair(Face.typed(x, "en")) for x in ("cow", "pig", "hen", "cat"))
    page.add_init_script(LISTENING % ["nb-NO", "en-GB"])
    page.goto(f"/find/?cards={card_set.slug}")
    page.locator("#asked").click()
    page.wait_for_function("() => heard.length")
    assert page.evaluate("heard") == [
        f"en-GB {page.locator('#asked .face').get_attribute('data-name')}"
    ]


def test_an_h5p_file_is_previewed_and_not_sent_again_for_each_word(editor):
    cards = [{"image": {"path": f"{n}.png"}, "imageAlt": f"dyr {n}"} for n in range(2)]
    bring(editor, "dyr.h5p", h5p(cards, {f"content/{n}.png": picture(n) for n in range(2)}))
    package = editor.locator("[data-package]")
    expect(package).to_contain_text("2 par blir lagt til")
    with editor.expect_response("**/preview/") as answer:
        editor.fill("[name=paste]", "sol = sun")
    assert "dyr.h5p" not in answer.value.text()
    expect(editor.locator(".word-list")).to_have_count(2)
    editor.get_by_role("button", name="Lagre", exact=True).click()
    expect(editor.get_by_text("«Dyr» er lagret")).to_be_visible()
    assert listed(*own_sets()) == ["dyr 0", "dyr 1", "sol – sun"]
