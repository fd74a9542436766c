"""A quick child on a slow or broken network loses no tap of a move, and none applies twice."""

import re

import pytest
from playwright.sync_api import expect

from games.models import Move
from records.models import Result
from tests.browser.steps import begin, open_board, panel, sign_in, tap, tap_pictures


def add_latency(page):
    devtools = page.context.new_cdp_session(page)
    devtools.send("Network.enable")
    conditions = {
        "offline": False,
        "latency": 300,
        "downloadThroughput": -1,
        "uploadThroughput": -1,
    }
    devtools.send("Network.emulateNetworkConditions", conditions)


def tap_blindly(page, cards):
    page.evaluate(
        """async cards => {
            for (const card of cards) {
                document.getElementById(`card-${card}`).click();
                await new Promise((wake) => setTimeout(wake, 100));
            }
        }""",
        cards,
    )


def tap_quickly(page, cards):
    """Both cards of a move before either is answered, and the next move when it has been."""
    left = list(cards)
    while left:
        count = 2 - page.locator(".card.up").count()
        tap_blindly(page, left[:count])
        del left[:count]
        expect(page.locator("[data-lifted]")).to_have_count(0)


def whole_game(pairs):
    """After card 0: three misses, and then every pair."""
    (a, a2), (b, b2), (c, c2), *rest = pairs
    return [b, c, a, b, c, a2, a, b, b2, c, c2, *(card for pair in rest for card in pair)]


def applied():
    return [move.action["card"] for move in Move.objects.all()]


def lose_answers(page, which):
    """The server gets every request, but these of its answers never arrive."""
    count = iter(range(1000))

    def handle(route):
        response = route.fetch()
        route.abort() if next(count) in which else route.fulfill(response=response)

    page.route(re.compile("/move/"), handle)


@pytest.mark.parametrize("lost", [(), (0, 3, 4, 9, 21)])
@pytest.mark.slow
def test_taps_every_100_ms_with_300_ms_of_latency(page, lost):
    board, pairs = begin(page)
    add_latency(page)
    if lost:
        lose_answers(page, lost)
    tap_quickly(page, whole_game(pairs))
    expect(board.ending).to_be_visible(timeout=30_000)
    assert applied() == [0, *whole_game(pairs)]
    assert Result.objects.get().moves == 9


def test_a_new_guests_first_taps_survive_a_lost_answer(page):
    open_board(page)
    add_latency(page)
    lose_answers(page, [0])
    tap_quickly(page, [0, 1, 2, 3])
    expect(panel(page, "Trekk")).to_have_text("2")
    assert applied() == [0, 1, 2, 3]


def test_a_tap_is_answered_before_the_server_replies(page):
    board = open_board(page)
    held = []
    page.route(re.compile("/move/"), lambda route: held.append(route))
    board.turn(0)
    expect(board.card(0).locator(".leaf")).not_to_have_css("transform", "none")
    assert board.names()[0] == "Kort 1"
    held[0].abort()


def test_an_answer_that_never_comes_is_asked_for_again(page):
    board = open_board(page)
    held = []
    page.route(re.compile("/move/"), lambda route: held.append((route, route.fetch())), times=1)
    board.flip(0)
    assert applied() == [0]
    held[0][0].abort()


@pytest.mark.slow
def test_two_tabs_opened_before_the_first_flip_play_one_game(page):
    tabs = [page, page.context.new_page()]
    boards = [open_board(tab, "grid=4x4") for tab in tabs]
    for tab in tabs:
        add_latency(tab)
    for start in range(0, 16, 4):
        tab = tabs[start // 4 % 2]
        tap_quickly(tab, list(range(start, start + 4)))
        expect(panel(tab, "Trekk")).to_have_text(str(start // 2 + 2))
    assert applied() == list(range(16))
    expect(panel(page, "Trekk")).to_have_text("8")
    found = [[name for name in board.names() if "funnet" in name] for board in boards]
    assert found[0] == found[1]


@pytest.mark.slow
def test_taps_in_two_tabs_at_once_all_apply(page):
    tabs = [page, page.context.new_page()]
    for tab in tabs:
        open_board(tab, "grid=4x4")
        add_latency(tab)
    for card in range(12):
        tap_quickly(tabs[card % 2], [card])
    for tab in tabs:
        expect(panel(tab, "Trekk")).to_have_text("6")
    assert sorted(applied()) == list(range(12))


@pytest.mark.parametrize("query", ["", "opponent=guest"])
@pytest.mark.slow
def test_a_dropped_network_is_shown_and_only_the_move_in_hand_waits_for_it(page, query):
    board, pairs = begin(page, query)
    first, *blind = whole_game(pairs)[:4]
    warning = page.get_by_text("Nettet er borte")
    page.context.set_offline(True)
    tap_blindly(page, [first, *blind])
    expect(warning).to_be_visible()
    page.context.set_offline(False)
    expect(warning).to_be_hidden()
    board.flip(pairs[-1][0])
    assert applied() == [0, first, pairs[-1][0]]


def test_a_board_left_open_does_not_play_as_the_next_child(page, ada, emil):
    page.route("**/live/**", lambda route: route.abort())  # Or the page may notice before the tap.
    page.goto(ada.sign_in_path)
    board = open_board(page)
    page.context.new_page().goto(emil.sign_in_path)
    board.turn(0)
    expect(page.get_by_role("banner")).to_contain_text("Emil")
    assert applied() == []


def test_hammering_one_card_turns_it_once_however_slow_the_network(page):
    board, pairs = begin(page, "players=2")
    add_latency(page)
    tap_quickly(page, [pairs[1][0]] * 8 + [0])
    expect(board.card(0)).to_have_accessible_name("Kort 1")
    board.flip(pairs[2][0])
    assert applied() == [0, pairs[1][0], pairs[2][0]]


def test_taps_in_the_dark_after_a_long_outage_cost_nothing(page):
    board, pairs = begin(page)
    page.clock.install()
    page.context.set_offline(True)
    board.turn(pairs[0][1])
    page.clock.run_for(7000)
    for pair in pairs[1:]:
        board.turn(pair[0])
    page.context.set_offline(False)
    expect(panel(page, "Trekk")).to_have_text("1")
    board.flip(pairs[1][1])
    assert applied() == [*pairs[0], pairs[1][1]]


def test_a_double_click_adds_one_pupil(page, teacher, school_class):
    sign_in(page, teacher.username)
    page.goto(f"/teacher/classes/{school_class.pk}/pupils/")
    page.get_by_label("Fornavn").fill("Kim")
    add_latency(page)
    page.evaluate(
        """() => {
            const button = document.querySelector("main button");
            button.click();
            setTimeout(() => button.click(), 200);
        }"""
    )
    expect(page.get_by_role("status")).to_have_text("Kim er lagt til.")
    assert school_class.pupils.count() == 1


def test_the_secret_pictures_are_not_shown_before_they_can_take_a_tap(page, ada):
    def arrive_late(route):
        page.wait_for_timeout(1000)
        route.continue_()

    page.route("**/pictures.js", arrive_late)
    page.goto(ada.school_class.sign_in_path)
    tap(page, "rev")
    tap_pictures(page, [picture.name for picture in ada.secret_pictures])
    page.wait_for_url("/")
    expect(page.get_by_role("banner")).to_contain_text("Ada")


def test_a_page_that_has_ended_its_own_sign_in_goes_where_its_form_leads(page, teacher, ada):
    def answer_late(route):
        answer = route.fetch(max_redirects=0)
        page.wait_for_timeout(1000 if route.request.method == "POST" else 0)
        route.fulfill(response=answer)

    page.goto(ada.sign_in_path)
    page.add_init_script(
        "setInterval(() => document.dispatchEvent(new Event('visibilitychange')), 200)"
    )
    page.route("**/login/", answer_late)
    sign_in(page, teacher.username)
    expect(page.get_by_role("heading", name="Mine klasser")).to_be_visible()
