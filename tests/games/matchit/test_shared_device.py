"""Whose "Ett kort igjen!" it is, when several children have one button."""

import pytest

from tests.games.matchit.positions import position
from tests.tabs import MatchItTab, words

HANDS = ("blue-1 red-9", "blue-2 red-8", "blue-3 red-7")


@pytest.fixture(params=["hidden", "open"])
def tab(request, client, db, deal_as, clock):
    """The first player has just laid her last card but one, and has not called."""
    deal_as(position("blue-4", *HANDS))
    tab = MatchItTab(client, f"players=3&hands={request.param}")
    tab.do("pick_up")
    tab.do("lay", "blue-1")
    return tab


def called(tab):
    return [player["has_called"] for player in tab.game.state["players"]]


def test_a_call_at_once_is_hers(tab):
    tab.do("call")
    assert called(tab) == [True, False, False]


def test_the_next_childs_call_is_his_and_does_not_forgive_her(tab, clock):
    clock.shift(4)
    tab.do("pick_up")
    tab.do("call")
    assert (called(tab), tab.game.state["forgotten"]["seat"]) == ([False, True, False], 0)
    tab.do("lay", "blue-2")
    clock.shift(4)
    assert "Ingenting å banke for" in words(tab.do("knock"))


def test_a_late_call_is_hers_and_not_a_third_childs(tab, clock):
    clock.shift(4)
    for move in (("pick_up",), ("call",), ("lay", "blue-2")):
        tab.do(*move)
    assert "Spiller 1: Ett kort igjen" in words(tab.do("call"))
    assert called(tab) == [True, True, False]


def test_where_two_could_be_calling_each_has_a_button(tab, clock):
    clock.shift(4)
    tab.do("pick_up")
    page = MatchItTab(tab.client, tab.game.query).page.text
    assert [f'data-caller="{seat}"' in page for seat in range(3)] == [True, True, False]
    tab.tap({"action": "call", "seat": 0})
    assert called(tab) == [True, False, False]


def test_the_bubble_keeps_the_line_that_explains_the_others(client, db, deal_as, clock):
    def bubble(answer):
        return answer.text.partition('class="aside"')[2].partition("</p>")[0]

    deal_as(position("blue-4", "draw_two-1 red-1 red-2", *HANDS[1:]))
    (tab := MatchItTab(client, "players=3&hands=open&hourglass=yes")).do("lay", "draw_two-1")
    assert "til rød" in bubble(tab.do("name_colour", colour="red"))
    for _ in range(20):
        clock.shift(3)
        answer = tab.pulse()
    assert "Timeglasset" in bubble(answer)


def test_the_tutorial_answers_a_legal_move_that_is_not_the_examples(client, db):
    answer = client.post("/matchit/tutorial/move/", {"seen": 1, "action": "lay", "cards": "red-4"})
    assert "følg fingeren" in words(answer)
