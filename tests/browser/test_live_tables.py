import re
import time
from datetime import timedelta
from random import Random

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.models import Game
from harness.memory_page import MemoryPage
from harness.tablet import cookies_of
from live import rooms
from live.models import Room, RoomMember
from players.models import User
from records.models import Result
from tests.browser.checks import SIZES, check, misfits
from tests.browser.reading_child import ReadingChild, letter
from tests.browser.steps import set_hidden, tap
from tests.games.matchit.positions import position
from tests.live.tables import cast, seat
from tests.municipality import make_screen
from tests.serving import program_in
from tests.tabs import pairs_of


@pytest.fixture(scope="module")
def server(django_db_setup, tmp_path_factory):
    with program_in(tmp_path_factory.mktemp("served")).serve("--workers", "2") as server:
        yield server


@pytest.fixture
def pupils(browser, transactional_db, school_class):
    return cast(school_class)


@pytest.fixture
def tablet_of(server, open_device):
    def tablet_of(pupil):
        page = open_device(server.address, reduced_motion="reduce")
        page.polls = []
        page.on("request", lambda sent: "/live/pulse/" in sent.url and page.polls.append(sent))
        page.goto(pupil.sign_in_path)
        page.wait_for_url("/")
        return page

    return tablet_of


def card(page, key):
    return page.locator(f"#hand [value={key}]")


def lay(page, key):
    expect(card(page, key)).to_be_enabled()
    card(page, key).click()
    expect(card(page, key)).to_have_count(0)


@pytest.mark.slow
def test_four_children_play_match_it_with_a_knock_a_reload_a_dropped_line_and_a_helper(
    pupils, tablet_of
):
    ada, emil, nora, yusuf = pages = [tablet_of(pupil) for pupil in pupils]
    hands = ("blue-1 blue-5", "blue-2 blue-6", "blue-3 blue-7", "blue-8 blue-9")
    game = seat(pupils, position("blue-4", *hands))
    for page in pages:
        page.wait_for_url("/table/")
    for width, height in SIZES:
        emil.set_viewport_size({"width": width, "height": height})
        assert misfits(emil) == []
    check(emil)

    lay(ada, "blue-1")
    tap(ada, "Ett kort igjen!")
    lay(emil, "blue-2")  # He forgets to call.
    time.sleep(3.1)
    tap(yusuf, "Bank i bordet!")
    expect(emil.locator("#hand [name=card]")).to_have_count(3)
    expect(ada.locator("#news")).to_contain_text("Yusuf: Bank i bordet!")

    nora.reload()
    with yusuf.expect_event("requestfailed", lambda sent: "/live/stream/" in sent.url):
        set_hidden(yusuf, True)  # It lets go of its stream, which going offline would leave open.
    yusuf.context.set_offline(True)
    set_hidden(yusuf, False)
    lay(nora, "blue-3")
    expect(yusuf.locator("#offline")).to_be_visible()
    expect(ada.get_by_text("Yusuf er borte")).to_be_visible()
    check(ada)
    yusuf.context.set_offline(False)
    lay(yusuf, "blue-8")
    expect(ada.get_by_text("Yusuf er borte")).to_be_hidden()

    ada.polls.clear()
    lay(ada, "blue-5")
    tap(nora, "Spill videre og hjelp")
    card(ada, "blue-6").click()
    expect(card(emil, "blue-6")).to_have_class(re.compile("marked"))
    for page, key in ((emil, "blue-6"), (nora, "blue-7"), (yusuf, "blue-9")):
        lay(page, key)
    assert ada.polls == []
    assert [result.place for result in Result.objects.order_by("seat")] == [1, 4, 2, 3]
    for page in pages:
        expect(page.get_by_role("heading", name="Spillet er ferdig")).to_be_visible()
        tap(page, "Spill igjen")
    for page in pages:
        expect(page.locator("#hand [name=card]")).to_have_count(5)
    assert Game.objects.latest("pk") != game


def test_two_children_find_each_other_and_play_memory_one_behind_a_proxy(pupils, tablet_of):
    ada, emil = map(tablet_of, pupils[:2])
    held_back = []
    emil.route("**/live/stream/**", lambda stream: held_back.append(stream))
    for page in (emil, ada):
        page.get_by_role("link", name="Spill sammen").click()
    tap(ada, "Memory, 2 spillere")
    expect(ada.get_by_text("Ledig plass")).to_be_visible()
    expect(emil.get_by_role("button", name="Ada, Memory")).to_be_visible()
    check(ada), check(emil)
    emil.get_by_role("button", name="Ada, Memory").click()
    for page in (ada, emil):
        expect(page.get_by_role("grid")).to_be_visible()

    ada.set_viewport_size({"width": 360, "height": 640})
    ada.evaluate("speaker.hidden = false")  # As on a device with a voice.
    assert misfits(ada) == []
    assert ada.locator(".who bdi").evaluate("name => name.clientWidth >= name.scrollWidth")
    ada.get_by_role("link", name="Hjelp").click()
    ada.get_by_role("link", name="Spill", exact=True).click()
    ada.wait_for_url("/table/")

    game = Game.objects.get()
    pages = {pupils[0]: ada, pupils[1]: emil}
    first, second = (MemoryPage(pages[each.player]) for each in game.seats.all())
    won, *others = pairs_of(game)
    for index in (*won, others[0][0], others[1][0]):
        first.flip(index)
    expect(second.page.locator("#bubble")).to_contain_text("Din tur!")
    ada.polls.clear(), emil.polls.clear()
    expect(second.card(won[0])).to_have_accessible_name(re.compile("funnet"))
    for index in (index for pair in reversed(others) for index in pair):
        second.flip(index)
    for board in (first, second):
        expect(board.ending).to_be_visible()
    assert [result.score for result in Result.objects.order_by("seat")] == [1, 5]
    if not emil.polls:  # The rest of the game may have taken less than a second.
        emil.wait_for_event("request", lambda sent: "/live/pulse/" in sent.url)
    assert ada.polls == []
    for stream in held_back:
        stream.abort()


@pytest.mark.slow
def test_the_teacher_seats_pauses_watches_and_ends(server, open_device, teacher, pupils, tablet_of):
    ada, emil = map(tablet_of, pupils[:2])
    laptop = open_device(server.address)
    session = {"name": "sessionid", "value": cookies_of(teacher)["sessionid"]}
    laptop.context.add_cookies([{**session, "url": server.address}])
    laptop.goto(f"/teacher/classes/{pupils[0].school_class_id}/lesson/")
    laptop.get_by_role("link", name="Fordel tilfeldig").click()
    laptop.get_by_label("Nora").select_option("Bord 1")
    expect(laptop.get_by_role("group", name="Bord 1")).to_contain_text("Nora")
    check(laptop)
    tap(laptop, "Start")
    for page in (ada, emil):
        expect(page.locator("#hand [name=card]")).to_have_count(5)

    tap(laptop, "Pause: se på meg")
    expect(ada.get_by_text("Se på læreren")).to_be_visible()
    check(laptop), check(ada)
    tap(laptop, "La dem spille videre")
    expect(ada.get_by_text("Se på læreren")).to_be_hidden()

    laptop.get_by_role("link", name="Vis", exact=True).click()
    expect(laptop.locator("#hand .back")).to_have_count(5)
    tap(ada, "Bank i bordet!")
    expect(laptop.locator("#bubble")).to_contain_text("Ingenting å banke")
    laptop.get_by_role("link", name="Timen").click()
    tap(laptop, "Avslutt")
    expect(laptop.get_by_role("heading", name="Vil du avslutte bordet?")).to_be_visible()
    check(laptop)
    tap(laptop, "Avslutt")
    expect(emil.get_by_role("heading", name="Spill sammen")).to_be_visible()


def test_who_is_away_covers_no_button(pupils, tablet_of):
    page = tablet_of(pupils[0])
    User.objects.update(active_at=timezone.now())  # Or robots step in by themselves.
    seat(pupils, position("blue-4", "blue-1 blue-5", "red-1", "red-2", "red-3"))
    RoomMember.objects.exclude(player=pupils[0]).update(
        heard_at=timezone.now() - timedelta(minutes=1)
    )
    expect(page.locator("#panel li")).to_have_count(3)
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        for name in ("Gå fra bordet", "Bank i bordet!", "La en robot spille for Emil"):
            page.get_by_role("button", name=name).click(trial=True, timeout=3000)
        assert page.evaluate("document.documentElement.scrollWidth") <= width


@pytest.mark.slow
def test_a_round_borrows_the_children_of_a_table_until_the_teacher_ends_it(
    server, open_device, client_of, pupils, tablet_of, teacher, school_class
):
    ada = tablet_of(pupils[0])
    seat(pupils[:2], position("blue-4", "blue-1 red-1", "red-3 red-4"), query="hourglass=yes")
    ada.wait_for_url("/table/")
    screen = make_screen(school_class)
    laptop, board = open_device(server.address), open_device(server.address)
    for page, user in ((laptop, teacher), (board, screen)):
        session = {"name": "sessionid", "value": cookies_of(user)["sessionid"]}
        page.context.add_cookies([{**session, "url": server.address}])
    laptop.goto(f"/teacher/classes/{school_class.pk}/lesson/")
    client_of(screen).post("/screen/", {"cards": "find:letters"})
    board.goto("/screen/round/")

    ada.wait_for_url("/together/")
    expect(laptop.get_by_text("Er med i runden på storskjermen")).to_be_visible()
    expect(ada.locator("#pause")).to_be_hidden()
    assert Room.objects.get().is_paused
    check(laptop)
    tap(laptop, "Avslutt runden")
    board.wait_for_url("/screen/")
    ada.wait_for_url("/table/")
    lay(ada, "blue-1")


@pytest.mark.slow
def test_four_children_finish_match_it_with_letters(pupils, tablet_of, monkeypatch):
    children = [ReadingChild(tablet_of(pupil), letter) for pupil in pupils]
    monkeypatch.setattr(rooms, "RANDOM", Random(3))
    game = seat(pupils, query="cards=letters&items=a,i,l,m,s")
    seated = [children[pupils.index(each.player)] for each in game.seats.all()]
    while game.state["phase"] != "won":
        child = seated[game.state["turn"]]
        expect(child.page.locator("#status")).to_have_attribute("data-version", str(game.version))
        child.move()
        game.refresh_from_db()
    for child in children:
        expect(child.ending).to_be_visible()
    assert [result.card_set for result in Result.objects.all()] == ["letters"] * 4
    assert sum(child.matches for child in children) > 2
    assert not game.moves.exclude(refusal="")
