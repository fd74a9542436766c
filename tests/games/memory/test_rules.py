from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cards.grids import GRIDS
from games.engine.game_rules import Refusal
from games.memory import analysis, rules
from games.memory.rules import Event, Flip


def table(cards, seats=1):
    deal = tuple("ABCDEF".index(letter) for letter in cards)
    return rules.State(deal, (None,) * (len(deal) // 2), (0,) * len(deal), seats, 1200)


def play(state, *cards, at=0, log=None):
    for card in cards:
        seat = state.turn
        state, _ = rules.apply(state, seat, Flip(card), at)
        if log is not None:
            log.append((seat, Flip(card), at))
    return state


def shown(state, at=0):
    return "".join("." if pair is None else "ABCDEF"[pair] for pair in rules.view(state, at).faces)


def test_the_grids():
    assert {slug: (grid.rows, grid.columns, grid.pairs) for slug, grid in GRIDS.items()} == {
        "2x2": (2, 2, 2),
        "2x3": (2, 3, 3),
        "2x4": (2, 4, 4),
        "2x5": (2, 5, 5),
        "3x4": (3, 4, 6),
        "4x4": (4, 4, 8),
        "4x5": (4, 5, 10),
        "6x6": (6, 6, 18),
    }


def test_a_deal_holds_each_pair_twice_and_is_shuffled():
    deals = {rules.deal(6, 1, 1200, Random(seed)).deal for seed in range(20)}
    assert len(deals) == 20
    assert all(Counter(deal) == dict.fromkeys(range(6), 2) for deal in deals)


def test_equal_cards_stay_up():
    assert shown(play(table("ABCABC"), 0, 3), at=99_000) == "A..A.."


def test_a_first_card_stays_up():
    assert shown(play(table("ABCABC"), 1), at=99_000) == ".B...."


def test_unequal_cards_turn_back_after_a_moment():
    missed = play(table("ABCABC"), 0, 1, at=500)
    assert shown(missed, at=1699) == "AB...."
    assert shown(missed, at=1700) == "......"


def test_the_next_card_hides_a_miss_at_once():
    state, events = rules.apply(play(table("ABCABC"), 0, 1), 0, Flip(2), 10)
    assert shown(state, at=10) == "..C..."
    assert events == (Event("turned_back", (0, 1)), Event("turned", (2,)))


def test_a_missed_card_can_be_turned_as_soon_as_it_is_down():
    missed = play(table("ABCABC"), 0, 1)
    assert shown(play(missed, 0, at=1200), at=1200) == "A....."
    assert shown(play(missed, 3, 0)) == "A..A.."


@pytest.mark.parametrize(
    ("before", "seat", "card", "reason"),
    [
        ([0], 0, 0, "face_up"),
        ([0, 3], 0, 3, "face_up"),
        ([0, 1], 1, 1, "face_up"),
        ([], 0, 6, "no_such_card"),
        ([], 0, -1, "no_such_card"),
        ([], 1, 0, "not_your_turn"),
        ([0, 3, 1, 4, 2, 5], 0, 0, "over"),
    ],
)
def test_refusals(before, seat, card, reason):
    with pytest.raises(Refusal, match=reason):
        rules.apply(play(table("ABCABC", seats=2), *before), seat, Flip(card), 0)


def test_a_move_is_two_cards():
    assert [rules.view(play(table("ABCABC"), *range(n)), 0).moves for n in range(5)] == [
        0,
        0,
        1,
        1,
        2,
    ]


def test_a_pair_earns_another_move_and_a_miss_passes_the_turn():
    paired = play(table("ABCABC", seats=2), 0, 3)
    assert (paired.turn, rules.scores(paired)) == (0, (1, 0))
    missed = play(paired, 1, 2)
    assert missed.turn == 1
    assert rules.scores(play(missed, 4, 1)) == (1, 1)


@pytest.mark.parametrize(
    ("cards", "places"),
    [([0, 1, 2, 4, 3, 2, 4, 5, 6, 7], [2, 1]), ([0, 1, 2, 3, 4, 6, 5, 4, 6, 7], [1, 1])],
)
def test_most_pairs_wins_or_it_is_a_draw(cards, places):
    assert list(rules.places(play(table("AABBCCDD", seats=2), *cards))) == places


def test_a_miss_is_forgotten_only_if_the_first_cards_partner_was_seen():
    log = []
    # A,B is new. C,A cannot be helped. A,C had A's partner in sight. B,C shows the same B again.
    state = play(table("ABCABC"), 0, 1, 2, 3, 0, 5, 1, 2, 0, 3, 1, 4, 2, 5, log=log)
    [outcome] = analysis.outcomes(state, table("ABCABC"), log)
    assert outcome.observations == {"misses": 4, "forgotten_misses": 1, "remembered": 2}
    assert outcome.moves == 7


@pytest.mark.parametrize(
    ("moves", "verdict"),
    [
        (6, "amazing"),
        (8, "amazing"),
        (9, "very_good"),
        (12, "very_good"),
        (13, "good"),
        (17, "good"),
        (18, "finished"),
    ],
)
def test_verdicts_for_six_pairs(moves, verdict):
    assert analysis.verdict(moves, 6) == verdict


def test_a_view_tells_nothing_about_cards_never_shown():
    assert rules.view(play(table("ABCABC"), 0, 1), 0) == rules.view(play(table("ABBCCA"), 0, 1), 0)


@given(
    st.randoms(),
    st.integers(1, 2),
    st.lists(st.tuples(st.integers(-1, 12), st.integers(0, 1500)), min_size=20),
)
def test_wild_tapping_is_allowed_exactly_on_the_cards_that_lie_face_down(random, seats, taps):
    state, now = rules.deal(6, seats, 1200, random), 0
    for card, wait in taps:
        now += wait
        before = rules.view(state, now)
        if card not in [index for index, face in enumerate(before.faces) if face is None]:
            with pytest.raises(Refusal):
                play(state, card, at=now)
            continue
        state = play(state, card, at=now)
        after = rules.view(state, now)
        assert after.faces[card] == state.deal[card]
        assert 12 - after.faces.count(None) == 2 * sum(after.scores) + len(after.up)
        assert sum(after.scores) >= sum(before.scores)
