"""The page that tries a device, on one that works and on those that fail in each way."""

import pytest
from playwright.sync_api import expect

from tests.browser import checks, devices
from tests.browser.test_classroom import scan
from tests.serving import program_in

OLD_IPAD = "Mozilla/5.0 (iPad; CPU OS 12_5_7 like Mac OS X) Version/12.1.2 Mobile/15E148"
# The clock is the test's, so that a busy machine is not taken for a slow network.
ANSWERS_TAKE = """{
    let now = 0;
    const send = fetch;
    performance.now = () => now;
    window.fetch = (...given) => send(...given).finally(() => (now += %d));
}"""
# The fox becomes a letter that no typeface has, as on a device from before its time.
LACKS_THE_FOX = """{
    const draw = CanvasRenderingContext2D.prototype.fillText;
    CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
        draw.call(this, text.replace("🦊", "\\u{1FAFF}"), ...place);
    };
}"""


def says(page, trial, text):
    expect(page.locator(f"#{trial}")).to_contain_text(text, use_inner_text=True)


def press(page, trial, *names):
    for name in names:
        page.locator(f"#{trial}").get_by_role("button", name=name, exact=True).click()


@pytest.mark.slow
def test_an_ipad_that_has_everything_is_called_ready(transactional_db, tmp_path, open_device):
    with program_in(tmp_path / "data").serve("--workers", "1") as server:
        page = devices.imitate(open_device(server.address), is_ipad=True)
        page.add_init_script(ANSWERS_TAKE % 20)
        # The stream gets all the time that it needs.
        page.add_init_script(
            "{ const wait = setTimeout; setTimeout = (f, ms) => wait(f, ms === 2500 ? 6e4 : ms) }"
        )
        page.goto("/sound-check/")
        says(page, "stream", "kommer fram med en gang")
        press(page, "sound", "Spill en melodi", "Ja")
        press(page, "voice", "Tell til tre", "Ja")
        assert devices.words_heard(page) == ["recording", "1, 2, 3"]
        says(page, "summary", "Prøv lyden")
        link = scan(page.locator("#camera"))
        page.context.new_page().goto(link)
        says(page, "summary", "klar for spillene")


def test_an_old_device_behind_a_filter_is_told_what_to_do_about_each(site, open_device):
    page = devices.imitate(open_device(site, user_agent=OLD_IPAD), voices=[])
    page.add_init_script(ANSWERS_TAKE % 400 + LACKS_THE_FOX)
    page.route("**/*.{woff2,mp3}", lambda route: route.fulfill(status=403))
    page.route("**/stream/pulse/", lambda route: None)  # It is held back for ever.
    page.goto("/sound-check/")
    assert page.locator(".old-browser img").evaluate("(picture) => picture.naturalWidth")
    says(page, "browser", "trenger iPadOS")
    says(page, "emoji", "vises ikke: rev\n")
    says(page, "typefaces", "WOFF2")
    says(page, "delay", "trege")
    says(page, "voice", "ingen norsk stemme")
    press(page, "sound", "Spill en melodi")
    says(page, "sound", "MP3")
    press(page, "camera", "Det virker ikke")
    says(page, "camera", "Skann QR-koder")
    says(page, "stream", "uten bufring")
    says(page, "summary", "Lyd, Stemme, Kamera, Nettleser, Svartid, Spill sammen, Skrift, Emoji")
    checks.check(page)


def test_sound_that_is_off_unheard_or_forbidden_has_its_own_advice(page):
    devices.imitate(page, voices=[{**devices.NORA, "isMissing": True}], are_voices_late=True)
    page.goto("/sound-check/")
    says(page, "voice", "ingen norsk stemme")
    page.evaluate("loadVoices()")
    expect(page.locator("#voice")).not_to_have_attribute("data-outcome", "missing")
    press(page, "voice", "Tell til tre")
    says(page, "voice", "last ned stemmen på nytt")
    press(page, "sound", "Spill en melodi", "Nei")
    says(page, "sound", "Skru opp lyden")
    page.evaluate(
        "void Object.defineProperty(AudioContext.prototype, 'state', { value: 'suspended' })"
    )
    press(page, "sound", "Spill en melodi")
    says(page, "sound", "tillater ikke lyd")
    page.locator("#speaker").click()
    press(page, "sound", "Spill en melodi")
    says(page, "sound", "Trykk på høyttaleren")


@pytest.mark.parametrize(
    ("answer", "advice"),
    [
        (lambda route: route.abort(), "hver gang"),
        (lambda route: route.fulfill(status=503), "lagret"),
    ],
    ids=["lost", "outage"],
)
def test_a_server_that_fails_and_blocked_cookies_are_told(page, answer, advice):
    page.route("**/healthz", answer)
    page.add_init_script("Object.defineProperty(document, 'cookie', { get: () => '', set() {} })")
    page.goto("/sound-check/")
    says(page, "browser", "informasjonskapsler")
    says(page, "delay", advice)
