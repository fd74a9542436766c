from random import Random

import pytest

from games.matchit.game_rules import MATCH_IT
from games.matchit.state import Action
from harness.matchit_robots import win_rate
from records.computers import COMPUTERS
from tests.games.matchit.positions import play, position

OTHER = "yellow-7 yellow-8 blue-9"


def next_move(state, *computers, seed=0):
    at, seat = MATCH_IT.due(state, computers)
    return at, MATCH_IT.due_action(state, seat, computers[seat], at, Random(seed))


@pytest.mark.slow
def test_the_strengths_come_in_order():
    gentle, clever, strong = (win_rate(strength, 300, seed=2) for strength in COMPUTERS)
    assert gentle < clever < strong
    assert strong > 0.6


@pytest.mark.parametrize(
    ("strength", "calls"), [("gentle", {True, False}), ("clever", {True}), ("strong", {True})]
)
def test_only_the_gentle_one_sometimes_forgets_its_call(strength, calls):
    state = position("blue-4", OTHER, "blue-1 red-2", turn=1, people=(0,))
    assert {next_move(state, "", strength, seed=seed)[1].call for seed in range(20)} == calls


@pytest.mark.parametrize(
    ("strength", "at", "name"),
    [("gentle", 7000, "lay"), ("clever", 7000, "knock"), ("strong", 5000, "knock")],
)
def test_each_leaves_a_child_time_to_call(strength, at, name):
    forgot = play(position("blue-4", "blue-1 red-2", OTHER, people=(0,)), "blue-1")
    when, move = next_move(forgot, "", strength)
    assert (when, move.name) == (at, name)
    assert next_move(play(forgot, (0, "call"), at=1000), "", strength)[0] == 2600


def test_it_waits_for_a_childs_knock_even_after_one_that_came_too_early():
    state = position("blue-4", OTHER, "blue-1 red-2", "blue-5 red-5", turn=1, people=(0,))
    early = play(play(state, "blue-1"), (0, "knock"), at=2999)
    assert (
        next_move(early, "", "gentle", "gentle")[0] > early.players[0].knock_rests_until_ms + 1000
    )


def test_a_finished_computer_helps_a_child_after_letting_them_look():
    state = position("blue-4", "red-2 red-1", OTHER, "blue-1", turn=2, people=(0,))
    helping = play(state, "blue-1", "help_on")
    assert next_move(helping, "", "gentle", "gentle") == (5000, Action("point", ("red-1",)))
    assert MATCH_IT.due(play(helping, (2, "point red-1")), ["", "gentle", "gentle"]) is None


def test_a_computer_waits_for_a_helping_child_and_lays_the_card_pointed_at():
    state = position("blue-4", "blue-1", "blue-2 blue-3 red-1 red-5", OTHER, people=(0,))
    helping = play(state, "blue-1", "help_on")
    assert next_move(helping, "", "strong", "strong")[0] == 8000
    for key in ("blue-2", "red-1"):
        assert next_move(play(helping, (0, f"point {key}")), "", "strong", "strong")[1].cards == (
            key,
        )
