"""Whole games over seats, decks and variants."""

from dataclasses import replace
from random import Random

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.engine.game_rules import Refusal
from games.matchit import device, legal, rules
from games.matchit.cards import ORDINARY, TIGERS, cards_needed, compose
from games.matchit.game_rules import MATCH_IT
from games.matchit.state import Action, Options, State
from games.matchit.view import view
from records.computers import COMPUTERS

pytestmark = pytest.mark.slow

TURN_MOVES = {"lay", "draw", "pass", "name_colour", "pick_up", "time_up", "play_on"}


@st.composite
def tables(draw, people=True):
    random = Random(draw(st.integers(0, 2**32)))
    seats = draw(st.integers(2, 4))
    cards = random.sample(ORDINARY, draw(st.sampled_from([cards_needed(seats), 30, 55])))
    deck = compose(cards, TIGERS if draw(st.booleans()) else ())
    persons = draw(st.integers(1, seats)) if people else 0
    options = Options(tuple(range(persons)), persons > 1, draw(st.booleans()), draw(st.booleans()))
    return rules.deal(deck, seats, options, random.randrange(seats), random), random


def every_card(state):
    return sorted([*state.pile, *state.discards, *(key for p in state.players for key in p.hand)])


def wild_game(state, random):
    """Each state of a game in which anybody does anything legal, with the move that led to it."""
    now = 0
    for _ in range(150):
        if rules.is_over(state):
            return
        now += random.choice([0, 500, 3000, 3000, 30_000])
        moves = [
            (s, m) for s in range(len(state.players)) for m in legal.legal_moves(state, s, now)
        ]
        assert TURN_MOVES & {move.name for _, move in moves}, "there is always a legal move"
        seat, move = random.choice([each for each in moves if each[1].name == "lay"] * 6 + moves)
        state, _ = rules.apply(state, seat, move, now)
        yield state, (seat, move, now)


@given(tables())
def test_no_card_is_lost_or_doubled_and_there_is_always_a_legal_move(table):
    opening, random = table
    for state, _ in wild_game(opening, random):
        assert every_card(state) == every_card(opening)
        assert state.colour in state.colours
        assert set(state.finished) == {
            s for s, player in enumerate(state.players) if not player.hand
        }
        assert state.phase != "laying" or state.turn not in state.finished


@given(tables())
def test_a_move_is_applied_if_it_is_listed_and_else_refused_without_a_change(table):
    opening, random = table
    for state, (_, _, now) in wild_game(opening, random):
        seat = random.choice([state.turn, random.randrange(len(state.players))])
        known = [*state.players[seat].hand, *state.pile[:1]]
        name = random.choice(["lay", "lay", "point", "draw", "pass", "call", "hide", "help_on"])
        count = min(len(known), random.randint(1, 2)) if name in ("lay", "point") else 0
        move, before = Action(name, tuple(random.sample(known, count))), msgspec.to_builtins(state)
        if move in legal.legal_moves(state, seat, now):
            rules.apply(state, seat, move, now)
        else:
            with pytest.raises(Refusal):
                rules.apply(state, seat, move, now)
        assert msgspec.to_builtins(state) == before


@given(tables())
def test_replaying_the_log_from_its_stored_form_gives_the_state(table):
    opening, random = table
    states, log = zip(*wild_game(opening, random), strict=True)
    state = msgspec.json.decode(msgspec.json.encode(opening), type=State)
    for seat, move, at in msgspec.json.decode(
        msgspec.json.encode(log), type=list[tuple[int, Action, int]]
    ):
        state, _ = rules.apply(state, seat, move, at)
    assert state == states[-1]


@given(tables())
def test_a_view_is_the_same_however_the_unseen_cards_lie(table):
    opening, random = table
    for state, (_, _, now) in wild_game(opening, random):
        seat = random.choice([device.viewer(state), random.randrange(len(state.players))])
        own = () if seat is None else (seat, state.players[seat].helps)
        hidden = [
            number
            for number, player in enumerate(state.players)
            if number not in own and (player.hides_hand or not state.options.open_hands)
        ]
        unseen = [*state.pile, *(key for number in hidden for key in state.players[number].hand)]
        random.shuffle(unseen)
        other = state
        for number in hidden:
            other = other.with_player(
                number, hand=tuple(unseen.pop() for _ in state.players[number].hand)
            )
        other = replace(other, pile=tuple(unseen), shuffle_secret="other")
        assert view(other, seat, now) == view(state, seat, now)


@given(tables(people=False), st.lists(st.sampled_from(list(COMPUTERS)), min_size=4, max_size=4))
def test_games_between_computer_players_end(table, strengths):
    state, random = table
    computers = strengths[: len(state.players)]
    for _ in range(3000):
        if state.phase == "won":
            state, _ = rules.apply(
                state, 0, Action(random.choice(["play_on", "help_on"])), state.acted_at_ms
            )
        if rules.is_over(state):
            break
        at, seat = MATCH_IT.due(state, computers)
        state, _ = rules.apply(
            state, seat, MATCH_IT.due_action(state, seat, computers[seat], at, random), at
        )
    assert rules.is_over(state)
    assert min(rules.places(state)) == 1


@given(tables(), st.sampled_from(list(COMPUTERS)))
def test_a_move_that_falls_due_is_legal_whatever_the_people_have_done(table, strength):
    opening, random = table
    computers = [
        "" if seat in opening.options.people else strength for seat in range(len(opening.players))
    ]
    for state, (_, _, now) in wild_game(opening, random):
        # A computer never knocks in vain, though the wild game lets it.
        state = replace(
            state, players=tuple(replace(p, knock_rests_until_ms=0) for p in state.players)
        )
        if due := MATCH_IT.due(state, computers):
            at = max(due.at_ms, now) + random.choice([0, 9000])
            move = MATCH_IT.due_action(state, due.seat, computers[due.seat], at, random)
            assert legal.refusal(state, due.seat, move, at) == ""
        elif state.phase in ("laying", "naming"):
            assert state.turn in state.options.people
