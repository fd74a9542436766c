"""Recording with the browser's fake microphone, and what a pupil's page lets be heard."""

import pytest
from playwright.sync_api import expect

from cards import uploads
from cards.models import CardSet, Recording
from files import media
from games.models import Game
from tests.browser import checks
from tests.browser.devices import NORA, hears, imitate, words_heard
from tests.browser.steps import begin, open_board, set_hidden, sign_in, sweep, tap
from tests.factories import ResultFactory, make_card_set
from tests.media import spoken
from tests.tabs import pairs_of


@pytest.fixture
def tablet(site, open_device, ada):
    """Nothing ends by itself, so whatever is not stopped is still sounding."""
    tablet = imitate(open_device(site), ends_by_itself=False)
    tablet.goto(ada.sign_in_path)
    return tablet


def test_a_teacher_records_and_a_pupil_hears_it_and_never_two_voices(page, tablet, teacher, ada):
    make_card_set(pairs=2)
    sign_in(page, teacher.username)
    page.goto(f"/teacher/classes/{ada.school_class_id}/sound/")
    checks.check(page)
    page.get_by_role("link", name="Les inn : Dyr").click()
    tap(page, "Slå på mikrofonen")
    expect(page.get_by_role("button", name="Hold og snakk")).to_be_focused()
    page.keyboard.down("Space")
    page.wait_for_timeout(1300)  # The fake microphone beeps once a second.
    page.keyboard.up("Space")
    expect(page.locator("#told")).to_contain_text("(2/2)")
    checks.check(page)
    voiced = Recording.objects.get().word

    board, _pairs = begin(tablet, "cards=dyr&grid=2x2")
    names = {board.flip(card) for card in (1, 2, 3)}
    hears(tablet, "recording")
    assert voiced in names
    assert voiced not in tablet.evaluate("heard")
    assert tablet.evaluate("mostAtOnce") == 1


def test_missing_sounds_are_recorded_over_the_task_form_which_keeps_its_choices(page, teacher, ada):
    sign_in(imitate(page, is_ipad=True), teacher.username)
    page.goto(f"/teacher/classes/{ada.school_class_id}/todays-game/")
    page.get_by_role("radio", name="På valgte dager").check()
    page.locator("[name=cards][value='find:letter-sounds']").check()
    expect(page.locator("#unrecorded")).to_contain_text("29 kort mangler lyd.")
    page.get_by_label("Eller skriv bokstaver").fill("s i")
    expect(page.locator("#unrecorded")).to_contain_text("S og I mangler lyd.")
    tap(page, "Les inn nå")
    expect(page.locator("#advice")).to_contain_text("slik den høres først i «sol»")
    page.get_by_label("Høres av").select_option(f"school-{ada.school_class.school_id}")
    tap(page, "Slå på mikrofonen")
    expect(page.get_by_role("button", name="Hold og snakk")).to_be_enabled()
    page.keyboard.down("Space")
    page.wait_for_timeout(1300)  # The fake microphone beeps once a second.
    page.keyboard.up("Space")
    expect(page.locator("#told")).to_have_text("I (2/2)")
    checks.check(page)
    tap(page, "Tilbake til oppgaven")
    expect(page.locator("#unrecorded strong")).to_have_text("I mangler lyd.")
    assert page.evaluate("navigator.audioSession.type") == "auto"
    assert [*Recording.objects.values_list("word", "school_class")] == [("lyden s", None)]
    expect(page.get_by_role("radio", name="På valgte dager")).to_be_checked()
    page.locator("#items").get_by_role("checkbox", name="L", exact=True).check()
    expect(page.locator("#unrecorded strong")).to_have_text("I og L mangler lyd.")


def test_a_colleagues_newer_recording_is_shown_before_it_can_be_replaced(recorder):
    uploads.store([newer := media.prepare_voice(spoken(pitch=700))])
    Recording.objects.update(sound=newer.name)
    bring_a_sound(recorder)
    expect(recorder.locator("#told")).to_contain_text("nyere opptak")
    assert Recording.objects.get().sound == newer.name
    bring_a_sound(recorder)
    assert Recording.objects.get().sound != newer.name


def test_without_a_microphone_the_page_says_why_and_takes_files(page, teacher, school_class):
    page.add_init_script("Object.defineProperty(navigator, 'mediaDevices', {})")
    sign_in(page, teacher.username)
    page.goto(f"/teacher/sets/{CardSet.objects.get(slug='letters').pk}/record/")
    expect(page.get_by_text("begynner med https")).to_be_visible()
    files = [{"name": x, "mimeType": "audio/wav", "buffer": spoken()} for x in ("Ø.wav", "ku.wav")]
    page.set_input_files("#files", files)
    expect(page.locator("#told")).to_contain_text("ku.wav")
    assert Recording.objects.get().word == "ø"


@pytest.fixture
def recorder(page, teacher, school_class):
    """The recording page, where the class's "a" has a voice in Bokmål."""
    sign_in(page, teacher.username)
    page.goto(f"/teacher/sets/{CardSet.objects.get(slug='letters').pk}/record/")
    bring_a_sound(page)
    return page


def bring_a_sound(page):
    with page.expect_response(lambda answer: answer.request.method == "POST"):
        page.set_input_files(
            "#files", {"name": "a.wav", "mimeType": "audio/wav", "buffer": spoken()}
        )
    expect(page.locator("#words [data-heard]")).to_have_count(1)


def test_a_recording_goes_to_the_language_and_the_audience_on_screen(recorder, school_class):
    recorder.get_by_role("combobox", name="Språk").select_option("pl")
    bring_a_sound(recorder)
    expect(recorder.get_by_role("combobox", name="Språk")).to_have_value("pl")
    recorder.get_by_label("Høres av").select_option(f"school-{school_class.school_id}")
    expect(recorder.locator("#words [data-heard]")).to_have_count(0)
    bring_a_sound(recorder)
    assert [*Recording.objects.order_by("pk").values_list("language", "school_class")] == [
        ("nb", school_class.pk),
        ("pl", school_class.pk),
        ("pl", None),
    ]
    recorder.reload()
    expect(recorder.get_by_role("combobox", name="Språk")).to_have_value("pl")


def test_a_language_that_does_not_reach_the_server_is_taken_back(recorder):
    recorder.route("**/record/**", lambda route: route.abort())
    recorder.get_by_role("combobox", name="Språk").select_option("pl")
    expect(recorder.locator("#told")).to_contain_text("valget ble ikke endret")
    expect(recorder.get_by_role("combobox", name="Språk")).to_have_value("nb")


def test_with_nothing_set_a_guest_hears_prompts_and_cards(page):
    board = open_board(imitate(page))
    page.locator("#bubble").click()
    hears(page, "Finn to like kort!")
    hears(page, name := board.flip(0))
    board.flip(pairs_of(Game.objects.get())[0][1])
    hears(page, "Et par!")
    assert words_heard(page) == ["Finn to like kort!", name, name, "Et par!"]


def test_without_a_voice_on_the_device_the_button_is_there_and_no_text_leaves_it(page):
    begin(imitate(page, [{**NORA, "localService": False}]))
    hears(page, "effect")
    expect(page.get_by_role("button", name="Les høyt")).to_have_attribute("aria-pressed", "true")
    assert words_heard(page) == []


def test_nothing_sounds_before_a_tap_or_in_a_hidden_tab(tablet):
    tablet.goto("/memory/?grid=2x2", wait_until="load")
    assert tablet.evaluate("heard") == []
    board, pairs = begin(tablet, "grid=2x2")
    hears(tablet, "effect")
    set_hidden(tablet, True)
    assert tablet.evaluate("heard.splice(0) && sounding.size") == 0
    board.flip(pairs[0][1])
    assert tablet.evaluate("heard") == []


def test_the_childs_choice_follows_to_the_next_page(tablet):
    speaker = tablet.get_by_role("button", name="Les høyt")
    with tablet.expect_response("/sound/"):
        speaker.click()
    begin(tablet)
    expect(speaker).to_have_attribute("aria-pressed", "false")
    assert tablet.evaluate("heard") == []


def test_the_ending_leads_to_the_book_where_the_child_places_a_thing(tablet, ada):
    sweep(*begin(tablet, "grid=2x2"))
    hears(tablet, "effect")
    checks.check(tablet)
    tablet.get_by_role("link", name="Bildeboka mi").click()
    checks.check(tablet)
    tablet.get_by_role("link", name="fyrtårn").click()
    hears(tablet, "Fyrtårn. Trykk der du vil ha den!")
    checks.check(tablet)
    tap(tablet, "Rad 3, plass 1")
    expect(tablet.get_by_role("link", name="fyrtårn, rad 3, plass 1")).to_be_visible()
    ResultFactory(player=ada, seconds=100)
    for width, height in [(1024, 600), (768, 950), (360, 640)]:
        tablet.set_viewport_size({"width": width, "height": height})
        tablet.reload()
        assert checks.misfits(tablet) == []
