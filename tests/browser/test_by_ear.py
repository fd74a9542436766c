"""A card that is asked by ear: a recording, else a voice, else its picture."""

import re

import pytest
from playwright.sync_api import expect

from cards import uploads
from cards.models import CardSet
from files import media
from files.media import Media
from games.models import Game
from tests.browser import checks
from tests.browser.devices import NORA, hears, imitate, voice, words_heard
from tests.browser.steps import open_board, sign_in, tap
from tests.media import spoken
from tests.tabs import pairs_of

# A round about a lone item gets others for company, and may begin with one of those.
ASKS_FOR_S_OR_L = "/find/?cards=letter-sounds&items=s,l"
AWAITS_TAP = re.compile("awaits-tap")


@pytest.fixture
def tablet(page, ada):
    page.goto(ada.sign_in_path)
    return page


def record_both(school_class, sound):
    uploads.store([sound])
    recordings = CardSet.objects.get(slug="letter-sounds").recordings
    for word in ("lyden s", "lyden l"):
        recordings.create(school_class=school_class, language="nb", word=word, sound=sound.name)


def picture(page):
    return page.locator("#asked .picture")


def word_asked(page):
    return page.locator("#asked .face").get_attribute("data-says")


def test_on_an_ipad_the_card_invites_a_tap_and_then_says_a_word_with_the_sound(tablet):
    imitate(tablet, is_ipad=True).goto(ASKS_FOR_S_OR_L)
    expect(tablet.locator("#asked")).to_have_class(AWAITS_TAP)
    expect(picture(tablet)).to_be_hidden()
    tablet.locator("#asked").click()
    hears(tablet, word_asked(tablet))
    assert words_heard(tablet) in (["sol"], ["saks"], ["løve"], ["lampe"])
    expect(tablet.locator("#asked")).not_to_have_class(AWAITS_TAP)


def test_a_card_that_is_tapped_before_the_question_was_said_is_no_answer(tablet):
    imitate(tablet, is_ipad=True).goto(ASKS_FOR_S_OR_L)
    expect(tablet.locator("#asked")).to_have_class(AWAITS_TAP)
    first = tablet.locator("#cards button").first
    first.click()
    hears(tablet, word_asked(tablet))
    assert not Game.objects.exists()
    first.click()
    expect(tablet.locator("#trail")).to_have_class(re.compile("at-1"))
    assert Game.objects.get().state["unheard"] == []


def test_a_tap_while_the_device_looks_for_voices_is_not_counted_as_heard(tablet):
    tablet.add_init_script("performance.now = () => -1e6")  # So the wait for voices never ends.
    imitate(tablet, are_voices_late=True).goto(ASKS_FOR_S_OR_L)
    expect(tablet.locator("#asked")).to_have_class(AWAITS_TAP)
    with tablet.expect_request("**/move/**") as sent:
        tablet.locator("#cards button").first.dispatch_event("click")
    assert "unheard=yes" in sent.value.post_data


def test_a_recording_goes_before_the_voice(tablet, school_class):
    record_both(school_class, media.prepare_voice(spoken()))
    imitate(tablet, is_ipad=True).goto(ASKS_FOR_S_OR_L)
    tablet.locator("#asked").click()
    hears(tablet, "recording")
    assert words_heard(tablet) == ["recording"]


def test_the_picture_asks_until_a_voice_comes(tablet):
    imitate(tablet, are_voices_late=True).goto(ASKS_FOR_S_OR_L)
    tablet.locator("#asked").click()
    expect(picture(tablet)).to_be_visible()
    expect(tablet.locator("#asked")).not_to_have_class(AWAITS_TAP)
    tablet.evaluate("loadVoices()")
    hears(tablet, word_asked(tablet))
    expect(picture(tablet)).to_be_hidden()


@pytest.mark.parametrize(
    "only", [{**NORA, "localService": False}, {**NORA, "isMissing": True}, voice("Alva", "sv-SE")]
)
@pytest.mark.slow
def test_the_picture_asks_if_neither_the_recording_nor_the_voice_will_do(
    tablet, school_class, only
):
    record_both(school_class, Media(b"OggS\0 and no more", "ogg"))
    imitate(tablet, [only]).goto(ASKS_FOR_S_OR_L)
    tablet.locator("#asked").click()
    expect(picture(tablet)).to_be_visible()
    assert (words_heard(tablet), tablet.locator(".caption").count()) == ([], 0)


def test_a_childs_own_mute_turns_the_cards_to_pictures_also_those_that_come_later(page):
    """A guest, since the server does not hear of a guest's choice."""
    board = open_board(imitate(page), "cards=letter-sounds&grid=2x2")
    tap(page, "Les høyt")
    board.flip(0)
    board.flip(pairs_of(Game.objects.get())[0][1])
    expect(page.locator(".by-ear .picture")).to_be_visible()
    assert page.evaluate("heard") == []
    tap(page, "Les høyt")
    expect(page.locator(".by-ear .picture")).to_be_hidden()


@pytest.mark.slow
def test_the_teacher_silences_an_open_page_and_gives_the_sound_back(
    site, open_device, tablet, teacher, school_class
):
    imitate(tablet).goto(ASKS_FOR_S_OR_L)
    speaker = tablet.get_by_role("button", name="Les høyt")
    sign_in(desk := open_device(site), teacher.username)
    desk.goto(f"/teacher/classes/{school_class.pk}/lesson/")
    tap(desk, "Slå av lyden")
    expect(picture(tablet)).to_be_visible()
    speaker.click(force=True)
    expect(tablet.locator(".caption")).to_have_text("Læreren har slått av lyden.")
    expect(speaker).to_have_attribute("aria-pressed", "false")
    checks.check(desk)

    tap(desk, "Slå på lyden")
    expect(tablet.locator("#asked")).to_have_class(AWAITS_TAP)
    expect(picture(tablet)).to_be_hidden()
    expect(speaker).to_have_attribute("aria-pressed", "true")
    assert tablet.evaluate("heard") == []


def test_a_card_tells_when_it_is_listened_to_and_may_forbid_it(tablet):
    board = open_board(imitate(tablet), "grid=2x2")
    hears(tablet, name := board.flip(0))
    tablet.evaluate("""() => {
        window.listened = [];
        document.addEventListener("listened", ({ target }) => listened.push(target.id));
        heard.length = 0;
        document.querySelector("main").dataset.noListening = "";
    }""")
    board.card(0).click(force=True)
    tablet.evaluate("delete document.querySelector('main').dataset.noListening")
    board.card(0).click(force=True)
    hears(tablet, name)
    assert (words_heard(tablet), tablet.evaluate("listened")) == ([name], ["card-0"])


def test_the_teachers_pages_read_nothing_aloud(page, teacher, ada):
    sign_in(imitate(page), teacher.username)
    page.goto(f"/teacher/classes/{ada.school_class_id}/todays-game/")
    page.get_by_role("radio", name="På valgte dager").check()
    expect(page.get_by_role("button", name="Les høyt")).to_have_count(0)
    page.evaluate("import('/static/js/page/reading-aloud.js').then(() => {})")
    assert page.evaluate("heard") == []
