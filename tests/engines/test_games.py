"""Both games, and a live table, on the real server. Screenshots go to `build/engines/`."""

import io
import time
from base64 import b64decode
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
import zxingcpp
from msgspec.structs import replace
from PIL import Image
from selenium.common import ElementClickInterceptedException, StaleElementReferenceException

from cards import uploads
from cards.pairs import Pair
from files.media import Media
from games.models import Game
from harness.tablet import cookies_of
from records.models import Result
from tests.browser.checks import MISFITS, SIZES
from tests.live.tables import seat
from tests.media import make_photo_set, sound
from tests.serving import Device, program_in, until
from tests.tabs import pairs_of

pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr")  # Within Selenium.

WATCH = """window.faults = [];
    for (const name of ["error", "unhandledrejection", "securitypolicyviolation"])
        addEventListener(name, (event) => faults.push(`${name}: ${event.message}`));"""


@pytest.fixture(scope="module")
def server(django_db_setup, tmp_path_factory):
    with program_in(tmp_path_factory.mktemp("served")).serve("--workers", "1") as server:
        yield server


class Tablet:
    def __init__(self, driver, server):
        self.driver, self.address = driver, server.address

    def open(self, path):
        self.driver.get(self.address + path)
        self.driver.execute_script(WATCH)

    def find(self, selector):
        return self.driver.find_elements("css selector", selector)

    def tap(self, selector):
        def is_tapped():
            with suppress(ElementClickInterceptedException, StaleElementReferenceException):
                return any(each.click() is None for each in self.find(selector)[:1])

        until(is_tapped)

    def look(self, name):
        """At each size that the window will take."""
        Path("build/engines").mkdir(parents=True, exist_ok=True)
        assert self.driver.execute_script("return faults") == []
        engine = self.driver.name.replace("MiniBrowser", "webkit")
        for width, height in SIZES:
            frame = self.driver.execute_script(
                "return [outerWidth - innerWidth, outerHeight - innerHeight]"
            )
            self.driver.set_window_size(width + frame[0], height + frame[1])
            time.sleep(0.7)
            size = self.driver.execute_script("return `${innerWidth}x${innerHeight}`")
            self.driver.save_screenshot(f"build/engines/{engine}-{name}-{size}.png")
            assert self.driver.execute_script(f"return ({MISFITS})()") == [], size
        self.driver.set_window_size(1024, 720)


@pytest.fixture
def tablet(transactional_db, db, driver, server, ada):
    """Ada has signed in by her pictures."""
    (tablet := Tablet(driver, server)).open(ada.school_class.sign_in_path)
    tablet.tap(f"[aria-label='{ada.animal_name}']")
    for picture in ada.secret_pictures:
        tablet.tap(f"button[aria-label='{picture.name}']")
    until(lambda: tablet.find(".tile"))
    yield tablet
    driver.delete_all_cookies()
    driver.get("about:blank")


@pytest.mark.parametrize("cards", ["emoji", "norwegian-words", "bilder"])
def test_memory(tablet, cards):
    photos = make_photo_set()
    uploads.store([heard := Media(sound(), "wav")])
    photos.set_pairs(Pair(replace(pair.first, sound=heard.name)) for pair in photos.pairs)
    photos.save()
    tablet.open(f"/memory/?grid=3x4&cards={cards}")
    tablet.tap("#card-0")
    until(lambda: tablet.find(".up"))
    pairs = pairs_of(Game.objects.get())
    tablet.tap(f"#card-{pairs[1][0]}")
    until(lambda: tablet.find(".missed"))
    until(lambda: not tablet.find(".missed"))
    for card in (card for pair in pairs for card in pair):
        tablet.tap(f"#card-{card}")
    until(lambda: tablet.find("#ending"))
    assert Result.objects.get().moves == 7
    tablet.look(f"memory-{cards}")


def test_match_it_against_the_computer(tablet):
    """As a child who follows the hints."""
    tablet.open("/matchit/?deck=age-4")
    tablet.look("matchit-dealt")
    colour, hint = "[aria-label^='Vri til']", "[name=hint]:not([aria-disabled])"
    while True:
        until(
            lambda: not tablet.find("[data-lifted]") and tablet.find(f"#ending, {colour}, {hint}")
        )
        if tablet.find("#ending"):
            break
        if tablet.find(colour):
            tablet.tap(colour)
        elif tablet.find(hint):
            tablet.tap(hint)
            tablet.tap(".marked:not([name=several])")
    assert Result.objects.get().kind == "matchit"
    tablet.look("matchit-over")


def test_a_classmates_flip_arrives_by_the_stream(tablet, server, ada, emil):
    game = seat([ada, emil], kind="memory")
    for number, pupil in enumerate((emil, ada)):
        game.seats.filter(number=number).update(player=pupil)
    tablet.open("/table/")
    time.sleep(1)
    Device(server, emil).send(f"/memory/{game.uuid}/move/", {"card": 3, "tap": "a", "seen": 0})
    until(lambda: tablet.find("#card-3.up"))
    asked = tablet.driver.execute_script(
        "return performance.getEntriesByType('resource').map(x => x.name)"
    )
    assert not [each for each in asked if "/live/pulse/" in each]
    tablet.look("live")


# WebKitGTK's driver did not hide a page behind a new tab.
@pytest.mark.parametrize("driver", ["firefox"], indirect=True)
def test_a_hidden_tab_stops_its_clock_and_goes_on_when_it_is_back(tablet):
    driver = tablet.driver
    tablet.open("/memory/")
    driver.execute_script(
        "window.seen = []; document.onvisibilitychange = () => seen.push(document.hidden)"
    )
    tablet.tap("#card-0")
    until(lambda: tablet.find(".up"))
    board = driver.current_window_handle
    driver.switch_to.new_window("tab")
    until(lambda: Game.objects.get().heard_ms is None)
    driver.close()
    driver.switch_to.window(board)
    until(lambda: Game.objects.get().heard_ms is not None)
    assert driver.execute_script("return seen") == [True, False]


def test_a_tablet_that_has_slept_catches_up_with_its_table(tablet, server, ada, emil):
    game = seat([ada, emil], kind="memory")
    for number, pupil in enumerate((emil, ada)):
        game.seats.filter(number=number).update(player=pupil)
    tablet.open("/table/")
    time.sleep(1)
    browser = psutil.Process(tablet.driver.service.process.pid).children(recursive=True)
    try:
        for process in browser:
            process.suspend()
        Device(server, emil).send(f"/memory/{game.uuid}/move/", {"card": 3, "tap": "a", "seen": 0})
        assert Game.objects.get().version == 1
        time.sleep(9)  # Longer than a page waits for a silent stream.
    finally:
        for process in browser:
            process.resume()
    until(lambda: tablet.find("#card-3.up") and tablet.find("#offline[hidden]"))


def test_a_pdf_is_made(transactional_db, db, driver, server, teacher, ada):
    (laptop := Tablet(driver, server)).open("/healthz")
    for name, value in cookies_of(teacher).items():
        driver.add_cookie({"name": name, "value": value})
    laptop.open(f"/teacher/classes/{ada.school_class_id}/cards/")
    driver.execute_script("""
        HTMLAnchorElement.prototype.click = () => {};
        URL.createObjectURL = (pdf) => (window.reader = new FileReader()).readAsDataURL(pdf);""")
    laptop.tap("[data-pdf]")
    until(lambda: driver.execute_script("return window.reader?.result"))
    pdf = b64decode(driver.execute_script("return reader.result").partition(",")[2])
    driver.delete_all_cookies()
    Path("build/engines").mkdir(parents=True, exist_ok=True)
    Path(f"build/engines/{driver.name}-cards.pdf").write_bytes(pdf)
    [code] = zxingcpp.read_barcodes(Image.open(io.BytesIO(pdf[pdf.index(b"\xff\xd8") :])))
    assert code.text.endswith(ada.sign_in_path)
