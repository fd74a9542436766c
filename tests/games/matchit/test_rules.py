from dataclasses import replace
from random import Random

import pytest

from games.engine.game_rules import Refusal
from games.matchit import example, legal, rules
from games.matchit.cards import CARDS
from games.matchit.state import Options
from games.matchit.view import view
from tests.games.matchit.positions import action, play, position, sizes, with_sand

OTHER, THIRD = "yellow-7 yellow-8 yellow-9", "purple-7 purple-8 purple-9"


def refused(state, move, at=0):
    with pytest.raises(Refusal) as refusal:
        play(state, move, at=at)
    return str(refusal.value)


def test_the_example_game():
    state, after_each_lay = example.OPENING, []
    assert (state.top.key, state.turn) == ("blue-4", example.A)
    for seat, move in example.MOVES:
        state, _ = rules.apply(state, seat, move, 0)
        if move.name == "lay":
            b, a = sizes(state)
            after_each_lay.append(f"{'BA'[seat]} {move.cards[0]} {a}/{b}")
    assert after_each_lay == [
        "A green-4 4/5",
        "B red-4 4/4",
        "A red-2 3/4",
        "B blue-2 3/3",
        "A blue-7 2/3",
        "B reverse-1 2/3",
        "B yellow-3 2/2",
        "A yellow-0 1/2",
        "B yellow-1 1/1",
        "A purple-recycling 1/1",
        "B green-6 1/0",
    ]
    assert rules.is_over(state)
    assert rules.places(state) == (1, 2)


def test_the_deal_turns_up_an_ordinary_card_and_gives_five_each():
    for seed in range(100):
        state = rules.deal(list(CARDS), 4, Options(), 2, Random(seed))
        assert not state.top.special
        assert (sizes(state), len(state.pile), state.turn) == ([5, 5, 5, 5], 44, 2)


@pytest.mark.parametrize("card", ["blue-9", "red-4", "skip-1", "purple-recycling"])
def test_the_colour_the_quantity_or_a_special_can_be_laid(card):
    assert play(position("blue-4", f"{card} red-1", OTHER), card).top.key == card


def test_zero_matches_zero_and_not_a_tiger():
    assert play(position("blue-0", "red-0 red-1", OTHER), "red-0").colour == "red"
    tiger = replace(position("skip-1", "red-0 red-1", OTHER), colour="blue")
    assert refused(tiger, "red-0") == "no_match"


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("red-5", "no_match"),
        ("blue-1 blue-2", "not_same_quantity"),
        ("red-4 red-5", "not_same_quantity"),
        ("red-4 skip-1", "not_same_quantity"),
        ("red-4 red-4", "not_your_card"),
        ("yellow-7", "not_your_card"),
        ("lay", "not_your_card"),
        ("pass", "draw_first"),
        ("red", "not_now"),
        ("play_on", "not_now"),
        ("time_up", "not_now"),
        ("call", "too_many_cards"),
        ((1, "draw"), "not_your_turn"),
    ],
)
def test_refusals(move, reason):
    assert refused(position("blue-4", "red-4 red-5 blue-1 blue-2 skip-1", OTHER), move) == reason


def test_several_of_the_top_cards_quantity_go_together_and_the_last_is_on_top():
    state = position("blue-4", "red-4 green-4 red-recycling red-1 red-2", OTHER)
    laid = play(state, "red-recycling red-4 green-4")
    assert (laid.colour, laid.phase, laid.turn, sizes(laid)) == ("green", "laying", 1, [2, 3])
    assert play(state, "red-4 red-recycling").phase == "naming"
    lays = [move for move in legal.legal_moves(state, 0, 0) if move.name == "lay"]
    assert len(lays) == 3 * 2**2  # Each of three on top, over any choice of the other two.


def test_after_a_recycling_card_the_named_colour_or_its_quantity_follows():
    state = position("blue-4", "purple-recycling red-1 red-2", "green-6 yellow-7 purple-1")
    named = play(state, "purple-recycling", "yellow")
    assert [legal.fits(named, key) for key in named.players[1].hand] == [True, True, False]


def test_only_a_colour_in_play_can_be_named_and_a_single_one_names_itself():
    state = position("blue-4", "skip-1 blue-1 blue-2", "blue-3")
    assert refused(play(replace(state, colours=("blue", "red")), "skip-1"), "green") == "naming"
    assert play(replace(state, colours=("blue",)), "skip-1").phase == "laying"


@pytest.mark.parametrize(
    ("tiger", "hands", "turn", "cards"),
    [
        ("reverse-1", [OTHER], 0, [2, 3]),
        ("skip-1", [OTHER], 0, [2, 3]),
        ("skip-1", [OTHER, THIRD], 2, [2, 3, 3]),
        ("draw_two-1", [OTHER, THIRD], 2, [2, 5, 3]),
    ],
)
def test_a_tigers_sign(tiger, hands, turn, cards):
    state = play(position("blue-4", f"{tiger} red-1 red-2", *hands), tiger, "red")
    assert (state.turn, sizes(state)) == (turn, cards)


def test_a_player_draws_at_most_twice_and_may_lay_any_legal_card_after_either():
    once = play(position("blue-4", "blue-1 red-2", OTHER), "draw")
    assert refused(once, "pass") == "draw_first"
    twice = play(once, "draw")
    assert refused(twice, "draw") == "no_more_draws"
    assert [play(state, "blue-1").turn for state in (once, twice)] == [1, 1]
    assert (play(twice, "pass").turn, play(twice, "pass").draws) == (1, 0)


class TestCallAndKnock:
    start = position("blue-4", "blue-1 red-2", "blue-7 blue-8 blue-9", THIRD)
    forgot = play(start, "blue-1", at=1000)

    def knocked(self, state, at=4000, seat=2):
        return sizes(play(state, (seat, "knock"), at=at))[0]

    def test_nothing_happens_unless_someone_knocks(self):
        assert sizes(play(self.forgot, "blue-7", at=60_000))[0] == 1

    def test_the_chance_opens_three_seconds_after_the_lay(self):
        assert [self.knocked(self.forgot, at) for at in (3999, 4000)] == [1, 3]

    def test_the_call_counts_with_the_lay_or_after_it(self):
        assert self.knocked(play(self.start, "call", "blue-1")) == 1
        assert self.knocked(play(self.forgot, (0, "call"), at=9000), at=9001) == 1
        laid, _ = rules.apply(self.start, 0, replace(action("blue-1"), call=True), 0)
        assert self.knocked(laid) == 1

    @pytest.mark.parametrize("hand", ["red-4 green-4 red-2", "red-4 green-5 red-2"])
    def test_calling_ahead_tells_nothing_about_the_hand(self, hand):
        assert refused(position("blue-4", hand, OTHER), "call") == "too_many_cards"

    def test_nobody_calls_for_a_hand_that_is_not_picked_up(self):
        assert refused(replace(self.start, picked_up=False), "call") == "too_many_cards"

    def test_the_chance_ends_when_the_hourglass_changes_the_offenders_hand(self):
        state = position("blue-4", "skip-1 red-2", OTHER, people=(0,), hourglass=True)
        out = play(play(state, "skip-1", "red"), "time_up", at=60_000)
        assert self.knocked(out, at=60_001, seat=1) == 3

    def test_the_call_comes_too_late_after_the_knock(self):
        knocked = play(self.forgot, (2, "knock"), at=4000)
        assert refused(knocked, (0, "call"), at=4001) == "too_many_cards"

    @pytest.mark.parametrize("move", ["blue-7", "draw"])
    def test_another_players_lay_or_draw_ends_the_chance(self, move):
        assert self.knocked(play(self.forgot, move, at=2000)) == 1

    def test_a_penalty_is_not_a_choice_to_draw(self):
        state = position("blue-4", "draw_two-1 red-2", OTHER, THIRD)
        assert self.knocked(play(state, "draw_two-1", "red")) == 3

    def test_the_call_is_made_anew_after_going_from_one_card_to_two_and_back(self):
        called = position("blue-4", "red-2", OTHER, THIRD, pile="blue-1 red-8 red-9")
        assert self.knocked(play(called, "call", "draw", "blue-1")) == 3

    def test_a_knock_without_cause_only_rests_that_players_button(self):
        early = play(self.forgot, (2, "knock"), at=2000)
        assert sizes(early) == [1, 3, 3]
        assert refused(early, (2, "knock"), at=6999) == "resting"
        assert [self.knocked(early, seat=1), self.knocked(early, at=7000)] == [3, 3]

    def test_nobody_knocks_on_themselves(self):
        assert self.knocked(self.forgot, seat=0) == 1


class TestGoingOn:
    start = position(
        "blue-4", "skip-1", "red-7 blue-8", "red-9", "red-1 red-2 red-3", people=(1, 2)
    )
    won = play(start, "skip-1")

    def test_the_table_waits_after_the_first_win(self):
        assert (self.won.phase, rules.places(self.won)) == ("won", (1, 2, 2, 2))
        assert refused(self.won, (1, "draw")) == "over"

    def test_a_last_special_still_takes_effect_and_play_goes_on_until_one_is_left(self):
        state = play(self.won, "play_on", "red")
        assert (state.turn, state.colour) == (2, "red")
        state = play(state, "red-9", "red-1", "red-7", "red-2", "draw", "draw", "pass", "red-3")
        assert (rules.is_over(state), rules.places(state)) == (True, (1, 4, 2, 3))

    def test_reverse_with_two_left_gives_another_turn(self):
        state = position("blue-4", "blue-1", "reverse-1 red-1 red-2", OTHER)
        assert play(state, "blue-1", "play_on", "reverse-1", "red").turn == 1

    def test_a_reverse_that_goes_out_and_leaves_two_passes_the_turn_backwards(self):
        state = position("blue-4", "reverse-1", OTHER, THIRD)
        assert play(state, "reverse-1", "play_on", "red").turn == 2

    def test_a_helper_moves_on_when_the_one_helped_goes_out(self):
        state = position("blue-4", "blue-1", "blue-2", OTHER, "red-1 red-2", people=(1,))
        state = play(state, "blue-1", "help_on", "blue-2")
        assert [player.helps for player in state.players] == [2, 2, None, None]

    def test_a_helper_sees_one_hand_and_can_point_in_it(self):
        state = play(self.won, "help_on", "red", "red-9", "red-1")
        assert [player.hand for player in view(state, 0, 0).players] == [
            (),
            ("red-7", "blue-8"),
            None,
            None,
        ]
        pointed = play(state, (0, "point red-7"))
        assert [view(pointed, seat, 0).pointed for seat in (1, 3)] == ["red-7", ""]
        assert refused(state, (0, "point red-2")) == "not_now"

    def test_without_helping_no_hand_is_seen(self):
        state = play(self.won, "play_on", "red")
        assert [player.hand for player in view(state, 0, 0).players] == [(), None, None, None]


class TestNothingToDraw:
    def test_a_player_may_pass_even_with_a_legal_card_and_fewest_cards_win(self):
        state = position("blue-4", "blue-1 red-2", "red-3 red-5 red-6", "red-7 red-8", pile="")
        assert refused(state, "draw") == "no_more_draws"
        assert not rules.is_over(play(state, "pass", "pass"))
        assert rules.places(play(state, "pass", "pass", "pass")) == (1, 3, 1)

    def test_a_lay_breaks_the_row_of_passes(self):
        state = position("blue-4", "red-1 red-2", "blue-3 red-5 red-6", pile="")
        assert not rules.is_over(play(state, "pass", "blue-3", "draw", "pass"))

    def test_a_penalty_takes_whatever_is_left(self):
        state = position("blue-4", "draw_two-1 red-1 red-2", OTHER, pile="")
        assert sizes(play(state, "draw_two-1", "red")) == [2, 4]


class TestHourglass:
    start = with_sand(
        position("blue-4", "blue-1 skip-1 red-2", OTHER, people=(0, 1), hourglass=True)
    )

    def test_when_it_runs_out_the_player_takes_the_remaining_draws_and_passes(self):
        drawn = play(self.start, "draw", at=59_999)
        assert refused(drawn, "blue-1", at=60_000) == "time_is_up"
        out = play(drawn, "time_up", at=60_500)
        assert (sizes(out), out.turn, out.sand_ends_at_ms) == ([5, 3], 1, 120_500)

    def test_a_colour_not_named_in_time_stays_as_it_was(self):
        out = play(play(self.start, "skip-1"), "time_up", at=60_000)
        assert (out.colour, out.phase, sizes(out)) == ("blue", "laying", [2, 3])

    def test_on_a_passed_device_it_starts_when_the_cards_are_picked_up(self):
        options = replace(self.start.options, shared_device=True)
        passed = play(replace(self.start, options=options), "blue-1")
        assert passed.sand_ends_at_ms is None
        assert refused(passed, "draw") == "not_picked_up"
        assert play(passed, "pick_up", at=90_000).sand_ends_at_ms == 150_000


class TestOpenHands:
    start = position("blue-4", "blue-1 red-2 red-3", f"{OTHER} red-1", open_hands=True)

    def test_a_short_hand_can_be_hidden_until_it_grows(self):
        hidden = play(self.start, "hide")
        seen = [
            view(state, 1, 0).players[0].hand
            for state in (self.start, hidden, play(hidden, "draw"))
        ]
        assert [hand and len(hand) for hand in seen] == [3, None, 4]

    def test_a_long_hand_cannot(self):
        assert refused(self.start, (1, "hide")) == "not_now"

    def test_nor_one_that_was_never_open(self):
        assert refused(position("blue-4", "blue-1 red-2", OTHER), "hide") == "not_now"


def test_a_tap_made_in_an_earlier_turn_is_not_the_next_players():
    state = play(position("blue-4", "blue-1 red-2 red-3", "blue-2 red-5"), "blue-1")
    for move in ("draw", "blue-2", "hint", "call"):
        assert legal.refusal(state, 1, replace(action(move), in_turn=0), 0)
        assert not legal.refusal(state, 1, replace(action(move), in_turn=1), 0)


def test_a_hint_prefers_quantity_and_keeps_specials_for_last():
    assert view(position("blue-4", "blue-1 red-4 green-4", OTHER), 0, 0).best_cards == (
        "red-4",
        "green-4",
    )
    assert view(position("blue-4", "skip-1 blue-1", OTHER), 0, 0).best_cards == ("blue-1",)


def test_a_hint_offers_itself_after_two_turns_of_drawing_with_a_legal_card():
    def offers(hand):
        state = position("blue-4", hand, OTHER)
        state = play(state, "draw", "draw", "pass", "draw", "draw", "pass")
        return [view(each, 0, 0).offers_hint for each in (state, play(state, "draw"))]

    assert offers("red-4 red-1") == [False, True]
    assert offers("red-2 red-1") == [False, False]


class TestFaultsThatOtherGamesHaveShipped:
    """The deal reaching the browser or a log is tested in `test_secrets.py`."""

    def test_the_named_colour_is_not_ignored(self):
        state = position("blue-4", "purple-recycling red-1 red-2", "blue-1 purple-1 yellow-1")
        named = play(state, "purple-recycling", "yellow")
        assert [refused(named, card) for card in ("blue-1", "purple-1")] == ["no_match"] * 2

    def test_the_named_colour_is_not_lost_after_a_draw(self):
        state = position("blue-4", "purple-recycling red-1 red-2", OTHER, pile="green-1")
        assert play(state, "purple-recycling", "red", "draw", "draw", "pass").colour == "red"

    def test_there_is_no_pass_or_penalty_in_the_middle_of_choosing_a_colour(self):
        naming = play(position("blue-4", "draw_two-1 red-1", OTHER), "draw", "draw", "draw_two-1")
        assert sizes(naming) == [3, 3]
        moves = ["pass", "draw", "red-1", (1, "knock")]
        assert [refused(naming, move, at=9000) for move in moves] == ["naming"] * 4

    def test_reverse_acts_at_once(self):
        state = play(
            position("blue-4", "reverse-1 red-1 red-2", OTHER, THIRD), "reverse-1", "purple"
        )
        assert [state.turn, play(state, "purple-7").turn] == [2, 1]

    def test_the_top_card_is_not_shuffled_into_the_new_pile(self):
        state = play(position("red-1 red-2 red-3 blue-4", "red-5", OTHER, pile=""), "draw")
        assert state.discards == ("blue-4",)
        assert {*state.pile, state.players[0].hand[-1]} == {"red-1", "red-2", "red-3"}

    @pytest.mark.parametrize(("direction", "following"), [(1, 3), (-1, 1)])
    def test_the_turn_does_not_jump_to_seat_one_when_a_player_leaves(self, direction, following):
        state = position("blue-4", "red-1 red-2", OTHER, "blue-1", THIRD, turn=2)
        assert play(replace(state, direction=direction), "blue-1", "play_on").turn == following

    def test_a_knock_is_not_counted_twice(self):
        forgot = play(position("blue-4", "blue-1 red-2", OTHER, THIRD), "blue-1")
        assert sizes(play(forgot, (1, "knock"), (2, "knock"), (1, "knock"), at=3000)) == [3, 3, 3]


def test_the_new_pile_is_in_an_order_that_the_discards_do_not_tell():
    state = position(" ".join(f"red-{n}" for n in range(11)), "blue-5", OTHER, pile="")
    piles = {play(replace(state, shuffle_secret=secret), "draw").pile for secret in "abc"}
    assert len(piles) == 3
